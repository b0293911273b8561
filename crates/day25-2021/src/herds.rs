//! The sea floor as two grids of bits.

use std::fmt;

use aoc_bits::BitGrid;
use aoc_common::prelude::*;

const MAX_SIDE: usize = 4096;

/// The positions of all sea cucumbers. It displays in the puzzle's notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Herds {
    pub(crate) east: BitGrid,
    pub(crate) south: BitGrid,
}

impl Herds {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let [east, south] = BitGrid::parse(text, *b">v", MAX_SIDE)?;
        Ok(Self { east, south })
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.east.width(), self.east.height())
    }

    pub(crate) fn area(&self) -> u64 {
        (self.east.width() * self.east.height()) as u64
    }

    pub(crate) fn to_grid(&self) -> Grid<char> {
        Grid::parse(&self.to_string()).expect("the herds are a rectangle")
    }

    /// Counts the moves in the one step from `before`. A cucumber never takes a cell that one of its
    /// own herd left in that step, so each move shows as one cell that the herd no longer has.
    pub(crate) fn moved_since(&self, before: &Self) -> usize {
        before.east.count_missing_from(&self.east, Point::ORIGIN)
            + before.south.count_missing_from(&self.south, Point::ORIGIN)
    }

    /// Repeats the whole grid until it has at least this size. Since the edges wrap, each copy moves
    /// just as the original does.
    pub(crate) fn tiled(&self, min_width: usize, min_height: usize) -> Self {
        let (width, height) = self.size();
        let original = Rect::of_size(Point::new(width as i64, height as i64));
        let size = (min_width.next_multiple_of(width), min_height.next_multiple_of(height));
        let tile =
            |herd: &BitGrid| BitGrid::from_fn(size.0, size.1, |at| herd.get(original.wrap(at)));
        Self { east: tile(&self.east), south: tile(&self.south) }
    }
}

impl fmt::Display for Herds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&BitGrid::draw(&[(&self.east, b'>'), (&self.south, b'v')]))
    }
}
