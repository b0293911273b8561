//! `cargo xtask`: finds days, has Cargo build them, launches them and presents the results.
//!
//! It links no other crate of the workspace, so a day that is broken harms no other.

mod answers;
mod arguments;
mod baseline;
mod calendar;
mod cargo;
mod commands;
mod files;
mod guesses;
mod inputs;
mod launch;
mod output;
mod present;
mod records;
mod scaffold;
mod site;
mod solve;
mod watch;
mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    match commands::execute() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            output::error(format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
