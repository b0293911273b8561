//! The command line as types. No code outside this module sees the arguments as text.

mod args;
mod board;
mod commands;
mod submit;

use std::path::PathBuf;
use std::time::Duration;

use aoc_wire::Part;

use crate::run::job::Plan;
use crate::workspace::cargo::Profile;
use crate::workspace::choice::{Date, Scope};

pub use board::Board;
pub use commands::from_arguments;

/// A lone number up to this is a day, and a larger one a year.
const LAST_OF_DECEMBER: u16 = 31;

/// The error says what is wrong with the usage.
type Usage<T> = Result<T, String>;

pub enum Command {
    Solve(Solve),
    Run(Run),
    Watch(Watch),
    Init(Init),
    New(Scope),
    Check(Check),
    List(List),
    Bench(Bench),
    Profile(Profiling),
    Show(Show),
    Report(Scope),
    Import(Import),
    Login,
    Fetch(Fetch),
    /// `fetch YEAR`, or without a year `fetch --all`.
    FetchAll(Option<u16>),
    Submit(Submit),
    Leaderboard(Leaderboard),
}

/// What to run a day on.
#[derive(Clone)]
pub enum Source {
    /// The user's own input, or else the sample.
    Usual,
    /// A path, an account's name, or `-`.
    Named(PathBuf),
    Examples,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// In full for one day, and else a row a day.
    Text,
    Verbose,
    Json,
    Markdown,
}

pub struct Solve {
    pub scope: Scope,
    pub plan: Plan,
    pub profile: Profile,
}

pub struct Run {
    pub scope: Scope,
    pub source: Source,
    pub plan: Plan,
    pub profile: Profile,
    pub accept: bool,
    pub output: Output,
}

/// `run --watch`
pub struct Watch {
    pub date: Date,
    pub source: Source,
    pub plan: Plan,
    pub profile: Profile,
    pub output: Output,
}

pub struct Check {
    pub scope: Scope,
    pub plan: Plan,
    pub strict: bool,
    pub output: Output,
}

pub struct List {
    pub year: Option<u16>,
    pub output: Output,
}

pub struct Bench {
    pub scope: Scope,
    pub source: Source,
    pub plan: Plan,
    pub save: bool,
    pub variants: bool,
    pub output: Output,
}

pub struct Profiling {
    pub date: Date,
    pub source: Source,
    pub plan: Plan,
    pub time: Duration,
}

pub struct Show {
    pub date: Date,
    pub source: Source,
    pub plan: Plan,
    pub step: Option<usize>,
    pub gif: Option<PathBuf>,
}

pub struct Init {
    pub folder: PathBuf,
    pub from: Option<String>,
}

pub struct Import {
    /// A folder, or a pattern.
    pub source: PathBuf,
    pub year: Option<u16>,
    pub name: String,
}

pub struct Fetch {
    pub date: Date,
    pub wait: bool,
    pub block: Option<Block>,
}

pub enum Block {
    List,
    /// From 0.
    Take(usize),
}

#[derive(Debug, PartialEq)]
pub struct Submit {
    pub date: Date,
    /// `None` is the first that is not yet right.
    pub part: Option<Part>,
    pub answer: Option<String>,
    pub force: bool,
}

pub struct Leaderboard {
    pub board: Board,
    pub day: Option<u8>,
    pub output: Output,
}
