//! Turns what clap has matched into types.

use std::path::PathBuf;

use aoc_wire::Part;
use clap::ArgMatches;
use clap::error::ErrorKind;

use super::{
    Bench, Block, Check, Command, Fetch, Import, Leaderboard, List, Output, Profiling, Run, Show,
    Solve, Source, Submit, Watch, grammar,
};
use crate::run::child::Limits;
use crate::run::job::{Plan, Purpose};
use crate::store::inputs;
use crate::workspace::calendar::Day;
use crate::workspace::cargo::Profile;
use crate::workspace::choice::{Date, Scope};

/// A lone number up to this is a day, and a larger one a year.
const LAST_OF_DECEMBER: u16 = 31;

/// The error says what is wrong with the usage.
type Usage<T> = Result<T, String>;

/// On `--help` or bad usage, says so and exits.
pub fn from_arguments() -> Command {
    let mut xtask = grammar::xtask();
    let matches = xtask.get_matches_mut();
    let (name, given) = matches.subcommand().expect("clap requires a command");
    let grammar = xtask.find_subcommand_mut(name).expect("clap has matched it");
    let names = grammar.get_arguments().map(|argument| argument.get_id().to_string()).collect();
    match (Given { matches: given, names }).command(name) {
        Ok(command) => command,
        Err(message) => grammar.error(ErrorKind::ArgumentConflict, message).exit(),
    }
}

struct Given<'a> {
    matches: &'a ArgMatches,
    /// Of the flags that this command has. Asking clap for any other is a bug.
    names: Vec<String>,
}

impl Given<'_> {
    fn command(&self, name: &str) -> Usage<Command> {
        if self.value::<PathBuf>("input").is_some_and(|path| path == *"-") {
            let flags = ["watch", "accept", "save", "variants"];
            if let Some(flag) = flags.into_iter().find(|flag| self.has(flag)) {
                return Err(format!("--{flag} needs a file, not `--input -`"));
            } else if name == "profile" {
                return Err("profile needs a file, not `--input -`".into());
            }
        }
        let (source, output) = (self.source(), self.output());
        let profile = if self.has("debug") { Profile::Debug } else { Profile::Release };
        Ok(match name {
            "solve" => Command::Solve(Solve {
                date: self.date()?,
                plan: self.plan(Purpose::Watch),
                profile,
            }),
            "run" if self.has("watch") => {
                let plan = self.plan(Purpose::Watch);
                Command::Watch(Watch { date: self.date()?, source, plan, profile, output })
            }
            "run" => {
                let (plan, accept) = (self.plan(Purpose::Run), self.has("accept"));
                Command::Run(Run {
                    scope: self.scope_for(&source)?,
                    source,
                    plan,
                    profile,
                    accept,
                    output,
                })
            }
            "new" => Command::New(self.date()?),
            "check" => {
                let (plan, strict) = (self.plan(Purpose::Check), self.has("strict"));
                Command::Check(Check { scope: self.scope(), plan, strict, output })
            }
            "list" => Command::List(List { year: self.value("YEAR"), output }),
            "bench" => {
                let (plan, save, variants) =
                    (self.plan(Purpose::Bench), self.has("save"), self.has("variants"));
                Command::Bench(Bench {
                    scope: self.scope_for(&source)?,
                    source,
                    plan,
                    save,
                    variants,
                    output,
                })
            }
            "profile" => {
                let (plan, time) =
                    (self.plan(Purpose::Run), self.value("seconds").unwrap_or_default());
                Command::Profile(Profiling { date: self.date()?, source, plan, time })
            }
            "show" => {
                let (plan, step, gif) =
                    (self.plan(Purpose::Run), self.value("step"), self.value("gif"));
                Command::Show(Show { date: self.date()?, source, plan, step, gif })
            }
            "report" => Command::Report(self.scope()),
            "import" => Command::Import(Import {
                folder: self.value("DIR").unwrap_or_default(),
                name: self.value("as").unwrap_or_default(),
            }),
            "login" => Command::Login,
            "fetch" => Command::Fetch(Fetch {
                date: self.date()?,
                wait: self.has("wait"),
                block: self.block(),
            }),
            "submit" => Command::Submit(submit(&self.values("WORDS"), self.has("force"))?),
            "leaderboard" => Command::Leaderboard(match self.values::<u64>("NUMBERS")[..] {
                [year @ 2015..2100] => {
                    return Err(format!("the board's number is missing, as in `{year} 123456`"));
                }
                [id] => Leaderboard { year: None, id, output },
                [year, id] => Leaderboard {
                    year: Some(year.try_into().map_err(|_| "the year comes first")?),
                    id,
                    output,
                },
                _ => return Err("expected [YEAR] ID".into()),
            }),
            _ => unreachable!("the grammar has no command `{name}`"),
        })
    }

    fn scope(&self) -> Scope {
        match (self.value("YEAR"), self.value("DAY")) {
            (Some(year), Some(day)) => Scope::One(Date::Full(Day { year, day })),
            (Some(day @ ..=LAST_OF_DECEMBER), None) => Scope::One(Date::Lone(day as u8)),
            (Some(year), None) => Scope::Year(year),
            (None, _) => Scope::Everything,
        }
    }

    /// A file is the input of one day, and an account's name that of any.
    fn scope_for(&self, source: &Source) -> Usage<Scope> {
        match source {
            Source::Named(path) if inputs::account(path).is_none() => self.date().map(Scope::One),
            _ => Ok(self.scope()),
        }
    }

    fn date(&self) -> Usage<Date> {
        match self.scope() {
            Scope::Everything => Ok(Date::Unnamed),
            Scope::One(date) => Ok(date),
            Scope::Year(year) => Err(format!("this needs one day, as in `{year} 5`")),
        }
    }

    fn source(&self) -> Source {
        match self.value("input") {
            Some(path) => Source::Named(path),
            None if self.has("example") => Source::Examples,
            None => Source::Usual,
        }
    }

    fn output(&self) -> Output {
        let outputs =
            [("json", Output::Json), ("markdown", Output::Markdown), ("verbose", Output::Verbose)];
        outputs
            .into_iter()
            .find(|(flag, _)| self.has(flag))
            .map_or(Output::Text, |(_, output)| output)
    }

    fn plan(&self, purpose: Purpose) -> Plan {
        let bytes = self.value::<u32>("max-memory").map(|mebibytes| u64::from(mebibytes) << 20);
        Plan {
            part: self.value("part"),
            settings: self.values("set"),
            variant: self.value("variant"),
            limits: Limits { time: self.value("timeout"), bytes },
            purpose,
        }
    }

    fn block(&self) -> Option<Block> {
        match self.value::<u16>("block") {
            Some(number) => Some(Block::Take(usize::from(number) - 1)),
            None => self.matches.contains_id("block").then_some(Block::List),
        }
    }

    fn has(&self, switch: &str) -> bool {
        self.value(switch) == Some(true)
    }

    fn value<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.takes(name).then(|| self.matches.get_one(name).cloned())?
    }

    fn values<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Vec<T> {
        match self.takes(name).then(|| self.matches.get_many(name)) {
            Some(Some(values)) => values.cloned().collect(),
            _ => Vec::new(),
        }
    }

    fn takes(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }
}

