//! `cargo xtask new`

use anyhow::Result;
use clap::{ArgMatches, Command};

use crate::calendar::Day;
use crate::output::{self, BOLD};
use crate::site::{self, Login};
use crate::workspace::Workspace;
use crate::{arguments, cargo, files, inputs, scaffold};

pub fn command() -> Command {
    arguments::command("new", "Add a day, and fetch its input if there is a login", "2023 1")
        .args(arguments::one_day())
}

pub fn execute(workspace: &Workspace, matches: &ArgMatches) -> Result<bool> {
    let day = arguments::named_puzzle(matches)?;
    if day.is_doubtful() {
        output::warning(format!("events have had 12 days since 2025, so {day} may never come"));
    }
    let added = scaffold::add(workspace, day)?;
    added.iter().for_each(|path| output::say(format!("Created {}", path.display())));
    if added.is_empty() {
        output::say(format!("{day} is all there already."));
    }
    let update = ["update", "--workspace", "--offline", "--quiet"];
    if !cargo::command(workspace).args(update).status().is_ok_and(|status| status.success()) {
        output::warning("Cargo.lock is not up to date; the next build will see to it");
    }
    if let Err(error) = fetch_if_logged_in(workspace, day) {
        output::warning(format!("the day is ready, but its download is not: {error:#}"));
    }
    show_next_steps(workspace, day);
    Ok(true)
}

fn fetch_if_logged_in(workspace: &Workspace, day: Day) -> Result<()> {
    if files::is_blank(&inputs::own(workspace, day))
        && let Some(login) = Login::find()?
    {
        site::ensure_unlocked(day)?;
        super::fetch::fetch(workspace, day, login)?;
    }
    Ok(())
}

fn show_next_steps(workspace: &Workspace, day: Day) {
    let (own, folder) = (inputs::own(workspace, day), workspace.inputs_folder(day));
    let (example, answers) = (folder.join("example.txt"), folder.join("example.toml"));
    let code = workspace.crate_folder(day).join("src").join("lib.rs");
    let steps = [
        files::is_blank(&own).then(|| inputs::where_to_save(&own, day)),
        files::is_blank(&example).then(|| format!("Paste the example into {}.", example.display())),
        Some(format!("Write the example's answers in {}.", answers.display())),
        Some(format!(
            "Start `cargo xtask run {} --watch`, and solve it in {}.",
            day.arguments(),
            code.display()
        )),
    ];
    output::say(format!("{BOLD}Next:{BOLD:#}"));
    for (step, number) in steps.into_iter().flatten().zip(1..) {
        output::say(format!("  {number}. {step}"));
    }
}
