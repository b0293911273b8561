//! Defines each flag once, without derive macros, and has the flags that commands share.
//!
//! A command's function is called twice. The first call has no matches: it declares the flags to
//! clap, and its result is dropped. The second call reads their values. So the function must ask
//! for all of its flags before it branches or returns.

use std::mem;
use std::time::Duration;

use aoc_wire::Part;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::{LAST_OF_DECEMBER, Output, Source};
use crate::store::known::Param;
use crate::workspace::calendar::Day;
use crate::workspace::cargo::Profile;
use crate::workspace::choice::{Date, Scope};

pub struct Args<'a> {
    /// What has been declared so far.
    pub command: Command,
    pub matches: Option<&'a ArgMatches>,
}

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

pub fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

impl Args<'_> {
    /// Sets the first line of the help, and the arguments of the example that ends it.
    pub fn about(&mut self, about: &'static str, example: &str) {
        let example = format!("Example: cargo xtask {} {example}", self.command.get_name());
        self.command =
            mem::take(&mut self.command).about(about).after_help(example.trim_end().to_owned());
    }

    pub fn usage(&mut self, usage: &'static str) {
        self.command = mem::take(&mut self.command).override_usage(usage);
    }

    /// `None` if the flag was not given. The parser decides the type, so the two cannot disagree.
    pub fn values<P: TypedValueParser>(&mut self, arg: Arg, parser: P) -> Option<Vec<P::Value>> {
        let id = arg.get_id().clone();
        self.command = mem::take(&mut self.command).arg(arg.value_parser(parser));
        Some(self.matches?.get_many(id.as_str())?.cloned().collect())
    }

    pub fn value<P: TypedValueParser>(&mut self, arg: Arg, parser: P) -> Option<P::Value> {
        self.values(arg, parser)?.pop()
    }

    pub fn has(&mut self, switch: Arg) -> bool {
        self.value(switch, str::parse::<bool>) == Some(true)
    }

    pub fn year(&mut self, help: &'static str) -> Option<u16> {
        self.value(Arg::new("YEAR").help(help), value_parser!(u16))
    }

    pub fn scope(&mut self) -> Scope {
        let year = self.year("The event's year. A day alone is in the year that you work on");
        let day = Arg::new("DAY").help("The day of December, such as 5 or 05");
        match (year, self.value(day, value_parser!(u8))) {
            (Some(year), Some(day)) => Scope::One(Date::Full(Day { year, day })),
            (Some(day @ ..=LAST_OF_DECEMBER), None) => Scope::One(Date::Lone(day as u8)),
            (Some(year), None) => Scope::Year(year),
            (None, _) => Scope::Everything,
        }
    }

    pub fn source(&mut self, example_help: &'static str) -> Source {
        let help = "Read this file, or NAME.txt in the day's folder, or standard input for `-`";
        let input = self.value(option("input", "PATH|NAME", help), PathBufValueParser::new());
        let example = self.has(switch("example", example_help).short('e').conflicts_with("input"));
        match input {
            Some(path) => Source::Named(path),
            None if example => Source::Examples,
            None => Source::Usual,
        }
    }

    pub fn part(&mut self) -> Option<Part> {
        self.value(option("part", "PART", "Solve only part 1 or part 2"), str::parse::<Part>)
    }

    pub fn params(&mut self) -> Vec<Param> {
        let param = |text: &str| match text.split_once('=') {
            Some((name, value)) => Ok(Param { name: name.into(), value: value.into() }),
            None => Err("expected NAME=VALUE"),
        };
        let set = option("set", "NAME=VALUE", "Change one of the day's parameters");
        self.values(set.action(ArgAction::Append), param).unwrap_or_default()
    }

    pub fn variant(&mut self) -> Option<String> {
        let help = "Use another of the day's solutions";
        self.value(option("variant", "NAME", help), str::parse::<String>)
    }

    pub fn timeout(&mut self) -> Option<Duration> {
        let help = "Stop a day that takes longer than this on one input";
        self.value(option("timeout", "SECS", help), seconds)
    }

    /// In bytes.
    pub fn max_memory(&mut self) -> Option<u64> {
        let help =
            "Stop a day that uses more memory. While watching, the default is half the machine's";
        let mebibytes =
            self.value(option("max-memory", "MIB", help), value_parser!(u32).range(1..));
        Some(u64::from(mebibytes?) << 20)
    }

    pub fn profile(&mut self) -> Profile {
        let debug = self.has(switch("debug", "Build with debug information and assertions"));
        if debug { Profile::Debug } else { Profile::Release }
    }

    /// `--verbose` and `--json`
    pub fn output(&mut self) -> Output {
        let verbose =
            self.has(switch("verbose", "Show every day in full, not one row for each day"));
        match self.json("Print one JSON object per line for each day and input") {
            Output::Text if verbose => Output::Verbose,
            output => output,
        }
    }

    pub fn json(&mut self, help: &'static str) -> Output {
        if self.has(switch("json", help)) { Output::Json } else { Output::Text }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds")
}