/// `[[YEAR] DAY] [PART [ANSWER]]`. A wrong answer costs a wait, so what reads two ways is refused.
fn submit(words: &[String], force: bool) -> Usage<Submit> {
    let number = |word: &String| {
        word.parse::<u16>().map_err(|_| format!("expected a year, a day or a part, found '{word}'"))
    };
    let day =
        |word: &String| word.parse::<u8>().map_err(|_| format!("expected a day, found '{word}'"));
    let is_part = |word: &String| word.parse::<Part>().is_ok();
    let (date, rest) = match words {
        [] => (Date::Unnamed, words),
        [year] if number(year)? > LAST_OF_DECEMBER => {
            return Err(format!("this needs one day, as in `{year} 5`"));
        }
        [year, date, rest @ ..] if number(year)? > LAST_OF_DECEMBER || words.len() == 4 => {
            (Date::Full(Day { year: number(year)?, day: day(date)? }), rest)
        }
        [first, second] if is_part(first) && is_part(second) => {
            return Err(format!(
                "is that day {first} and part {second}, or part {first} and its answer? Write the year and the day too"
            ));
        }
        [year, _, part] if number(year)? >= 15 && is_part(part) => {
            return Err(format!(
                "is {year} the day, or the year 20{year}? Write the year in full, and the day"
            ));
        }
        [part] | [part, _] if is_part(part) => (Date::Unnamed, words),
        [date, rest @ ..] => (Date::Lone(day(date)?), rest),
    };
    let part = rest
        .first()
        .map(|word| word.parse().map_err(|_| format!("expected part 1 or 2, found '{word}'")));
    if rest.len() > 2 {
        return Err("an answer is one argument: put it in quotes".into());
    }
    Ok(Submit { date, part: part.transpose()?, answer: rest.get(1).cloned(), force })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grammar_is_sound() {
        grammar::xtask().debug_assert();
    }

    #[test]
    fn submit_takes_each_short_form_that_reads_one_way() {
        let read = |line: &str| {
            submit(&line.split_whitespace().map(String::from).collect::<Vec<_>>(), false)
        };
        let full = Date::Full(Day { year: 2023, day: 1 });
        let cases = [
            ("", Date::Unnamed, None, None),
            ("2", Date::Unnamed, Some(Part::Two), None),
            ("1 -42", Date::Unnamed, Some(Part::One), Some("-42")),
            ("5", Date::Lone(5), None, None),
            ("5 2", Date::Lone(5), Some(Part::Two), None),
            ("1 2 2", Date::Lone(1), Some(Part::Two), Some("2")),
            ("2023 1", full, None, None),
            ("2023 01 2", full, Some(Part::Two), None),
            ("2023 1 1 HI", full, Some(Part::One), Some("HI")),
        ];
        for (line, date, part, answer) in cases {
            assert_eq!(
                read(line),
                Ok(Submit { date, part, answer: answer.map(String::from), force: false }),
                "{line}"
            );
        }
        for line in ["1 2", "24 1 2", "2023", "2023 1 3", "5 42", "HI", "2023 1 1 a b"] {
            assert!(read(line).is_err(), "{line}");
        }
    }
}
