//! The command line of a day's program.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::prelude::*;

/// What to do with the day.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Solve,
    /// Solves an empty text, to learn whether a day without an input has been started.
    Probe,
    Bench,
    Frames(Selection),
}

/// Which frames to report.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    Every,
    Last,
    /// Evenly spread, and few enough for an animation.
    Spread,
}

#[derive(Default)]
pub struct Options {
    /// `None` is standard input.
    pub input: Option<PathBuf>,
    pub part: Option<u8>,
    pub params: Vec<(String, String)>,
    pub for_xtask: bool,
    pub mode: Mode,
    pub last_step: Option<usize>,
}

impl Options {
    /// On `--help` or bad usage, says so and gives the status to exit with.
    pub fn from_arguments() -> Result<Self, ExitCode> {
        let mut parser = lexopt::Parser::from_env();
        let path = PathBuf::from(parser.bin_name().unwrap_or("day"));
        let name = path.file_stem().unwrap_or_default().display();
        match Self::parse(&mut parser) {
            Ok(Some(options)) => Ok(options),
            Ok(None) => {
                let _ = write!(
                    io::stdout(),
                    "Solves one Advent of Code puzzle, and prints an answer a line.

Usage: {name} [OPTIONS] [INPUT]

  INPUT             The puzzle input; standard input if absent or `-`
  --part 1|2        Solve only this part
  --set NAME=VALUE  Change one of the day's parameters
  -h, --help        Print this help

Example: {name} input.txt --part 1
"
                );
                Err(ExitCode::SUCCESS)
            }
            Err(error) => {
                let _ = writeln!(io::stderr(), "error: {error}\nTry `{name} --help`.");
                Err(ExitCode::from(2))
            }
        }
    }

    /// `None` asks for the help.
    fn parse(parser: &mut lexopt::Parser) -> Result<Option<Self>, lexopt::Error> {
        let mut options = Self::default();
        let mut input = None;
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => return Ok(None),
                Long("part") => match parser.value()?.parse()? {
                    part @ (1 | 2) => options.part = Some(part),
                    _ => return Err("--part takes 1 or 2".into()),
                },
                Long("set") => {
                    let setting = parser.value()?.string()?;
                    let (name, value) = setting.split_once('=').ok_or("--set takes NAME=VALUE")?;
                    options.params.push((name.into(), value.into()));
                }
                // The two `xtask` flags are private: they may change together with xtask.
                Long("xtask") => {
                    options.for_xtask = true;
                    options.mode = match parser.value()?.string()?.as_str() {
                        "solve" => Mode::Solve,
                        "probe" => Mode::Probe,
                        "bench" => Mode::Bench,
                        "every-frame" => Mode::Frames(Selection::Every),
                        "last-frame" => Mode::Frames(Selection::Last),
                        "spread-frames" => Mode::Frames(Selection::Spread),
                        _ => return Err("unknown mode".into()),
                    };
                }
                Long("xtask-last-step") => options.last_step = Some(parser.value()?.parse()?),
                Value(path) if input.is_none() => input = Some(path),
                _ => return Err(argument.unexpected()),
            }
        }
        if input.is_none() && io::stdin().is_terminal() {
            return Err("name an input file, or pipe the input in".into());
        }
        options.input = input.filter(|path| path != "-").map(PathBuf::from);
        Ok(Some(options))
    }
}
