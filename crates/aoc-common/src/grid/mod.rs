//! A rectangle of cells.

mod blocks;
mod iter;
mod parse;
mod picture;
#[cfg(test)]
mod tests;
mod transform;

use std::borrow::Borrow;
use std::fmt::Display;
use std::ops::{Index, IndexMut};

use anyhow::{Result, ensure};
pub use iter::GridIter;

use crate::{Point, Rect};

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
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl Grid<bool> {
    /// A grid of `size` that is true at `points`. Panics if one is outside.
    ///
    /// ```
    /// use aoc_common::{Grid, Point};
    ///
    /// let walls = Grid::from_points(Point::new(3, 1), [Point::new(1, 0)]);
    /// assert_eq!(walls.picture().to_string(), ".#.");
    /// ```
    #[track_caller]
    pub fn from_points(size: Point, points: impl IntoIterator<Item: Borrow<Point>>) -> Self {
        let mut grid = Self::of_size(size, false);
        for point in points {
            grid[*point.borrow()] = true;
        }
        grid
    }
}

impl<T> Grid<T> {
    /// A grid whose cells are all `value`.
    pub fn new(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, cells: vec![value; width * height] }
    }

    /// Like [`new`](Self::new), for a size that is a point. Panics if that is negative.
    #[track_caller]
    pub fn of_size(size: Point, value: T) -> Self
    where
        T: Clone,
    {
        let (width, height) = dimensions(size);
        Self::new(width, height, value)
    }

    /// A grid whose cells come from their points.
    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Point) -> T) -> Self {
        Self { width, height, cells: points(width, height).map(cell).collect() }
    }

    /// Like [`from_fn`](Self::from_fn), for a size that is a point. Panics if that is negative.
    ///
    /// ```
    /// use aoc_common::{Grid, Point};
    ///
    /// let table = Grid::of_size_with(Point::new(3, 2), |at| at.x + at.y);
    /// assert_eq!(table.column(2).collect::<Vec<_>>(), [&2, &3]);
    /// assert_eq!(table.bounds().corners().map(|at| table[at]), [0, 2, 3, 1]);
    /// ```
    #[track_caller]
    pub fn of_size_with(size: Point, cell: impl FnMut(Point) -> T) -> Self {
        let (width, height) = dimensions(size);
        Self::from_fn(width, height, cell)
    }

    /// A grid of these rows, from the top. It is an error if their lengths differ.
    ///
    /// ```
    /// use aoc_common::prelude::*;
    ///
    /// let board: Grid<u32> = Grid::from_rows(parse::lines("22 13\n 8  2", parse::ints)?)?;
    /// assert_eq!(board.row(1), [8, 2]);
    /// assert_eq!(board, Grid::from_vec(2, vec![22, 13, 8, 2])?);
    /// # anyhow::Ok(())
    /// ```
    pub fn from_rows(rows: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Result<Self> {
        let (mut width, mut height, mut cells) = (0, 0, Vec::new());
        for row in rows {
            cells.extend(row);
            let length = cells.len() - width * height;
            if height == 0 {
                width = length;
            }
            height += 1;
            ensure!(length == width, "expected {width} cells in row {height}, found {length}");
        }
        Ok(Self { width, height, cells })
    }

    /// A grid of `cells`, in reading order. It is an error if they do not fill whole rows.
    pub fn from_vec(width: usize, cells: Vec<T>) -> Result<Self> {
        let count = cells.len();
        ensure!(count.is_multiple_of(width), "{count} cells do not fill rows of {width}");
        Ok(Self { width, height: count.checked_div(width).unwrap_or(0), cells })
    }

    /// A grid of the same shape whose cells are all `value`, such as the points seen in a search.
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

    /// The width and the height as `x` and `y`, to calculate with points without a cast.
    pub fn size(&self) -> Point {
        Point::new(self.width as i64, self.height as i64)
    }

    /// The rectangle of all its points.
    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.size())
    }

    /// The point of the bottom right cell.
    pub fn last_corner(&self) -> Point {
        self.size() - (1, 1)
    }

    /// Whether `point` is inside.
    pub fn contains(&self, point: Point) -> bool {
        self.cell_index(point).is_some()
    }

    /// The cell at `point`, if that is inside.
    pub fn get(&self, point: Point) -> Option<&T> {
        self.cell_index(point).map(|at| &self.cells[at])
    }

    /// A mutable reference to the cell at `point`, if that is inside.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        self.cell_index(point).map(|at| &mut self.cells[at])
    }

    /// Exchanges two cells. Panics if one is outside.
    #[track_caller]
    pub fn swap(&mut self, a: Point, b: Point) {
        let (a, b) = (self.cell_index_or_panic(a), self.cell_index_or_panic(b));
        self.cells.swap(a, b);
    }

    /// Where `point` lands if the edges wrap around. Panics on a grid without cells.
    pub fn wrap(&self, point: Point) -> Point {
        point.rem_euclid(self.size())
    }

    /// The first point, in reading order, that holds `value`.
    pub fn find(&self, value: &T) -> Option<Point>
    where
        T: PartialEq,
    {
        self.iter().find_map(|(point, cell)| (cell == value).then_some(point))
    }

    /// Every point, in reading order, that holds `value`.
    pub fn find_all(&self, value: &T) -> impl Iterator<Item = Point>
    where
        T: PartialEq,
    {
        self.iter().filter_map(move |(point, cell)| (cell == value).then_some(point))
    }

    /// Lists the [`Point::neighbours4`] that are inside. It does not borrow the grid.
    ///
    /// ```
    /// use aoc_common::{Grid, Point};
    ///
    /// let grid = Grid::new(3, 3, 0);
    /// assert_eq!(grid.neighbours4(Point::ORIGIN).count(), 2);
    /// assert_eq!(grid.neighbours8(Point::ORIGIN).count(), 3);
    /// ```
    pub fn neighbours4(&self, point: Point) -> impl Iterator<Item = Point> + use<T> {
        let (width, height) = (self.width, self.height);
        point.neighbours4().into_iter().filter(move |&next| is_inside(next, width, height))
    }

    /// Lists the [`Point::neighbours8`] that are inside. It does not borrow the grid.
    pub fn neighbours8(&self, point: Point) -> impl Iterator<Item = Point> + use<T> {
        let (width, height) = (self.width, self.height);
        point.neighbours8().into_iter().filter(move |&next| is_inside(next, width, height))
    }

    /// The points reached from `from` by repeating `step`, up to the edge. `from` is not included.
    ///
    /// `step` is a [`Direction`](crate::Direction) or any other offset. Panics if it is zero.
    ///
    /// ```
    /// use aoc_common::{Direction, Grid, Point};
    ///
    /// let grid = Grid::parse("abc\ndef")?;
    /// let seen: String = grid.ray(Point::ORIGIN, Direction::East).map(|at| grid[at]).collect();
    /// assert_eq!(seen, "bc");
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    #[track_caller]
    pub fn ray<S: Into<Point>>(
        &self,
        from: Point,
        step: S,
    ) -> impl Iterator<Item = Point> + use<T, S> {
        let step = step.into();
        assert!(step != Point::ORIGIN, "a ray with a step of 0,0 would never end");
        let (width, height) = (self.width, self.height);
        (1..).map(move |n| from + step * n).take_while(move |&at| is_inside(at, width, height))
    }

    /// Every point, in reading order. It does not borrow the grid.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        points(self.width, self.height)
    }

    /// Every cell, in reading order.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.cells.iter()
    }

    /// Like [`values`](Self::values), with mutable references.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.cells.iter_mut()
    }

    /// Every point with its cell, in reading order. `for (point, cell) in &grid` is the same.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.into_iter()
    }

    /// Like [`iter`](Self::iter), with mutable references.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Point, &mut T)> {
        self.into_iter()
    }

    /// The cells of row `y`, which may be of any integer type. Panics if it is outside.
    #[track_caller]
    pub fn row(&self, y: impl TryInto<usize> + Copy + Display) -> &[T] {
        match y.try_into() {
            Ok(y) if y < self.height => &self.cells[y * self.width..][..self.width],
            _ => panic!("row {y} is outside the {} x {} grid", self.width, self.height),
        }
    }

    /// The cells of column `x`, from the top. `x` may be of any integer type. Panics if it is outside.
    #[track_caller]
    pub fn column(
        &self,
        x: impl TryInto<usize> + Copy + Display,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        match x.try_into() {
            Ok(x) if x < self.width => self.rows().map(move |row| &row[x]),
            _ => panic!("column {x} is outside the {} x {} grid", self.width, self.height),
        }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        (0..self.height).map(|y| &self.cells[y * self.width..][..self.width])
    }

    /// The columns, from the left, each from the top.
    ///
    /// ```
    /// let grid = aoc_common::Grid::parse("ab\ncd")?;
    /// assert_eq!(grid.columns().map(String::from_iter).collect::<Vec<_>>(), ["ac", "bd"]);
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl DoubleEndedIterator<Item = &T> + ExactSizeIterator>
    + ExactSizeIterator {
        (0..self.width).map(|x| self.column(x))
    }

    fn cell_index(&self, point: Point) -> Option<usize> {
        cell_index(point, self.width, self.height)
    }

    #[track_caller]
    fn cell_index_or_panic(&self, point: Point) -> usize {
        let Some(at) = self.cell_index(point) else {
            panic_outside(point, self.width, self.height)
        };
        at
    }
}

