//! The planters as a grid of bits, somewhere on the endless ground.

use std::fmt;

use aoc_bits::BitGrid;
use aoc_common::prelude::*;

const MAX_SIDE: usize = 1024;

/// Where the planters are. It displays in the puzzle's notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grove {
    pub(crate) planters: BitGrid,
    /// The place of the top left cell, counted from that of the input.
    pub(crate) corner: Point,
}

impl Grove {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let [planters] = BitGrid::parse(text, *b"#", MAX_SIDE)?;
        Ok(Self { planters, corner: Point::ORIGIN })
    }

    pub(crate) fn empty_cells(&self) -> usize {
        self.planters.width() * self.planters.height() - self.planters.count()
    }

    /// How many moved in the one round from `before`. Nobody steps into a cell that was taken
    /// when the round began, so each mover leaves one cell empty.
    pub(crate) fn moved_since(&self, before: &Self) -> usize {
        before.planters.count_missing_from(&self.planters, self.corner - before.corner)
    }
}

impl fmt::Display for Grove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let symbol = |at| if self.planters.get(at) { '#' } else { '.' };
        Grid::from_fn(self.planters.width(), self.planters.height(), symbol).fmt(f)
    }
}
