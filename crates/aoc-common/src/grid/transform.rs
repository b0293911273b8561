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

    /// The eight ways to turn and flip the grid: itself and its three turns clockwise, and then the
    /// same for its mirror image. Some are equal if the grid is symmetric.
    ///
    /// ```
    /// let tile = aoc_common::Grid::parse("ab")?;
    /// let ways = tile.orientations().map(|way| way.to_string());
    /// assert_eq!(ways, ["ab", "a\nb", "ba", "b\na", "ba", "b\na", "ab", "a\nb"]);
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    #[must_use = "this makes copies, and leaves the grid as it is"]
    pub fn orientations(&self) -> [Self; 8] {
        let turns = |grid: Self| {
            let (right, left) = (grid.rotate_right(), grid.rotate_left());
            let half = right.rotate_right();
            [grid, right, half, left]
        };
        let ([a, b, c, d], [e, f, g, h]) = (turns(self.clone()), turns(self.flip_left_right()));
        [a, b, c, d, e, f, g, h]
    }

    /// A new grid, whose cell at each point comes from `source(point)` in this one.
    fn rearranged(&self, width: usize, height: usize, source: impl Fn(Point) -> Point) -> Self {
        Self::from_fn(width, height, |at| self[source(at)].clone())
    }
}