/// Converts `size` to a width and a height. Panics if either is negative.
#[track_caller]
pub(crate) fn dimensions(size: Point) -> (usize, usize) {
    match (usize::try_from(size.x), usize::try_from(size.y)) {
        (Ok(width), Ok(height)) => (width, height),
        _ => panic!("{size} cannot be the size of a grid"),
    }
}

#[inline]
fn is_inside(point: Point, width: usize, height: usize) -> bool {
    // A negative coordinate becomes a huge one, so one comparison tests both edges.
    (point.x as u64) < width as u64 && (point.y as u64) < height as u64
}

/// The index of a cell in reading order, if it is inside.
#[inline]
pub(crate) fn cell_index(point: Point, width: usize, height: usize) -> Option<usize> {
    // For a point inside, this cannot overflow. Wrapping saves two overflow checks at each look-up.
    let index = (point.y as usize).wrapping_mul(width).wrapping_add(point.x as usize);
    is_inside(point, width, height).then_some(index)
}

#[inline]
fn points(width: usize, height: usize) -> impl Iterator<Item = Point> {
    Rect::of_size(Point::new(width as i64, height as i64)).points()
}

#[cold]
#[track_caller]
pub(crate) fn panic_outside(point: Point, width: usize, height: usize) -> ! {
    panic!("{point} is outside the {width} x {height} grid")
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, point: Point) -> &T {
        &self.cells[self.cell_index_or_panic(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, point: Point) -> &mut T {
        let at = self.cell_index_or_panic(point);
        &mut self.cells[at]
    }
}
