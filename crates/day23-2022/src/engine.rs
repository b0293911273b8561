//! Keeps the planters on a field that is just large enough. `kernel.rs` has the picture.

use aoc_bits::{BitGrid, Build, COLUMNS, Lanes, Row, mask};
use aoc_common::Point;

use crate::Grove;
use crate::kernel;

/// A cell's fate depends on proposals two columns away, and those on one column more.
const GHOSTS: usize = 3;
const OWN_COLUMNS: usize = COLUMNS - 2 * GHOSTS;

/// Planters in motion. As a trait object, it hides which vectors do the work.
pub trait Engine {
    /// Plays up to `rounds` rounds. Returns in how many of them someone moved.
    fn advance(&mut self, rounds: u64) -> u64;

    /// The smallest rectangle around the planters.
    fn grove(&self) -> Grove;
}

impl Build for &Grove {
    type Output = Box<dyn Engine>;

    fn build<V: Lanes>(self, zero: V) -> Box<dyn Engine> {
        Box::new(Field::around(self, zero, 0))
    }
}

struct Field<V> {
    zero: V,
    /// The place of the first own column in the first row.
    corner: Point,
    /// The rows in each lane.
    band: usize,
    /// Strip after strip, each with a spare row at both ends.
    rows: Vec<Row<V>>,
    rounds_played: u64,
}

impl<V: Lanes> Field<V> {
    /// Spare rows cost time in every round, and too few mean moving house too often.
    fn around(grove: &Grove, zero: V, rounds_played: u64) -> Self {
        let (width, height) = (grove.planters.width(), grove.planters.height());
        let with_margins = |length: usize| length + 2 * (6 + length / 64);
        let strips = with_margins(width).div_ceil(OWN_COLUMNS);
        let band = with_margins(height).div_ceil(V::LEN).max(2);
        let margin = |room: usize, length: usize| (room - length) as i64 / 2;
        let margins =
            Point::new(margin(strips * OWN_COLUMNS, width), margin(band * V::LEN, height));

        let empty = Row::splat(zero, [0; 3]);
        let mut rows = vec![empty; strips * (band + 2)];
        for (strip, rows) in rows.chunks_mut(band + 2).enumerate() {
            for lane in 0..V::LEN {
                for (row, y) in rows[1..=band].iter_mut().zip(lane * band..) {
                    row.set_lane(lane, grove.planters.window(first_ghost(strip, y) - margins));
                }
            }
        }
        Self { zero, corner: grove.corner - margins, band, rows, rounds_played }
    }

    #[inline(always)]
    fn strips(&self) -> impl ExactSizeIterator<Item = &[Row<V>]> {
        self.rows.chunks_exact(self.band + 2).map(|rows| &rows[1..=self.band])
    }

    fn size(&self) -> Point {
        Point::new((self.strips().len() * OWN_COLUMNS) as i64, (self.band * V::LEN) as i64)
    }

    /// The top left and bottom right cells of the smallest rectangle, if there are planters.
    #[inline(always)]
    fn bounds(&self) -> Option<(Point, Point)> {
        let (mut min, mut max) = (self.size(), Point::new(-1, -1));
        for (strip, rows) in self.strips().enumerate() {
            let mut columns = rows[0];
            for &row in rows {
                columns = columns | row;
            }
            let lanes = columns.occupied_lanes();
            if lanes == 0 {
                continue;
            }
            let (top, bottom) = (lanes.trailing_zeros() as usize, lanes.ilog2() as usize);
            let north = rows.iter().position(|row| row.lane(top) != [0; 3])?;
            let south = rows.iter().rposition(|row| row.lane(bottom) != [0; 3])?;
            min.y = min.y.min((top * self.band + north) as i64);
            max.y = max.y.max((bottom * self.band + south) as i64);
            for (word, x) in columns.merged_lanes().into_iter().zip(first_ghost(strip, 0).x..) {
                if word != 0 {
                    min.x = min.x.min(x + 3 * i64::from(word.trailing_zeros()));
                    max.x = max.x.max(x + 3 * i64::from(word.ilog2()));
                }
            }
        }
        (max.y >= 0).then_some((min, max))
    }

    /// For how many rounds the field's outermost cells are sure to stay empty.
    #[inline(always)]
    fn safe_rounds(&self) -> u64 {
        let Some((min, max)) = self.bounds() else { return u64::MAX };
        let beyond = self.size() - max - Point::new(1, 1);
        min.x.min(min.y).min(beyond.x).min(beyond.y) as u64
    }

    /// Says whether anyone moved.
    #[inline(always)]
    fn round(&mut self) -> bool {
        let (mut moved, nobody) = (false, Row::splat(self.zero, [0; 3]));
        for rows in self.rows.chunks_exact_mut(self.band + 2) {
            // With the order known at compile time, every proposal stays in a register.
            moved |= match self.rounds_played % 4 {
                0 => kernel::round::<V, 0>(rows, nobody),
                1 => kernel::round::<V, 1>(rows, nobody),
                2 => kernel::round::<V, 2>(rows, nobody),
                _ => kernel::round::<V, 3>(rows, nobody),
            };
        }
        self.rounds_played += 1;
        self.refresh_ghosts();
        moved
    }

    /// Where two strips meet, each copies the other's nearest columns.
    #[inline(always)]
    fn refresh_ghosts(&mut self) {
        let west_ghosts = Row::splat(self.zero, mask(0..GHOSTS));
        let east_ghosts = Row::splat(self.zero, mask(COLUMNS - GHOSTS..COLUMNS));
        let strip = self.band + 2;
        for index in strip..self.rows.len() {
            let (west, east) = (self.rows[index - strip], self.rows[index]);
            self.rows[index - strip] = west.blend(east.moved_east_by(OWN_COLUMNS), east_ghosts);
            self.rows[index] = east.blend(west.moved_west_by(OWN_COLUMNS), west_ghosts);
        }
    }
}

impl<V: Lanes> Engine for Field<V> {
    fn advance(&mut self, rounds: u64) -> u64 {
        self.zero.vectorize(
            #[inline(always)]
            || {
                let mut safe_rounds = 0;
                for moving in 0..rounds {
                    while safe_rounds == 0 {
                        safe_rounds = self.safe_rounds();
                        if safe_rounds < 2 {
                            *self = Self::around(&self.grove(), self.zero, self.rounds_played);
                        }
                    }
                    safe_rounds -= 1;
                    if !self.round() {
                        return moving;
                    }
                }
                rounds
            },
        )
    }

    fn grove(&self) -> Grove {
        let bounds = self.zero.vectorize(
            #[inline(always)]
            || self.bounds(),
        );
        let Some((min, max)) = bounds else {
            return Grove { planters: BitGrid::new(0, 0), corner: Point::ORIGIN };
        };
        let mut planters = BitGrid::new((max.x - min.x + 1) as usize, (max.y - min.y + 1) as usize);
        for (strip, rows) in self.strips().enumerate() {
            for lane in 0..V::LEN {
                // Fresh ghosts only paint what their owners paint too.
                for (row, y) in rows.iter().zip(lane * self.band..) {
                    planters.paint(first_ghost(strip, y) - min, row.lane(lane));
                }
            }
        }
        Grove { planters, corner: self.corner + min }
    }
}

fn first_ghost(strip: usize, y: usize) -> Point {
    Point::new((strip * OWN_COLUMNS) as i64 - GHOSTS as i64, y as i64)
}
