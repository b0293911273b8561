//! A rectangle of bits.

use std::ops::Range;

use aoc_common::{Point, Rect};

use crate::planes::occupied_columns;
use crate::window::{Window, locate};
use crate::{COLUMNS, Planes};

/// A rectangle of bits, read and written 192 columns at a time. All cells outside it are clear.
///
/// ```
/// use aoc_bits::{BitGrid, mask};
/// use aoc_common::{Point, Rect};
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
    /// Holds the rows in order, each in as many blocks of 192 columns as the width needs.
    pub(crate) blocks: Vec<Planes>,
}

impl BitGrid {
    /// A grid with no cell set.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, blocks: vec![[0; 3]; width.div_ceil(COLUMNS) * height] }
    }

    /// A grid in which a cell is set if `cell` returns true for its position.
    pub fn from_fn(width: usize, height: usize, mut cell: impl FnMut(Point) -> bool) -> Self {
        let mut grid = Self::new(width, height);
        let stride = grid.stride();
        for y in 0..height {
            for x in 0..width as i64 {
                let (block, plane, bit) = locate(x);
                let is_set = cell(Point::new(x, y as i64));
                grid.blocks[y * stride + block as usize][plane] |= u64::from(is_set) << bit;
            }
        }
        grid
    }

    pub(crate) fn truncate(&mut self, height: usize) {
        self.blocks.truncate(height * self.stride());
        self.height = height;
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
        let mut count = 0;
        for x in (0..self.width as i64).step_by(COLUMNS) {
            let (own, other) = (self.windows(x), other.windows(x - offset.x));
            for y in 0..self.height as i64 {
                for (own, other) in own(y).into_iter().zip(other(y - offset.y)) {
                    count += (own & !other).count_ones() as usize;
                }
            }
        }
        count
    }

    /// The smallest rectangle around all cells that are set.
    #[inline]
    pub fn bounds(&self) -> Option<Rect> {
        let stride = self.stride();
        let north = self.blocks.iter().position(|&block| block != [0; 3])? / stride;
        let south = self.blocks.iter().rposition(|&block| block != [0; 3])? / stride;
        let (mut west, mut east) = (i64::MAX, 0);
        for block in 0..stride {
            let mut columns = [0; 3];
            for y in north..=south {
                for (all, word) in columns.iter_mut().zip(self.blocks[y * stride + block]) {
                    *all |= word;
                }
            }
            if let Some(occupied) = occupied_columns(columns) {
                west = west.min((block * COLUMNS + occupied.start) as i64);
                east = (block * COLUMNS + occupied.end - 1) as i64;
            }
        }
        Some(Rect::new(Point::new(west, north as i64), Point::new(east, south as i64)))
    }

    /// The cells in `area`, as a grid of their own.
    #[inline]
    pub fn cut_out(&self, area: Rect) -> Self {
        let (corner, size) = (area.min, area.size());
        let mut part = Self::new(size.x as usize, size.y as usize);
        for x in (0..size.x).step_by(COLUMNS) {
            let (window, mut paint) = (self.windows(corner.x + x), part.painter(x));
            for y in 0..size.y {
                paint(y, window(corner.y + y));
            }
        }
        part
    }

    /// Grows the grid to cover `area`, which may lie north or west of it. Returns how far the
    /// cells have moved.
    ///
    /// It grows by whole blocks of 192 columns, so that no bits have to be shifted.
    pub fn extend_to(&mut self, area: Rect) -> Point {
        let at_least_zero = |number: i64| usize::try_from(number).unwrap_or(0);
        let (old_stride, old_height) = (self.stride(), self.height);
        let (west, north) =
            (at_least_zero(-area.min.x).div_ceil(COLUMNS), at_least_zero(-area.min.y));
        let stride = west + old_stride.max(at_least_zero(area.max.x + 1).div_ceil(COLUMNS));
        self.width = stride * COLUMNS;
        self.height = north + old_height.max(at_least_zero(area.max.y + 1));

        self.blocks.reserve_exact(stride * self.height - self.blocks.len());
        self.blocks.resize(stride * self.height, [0; 3]);
        // Going backwards, no block is overwritten before it has moved.
        for y in (0..old_height).rev() {
            for block in (0..old_stride).rev() {
                let cells = std::mem::take(&mut self.blocks[y * old_stride + block]);
                self.blocks[(north + y) * stride + west + block] = cells;
            }
        }
        Point::new((west * COLUMNS) as i64, north as i64)
    }

    /// Whether the cell at `point` is set.
    pub fn get(&self, point: Point) -> bool {
        let (block, plane, bit) = locate(point.x);
        let row = &self.blocks[self.row_range(point.y)];
        let planes = usize::try_from(block).ok().and_then(|block| row.get(block));
        planes.is_some_and(|planes| planes[plane] >> bit & 1 != 0)
    }

    /// The 192 cells from `start` eastwards.
    pub fn window(&self, start: Point) -> Planes {
        self.windows(start.x)(start.y)
    }

    /// Like [`window`](Self::window), as a function of the row. That is quicker for many rows.
    #[inline]
    pub fn windows(&self, x: i64) -> impl Fn(i64) -> Planes {
        let window = Window::new(x, self.width);
        let (words, row_words) = (self.blocks.as_flattened(), 3 * self.stride());
        let rows = 0..if words.is_empty() { 0 } else { self.height as i64 };
        #[inline(always)]
        move |y| {
            if rows.contains(&y) { window.read(&words[y as usize * row_words..]) } else { [0; 3] }
        }
    }

    /// Sets the cells from `start` eastwards that are set in `planes` and lie inside the grid.
    pub fn paint(&mut self, start: Point, planes: Planes) {
        self.painter(start.x)(start.y, planes);
    }

    /// Like [`paint`](Self::paint), as a function of the row. That is quicker for many rows.
    #[inline]
    pub fn painter(&mut self, x: i64) -> impl FnMut(i64, Planes) {
        let window = Window::new(x, self.width);
        #[inline(always)]
        move |y, planes| {
            let range = self.row_range(y);
            if !range.is_empty() {
                window.paint(self.blocks[range].as_flattened_mut(), planes);
            }
        }
    }

    /// The reverse of [`parse`](Self::parse): draws grids of one size on top of each other, each
    /// with its ASCII symbol. Cells that are set in none are `.`.
    ///
    /// ```
    /// use aoc_bits::BitGrid;
    ///
    /// let [walls, boxes] = BitGrid::parse("#.O\n#O#", *b"#O", 100)?;
    /// assert_eq!(BitGrid::draw(&[(&walls, b'='), (&boxes, b'x')]), "=.x\n=x=");
    /// # anyhow::Ok(())
    /// ```
    pub fn draw(layers: &[(&Self, u8)]) -> String {
        let Some((first, _)) = layers.first() else { return String::new() };
        let (width, height) = (first.width, first.height);
        let mut text = Vec::with_capacity((width + 1) * height);
        for y in 0..height as i64 {
            let start = text.len();
            text.resize(start + width, b'.');
            for (grid, symbol) in layers {
                let blocks = &grid.blocks[grid.row_range(y)];
                for (cells, planes) in text[start..].chunks_mut(COLUMNS).zip(blocks) {
                    for (plane, mut bits) in planes.iter().copied().enumerate() {
                        while bits != 0 {
                            cells[3 * bits.trailing_zeros() as usize + plane] = *symbol;
                            bits &= bits - 1;
                        }
                    }
                }
            }
            text.push(b'\n');
        }
        text.pop();
        String::from_utf8(text).expect("the symbols are ASCII")
    }

    /// The number of blocks in a row.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.width.div_ceil(COLUMNS)
    }

    #[inline]
    fn row_range(&self, y: i64) -> Range<usize> {
        match usize::try_from(y) {
            Ok(y) if y < self.height => y * self.stride()..(y + 1) * self.stride(),
            _ => 0..0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mask;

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
    fn any_part_can_be_found_and_cut_out() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..100 {
            let mut point = || Point::new(random.i64(-200..600), random.i64(-1..5));
            let (points, area) =
                ([point(), point(), point(), point()], Rect::new(point(), point()));
            let grid = BitGrid::from_fn(400, 4, |at| points.contains(&at));
            let inside =
                points.iter().filter(|&&at| Rect::of_size(Point::new(400, 4)).contains(at));
            assert_eq!(grid.bounds(), Rect::around(inside));
            let part = grid.cut_out(area);
            let cell = |at| grid.get(area.min + at);
            assert_eq!(
                part,
                BitGrid::from_fn(area.size().x as usize, area.size().y as usize, cell)
            );
        }
    }

    #[test]
    fn a_grid_keeps_its_cells_when_it_is_extended() {
        let mut random = fastrand::Rng::with_seed(5);
        let original = BitGrid::from_fn(200, 3, |_| random.bool());
        for _ in 0..50 {
            let mut point = || Point::new(random.i64(-400..600), random.i64(-3..7));
            let (area, mut grid) = (Rect::new(point(), point()), original.clone());
            let offset = grid.extend_to(area);
            let all = Rect::of_size(Point::new(grid.width() as i64, grid.height() as i64));
            assert!(all.contains(area.min + offset) && all.contains(area.max + offset));
            let cell = |at| original.get(at - offset);
            assert_eq!(grid, BitGrid::from_fn(grid.width(), grid.height(), cell));
            assert_eq!(grid.count(), original.count());
        }
    }

    #[test]
    fn missing_cells_are_counted_at_an_offset() {
        let full = |width| BitGrid::from_fn(width, 3, |_| true);
        assert_eq!(full(400).count_missing_from(&full(300), Point::new(-1, 1)), 1200 - 2 * 299);
    }
}
