//! What most Advent of Code puzzles need, and the harness that makes a day a program.
//!
//! A day is plain functions, and one more that hands them to a [`Run`]:
//!
//! ```no_run
//! use aoc_common::prelude::*;
//!
//! fn solve(run: &mut Run) -> Result<()> {
//!     let depths = run.parse(parse::ints::<u32>)?;
//!     run.part1(|| depths.iter().sum::<u32>());
//!     run.part2(|| depths.iter().max());
//!     Ok(())
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     aoc_common::main(solve)
//! }
//! ```

#![warn(missing_docs)]

mod error;
mod grid;
mod harness;
pub mod parse;
mod point;

pub use error::{Location, ParseError};
pub use grid::Grid;
pub use harness::{
    Answer, Answers, Frame, Run, Variant, answers, answers_with, main, ok, unsolved,
};
pub use point::{Direction, Point};

/// Everything that a day is likely to use, in one import.
pub mod prelude {
    pub use anyhow::{Context, Result, bail, ensure};
    pub use itertools::Itertools;

    pub use crate::harness::{Frame, Run, answers, answers_with, ok, unsolved};
    pub use crate::{Direction, Grid, ParseError, Point, parse};
}
