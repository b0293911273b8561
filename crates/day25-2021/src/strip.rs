//! One strip of the grid's columns, with its rows dealt out to the lanes of vectors.

use std::ops::Range;

use aoc_bits::{Border, Lanes, Row};

use crate::Herds;
use crate::kernel::{self, Cells, GHOSTS};

/// Which of the grid's rows each lane holds.
pub struct Bands {
    /// The rows in each band.
    pub length: usize,
    /// The grid's row at the top of each.
    tops: Vec<i64>,
    /// A bit for each lane whose last row is also the next lane's first.
    pub overlaps: u64,
}

impl Bands {
    pub fn new(height: usize, lanes: usize) -> Self {
        let mut bands = Self { length: height.div_ceil(lanes), tops: vec![0; lanes], overlaps: 0 };
        for lane in 0..lanes {
            let rows = share(height, lanes, lane);
            bands.tops[lane] = rows.start as i64;
            bands.overlaps |= u64::from(rows.len() < bands.length) << lane;
        }
        bands
    }
}

pub struct Strip<V> {
    zero: V,
    /// The grid's column under the first ghost.
    x: i64,
    /// The number of its own columns.
    width: usize,
    rows: Vec<Cells<V>>,
    remembered: Vec<Cells<V>>,
    /// In how many steps of the last batch something moved.
    pub moving: usize,
}

impl<V: Lanes> Strip<V> {
    /// These `columns` of `herds`.
    pub fn cut(zero: V, herds: &Herds, columns: Range<usize>, bands: &Bands) -> Self {
        let (x, empty) = (columns.start as i64 - GHOSTS as i64, Row::splat(zero, [0; 3]));
        let (east, south) = (herds.east.windows(x), herds.south.windows(x));
        let mut rows = vec![Cells { east: empty, south: empty }; bands.length];
        for (lane, &top) in bands.tops.iter().enumerate() {
            for (cells, y) in rows.iter_mut().zip(top..) {
                cells.east.set_lane(lane, east(y));
            }
            for (cells, y) in rows.iter_mut().zip(top..) {
                cells.south.set_lane(lane, south(y));
            }
        }
        Self { zero, x, width: columns.len(), rows, remembered: Vec::new(), moving: 0 }
    }

    /// The reverse of `cut`. Fresh ghosts only paint what their owners paint too.
    pub fn paint(&self, herds: &mut Herds, bands: &Bands) {
        let (mut east, mut south) = (herds.east.painter(self.x), herds.south.painter(self.x));
        for (lane, &top) in bands.tops.iter().enumerate() {
            for (cells, y) in self.rows.iter().zip(top..) {
                east(y, cells.east.lane(lane));
                south(y, cells.south.lane(lane));
            }
        }
    }

    pub fn remember(&mut self) {
        self.remembered = self.rows.clone();
    }

    pub fn is_as_remembered(&self) -> bool {
        self.rows == self.remembered
    }

    /// Takes a batch of `steps`, which leaves the ghosts stale.
    pub fn advance(&mut self, steps: usize, overlaps: u64) {
        self.moving = self.zero.vectorize(
            #[inline(always)]
            || kernel::advance(self.zero, &mut self.rows, overlaps, self.width, steps),
        );
    }

    /// Trades ghosts with the strip to the east.
    pub fn meet(&mut self, east: &mut Self) {
        self.zero.vectorize(
            #[inline(always)]
            || {
                let border = Border::new(self.zero, GHOSTS, self.width);
                for (west, east) in self.rows.iter_mut().zip(&mut east.rows) {
                    border.trade(&mut west.east, &mut east.east);
                    border.trade(&mut west.south, &mut east.south);
                }
            },
        );
    }

    /// The only strip of a narrow grid is its own neighbour.
    pub fn meet_itself(&mut self) {
        self.zero.vectorize(
            #[inline(always)]
            || {
                let border = Border::new(self.zero, GHOSTS, self.width);
                for cells in &mut self.rows {
                    border.wrap(&mut cells.east);
                    border.wrap(&mut cells.south);
                }
            },
        );
    }
}

/// One of `count` shares of `0..total`, whose lengths differ by one at most. The last is a longest.
pub fn share(total: usize, count: usize, index: usize) -> Range<usize> {
    total * index / count..total * (index + 1) / count
}
