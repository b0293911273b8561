//! `cargo xtask`: finds days, has Cargo build them, runs them and shows the results.
//!
//! It depends on no day and not on `aoc-common`, so a mistake in those cannot stop it from
//! compiling. docs/architecture.md describes the modules.

mod commands;
mod flags;
mod jobs;
mod run;
mod session;
mod site;
mod store;
mod ui;
mod workspace;

use std::env;
use std::process::ExitCode;

use anyhow::Result;

use site::submission;
use ui::output;
use workspace::Workspace;

/// The whole of the program's `main`.
pub fn main() -> ExitCode {
    match execute() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            output::error(format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Returns `false` after a failure that the command has already reported.
fn execute() -> Result<bool> {
    // For these two tasks, xtask starts itself as a child.
    match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [task, rest @ ..] if task == submission::SEND => {
            return submission::send_and_store(rest).map(|()| true);
        }
        #[cfg(unix)]
        [task, program, rest @ ..] if task == workspace::process::NEW_SESSION => {
            return Err(workspace::process::run_in_new_session(program, rest).into());
        }
        _ => {}
    }
    let command = commands::cli::from_arguments();
    let workspace = Workspace::find()?;
    if let Some(folder) = workspace.missing_private_folder() {
        output::warning(format!("AOC_INPUTS names {}, which is not there", folder.display()));
    }
    command(&workspace)
}
