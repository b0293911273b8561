//! A rectangle of cells.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::{ParseError, Point};

/// A rectangle of cells, indexed by [`Point`] from the top left.
///
/// Indexing outside it panics; [`get`](Self::get) and [`wrap`](Self::wrap) do not.
///
/// ```
/// use aoc_common::{Direction, Grid, Point};
///
/// let mut maze = Grid::parse("S.#\n..E\n")?;
/// let start = maze.find(&'S').unwrap();
/// assert_eq!(maze.get(start + Direction::West), None);
/// assert_eq!(maze[maze.wrap(start + Direction::West)], '#');
///
/// maze[Point::new(1, 0)] = 'o';
/// assert_eq!(maze.to_string(), "So#\n..E");
/// # Ok::<(), aoc_common::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl Grid<char> {
    /// One cell a character. Spaces are cells; empty lines before and after the grid are not.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, "any character", Some)
    }
}

impl<T> Grid<T> {
    /// Like [`parse`](Grid::parse), through `cell`. Where that gives `None`, the error says
    /// what was `expected`.
    ///
    /// ```
    /// use aoc_common::Grid;
    ///
    /// let digits = |text| Grid::parse_with(text, "a digit", |c| c.to_digit(10));
    /// assert_eq!(digits("12\n34")?.values().sum::<u32>(), 10);
    /// assert_eq!(digits("1x").unwrap_err().to_string(), "expected a digit, found 'x'");
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn parse_with(
        text: &str,
        expected: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        let rows = text.trim_matches(['\r', '\n']).lines();
        let Some(first) = rows.clone().next() else {
            return Err(ParseError::new(text, "expected a grid, but the text is empty"));
        };
        let mut grid = Self { width: first.chars().count(), height: 0, cells: Vec::new() };
        for row in rows {
            for (at, symbol) in row.char_indices() {
                grid.cells.push(cell(symbol).ok_or_else(|| {
                    ParseError::new(&row[at..], format!("expected {expected}, found {symbol:?}"))
                })?);
            }
            let found = grid.cells.len() - grid.width * grid.height;
            if found != grid.width {
                let at = row.char_indices().nth(grid.width).map_or(row.len(), |(at, _)| at);
                let message = format!("expected a row of {} cells, found {found}", grid.width);
                return Err(ParseError::new(&row[at..], message));
            }
            grid.height += 1;
        }
        Ok(grid)
    }

    /// A grid whose cells are all `value`.
    pub fn new(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, cells: vec![value; width * height] }
    }

    /// A grid whose cells come from their places.
    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Point) -> T) -> Self {
        Self { width, height, cells: points(width, height).map(cell).collect() }
    }

    /// A grid of the same shape whose cells are all `value`, such as the places seen in a search.
    pub fn same_shape<U: Clone>(&self, value: U) -> Grid<U> {
        Grid::new(self.width, self.height, value)
    }

    /// A grid of the same shape with each cell converted.
    ///
    /// ```
    /// let lit = aoc_common::Grid::from_fn(2, 2, |point| point.x == point.y);
    /// assert_eq!(lit.map(|&on| if on { '#' } else { '.' }).to_string(), "#.\n.#");
    /// ```
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, height: self.height, cells: self.values().map(convert).collect() }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether `point` is inside.
    pub fn contains(&self, point: Point) -> bool {
        self.position(point).is_some()
    }

    /// The cell at `point`, if that is inside.
    pub fn get(&self, point: Point) -> Option<&T> {
        self.position(point).map(|at| &self.cells[at])
    }

    /// The cell at `point` for changing, if that is inside.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        self.position(point).map(|at| &mut self.cells[at])
    }

    /// Where `point` lands if the edges wrap around. Panics on a grid without cells.
    pub fn wrap(&self, point: Point) -> Point {
        Point::new(point.x.rem_euclid(self.width as i64), point.y.rem_euclid(self.height as i64))
    }

    /// The first place, in reading order, that holds `value`.
    pub fn find(&self, value: &T) -> Option<Point>
    where
        T: PartialEq,
    {
        self.iter().find_map(|(point, cell)| (cell == value).then_some(point))
    }

    /// Every place, in reading order. The grid may be changed meanwhile.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        points(self.width, self.height)
    }

    /// Every cell, in reading order.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.cells.iter()
    }

    /// Every place with its cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.points().zip(&self.cells)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        (0..self.height).map(|y| &self.cells[y * self.width..][..self.width])
    }

    fn position(&self, point: Point) -> Option<usize> {
        let (x, y) = (usize::try_from(point.x).ok()?, usize::try_from(point.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }
}

fn points(width: usize, height: usize) -> impl Iterator<Item = Point> {
    (0..height as i64).flat_map(move |y| (0..width as i64).map(move |x| Point::new(x, y)))
}

#[cold]
#[track_caller]
fn outside(point: Point, width: usize, height: usize) -> ! {
    panic!("{point} is outside the {width} x {height} grid")
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, point: Point) -> &T {
        let Some(at) = self.position(point) else { outside(point, self.width, self.height) };
        &self.cells[at]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, point: Point) -> &mut T {
        let Some(at) = self.position(point) else { outside(point, self.width, self.height) };
        &mut self.cells[at]
    }
}

/// One line a row, with no line end after the last.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_x_outside_its_row_is_not_the_next_row() {
        let grid = Grid::parse("ab\ncd").unwrap();
        assert_eq!(grid.get(Point::new(2, 0)), None);
        assert_eq!(grid.get(Point::new(-1, 1)), None);
    }

    #[test]
    #[should_panic(expected = "2,0 is outside the 2 x 2 grid")]
    fn indexing_outside_names_the_point() {
        Grid::new(2, 2, 0)[Point::new(2, 0)] = 1;
    }

    #[test]
    fn spaces_are_cells() {
        assert_eq!(Grid::parse("\n a \n   \n\n").unwrap().to_string(), " a \n   ");
    }

    #[test]
    fn ragged_rows_are_located() {
        for (text, expected) in [("ab\nc", (2, 2)), ("ab\ncdé", (2, 3)), ("ab\n\ncd", (2, 1))] {
            let place = Grid::parse(text).unwrap_err().locate(text).unwrap();
            assert_eq!((place.line(), place.column()), expected, "{text:?}");
        }
    }
}
