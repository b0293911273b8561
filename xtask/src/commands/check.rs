//! `cargo xtask check`

use anyhow::Result;
use clap::{ArgMatches, Command};

use crate::arguments;
use crate::cargo::{self, Profile};
use crate::inputs::{self, Input};
use crate::launch::Limits;
use crate::present::Presenter;
use crate::solve::Job;
use crate::workspace::Workspace;

pub fn command() -> Command {
    arguments::command("check", "Run every input that has known answers", "2022")
        .args(arguments::selection())
        .args([arguments::timeout(), arguments::json()])
}

pub fn execute(workspace: &Workspace, matches: &ArgMatches) -> Result<bool> {
    let days = arguments::selected_days(workspace, matches)?;
    let limits = Limits { timeout: matches.get_one("timeout").copied(), is_stale: None };
    let programs = cargo::build_days(workspace, &days, Profile::Release)?;
    let mut presenter = Presenter::new(workspace, matches.get_flag("json"));
    for day in days {
        let mut jobs = Vec::new();
        for input in inputs::all(workspace, day)?.into_iter().map(Input::File) {
            // A file of answers that cannot be read is left for the run to report.
            let known = input.known();
            if known.as_ref().map_or(true, |known| known.has(1) || known.has(2)) {
                let part = known.ok().and_then(|known| known.only_part());
                jobs.push(Job { part, limits, ..Job::new(day, input) });
            }
        }
        match programs.get(&day.package()) {
            Err(error) if jobs.is_empty() => presenter.fail(day.package(), &error),
            Ok(_) if jobs.is_empty() => presenter.skip(format!("{day} has no known answers")),
            _ => jobs.iter().try_for_each(|job| presenter.run(job, &programs).map(drop))?,
        }
    }
    presenter.summarise();
    Ok(presenter.is_success())
}
