//! Turned and mirrored copies of a grid.

use super::Grid;
use crate::Point;

impl<T: Clone> Grid<T> {
    /// A copy, turned a quarter clockwise.
    ///
    /// ```
    /// let tile = aoc_common::Grid::parse("ab\ncd")?;
    /// assert_eq!(tile.rotate_right().to_string(), "ca\ndb");
    /// assert_eq!(tile.rotate_left().to_string(), "bd\nac");
    /// assert_eq!(tile.transpose().to_string(), "ac\nbd");
    /// assert_eq!(tile.flip_left_right().to_string(), "ba\ndc");
    /// assert_eq!(tile.flip_up_down().to_string(), "cd\nab");
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    #[must_use = "this makes a copy, and leaves the grid as it is"]
    pub fn rotate_right(&self) -> Self {
        let last = self.last_corner();
        self.rearranged(self.height, self.width, |at| Point::new(at.y, last.y - at.x))
    }

    /// A copy, turned a quarter anticlockwise.
    #[must_use = "this makes a copy, and leaves the grid as it is"]
    pub fn rotate_left(&self) -> Self {
        let last = self.last_corner();
        self.rearranged(self.height, self.width, |at| Point::new(last.x - at.y, at.x))
    }

    /// A copy whose rows are this grid's columns.
    #[must_use = "this makes a copy, and leaves the grid as it is"]
    pub fn transpose(&self) -> Self {
        self.rearranged(self.height, self.width, |at| Point::new(at.y, at.x))
    }

    /// A copy with each row reversed.
    #[must_use = "this makes a copy, and leaves the grid as it is"]
    pub fn flip_left_right(&self) -> Self {
        let last = self.last_corner();
        self.rearranged(self.width, self.height, |at| Point::new(last.x - at.x, at.y))
    }

    /// A copy with each column reversed.
    #[must_use = "this makes a copy, and leaves the grid as it is"]
    pub fn flip_up_down(&self) -> Self {
        let last = self.last_corner();
        self.rearranged(self.width, self.height, |at| Point::new(at.x, last.y - at.y))
    }

    /// A new grid, whose cell at each point comes from `source(point)` in this one.
    fn rearranged(&self, width: usize, height: usize, source: impl Fn(Point) -> Point) -> Self {
        Self::from_fn(width, height, |at| self[source(at)].clone())
    }
}
