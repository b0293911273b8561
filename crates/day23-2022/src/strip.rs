//! One strip of the field's columns, with its rows dealt out to the lanes of vectors.

use std::ops::Range;

use aoc_bits::{BitGrid, Border, COLUMNS, Lanes, Planes, Row, mask};
use aoc_common::Point;

use crate::kernel::{self, BATCH, GHOSTS};

pub const OWN_COLUMNS: usize = COLUMNS - 2 * GHOSTS;

/// Some of the field's edges.
#[derive(Clone, Copy, Default)]
pub struct Sides {
    pub north: bool,
    pub south: bool,
    pub west_or_east: bool,
}

pub struct Strip<V> {
    zero: V,
    /// A band, with a spare row at both ends.
    rows: Vec<Row<V>>,
    /// The columns from which a batch could take a planter off the field.
    rim: Planes,
    is_last: bool,
    /// In how many rounds of the last batch someone moved.
    pub moving: u64,
    /// Where the next batch could take a planter off the field.
    pub cramped: Sides,
}

impl<V: Lanes> Strip<V> {
    /// Strip `index` of `count`, in a field whose top left cell is at `corner` of `planters`.
    pub fn cut(
        zero: V,
        planters: &BitGrid,
        corner: Point,
        band: usize,
        (index, count): (usize, usize),
    ) -> Self {
        let window = planters.windows(corner.x + first_ghost(index));
        let mut rows = vec![Row::splat(zero, [0; 3]); band + 2];
        for lane in 0..V::LEN {
            for (row, y) in rows[1..=band].iter_mut().zip(corner.y + (lane * band) as i64..) {
                row.set_lane(lane, window(y));
            }
        }
        let west = if index == 0 { GHOSTS + BATCH } else { 0 };
        let is_last = index == count - 1;
        let east = if is_last { GHOSTS + BATCH } else { 0 };
        let rim = mask(west..COLUMNS - east).map(|inside| !inside);
        Self { zero, rows, rim, is_last, moving: 0, cramped: Sides::default() }
    }

    /// Paints this, as strip `index`, into a picture of the field.
    pub fn paint(&self, index: usize, planters: &mut BitGrid) {
        // Fresh ghosts only paint what their owners paint too.
        let mut paint = planters.painter(first_ghost(index));
        for lane in 0..V::LEN {
            for (row, y) in self.band().iter().zip((lane * self.band().len()) as i64..) {
                paint(y, row.lane(lane));
            }
        }
    }

    /// Makes the bands `band` rows long, with `north` of the new rows above the old ones.
    pub fn lengthen(&mut self, band: usize, north: usize) {
        let mut rows = vec![Row::splat(self.zero, [0; 3]); band + 2];
        let (mut to_lane, mut to_row) = (north / band, north % band);
        for lane in 0..V::LEN {
            for row in self.band() {
                rows[1 + to_row].set_lane(to_lane, row.lane(lane));
                to_row += 1;
                if to_row == band {
                    (to_lane, to_row) = (to_lane + 1, 0);
                }
            }
        }
        self.rows = rows;
    }

    /// Plays a batch of `rounds`, which leaves the ghosts stale.
    pub fn advance(&mut self, rounds: Range<u64>) {
        self.zero.vectorize(
            #[inline(always)]
            || {
                self.moving = kernel::advance(self.zero, &mut self.rows, rounds);
                self.cramped = self.cramped_sides();
            },
        );
    }

    /// Trades ghosts with the next strip, unless the field ends here.
    pub fn meet(&mut self, east: &mut Self) {
        if self.is_last {
            return;
        }
        self.zero.vectorize(
            #[inline(always)]
            || {
                let border = Border::new(self.zero, GHOSTS, OWN_COLUMNS);
                for (west, east) in self.rows.iter_mut().zip(&mut east.rows) {
                    border.trade(west, east);
                }
            },
        );
    }

    #[inline(always)]
    fn band(&self) -> &[Row<V>] {
        &self.rows[1..self.rows.len() - 1]
    }

    #[inline(always)]
    fn cramped_sides(&self) -> Sides {
        let (band, own) = (self.band(), Row::splat(self.zero, mask(GHOSTS..COLUMNS - GHOSTS)));
        let near_tops = (merged(&band[..BATCH]) & own).occupied_lanes();
        let near_bottoms = (merged(&band[band.len() - BATCH..]) & own).occupied_lanes();
        Sides {
            north: near_tops & 1 != 0,
            south: near_bottoms >> (V::LEN - 1) != 0,
            west_or_east: (merged(band) & Row::splat(self.zero, self.rim)).any(),
        }
    }
}

#[inline(always)]
fn merged<V: Lanes>(rows: &[Row<V>]) -> Row<V> {
    let mut all = rows[0];
    for &row in &rows[1..] {
        all = all | row;
    }
    all
}

fn first_ghost(index: usize) -> i64 {
    (index * OWN_COLUMNS) as i64 - GHOSTS as i64
}
