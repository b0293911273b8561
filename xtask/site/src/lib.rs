//! Makes one request to adventofcode.com. xtask is its only caller, and does the rate limiting.
//!
//! [`aoc_wire::site`] says what comes in and what goes out.

mod client;
mod connection;
mod examples;
mod html;
mod markdown;
mod puzzle;
mod stored;
mod text;
mod verdict;

use std::io::{self, Read, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use aoc_wire::Wire;
use aoc_wire::site::{Request, Want};

use client::Client;

/// The whole of the program's `main`.
pub fn main() -> ExitCode {
    let Err(error) = serve() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "{}", text::printable(&format!("{error:#}")));
    ExitCode::FAILURE
}

fn serve() -> Result<()> {
    let mut request = Vec::new();
    io::stdin().read_to_end(&mut request)?;
    let request = Request::from_bytes(&request).context("this is not a request from xtask")?;
    let client = || Client::new(&request);
    let result = match &request.want {
        Want::Login => client()?.check_login().map(|()| Vec::new())?,
        &Want::Input { year, day } => client()?.input(year, day)?,
        &Want::Puzzle { year, day, ref input } => {
            let client = client()?;
            let (page, url) = (client.page(year, day)?, client.page_url(year, day));
            puzzle::read(&page, year, input.as_deref(), &url)?.to_bytes()
        }
        Want::Candidates { markdown, input, part, saved } => {
            let (page, input) = (stored::parse(markdown)?, input.as_deref().unwrap_or_default());
            examples::candidates(&page.parts(), input, *part, saved).to_bytes()
        }
        &Want::Verdict { year, day, part, ref answer } => {
            client().context("not sent")?.answer(year, day, part, answer)?.to_bytes()
        }
        &Want::Leaderboard { year, id, .. } => client()?.leaderboard(year, id)?,
    };
    io::stdout().write_all(&result)?;
    Ok(io::stdout().flush()?)
}
