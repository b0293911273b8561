//! The planters as a grid of bits, somewhere on the endless ground.

use std::fmt;

use aoc_bits::BitGrid;
use aoc_common::prelude::*;

use crate::model::Planter;

const MAX_SIDE: usize = 1024;

/// The positions of all planters. It displays in the puzzle's notation.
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

    /// The smallest rectangle around the planters.
    pub(crate) fn cropped(&self) -> Self {
        match self.planters.bounds() {
            Some(area) => {
                Self { planters: self.planters.cut_out(area), corner: self.corner + area.min }
            }
            None => Self { planters: BitGrid::new(0, 0), corner: Point::ORIGIN },
        }
    }

    /// Makes the grid cover `area`. It grows by more than that, so that it seldom has to.
    pub(crate) fn extend_to(&mut self, area: Rect) {
        let needed = Rect::new(area.min - self.corner, area.max - self.corner);
        if !self.grid_area().contains(needed.min) || !self.grid_area().contains(needed.max) {
            self.corner -= self.planters.extend_to(needed.grow(24));
        }
    }

    fn grid_area(&self) -> Rect {
        Rect::of_size(Point::new(self.planters.width() as i64, self.planters.height() as i64))
    }

    pub(crate) fn planters(&self) -> HashSet<Planter> {
        let taken = self.grid_area().points().filter(|&at| self.planters.get(at));
        taken.map(|at| Planter { place: self.corner + at }).collect()
    }

    /// The number of cells in the grid that have no planter.
    pub(crate) fn empty_cells(&self) -> usize {
        self.planters.width() * self.planters.height() - self.planters.count()
    }

    /// Counts the moves in the one round from `before`. No planter steps into a cell that was taken
    /// when the round began, so each one that moves leaves one cell empty.
    pub(crate) fn moved_since(&self, before: &Self) -> usize {
        before.planters.count_missing_from(&self.planters, self.corner - before.corner)
    }
}

impl fmt::Display for Grove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&BitGrid::draw(&[(&self.planters, b'#')]))
    }
}
