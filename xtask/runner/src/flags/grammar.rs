//! The commands and their flags, with their help.

use std::path::PathBuf;
use std::time::Duration;

use aoc_wire::Part;
use clap::{Arg, ArgAction, Command, value_parser};

use crate::store::inputs;
use crate::store::known::Setting;

pub fn xtask() -> Command {
    Command::new("xtask")
        .bin_name("cargo xtask")
        .about("Runs, times, checks and adds Advent of Code days")
        .after_help("Example: cargo xtask run 2021 25")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands())
}

fn commands() -> Vec<Command> {
    vec![
        command("solve", "Add a day, fetch it, run it after each save, and submit with a key", "2023 1", vec![
            year(), day(), timeout(), max_memory(), debug(),
        ]),
        command("run", "Solve and time a day, a year or everything", "2021 25 --example", vec![
            year(), day(), input(),
            example("Try all of the day's examples"),
            part(), set(), variant(), timeout(), max_memory(), debug(),
            switch("watch", "Run again after each change: the examples, then the input"),
            switch("accept", "Record these answers as right").conflicts_with_all(["watch", "set", "variant"]),
            verbose(), json(),
        ]),
        command("new", "Add a day, and fetch its input if there is a login", "2023 1", vec![year(), day()]),
        command("check", "Run every input that has known answers", "2022", vec![
            year(), day(), timeout(),
            switch("strict", "Fail if a day has nothing to check"),
            verbose(), json(),
        ]),
        command("list", "List the days, with their titles, stars and inputs", "2022", vec![
            year().help("The event's year"),
            json().help("Print one JSON object a line for each day"),
        ]),
        command("bench", "Time a day, a year or everything, many times over", "2021 25 --save", vec![
            year(), day(), input(), example(FIRST_EXAMPLE), part(), set(), timeout(),
            switch("save", "Keep these times as the baseline that later runs are compared with")
                .conflicts_with_all(["set", "part"]),
            switch("variants", "Time all of the day's solutions side by side").conflicts_with_all(["save", "markdown"]),
            switch("markdown", "Print a table for a README").conflicts_with("json"),
            verbose(), json(),
        ]),
        command("profile", "Repeat a day under samply or perf", "2022 23", vec![
            year(), day(), input(), example(FIRST_EXAMPLE), part(), set(), variant(),
            option("seconds", "SECS", "Repeat the day for this long").default_value("3").value_parser(seconds),
        ]),
        command("show", "Play a day's simulation in the terminal", "2022 23 --gif planters.gif", vec![
            year(), day(), input(), example(FIRST_EXAMPLE), set(),
            option("step", "N", "Print the state after N steps; with --gif, end there").value_parser(value_parser!(usize)),
            option("gif", "PATH", "Write an animation").value_parser(value_parser!(PathBuf)),
        ]),
        command("report", "Bring the README's stars and times up to date", "2022", vec![year(), day()]),
        command("import", "Copy inputs and answers from another tool's folder", "../old-repository --as work", vec![
            Arg::new("DIR")
                .help("A folder of aocd, cargo-aoc or fspoettel/advent-of-code-rust")
                .required(true)
                .value_parser(value_parser!(PathBuf)),
            option("as", "NAME", "Save each input as NAME.txt").default_value(inputs::OWN).value_parser(account),
        ]),
        command("login", "Store the site's cookie and your contact, and build the client", "", Vec::new()),
        command("fetch", "Download the input, the puzzle's text and the answers already accepted", "2023 1 --wait", vec![
            year(), day(),
            switch("wait", "Count down to the unlock, and fetch then"),
            option("block", "N", "Take the page's block N as the example. Without N, list the blocks")
                .num_args(0..=1)
                .value_parser(value_parser!(u16).range(1..)),
        ]),
        command("submit", "Send an answer to the site", "2023 1 2", vec![
            Arg::new("WORDS")
                .help("By default the current day, its first open part, and what that computes from input.txt")
                .num_args(0..=4)
                .action(ArgAction::Append)
                .allow_negative_numbers(true),
            switch("force", "Send it even if it seems wrong. The site's verdict replaces a stored one"),
        ])
        .override_usage("cargo xtask submit [OPTIONS] [[YEAR] DAY] [PART [ANSWER]]"),
        command("leaderboard", "Show a private leaderboard", "2023 123456", vec![
            Arg::new("NUMBERS")
                .help("The year, by default the latest event's, and the number that ends the board's address")
                .num_args(1..=2)
                .required(true)
                .value_parser(value_parser!(u64)),
            json().help("Print one JSON object a line for each member"),
        ])
        .override_usage("cargo xtask leaderboard [OPTIONS] [YEAR] <ID>"),
    ]
}

const FIRST_EXAMPLE: &str = "Use the day's first example";

/// A command whose help ends with an example.
fn command(name: &'static str, about: &'static str, example: &str, arguments: Vec<Arg>) -> Command {
    let example = format!("Example: cargo xtask {name} {example}");
    Command::new(name).about(about).after_help(example.trim_end().to_owned()).args(arguments)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn year() -> Arg {
    let help = "The event's year. A day alone is in the year that you work on";
    Arg::new("YEAR").help(help).value_parser(value_parser!(u16))
}

fn day() -> Arg {
    Arg::new("DAY").help("The day of December, such as 5 or 05").value_parser(value_parser!(u8))
}

fn input() -> Arg {
    let help = "Read this file, or NAME.txt in the day's folder, or standard input for `-`";
    option("input", "PATH|NAME", help).value_parser(value_parser!(PathBuf))
}

fn example(help: &'static str) -> Arg {
    switch("example", help).short('e').conflicts_with("input")
}

fn part() -> Arg {
    option("part", "PART", "Solve only part 1 or part 2").value_parser(str::parse::<Part>)
}

fn set() -> Arg {
    let setting = |text: &str| match text.split_once('=') {
        Some((name, value)) => Ok(Setting { name: name.into(), value: value.into() }),
        None => Err("expected NAME=VALUE"),
    };
    option("set", "NAME=VALUE", "Change one of the day's parameters")
        .action(ArgAction::Append)
        .value_parser(setting)
}

fn variant() -> Arg {
    option("variant", "NAME", "Use another of the day's solutions")
}

fn timeout() -> Arg {
    option("timeout", "SECS", "End a day that takes longer than this on one input")
        .value_parser(seconds)
}

fn max_memory() -> Arg {
    let help =
        "End a day that holds more than this. While watching, the default is half the machine's";
    option("max-memory", "MIB", help).value_parser(value_parser!(u32).range(1..))
}

fn debug() -> Arg {
    switch("debug", "Build with debug information and assertions")
}

fn verbose() -> Arg {
    switch("verbose", "Show every day in full, not a row a day")
}

fn json() -> Arg {
    switch("json", "Print one JSON object a line for each day and input")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds")
}

fn account(name: &str) -> Result<String, &'static str> {
    let is_word = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|it| it.is_alphanumeric() || "-_.".contains(it));
    if !is_word || name.ends_with(".txt") {
        Err("expected one word, such as `work`")
    } else if inputs::is_public(&name.to_lowercase()) {
        Err("git would publish an input of that name")
    } else {
        Ok(name.into())
    }
}
