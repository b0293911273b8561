//! Copies rows between a [`BitGrid`] and the lanes of vectors.
//!
//! 192 columns that start anywhere lie in two of the grid's blocks. Those are copied whole, a lane
//! at a time, so that the shifting can be done for all lanes at once.

use std::hint::black_box;
use std::ops::Range;

use crate::{BitGrid, COLUMNS, Lanes, Row};

const MAX_LANES: usize = 8;

/// The place of a strip in a [`BitGrid`]: up to 192 columns, and a band of rows for each lane.
pub struct Placement<V> {
    /// The index of the first block in each band's first row.
    starts: [usize; MAX_LANES],
    /// The number of blocks in a row of the grid.
    stride: usize,
    /// The strip's first column within the first block.
    offset: usize,
    /// The strip's cells in the first block, and in the second if it reaches that.
    west: Row<V>,
    east: Option<Row<V>>,
}

impl<V: Lanes> Placement<V> {
    /// These `columns` of `grid`, in bands of `band` rows from row `top` on. All of that must lie
    /// inside the grid.
    #[inline(always)]
    pub fn new(zero: V, grid: &BitGrid, columns: Range<usize>, top: usize, band: usize) -> Self {
        let (stride, offset) = (grid.stride(), columns.start % COLUMNS);
        let end = offset + columns.len();
        Self {
            starts: std::array::from_fn(|lane| {
                (top + lane * band) * stride + columns.start / COLUMNS
            }),
            stride,
            offset,
            west: Row::mask(zero, offset..end),
            east: if end > COLUMNS { Some(Row::mask(zero, 0..end - COLUMNS)) } else { None },
        }
    }

    /// Reads row `y` of each band. Past the strip's last column, it may hold anything.
    #[inline(always)]
    pub fn read(&self, grid: &BitGrid, y: usize) -> Row<V> {
        let west = self.gather(grid, y * self.stride).moved_west_by(self.offset);
        if self.east.is_none() {
            return west;
        }
        west | self.gather(grid, y * self.stride + 1).moved_east_by(COLUMNS - self.offset)
    }

    /// Overwrites row `y` of each band. Past the strip's last column, `row` must be clear.
    #[inline(always)]
    pub fn write(&self, grid: &mut BitGrid, y: usize, row: Row<V>) {
        self.scatter(grid, y * self.stride, row.moved_east_by(self.offset), self.west);
        if let Some(east) = self.east {
            self.scatter(grid, y * self.stride + 1, row.moved_west_by(COLUMNS - self.offset), east);
        }
    }

    /// Reads the blocks that lie `block` after the `starts`, one into each lane.
    #[inline(always)]
    fn gather(&self, grid: &BitGrid, block: usize) -> Row<V> {
        let (blocks, mut row) = (&grid.blocks[block..], self.west);
        for lane in 0..V::LEN {
            row.set_lane(lane, blocks[self.starts[lane]]);
        }
        row
    }

    /// The reverse of `gather`, for the cells in `mask`.
    #[inline(always)]
    fn scatter(&self, grid: &mut BitGrid, block: usize, row: Row<V>, mask: Row<V>) {
        let (blocks, mask) = (&mut grid.blocks[block..], mask.lane(0));
        // This puts the row in memory, where single words are quicker to get at than in a vector.
        let row = black_box(&row);
        for lane in 0..V::LEN {
            let (words, cells) = (&mut blocks[self.starts[lane]], row.lane(lane));
            for plane in 0..3 {
                words[plane] = words[plane] & !mask[plane] | cells[plane];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use aoc_common::{Point, Rect};

    use super::*;
    use crate::{Build, InstructionSet};

    #[derive(Clone, Copy)]
    struct CheckCopies;

    impl Build for CheckCopies {
        type Output = ();

        fn build<V: Lanes>(self, zero: V) {
            let mut random = fastrand::Rng::with_seed(4);
            let mut random_grid = || BitGrid::from_fn(400, 18, |_| random.bool());
            let (source, background) = (random_grid(), random_grid());
            for x in [0, 1, 2, 63, 64, 65, 190, 191, 192, 208] {
                for width in [128, COLUMNS] {
                    let placement = Placement::new(zero, &source, x..x + width, 1, 2);
                    let (start, mut copy) = (Point::new(x as i64, 1), background.clone());
                    for y in 0..2 {
                        let row = placement.read(&source, y) & Row::mask(zero, 0..width);
                        placement.write(&mut copy, y, row);
                    }
                    let area =
                        Rect::new(start, Point::new((x + width - 1) as i64, 2 * V::LEN as i64));
                    let cell = |at| if area.contains(at) { &source } else { &background }.get(at);
                    assert_eq!(copy, BitGrid::from_fn(400, 18, cell), "{width} columns from {x}");
                }
            }
        }
    }

    #[test]
    fn a_strip_is_copied_and_the_cells_around_it_stay() {
        InstructionSet::build_for_each(CheckCopies);
    }
}
