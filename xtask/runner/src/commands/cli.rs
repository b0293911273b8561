//! Each command's flags and help. [`Args`] explains how these functions are called.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::builder::{NonEmptyStringValueParser, PathBufValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, value_parser};

use super::{bench, check, fetch, import, init, leaderboard, list, login, new};
use super::{profile, report, run, show, solve, submit};
use crate::flags::args::{Args, option, seconds, switch};
use crate::flags::{self, Bench, Block, Output, Run, Source, Usage, board};
use crate::run::child::Limits;
use crate::run::job::{Plan, Purpose};
use crate::session::Settings;
use crate::store::inputs;
use crate::workspace::Workspace;
use crate::workspace::choice::{Date, Scope};

/// A command with its flags. It returns `false` after a failure that it has already reported.
type Command = Box<dyn FnOnce(&Workspace) -> Result<bool>>;
type Definition = fn(&mut Args) -> Usage<Command>;

const COMMANDS: &[(&str, Definition)] = &[
    ("solve", solve),
    ("run", run),
    ("new", new),
    ("check", check),
    ("list", list),
    ("bench", bench),
    ("profile", profile),
    ("show", show),
    ("report", report),
    ("init", init),
    ("import", import),
    ("login", login),
    ("fetch", fetch),
    ("submit", submit),
    ("leaderboard", leaderboard),
];

const FIRST_EXAMPLE: &str = "Use the day's first example";

/// On `--help` or bad usage, prints a message and exits.
pub fn from_arguments() -> Command {
    parse_hiding_key(env::args_os().collect()).unwrap_or_else(|error| error.exit())
}

/// clap's errors quote the arguments, so the error is taken from a copy without any view key.
fn parse_hiding_key(arguments: Vec<OsString>) -> Result<Command, clap::Error> {
    let hidden = arguments.iter().map(board::hide_view_key).collect();
    parse(hidden).and_then(|_| parse(arguments))
}

fn parse(arguments: Vec<OsString>) -> Result<Command, clap::Error> {
    let mut xtask = declare();
    let matches = xtask.try_get_matches_from_mut(arguments)?;
    let (name, matches) = matches.subcommand().expect("clap requires a command");
    let (_, define) = COMMANDS.iter().find(|(own, _)| *own == name).expect("clap has matched it");
    let command = xtask.find_subcommand_mut(name).expect("clap has matched it");
    define(&mut Args { command: clap::Command::default(), matches: Some(matches) })
        .map_err(|message| command.error(ErrorKind::ArgumentConflict, message))
}

fn declare() -> clap::Command {
    let mut xtask = clap::Command::new("xtask")
        .bin_name("cargo xtask")
        .about("Runs, times, checks and adds Advent of Code days")
        .after_help("Example: cargo xtask run 2021 25")
        .subcommand_required(true)
        .arg_required_else_help(true);
    for &(name, define) in COMMANDS {
        let mut args = Args { command: clap::Command::new(name), matches: None };
        let _ = define(&mut args);
        xtask = xtask.subcommand(args.command);
    }
    xtask
}

fn solve(args: &mut Args) -> Usage<Command> {
    args.about("Add a day, fetch it, run it after each save, and submit with a key", "2023 1");
    let limits = Limits { time: args.timeout(), bytes: args.max_memory() };
    let plan = Plan { limits, purpose: Purpose::Watch, ..Plan::default() };
    let (scope, profile) = (args.scope(), args.profile());
    Ok(Box::new(move |workspace| solve::execute(workspace, scope, plan, profile)))
}

