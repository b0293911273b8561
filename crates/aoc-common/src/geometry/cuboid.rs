//! Boxes of points in space.

use std::borrow::Borrow;
use std::fmt;

use super::debug_on_one_line;
use crate::{Point, Point3, Rect};

/// The points from one corner to another, both included. It is to [`Point3`] what [`Rect`] is to
/// [`Point`], and is empty if `min` lies beyond `max` on any axis.
///
/// It is not in the prelude, where it would clash with a `Cuboid` from another `*` import.
///
/// ```
/// use aoc_common::{Cuboid, Point3};
///
/// let room = Cuboid::of_size(Point3::new(4, 3, 3));
/// let beam = Cuboid::new(Point3::new(2, 1, 1), Point3::new(9, 1, 2));
/// assert_eq!(room.intersection(beam).map(Cuboid::volume), Some(4));
/// assert_eq!((room.border().count(), room.grow(-1).points().count()), (34, 2));
/// assert_eq!(Cuboid::around(room.corners()), Some(room));
/// assert!(room.contains(room.wrap(beam.max)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cuboid {
    /// The corner with the lowest coordinates.
    pub min: Point3,
    /// The corner with the highest coordinates.
    pub max: Point3,
}

impl Cuboid {
    /// The cuboid with these opposite corners, in any order.
    #[inline]
    pub fn new(a: Point3, b: Point3) -> Self {
        Self { min: lowest(a, b), max: highest(a, b) }
    }

    /// The cuboid of `size` whose `min` is the origin.
    #[inline]
    pub fn of_size(size: Point3) -> Self {
        Self { min: Point3::ORIGIN, max: size - (1, 1, 1) }
    }

    /// The smallest cuboid that holds all of `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item: Borrow<Point3>>) -> Option<Self> {
        let mut points = points.into_iter().map(|point| *point.borrow());
        let first = points.next()?;
        Some(points.fold(Self::new(first, first), |cuboid, point| Self {
            min: lowest(cuboid.min, point),
            max: highest(cuboid.max, point),
        }))
    }

    /// Larger by `margin` on every side, or smaller if that is negative.
    #[inline]
    pub fn grow(self, margin: i64) -> Self {
        let margin = Point3::new(margin, margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The points that are in both cuboids, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (highest(self.min, other.min), lowest(self.max, other.max));
        (min.x <= max.x && min.y <= max.y && min.z <= max.z).then_some(Self { min, max })
    }

    /// The number of points along each axis.
    #[inline]
    pub fn size(self) -> Point3 {
        highest(self.max - self.min + (1, 1, 1), Point3::ORIGIN)
    }

    /// The number of points. Panics if that does not fit in an `i64`.
    #[inline]
    #[track_caller]
    pub fn volume(self) -> i64 {
        let Point3 { x, y, z } = self.size();
        let volume = (i128::from(x) * i128::from(y)).saturating_mul(z.into());
        i64::try_from(volume).expect("the volume of this cuboid does not fit in i64")
    }

    /// Whether `point` is inside.
    #[inline]
    pub fn contains(self, point: Point3) -> bool {
        self.layer().contains(Point::new(point.x, point.y))
            && (self.min.z..=self.max.z).contains(&point.z)
    }

    /// Where `point` lands if the faces wrap around. Panics if the cuboid is empty.
    #[inline]
    pub fn wrap(self, point: Point3) -> Point3 {
        self.min + (point - self.min).rem_euclid(self.size())
    }

    /// Every point, layer by layer from the lowest `z`, and in reading order within a layer.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point3> {
        (self.min.z..=self.max.z)
            .flat_map(move |z| self.layer().points().map(move |point| at_depth(point, z)))
    }

    /// The [corners](Rect::corners) of the lowest layer, and then those of the highest. Some
    /// coincide if the cuboid is one point thick.
    #[inline]
    pub fn corners(self) -> [Point3; 8] {
        let (corners, depths) = (self.layer().corners(), [self.min.z, self.max.z]);
        std::array::from_fn(|index| at_depth(corners[index % 4], depths[index / 4]))
    }

    /// Each point on the six faces once, in the order of [`points`](Self::points).
    #[inline]
    pub fn border(self) -> impl Iterator<Item = Point3> {
        (self.min.z..=self.max.z).flat_map(move |z| {
            let points: Box<dyn Iterator<Item = Point> + Send> =
                if z == self.min.z || z == self.max.z {
                    Box::new(self.layer().points())
                } else {
                    Box::new(self.layer().border())
                };
            points.map(move |point| at_depth(point, z))
        })
    }

    /// The rectangle that the cuboid covers at each `z`.
    #[inline]
    fn layer(self) -> Rect {
        Rect { min: Point::new(self.min.x, self.min.y), max: Point::new(self.max.x, self.max.y) }
    }
}

/// As a derived `Debug` would show it, but on one line under `dbg!` too.
impl fmt::Debug for Cuboid {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        debug_on_one_line(f, "Cuboid", &[("min", &self.min), ("max", &self.max)])
    }
}

#[inline]
fn at_depth(point: Point, z: i64) -> Point3 {
    Point3::new(point.x, point.y, z)
}

/// The lower coordinate on each axis.
#[inline]
fn lowest(a: Point3, b: Point3) -> Point3 {
    Point3::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z))
}

/// The higher coordinate on each axis.
#[inline]
fn highest(a: Point3, b: Point3) -> Point3 {
    Point3::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z))
}
