//! Grids as text.

use std::borrow::Borrow;
use std::fmt;

use super::Grid;
use crate::{Point, Rect};

impl Grid<char> {
    /// The smallest picture that shows all of `points`, as `#` on `.`.
    ///
    /// ```
    /// use aoc_common::{Grid, Point};
    ///
    /// let stars = [Point::new(-5, 10), Point::new(-3, 11)];
    /// assert_eq!(Grid::picture_of(stars).to_string(), "#..\n..#");
    /// ```
    pub fn picture_of(points: impl IntoIterator<Item: Borrow<Point>>) -> Self {
        let points: Vec<Point> = points.into_iter().map(|point| *point.borrow()).collect();
        let Some(frame) = Rect::around(&points) else { return Self::new(0, 0, '.') };
        Grid::from_points(frame.size(), points.iter().map(|&point| point - frame.min)).picture()
    }
}

impl Grid<bool> {
    /// Draws `#` for true and `.` for false, to print, to answer with or to show as a frame.
    #[inline]
    pub fn picture(&self) -> Grid<char> {
        self.map(|&on| if on { '#' } else { '.' })
    }
}

impl Grid<u8> {
    /// Printable ASCII as it is, the values 0 to 9 as digits, and any other as `?`.
    ///
    /// ```
    /// use aoc_common::Grid;
    ///
    /// assert_eq!(Grid::parse_bytes("a#")?.picture().to_string(), "a#");
    /// assert_eq!(Grid::new(2, 1, 7_u8).picture().to_string(), "77");
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    #[inline]
    pub fn picture(&self) -> Grid<char> {
        self.map(|&byte| match byte {
            0..=9 => char::from(b'0' + byte),
            b' '..=b'~' => char::from(byte),
            _ => '?',
        })
    }
}

/// Writes each row on a line, with no line end after the last.
///
/// Cells display as they would alone, so bytes as numbers. For a grid of `u8` or `bool`, print
/// `grid.picture()`.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            if y > 0 {
                writeln!(f)?;
            }
            row.iter().try_for_each(|cell| cell.fmt(f))?;
        }
        Ok(())
    }
}

/// Writes each row on a line, also under `dbg!`.
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Grid {} x {} [", self.width, self.height)?;
        for row in self.rows() {
            writeln!(f, "    {row:?},")?;
        }
        write!(f, "]")
    }
}
