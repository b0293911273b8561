//! Cuts grids into parts, and joins them.

use std::borrow::Borrow;

use anyhow::{Result, ensure};

use super::Grid;
use crate::{Point, Rect};

impl<T: Clone> Grid<T> {
    /// A copy of the cells in `rect`. Any part of `rect` outside the grid is left out, so the copy
    /// may be smaller than `rect`, or empty.
    ///
    /// ```
    /// use aoc_common::{Grid, Point, Rect};
    ///
    /// let framed = Grid::parse("####\n#ab#\n####")?;
    /// assert_eq!(framed.crop(framed.bounds().grow(-1)).to_string(), "ab");
    /// assert_eq!(framed.crop(Rect::new(Point::new(2, 1), Point::new(9, 1))).to_string(), "b#");
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    #[must_use = "this makes a copy, and leaves the grid as it is"]
    pub fn crop(&self, rect: Rect) -> Self {
        let inside = rect.intersection(self.bounds()).unwrap_or(Rect::of_size(Point::ORIGIN));
        Self::of_size_with(inside.size(), |at| self[inside.min + at].clone())
    }

    /// The grid cut into blocks of `size`. It is an error if they do not fill it exactly.
    ///
    /// ```
    /// use aoc_common::{Grid, Point};
    ///
    /// let tiles = Grid::parse("abcd\nefgh")?.blocks(Point::new(2, 2))?;
    /// assert_eq!(tiles[Point::new(1, 0)].to_string(), "cd\ngh");
    /// assert_eq!(Grid::from_blocks(&tiles.map(Grid::transpose))?.to_string(), "aecg\nbfdh");
    /// # anyhow::Ok(())
    /// ```
    pub fn blocks(&self, size: Point) -> Result<Grid<Self>> {
        let count = count_blocks(self.size(), size)?;
        Ok(Grid::of_size_with(count, |block| {
            let corner = Point::new(block.x * size.x, block.y * size.y);
            Self::of_size_with(size, |at| self[corner + at].clone())
        }))
    }

    /// Joins a grid of grids, or of references to grids, which undoes [`blocks`](Self::blocks). It
    /// is an error if their sizes differ.
    pub fn from_blocks(blocks: &Grid<impl Borrow<Self>>) -> Result<Self> {
        let size = blocks.get(Point::ORIGIN).map_or(Point::ORIGIN, |first| first.borrow().size());
        for (at, block) in blocks {
            check_block_size(at, block.borrow().size(), size)?;
        }
        let (width, height) = (blocks.width * size.x as usize, blocks.height * size.y as usize);
        let mut cells = Vec::with_capacity(width * height);
        for row_of_blocks in blocks.rows() {
            for y in 0..size.y {
                for block in row_of_blocks {
                    cells.extend_from_slice(block.borrow().row(y));
                }
            }
        }
        Ok(Self { width, height, cells })
    }
}

/// How many blocks fit across and down.
#[inline]
fn count_blocks(grid: Point, block: Point) -> Result<Point> {
    let Point { x: width, y: height } = block;
    ensure!(
        width > 0 && height > 0 && grid.rem_euclid(block) == Point::ORIGIN,
        "the {} x {} grid cannot be cut into blocks of {width} x {height}",
        grid.x,
        grid.y
    );
    Ok(Point::new(grid.x / width, grid.y / height))
}

#[inline]
fn check_block_size(at: Point, size: Point, first: Point) -> Result<()> {
    let Point { x: width, y: height } = size;
    ensure!(
        size == first,
        "the block at {at} is {width} x {height}, but the first is {} x {}",
        first.x,
        first.y
    );
    Ok(())
}
