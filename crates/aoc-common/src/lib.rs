//! What most Advent of Code puzzles need, and the harness that turns a day into a program.
//!
//! A day is plain functions, and one more that hands them to a [`Run`]:
//!
//! ```
//! use aoc_common::prelude::*;
//!
//! fn solve(run: &mut Run) -> Result<()> {
//!     let depths = run.read(parse::ints::<u32>)?;
//!     run.part1(|| depths.iter().sum::<u32>());
//!     run.part2(|| depths.iter().max());
//!     Ok(())
//! }
//!
//! assert_eq!(answers(solve, "3 9 4")?, ["16", "9"]);
//! # anyhow::Ok(())
//! ```
//!
//! Its `main` function is `aoc_common::main(solve)`.

// Much that is not generic is `#[inline]`, so that it is compiled only for the days that use it.
#![warn(missing_docs)]

pub mod cycle;
mod error;
mod geometry;
mod grid;
mod harness;
pub mod math;
mod memo;
pub mod parse;
mod range_set;
pub mod search;

pub use error::{Location, ParseError};
pub use geometry::{Cuboid, Direction, Point, Point3, Rect};
pub use grid::{Grid, GridIter};
#[cfg(any(test, feature = "stored-examples"))]
pub use harness::check_examples;
pub use harness::{
    Answer, Answers, Example, Frame, Run, Simulation, Variant, answers, answers_with, by_hand,
    main, ok, unsolved,
};
pub use memo::memoise;
pub use range_set::{IntRange, RangeSet};

/// std's `HashMap` with a faster hasher. The prelude gives it `new` and `with_capacity`.
pub type FastMap<K, V> = foldhash::HashMap<K, V>;

/// std's `HashSet` with a faster hasher. The prelude gives it `new` and `with_capacity`.
pub type FastSet<T> = foldhash::HashSet<T>;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
mod cookbook {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/adding-a-day.md")]
#[doc = include_str!("../../../docs/tuning.md")]
mod manual {}

/// Everything that a day is likely to use, in one import.
pub mod prelude {
    pub use std::cmp::{Ordering, Reverse};
    pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};

    pub use anyhow::{Context, Result, bail, ensure};
    pub use foldhash::{HashMapExt as _, HashSetExt as _};
    pub use itertools::Itertools;

    pub use crate::harness::{Example, Frame, Run, answers, answers_with, by_hand, ok, unsolved};
    pub use crate::math::{gcd, lcm};
    pub use crate::{
        Direction, FastMap, FastSet, Grid, ParseError, Point, Point3, RangeSet, Rect, cycle, math,
        memoise, parse, search,
    };
}
