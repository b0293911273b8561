//! The types of the command line's values, and the flags that several commands share.

pub mod args;
pub mod board;
pub mod submit;

use std::path::{Path, PathBuf};

use aoc_wire::Part;

use crate::run::job::Plan;
use crate::workspace::cargo::Profile;
use crate::workspace::choice::{Date, Scope};

/// A lone number up to this is a day, and a larger one a year.
const LAST_OF_DECEMBER: u16 = 31;

/// The error says what is wrong with the usage.
pub type Usage<T> = Result<T, String>;

/// What to run a day on.
#[derive(Clone)]
pub enum Source {
    /// The user's own input, or else the sample.
    Usual,
    /// A path, an account's name, or `-`.
    Named(PathBuf),
    Examples,
}

impl Source {
    pub fn named(&self) -> Option<&Path> {
        if let Self::Named(path) = self { Some(path) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// In full for one day, and else a row a day.
    Text,
    Verbose,
    Json,
    Markdown,
}

pub struct Run {
    pub scope: Scope,
    pub source: Source,
    pub plan: Plan,
    pub profile: Profile,
    pub accept: bool,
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
