//! `cargo xtask`: finds days, has Cargo build them, runs them and shows the results.
//!
//! It depends on no day and not on `aoc-common`, so a mistake in those cannot stop it from
//! compiling. docs/architecture.md describes the modules.

mod commands;
mod flags;
mod internal;
mod jobs;
mod run;
mod session;
mod site;
mod store;
mod ui;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;

use flags::Command;
use ui::output;
use workspace::Workspace;

/// The whole of the program's `main`.
pub fn main() -> ExitCode {
    if let Some(status) = internal::run_if_asked() {
        return status;
    }
    match execute(flags::from_arguments()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            output::error(format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Returns `false` after a failure that the command has already reported.
fn execute(command: Command) -> Result<bool> {
    let workspace = &Workspace::find()?;
    if let Some(folder) = workspace.missing_private_folder() {
        output::warning(format!("AOC_INPUTS names {}, which is not there", folder.display()));
    }
    match command {
        Command::Solve(flags) => commands::solve::execute(workspace, flags),
        Command::Run(flags) => commands::run::execute(workspace, &flags),
        Command::Watch(flags) => commands::watch::execute(workspace, flags),
        Command::Init(flags) => commands::init::execute(workspace, &flags),
        Command::New(scope) => commands::new::execute(workspace, scope),
        Command::Check(flags) => commands::check::execute(workspace, &flags),
        Command::List(flags) => commands::list::execute(workspace, &flags),
        Command::Bench(flags) => commands::bench::execute(workspace, &flags),
        Command::Profile(flags) => commands::profile::execute(workspace, flags),
        Command::Show(flags) => commands::show::execute(workspace, flags),
        Command::Report(scope) => commands::report::execute(workspace, scope),
        Command::Import(flags) => commands::import::execute(workspace, &flags),
        Command::Login => commands::login::execute(workspace),
        Command::Fetch(flags) => commands::fetch::execute(workspace, &flags),
        Command::FetchAll(year) => commands::fetch::execute_all(workspace, year),
        Command::Submit(flags) => commands::submit::execute(workspace, &flags),
        Command::Leaderboard(flags) => commands::leaderboard::execute(workspace, &flags),
    }
}
