//! `cargo xtask list`

use anyhow::Result;
use clap::{ArgMatches, Command};

use crate::inputs::{self, Input};
use crate::output::{self, DIM, UNSURE};
use crate::workspace::Workspace;
use crate::{arguments, calendar::Day};

pub fn command() -> Command {
    arguments::command("list", "List the days, with their titles, stars and inputs", "")
}

pub fn execute(workspace: &Workspace, _: &ArgMatches) -> Result<bool> {
    let days = workspace.days()?;
    let titles: Vec<_> = days.iter().map(|&day| workspace.title(day)).collect();
    let width = titles.iter().map(|title| title.chars().count()).max().unwrap_or(0);
    let mut success = true;
    for (&day, title) in days.iter().zip(titles) {
        let stars = stars(workspace, day).unwrap_or_else(|error| {
            output::error(format!("{error:#}"));
            success = false;
            "??".into()
        });
        let names: Vec<_> =
            inputs::all(workspace, day)?.iter().map(|it| inputs::stem(it)).collect();
        let (Day { year, day }, names) = (day, names.join(", "));
        output::say(format!(
            "{year} {day:>2}  {UNSURE}{stars:2}{UNSURE:#}  {title:width$}  {DIM}{names}{DIM:#}"
        ));
    }
    Ok(success)
}

/// One for each known answer to the user's own input.
fn stars(workspace: &Workspace, day: Day) -> Result<String> {
    let known = Input::File(inputs::own(workspace, day)).known()?;
    Ok([1, 2].into_iter().filter(|&part| known.has(part)).map(|_| '*').collect())
}
