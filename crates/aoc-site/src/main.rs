//! Makes one request to adventofcode.com. xtask is its only caller, and keeps the pace.
//!
//! The request is JSON on standard input. The result goes to standard output: an input as it is,
//! a puzzle or a verdict as JSON. A failure is a message on standard error, and exit status 1.

mod client;
mod html;
mod markdown;
mod puzzle;
mod verdict;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde::Deserialize;

use client::Client;

#[derive(Deserialize)]
struct Request {
    year: u16,
    day: u8,
    cookie: String,
    cookie_source: String,
    #[serde(flatten)]
    want: Want,
}

#[derive(Deserialize)]
#[serde(tag = "want", rename_all = "kebab-case")]
enum Want {
    Input,
    Puzzle,
    Verdict { part: u8, answer: String },
}

fn main() -> ExitCode {
    let Err(error) = serve() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "{error:#}");
    ExitCode::FAILURE
}

fn serve() -> Result<()> {
    let request: Request = serde_json::from_reader(io::stdin().lock())?;
    let client = Client::new(request.year, request.day, request.cookie, request.cookie_source)?;
    let result = match request.want {
        Want::Input => client.input()?,
        Want::Puzzle => serde_json::to_vec(&puzzle::read(&client.page()?, client.page_url())?)?,
        Want::Verdict { part, answer } => {
            serde_json::to_vec(&verdict::read(&client.answer(part, &answer)?))?
        }
    };
    io::stdout().write_all(&result)?;
    Ok(io::stdout().flush()?)
}
