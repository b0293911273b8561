//! Places and headings on a plane. As in the text of a grid, `y` grows downwards.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A place, or the offset between two places.
///
/// ```
/// use aoc_common::{Direction, Point};
///
/// let there = Point::new(1, 1) + Direction::North + Point::new(2, 0) * 3;
/// assert_eq!(there, Point::new(7, 0));
/// assert_eq!(there.manhattan(Point::ORIGIN), 7);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column, growing to the east.
    pub x: i64,
    /// The row, growing to the south.
    pub y: i64,
}

impl Point {
    /// The top left cell of a grid.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The point in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The number of straight steps to `other`.
    #[inline]
    pub fn manhattan(self, other: Self) -> i64 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The four points that share a side with this one, clockwise from north.
    #[inline]
    pub fn neighbours4(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self + direction)
    }

    /// The eight points that share a side or a corner with this one, clockwise from north.
    ///
    /// ```
    /// use aoc_common::Point;
    ///
    /// assert_eq!(Point::ORIGIN.neighbours8()[..2], [Point::new(0, -1), Point::new(1, -1)]);
    /// ```
    #[inline]
    pub fn neighbours8(self) -> [Self; 8] {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
            .map(|(x, y)| self + Self::new(x, y))
    }
}

/// One of the four headings. Adding it to a [`Point`] takes one step.
///
/// ```
/// use aoc_common::Direction::{self, *};
///
/// assert_eq!((North.turn_right(), North.turn_left(), North.reverse()), (East, West, South));
/// assert_eq!(Direction::from_char('<'), Some(West));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Reads an arrow (`^>v<`), a compass letter (`NESW`) or a side (`URDL`).
    #[inline]
    pub const fn from_char(symbol: char) -> Option<Self> {
        match symbol {
            '^' | 'N' | 'U' => Some(Self::North),
            '>' | 'E' | 'R' => Some(Self::East),
            'v' | 'S' | 'D' => Some(Self::South),
            '<' | 'W' | 'L' => Some(Self::West),
            _ => None,
        }
    }

    /// A quarter turn clockwise.
    #[inline]
    pub const fn turn_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// A half turn.
    #[inline]
    pub const fn reverse(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// A quarter turn anticlockwise.
    #[inline]
    pub const fn turn_left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// One step this way.
    #[inline]
    pub const fn offset(self) -> Point {
        match self {
            Self::North => Point::new(0, -1),
            Self::East => Point::new(1, 0),
            Self::South => Point::new(0, 1),
            Self::West => Point::new(-1, 0),
        }
    }
}

impl From<Direction> for Point {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction.offset()
    }
}

impl<T: Into<Point>> Add<T> for Point {
    type Output = Self;

    fn add(self, offset: T) -> Self {
        let offset = offset.into();
        Self::new(self.x + offset.x, self.y + offset.y)
    }
}

impl<T: Into<Point>> Sub<T> for Point {
    type Output = Self;

    fn sub(self, offset: T) -> Self {
        let offset = offset.into();
        Self::new(self.x - offset.x, self.y - offset.y)
    }
}

impl<T: Into<Point>> AddAssign<T> for Point {
    fn add_assign(&mut self, offset: T) {
        *self = *self + offset;
    }
}

impl<T: Into<Point>> SubAssign<T> for Point {
    fn sub_assign(&mut self, offset: T) {
        *self = *self - offset;
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

/// `x,y`, as puzzles ask for it.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
