//! `for` loops over a grid.

use std::{slice, vec};

use super::Grid;
use crate::Point;

/// The cells of a [`Grid`], each with its point, in reading order. A `for` loop over a grid uses
/// it.
///
/// ```
/// let mut grid = aoc_common::Grid::new(3, 2, 0);
/// for (point, cell) in &mut grid {
///     *cell = point.x + point.y;
/// }
/// assert_eq!(grid.to_string(), "012\n123");
/// ```
#[derive(Clone, Debug)]
pub struct GridIter<I> {
    cells: I,
    next_point: Point,
    width: i64,
}

impl<I> GridIter<I> {
    fn new(width: usize, cells: I) -> Self {
        Self { cells, next_point: Point::ORIGIN, width: width as i64 }
    }
}

impl<I: Iterator> Iterator for GridIter<I> {
    type Item = (Point, I::Item);

    fn next(&mut self) -> Option<Self::Item> {
        let (point, cell) = (self.next_point, self.cells.next()?);
        self.next_point.x += 1;
        if self.next_point.x == self.width {
            self.next_point = Point::new(0, point.y + 1);
        }
        Some((point, cell))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.cells.size_hint()
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = (Point, &'a T);
    type IntoIter = GridIter<slice::Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        GridIter::new(self.width, self.cells.iter())
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = (Point, &'a mut T);
    type IntoIter = GridIter<slice::IterMut<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        GridIter::new(self.width, self.cells.iter_mut())
    }
}

impl<T> IntoIterator for Grid<T> {
    type Item = (Point, T);
    type IntoIter = GridIter<vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        GridIter::new(self.width, self.cells.into_iter())
    }
}
