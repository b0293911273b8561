//! Rectangles of points.

use std::borrow::Borrow;
use std::fmt;

use super::debug_on_one_line;
use crate::Point;

/// The points from one corner to another, both included. It is empty if `min` lies beyond `max`.
///
/// ```
/// use aoc_common::{Point, Rect};
///
/// let field = Rect::around([Point::new(4, -1), Point::new(2, 0)]).unwrap();
/// assert_eq!((field.min, field.size(), field.area()), (Point::new(2, -1), Point::new(3, 2), 6));
/// assert!(field.contains(Point::new(4, 0)));
/// assert_eq!(field.wrap(Point::new(5, 0)), Point::new(2, 0));
/// assert_eq!(field.grow(1).points().count(), 20);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top left point.
    pub min: Point,
    /// The bottom right point.
    pub max: Point,
}

impl Rect {
    /// The rectangle with these opposite corners, in any order.
    #[inline]
    pub fn new(a: Point, b: Point) -> Self {
        Self {
            min: Point::new(a.x.min(b.x), a.y.min(b.y)),
            max: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The points of a grid of `size`.
    #[inline]
    pub fn of_size(size: Point) -> Self {
        Self { min: Point::ORIGIN, max: size - (1, 1) }
    }

    /// The smallest rectangle that holds all of `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item: Borrow<Point>>) -> Option<Self> {
        let mut points = points.into_iter().map(|point| *point.borrow());
        let first = points.next()?;
        Some(points.fold(Self::new(first, first), |rect, point| Self {
            min: Self::new(rect.min, point).min,
            max: Self::new(rect.max, point).max,
        }))
    }

    /// Larger by `margin` on every side, or smaller if that is negative.
    #[inline]
    pub fn grow(self, margin: i64) -> Self {
        Self { min: self.min - (margin, margin), max: self.max + (margin, margin) }
    }

    /// The points that are in both rectangles, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// The numbers of columns and of rows.
    #[inline]
    pub fn size(self) -> Point {
        let size = self.max - self.min + (1, 1);
        Point::new(size.x.max(0), size.y.max(0))
    }

    /// The number of points.
    #[inline]
    pub fn area(self) -> i64 {
        self.size().x * self.size().y
    }

    /// Whether `point` is inside.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Where `point` lands if the edges wrap around. Panics if the rectangle is empty.
    #[inline]
    pub fn wrap(self, point: Point) -> Point {
        self.min + (point - self.min).rem_euclid(self.size())
    }

    /// Every point, in reading order.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        let size = self.size();
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| self.min + (x, y)))
    }

    /// The four corners, clockwise from `min`. Some coincide if the rectangle is one point wide or
    /// high.
    ///
    /// ```
    /// use aoc_common::{Point, Rect};
    ///
    /// let yard = Rect::of_size(Point::new(4, 3));
    /// assert_eq!(yard.corners(), [(0, 0), (3, 0), (3, 2), (0, 2)].map(Point::from));
    /// assert_eq!(yard.border().count(), 10);
    /// ```
    #[inline]
    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    /// Each point on the four edges once, in reading order.
    #[inline]
    pub fn border(self) -> impl Iterator<Item = Point> {
        let size = self.size();
        (0..size.y).flat_map(move |y| {
            // Between the top and the bottom row, one step leads from edge to edge.
            let step = if y == 0 || y == size.y - 1 { 1 } else { (size.x - 1).max(1) };
            (0..size.x).step_by(step as usize).map(move |x| self.min + (x, y))
        })
    }
}

/// As a derived `Debug` would show it, but on one line under `dbg!` too.
impl fmt::Debug for Rect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        debug_on_one_line(f, "Rect", &[("min", &self.min), ("max", &self.max)])
    }
}
