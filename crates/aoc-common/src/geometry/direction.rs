//! The four directions on a plane.

use std::ops::Mul;
use std::str::FromStr;

use crate::{ParseError, Point};

/// One of the four directions. Adding it to a [`Point`] takes one step.
///
/// ```
/// use aoc_common::Direction::{self, *};
///
/// assert_eq!((North.turn_right(), North.turn_left(), North.reverse()), (East, West, South));
/// assert_eq!(Direction::from_char('<'), Some(West));
/// assert_eq!(North * 3, aoc_common::Point::new(0, -3));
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

    /// One step in this direction.
    #[inline]
    pub const fn offset(self) -> Point {
        // A `match` becomes a jump, which is mispredicted in a search.
        const OFFSETS: [Point; 4] =
            [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)];
        OFFSETS[self as usize]
    }
}

impl From<Direction> for Point {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction.offset()
    }
}

/// Gives the offset of that many steps in this direction.
impl Mul<i64> for Direction {
    type Output = Point;

    #[inline]
    fn mul(self, steps: i64) -> Point {
        self.offset() * steps
    }
}

/// Reads one character, as [`Direction::from_char`] does.
impl FromStr for Direction {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let direction = text.parse().ok().and_then(Self::from_char);
        direction.ok_or_else(|| ParseError::new(text, "expected one of ^>v<, NESW or URDL"))
    }
}
