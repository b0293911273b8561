//! The arguments that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Command, arg, value_parser};

use crate::calendar::Day;
use crate::workspace::Workspace;

/// A command whose help ends with an example.
pub fn command(name: &'static str, about: &'static str, example: &str) -> Command {
    Command::new(name)
        .about(about)
        .after_help(format!("Example: cargo xtask {name} {example}").trim_end().to_owned())
}

/// `[YEAR [DAY]]`
pub fn selection() -> [Arg; 2] {
    [
        arg!([YEAR] "The event's year").value_parser(value_parser!(u16)),
        arg!([DAY] "The day of December, such as 5 or 05").value_parser(value_parser!(u8)),
    ]
}

pub fn selected_days(workspace: &Workspace, matches: &ArgMatches) -> Result<Vec<Day>> {
    workspace.select(matches.get_one("YEAR").copied(), matches.get_one("DAY").copied())
}

/// `YEAR DAY`
pub fn one_day() -> [Arg; 2] {
    selection().map(|argument| argument.required(true))
}

/// The day that was named, which need not be in the workspace.
pub fn named_puzzle(matches: &ArgMatches) -> Result<Day> {
    let year = matches.get_one("YEAR").copied().unwrap_or_default();
    let day = Day { year, day: matches.get_one("DAY").copied().unwrap_or_default() };
    day.ensure_is_puzzle().map(|()| day)
}

pub fn input() -> Arg {
    arg!(--input <PATH> "Read this file, or standard input for `-`")
        .value_parser(value_parser!(PathBuf))
        .requires("DAY")
}

/// Exits as for bad usage if one of `flags` is given along with `--input -`.
pub fn require_file_for(matches: &ArgMatches, flags: &[&str]) {
    if matches.get_one::<PathBuf>("input").is_some_and(|path| path == "-")
        && let Some(flag) = flags.iter().find(|flag| matches.get_flag(flag))
    {
        let message = format!("--{flag} needs a file, not `--input -`\n");
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
}

pub fn json() -> Arg {
    arg!(--json "Print one JSON object a line for each day and input")
}

pub fn set() -> Arg {
    let setting = |text: &str| match text.split_once('=') {
        Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
        None => Err("expected NAME=VALUE"),
    };
    Arg::new("set")
        .long("set")
        .value_name("NAME=VALUE")
        .help("Change one of the day's parameters")
        .action(ArgAction::Append)
        .value_parser(setting)
}

pub fn settings(matches: &ArgMatches) -> Vec<(String, String)> {
    matches.get_many("set").into_iter().flatten().cloned().collect()
}

pub fn timeout() -> Arg {
    let seconds = |text: &str| {
        let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        time.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds")
    };
    arg!(--timeout <SECS> "End a day that takes longer than this on one input")
        .value_parser(seconds)
}

pub fn part_parser() -> impl clap::builder::TypedValueParser<Value = u8> {
    value_parser!(u8).range(1..=2)
}
