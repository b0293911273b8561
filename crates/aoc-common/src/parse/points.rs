//! Lists of points.

use super::ints;
use super::tokens::Tokens;
use crate::{ParseError, Point, Point3};

/// Like [`ints`], but each two integers make a [`Point`], or each three a [`Point3`].
///
/// A line may hold any number of points, but only whole ones. So a missing coordinate is an error
/// on its own line, and does not shift all that follow.
///
/// ```
/// use aoc_common::prelude::*;
///
/// let corners: Vec<Point> = parse::points("0,9 -> 5,9\nx=2, y=-1")?;
/// assert_eq!(corners, [Point::new(0, 9), Point::new(5, 9), Point::new(2, -1)]);
/// assert_eq!(parse::points("1,2,3"), Ok(vec![Point3::new(1, 2, 3)]));
/// assert!(parse::points::<Point>("1,2,3\n4,5,6").is_err());
/// # anyhow::Ok(())
/// ```
pub fn points<P: FromCoordinates>(text: &str) -> Result<Vec<P>, ParseError> {
    Ok(coordinates(text, P::AXES)?.chunks_exact(P::AXES).map(P::from_coordinates).collect())
}

#[inline]
fn coordinates(text: &str, axes: usize) -> Result<Vec<i64>, ParseError> {
    let mut all = Vec::new();
    for line in text.lines() {
        let numbers = ints::<i64>(line)?;
        let count = numbers.len();
        if !count.is_multiple_of(axes) {
            let left_over = Tokens::new(line).nth(count / axes * axes).unwrap_or(line);
            let message =
                format!("expected {axes} integers for each point, but this line has {count}");
            return Err(ParseError::new(left_over, message));
        }
        all.extend_from_slice(&numbers);
    }
    Ok(all)
}

/// What [`points`] can read.
#[diagnostic::on_unimplemented(
    message = "`parse::points` cannot return `{Self}`",
    note = "use `Point` or `Point3`, or `parse::groups` for arrays"
)]
pub trait FromCoordinates {
    const AXES: usize;

    fn from_coordinates(coordinates: &[i64]) -> Self;
}

impl FromCoordinates for Point {
    const AXES: usize = 2;

    #[inline]
    fn from_coordinates(coordinates: &[i64]) -> Self {
        Self::new(coordinates[0], coordinates[1])
    }
}

impl FromCoordinates for Point3 {
    const AXES: usize = 3;

    #[inline]
    fn from_coordinates(coordinates: &[i64]) -> Self {
        Self::new(coordinates[0], coordinates[1], coordinates[2])
    }
}
