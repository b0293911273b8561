//! One strip of the grid's columns, with its rows dealt out to the lanes of vectors.

use std::ops::Range;

use aoc_bits::{Border, Lanes, Row, mask};

use crate::Herds;
use crate::kernel::{self, Cells, GHOSTS};

pub struct Strip<V> {
    zero: V,
    /// The grid's column under the first ghost.
    x: i64,
    /// The number of its own columns.
    width: usize,
    pub rows: Vec<Cells<V>>,
    /// In how many steps of the last batch something moved.
    pub moving: usize,
}

impl<V: Lanes> Strip<V> {
    /// These `columns` of `herds`. Each lane gets `band` rows, from its row in `tops`.
    pub fn cut(zero: V, herds: &Herds, columns: Range<usize>, tops: &[i64], band: usize) -> Self {
        let (x, empty) = (columns.start as i64 - GHOSTS as i64, Row::splat(zero, [0; 3]));
        let (east, south) = (herds.east.windows(x), herds.south.windows(x));
        let mut rows = vec![Cells { east: empty, south: empty }; band];
        for (lane, &top) in tops.iter().enumerate() {
            for (cells, y) in rows.iter_mut().zip(top..) {
                cells.east.set_lane(lane, east(y));
                cells.south.set_lane(lane, south(y));
            }
        }
        Self { zero, x, width: columns.len(), rows, moving: 0 }
    }

    /// The reverse of `cut`. Fresh ghosts only paint what their owners paint too.
    pub fn paint(&self, herds: &mut Herds, tops: &[i64]) {
        let (mut east, mut south) = (herds.east.painter(self.x), herds.south.painter(self.x));
        for (lane, &top) in tops.iter().enumerate() {
            for (cells, y) in self.rows.iter().zip(top..) {
                east(y, cells.east.lane(lane));
                south(y, cells.south.lane(lane));
            }
        }
    }

    /// Takes a batch of `steps`, which leaves the ghosts stale.
    pub fn advance(&mut self, steps: usize, overlaps: u64) {
        self.moving = self.zero.vectorize(
            #[inline(always)]
            || {
                let sound = Row::splat(self.zero, mask(0..self.width + 2 * GHOSTS));
                kernel::advance(&mut self.rows, overlaps, steps, sound)
            },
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