fn run(args: &mut Args) -> Usage<Command> {
    args.about("Solve and time a day, a year or everything", "2021 25 --example");
    let scope = args.scope();
    let source = args.source("Try all of the day's examples");
    let mut plan = Plan {
        part: args.part(),
        params: args.params(),
        variant: args.variant(),
        limits: Limits { time: args.timeout(), bytes: args.max_memory() },
        purpose: Purpose::Run,
    };
    let profile = args.profile();
    let watch =
        args.has(switch("watch", "Run again after each change: the examples, then the input"));
    let accept = switch("accept", "Record these answers as right");
    let accept = args.has(accept.conflicts_with_all(["watch", "set", "variant"]));
    let output = args.output();
    if watch {
        refuse_stdin(&source, "--watch")?;
        plan.purpose = Purpose::Watch;
        let date = one_day(scope)?;
        let settings = Settings { source, plan, profile, output, uses_site: false, keys: None };
        return Ok(Box::new(move |workspace| solve::watch(workspace, date, &settings)));
    }
    if accept {
        refuse_stdin(&source, "--accept")?;
    }
    let flags = Run { scope: scope_for(&source, scope)?, source, plan, profile, accept, output };
    Ok(Box::new(move |workspace| run::execute(workspace, &flags)))
}

fn new(args: &mut Args) -> Usage<Command> {
    args.about("Add a day and fetch its input, or add all of a year's missing days", "2023 1");
    let scope = args.scope();
    Ok(Box::new(move |workspace| new::execute(workspace, scope)))
}

fn check(args: &mut Args) -> Usage<Command> {
    args.about("Run every input that has known answers", "2022");
    let limits = Limits { time: args.timeout(), bytes: None };
    let plan = Plan { limits, purpose: Purpose::Check, ..Plan::default() };
    let is_strict = args.has(switch("strict", "Fail if a day has nothing to check"));
    let (scope, output) = (args.scope(), args.output());
    Ok(Box::new(move |workspace| check::execute(workspace, scope, &plan, is_strict, output)))
}

fn list(args: &mut Args) -> Usage<Command> {
    args.about("List the days, with their titles, stars and inputs", "2022");
    let year = args.year("The event's year");
    let output = args.json("Print one JSON object per line for each day");
    Ok(Box::new(move |workspace| list::execute(workspace, year, output)))
}

fn bench(args: &mut Args) -> Usage<Command> {
    args.about("Time a day, a year or everything, many times over", "2021 25 --save");
    let scope = args.scope();
    let source = args.source(FIRST_EXAMPLE);
    let plan = Plan {
        part: args.part(),
        params: args.params(),
        variant: None,
        limits: Limits { time: args.timeout(), bytes: None },
        purpose: Purpose::Bench,
    };
    let save = switch("save", "Keep these times as the baseline that later runs are compared with");
    let save = args.has(save.conflicts_with_all(["set", "part"]));
    let variants = switch("variants", "Time all of the day's solutions side by side");
    let variants = args.has(variants.conflicts_with_all(["save", "markdown"]));
    let markdown =
        args.has(switch("markdown", "Print a table for a README").conflicts_with("json"));
    let output = args.output();
    let output = if markdown { Output::Markdown } else { output };
    if save || variants {
        refuse_stdin(&source, if save { "--save" } else { "--variants" })?;
    }
    let flags = Bench { scope: scope_for(&source, scope)?, source, plan, save, variants, output };
    Ok(Box::new(move |workspace| bench::execute(workspace, &flags)))
}

fn profile(args: &mut Args) -> Usage<Command> {
    args.about("Repeat a day under samply or perf", "2022 23");
    let scope = args.scope();
    let source = args.source(FIRST_EXAMPLE);
    let plan = Plan {
        part: args.part(),
        params: args.params(),
        variant: args.variant(),
        ..Plan::default()
    };
    let time = option("seconds", "SECS", "Repeat the day for this long").default_value("3");
    let time = args.value(time, seconds).unwrap_or_default();
    refuse_stdin(&source, "profile")?;
    let date = one_day(scope)?;
    Ok(Box::new(move |workspace| profile::execute(workspace, date, &source, &plan, time)))
}

