//! One module a command. Each has a `command` that describes it, and an `execute` that says
//! whether all went well, having reported what did not.

mod bench;
mod check;
mod fetch;
mod list;
mod new;
mod run;
mod show;
mod submit;

use anyhow::Result;
use clap::{ArgMatches, Command};

use crate::workspace::Workspace;

type Execute = fn(&Workspace, &ArgMatches) -> Result<bool>;

fn all() -> Vec<(Command, Execute)> {
    vec![
        (run::command(), run::execute),
        (new::command(), new::execute),
        (check::command(), check::execute),
        (list::command(), list::execute),
        (bench::command(), bench::execute),
        (fetch::command(), fetch::execute),
        (submit::command(), submit::execute),
        (show::command(), show::execute),
    ]
}

pub fn execute() -> Result<bool> {
    let (commands, executes): (Vec<_>, Vec<_>) = all().into_iter().unzip();
    let names: Vec<_> = commands.iter().map(|command| command.get_name().to_owned()).collect();
    let matches = Command::new("xtask")
        .bin_name("cargo xtask")
        .about("Runs, times, checks and adds Advent of Code days")
        .after_help("Example: cargo xtask run 2021 25")
        .subcommands(commands)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .get_matches();
    let chosen = |(name, execute)| Some((execute, matches.subcommand_matches(name)?));
    let (execute, matches) = names
        .iter()
        .map(String::as_str)
        .zip(executes)
        .find_map(chosen)
        .expect("clap requires a command");
    execute(&Workspace::find()?, matches)
}
