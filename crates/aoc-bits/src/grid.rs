//! A rectangle of bits.

use aoc_common::{Grid, Point};

use crate::{COLUMNS, Planes, mask};

/// A rectangle of bits, read and written 192 columns at a time. All cells outside it are clear.
///
/// ```
/// use aoc_bits::{BitGrid, mask};
/// use aoc_common::Point;
///
/// let mut grid = BitGrid::new(300, 2);
/// grid.paint(Point::new(190, 1), mask(0..5));
/// assert_eq!(grid.window(Point::new(180, 1)), mask(10..15));
/// assert_eq!((grid.count(), grid.get(Point::new(194, 1))), (5, true));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    width: usize,
    height: usize,
    /// Row after row, each in as many blocks as its width needs.
    blocks: Vec<Planes>,
}

impl BitGrid {
    /// A grid with no cell set.
    pub fn new(width: usize, height: usize) -> Self {
        Self::from_blocks(width, height, vec![[0; 3]; width.div_ceil(COLUMNS) * height])
    }

    /// A grid whose cells come from their places, one at a time.
    pub fn from_fn(width: usize, height: usize, mut cell: impl FnMut(Point) -> bool) -> Self {
        let mut grid = Self::new(width, height);
        for point in Grid::new(width, height, ()).points().filter(|&point| cell(point)) {
            grid.paint(point, mask(0..1));
        }
        grid
    }

    pub(crate) fn from_blocks(width: usize, height: usize, blocks: Vec<Planes>) -> Self {
        Self { width, height, blocks }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of cells that are set.
    pub fn count(&self) -> usize {
        self.blocks.as_flattened().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The number of cells that are set here but not in `other`, whose corner lies at `offset`.
    pub fn count_missing_from(&self, other: &Self, offset: Point) -> usize {
        let blocks = Grid::new(self.stride(), self.height, ()).points();
        let corners = blocks.map(|block| Point::new(block.x * COLUMNS as i64, block.y));
        let pairs =
            corners.flat_map(|at| self.window(at).into_iter().zip(other.window(at - offset)));
        pairs.map(|(own, other)| (own & !other).count_ones() as usize).sum()
    }

    /// Whether the cell at `point` is set.
    pub fn get(&self, point: Point) -> bool {
        self.window(point)[0] & 1 != 0
    }

    /// The 192 cells from `start` eastwards.
    #[inline(always)]
    pub fn window(&self, start: Point) -> Planes {
        let row = &self.blocks[self.row_range(start.y)];
        let plane = |x| {
            let (block, plane, bit) = locate(x);
            let word = |block| row.get(block as usize).map_or(0, |planes| planes[plane]);
            (((word(block + 1) as u128) << 64 | word(block) as u128) >> bit) as u64
        };
        [plane(start.x), plane(start.x + 1), plane(start.x + 2)]
    }

    /// Sets the cells from `start` eastwards that are set in `planes` and lie inside the grid.
    #[inline(always)]
    pub fn paint(&mut self, start: Point, planes: Planes) {
        let inside = mask(0..(self.width as i64 - start.x).max(0) as usize);
        let range = self.row_range(start.y);
        let row = &mut self.blocks[range];
        for index in 0..3 {
            let (block, plane, bit) = locate(start.x + index as i64);
            let spread = ((planes[index] & inside[index]) as u128) << bit;
            for (block, word) in [(block, spread as u64), (block + 1, (spread >> 64) as u64)] {
                if let Some(planes) = row.get_mut(block as usize) {
                    planes[plane] |= word;
                }
            }
        }
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.width.div_ceil(COLUMNS)
    }

    #[inline(always)]
    fn row_range(&self, y: i64) -> std::ops::Range<usize> {
        match usize::try_from(y) {
            Ok(y) if y < self.height => y * self.stride()..(y + 1) * self.stride(),
            _ => 0..0,
        }
    }
}

/// The block, plane and bit of column `x`. A negative block is past every row's end as a `usize`.
#[inline(always)]
fn locate(x: i64) -> (i64, usize, u32) {
    let column = x.rem_euclid(COLUMNS as i64) as usize;
    (x.div_euclid(COLUMNS as i64), column % 3, (column / 3) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn painting_is_clipped_to_the_grid() {
        let mut grid = BitGrid::new(200, 1);
        for start in [(-190, 0), (195, 0), (500, 0), (0, -1), (0, 1)] {
            grid.paint(Point::new(start.0, start.1), mask(0..COLUMNS));
        }
        assert_eq!(grid, BitGrid::from_fn(200, 1, |point| !(2..195).contains(&point.x)));
        assert_eq!(grid.window(Point::new(-100, 0)), mask(100..102));
        assert_eq!(grid.window(Point::new(190, 0)), mask(5..10));
    }

    #[test]
    fn missing_cells_are_counted_at_an_offset() {
        let full = |width| BitGrid::from_fn(width, 3, |_| true);
        assert_eq!(full(400).count_missing_from(&full(300), Point::new(-1, 1)), 1200 - 2 * 299);
    }
}