fn show(args: &mut Args) -> Usage<Command> {
    args.about("Play a day's simulation in the terminal", "2022 23 --gif planters.gif");
    let scope = args.scope();
    let source = args.source(FIRST_EXAMPLE);
    let plan = Plan { params: args.params(), ..Plan::default() };
    let step = option("step", "N", "Print the state after N steps; with --gif, end there");
    let step = args.value(step, str::parse::<usize>);
    let gif = args.value(option("gif", "PATH", "Write an animation"), PathBufValueParser::new());
    let date = one_day(scope)?;
    Ok(Box::new(move |workspace| show::execute(workspace, date, &source, &plan, step, gif)))
}

fn report(args: &mut Args) -> Usage<Command> {
    args.about("Bring the README's stars and times up to date", "2022");
    let scope = args.scope();
    Ok(Box::new(move |workspace| report::execute(workspace, scope)))
}

fn init(args: &mut Args) -> Usage<Command> {
    args.about("Make a workspace that holds only your own days", "../my-advent");
    let folder = Arg::new("DIR").help("A new or empty folder, outside any workspace");
    let from =
        option("from", "URL", "The tool's git repository, if not the one that this copy came from");
    let folder = args.value(folder.required(true), PathBufValueParser::new()).unwrap_or_default();
    let from = args.value(from, NonEmptyStringValueParser::new());
    Ok(Box::new(move |workspace| init::execute(workspace, &folder, from.as_deref())))
}

fn import(args: &mut Args) -> Usage<Command> {
    args.about("Copy inputs and answers from another folder", "../old/{year}/day{day}.txt");
    let help = "A folder of ours, aocd, cargo-aoc or fspoettel/advent-of-code-rust, or a path with \
                {day} in it, and perhaps {year} and *";
    let source = Arg::new("DIR|PATTERN").help(help).required(true);
    let year =
        option("year", "YEAR", "The year, where the path or the other tool's files have none");
    let name = option("as", "NAME", "Save each input as NAME.txt").default_value(inputs::OWN);
    let source = args.value(source, PathBufValueParser::new()).unwrap_or_default();
    let year = args.value(year, value_parser!(u16));
    let name = args.value(name, account).unwrap_or_default();
    Ok(Box::new(move |workspace| import::execute(workspace, &source, year, &name)))
}

fn login(args: &mut Args) -> Usage<Command> {
    args.about("Store the site's cookie and your contact, and build the client", "");
    Ok(Box::new(login::execute))
}

fn fetch(args: &mut Args) -> Usage<Command> {
    args.about("Download the input, text and accepted answers of a day or a year", "2023 1 --wait");
    let scope = args.scope();
    let wait = args.has(switch("wait", "Count down to the unlock, and fetch then"));
    let block =
        option("block", "N", "Take the page's block N as the example. Without N, list the blocks");
    let block = args.values(block.num_args(0..=1), value_parser!(u16).range(1..));
    let block = block.map(|numbers| match numbers.first() {
        Some(&number) => Block::Take(usize::from(number) - 1),
        None => Block::List,
    });
    let all = switch("all", "Fetch what is missing for every day of the workspace");
    let all = args.has(all.conflicts_with_all(["YEAR", "wait", "block"]));
    let year = if let Scope::Year(year) = scope { Some(year) } else { None };
    if all || year.is_some() && !wait && block.is_none() {
        return Ok(Box::new(move |workspace| fetch::execute_all(workspace, year)));
    }
    let date = one_day(scope)?;
    Ok(Box::new(move |workspace| fetch::execute(workspace, date, wait, block)))
}

fn submit(args: &mut Args) -> Usage<Command> {
    args.about("Send an answer to the site", "2023 1 2");
    args.usage("cargo xtask submit [OPTIONS] [[YEAR] DAY] [PART [ANSWER]]");
    let words = Arg::new("WORDS")
        .help("By default the current day, its first unsolved part, and its answer for input.txt")
        .num_args(0..=4)
        .action(ArgAction::Append)
        .allow_negative_numbers(true);
    let words = args.values(words, str::parse::<String>).unwrap_or_default();
    let force = args.has(switch(
        "force",
        "Send it even if it seems wrong. The site's verdict replaces a stored one",
    ));
    let flags = flags::submit::parse(&words, force)?;
    Ok(Box::new(move |workspace| submit::execute(workspace, &flags)))
}

fn leaderboard(args: &mut Args) -> Usage<Command> {
    args.about("Show a private leaderboard", "2023 123456");
    args.usage("cargo xtask leaderboard [OPTIONS] [YEAR] <ID|ADDRESS>");
    let words = Arg::new("WORDS")
        .help("The year, by default the latest event's, and the board's number or its address in quotes")
        .num_args(1..)
        .required(true);
    let words = args.values(words, str::parse::<String>).unwrap_or_default();
    let day =
        option("day", "N", "Show each member's times for this day, and the gap between the stars");
    let day = args.value(day, value_parser!(u8));
    let output = args.json("Print one JSON object per line for each member");
    let board = board::parse(&words)?;
    Ok(Box::new(move |workspace| leaderboard::execute(workspace, board, day, output)))
}

fn one_day(scope: Scope) -> Usage<Date> {
    match scope {
        Scope::Everything => Ok(Date::Unnamed),
        Scope::One(date) => Ok(date),
        Scope::Year(year) => Err(format!("this needs one day, as in `{year} 5`")),
    }
}

/// A file is the input of one day, while an account's name can apply to many.
fn scope_for(source: &Source, scope: Scope) -> Usage<Scope> {
    match source {
        Source::Named(path) if inputs::account(path).is_none() => one_day(scope).map(Scope::One),
        _ => Ok(scope),
    }
}

fn refuse_stdin(source: &Source, feature: &str) -> Usage<()> {
    match source {
        Source::Named(path) if path == Path::new("-") => {
            Err(format!("{feature} needs a file, not `--input -`"))
        }
        _ => Ok(()),
    }
}

fn account(name: &str) -> Result<String, &'static str> {
    let is_word = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|symbol| symbol.is_alphanumeric() || "-_.".contains(symbol));
    if !is_word || name.ends_with(".txt") {
        Err("expected one word, such as `work`")
    } else if inputs::is_public(&name.to_lowercase()) {
        Err("git would publish an input of that name")
    } else {
        Ok(name.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_line(line: &str) -> Result<Command, clap::Error> {
        parse_hiding_key(line.split_whitespace().map(OsString::from).collect())
    }

    /// Among other things, clap checks that each name in a `conflicts_with` is a flag.
    #[test]
    fn the_declarations_are_consistent() {
        declare().debug_assert();
    }

    /// In a debug build, clap panics if a command reads a flag that it did not declare.
    #[test]
    fn the_example_in_each_help_is_valid() {
        for command in declare().get_subcommands() {
            let example = command.get_after_help().unwrap().to_string();
            assert!(parse_line(example.trim_start_matches("Example: cargo")).is_ok(), "{example}");
        }
    }

    #[test]
    fn no_error_shows_a_view_key() {
        let address = "host/2020/leaderboard/private/view/77?view_key=5ecret";
        for line in [
            "@",
            "run @",
            "leaderboard @ 2020",
            "leaderboard --day @",
            "leaderboard --json=@",
            "leaderboard 2020 77 5ecret",
        ] {
            let error = parse_line(&format!("xtask {}", line.replace('@', address))).err().unwrap();
            assert!(!error.to_string().contains("5ecret"), "{error}");
        }
    }

    #[test]
    fn flags_that_do_not_go_together_are_bad_usage() {
        let mistakes = [
            "",
            "run x",
            "run --part 3",
            "run --timeout 0",
            "run 2020 --watch",
            "run 2020 1 --input - --accept",
            "run 2020 --input ./a.txt",
            "run -e --input x",
            "fetch 2020 --wait",
            "fetch 2020 --block",
            "fetch 2020 --all",
            "fetch --all --wait",
            "fetch --all --block 1",
            "submit 1 2",
            "import . --as example2",
            "leaderboard",
        ];
        for line in mistakes {
            let error = parse_line(&format!("xtask {line}")).err().expect(line);
            assert_eq!(error.exit_code(), 2, "{line}");
        }
    }
}
