//! Cuts the grid into strips, and keeps their ghost columns fresh. `strip.rs` has the picture.

use std::ops::Range;

use aoc_bits::{BitGrid, Build, COLUMNS, Lanes, Row, mask};
use aoc_common::Point;

use crate::Herds;
use crate::strip::{Cells, GHOSTS, Strip};

/// A grid in motion. As a trait object, it hides which vectors do the work.
pub trait Engine {
    /// Takes up to [`GHOSTS`] steps. Returns in how many of them something moved.
    fn advance(&mut self, steps: usize) -> usize;

    fn herds(&self) -> Herds;

    /// Keeps a copy of the whole state.
    fn remember(&mut self);

    fn is_as_remembered(&self) -> bool;

    /// The steps until the remembered state comes back, which it must.
    fn period(&mut self) -> u64 {
        let mut period = 0;
        while period == 0 || !self.is_as_remembered() {
            self.advance(1);
            period += 1;
        }
        period
    }
}

impl Build for &Herds {
    type Output = Box<dyn Engine>;

    fn build<V: Lanes>(self, zero: V) -> Box<dyn Engine> {
        let (size, smallest) = (self.size(), (GHOSTS, 2 * V::LEN));
        let too_small = size.0 < smallest.0 || size.1 < smallest.1;
        let tiled = too_small.then(|| self.tiled(smallest.0, smallest.1));
        Box::new(Torus::new(zero, tiled.as_ref().unwrap_or(self), size))
    }
}

struct Torus<V> {
    zero: V,
    /// The width and height of the puzzle's grid, which a tiled one exceeds.
    size: (usize, usize),
    /// The grid's columns in each strip.
    strips: Vec<Range<usize>>,
    /// The grid's rows in each lane. The first band is a longest one.
    bands: Vec<Range<usize>>,
    short_lanes: Row<V>,
    /// Strip after strip.
    rows: Vec<Cells<V>>,
    remembered: Vec<Cells<V>>,
}

impl<V: Lanes> Torus<V> {
    fn new(zero: V, herds: &Herds, size: (usize, usize)) -> Self {
        let (width, height) = herds.size();
        let strips = divide(width, width.div_ceil(COLUMNS - 2 * GHOSTS));
        let bands = divide(height, V::LEN);
        let (empty, band) = (Row::splat(zero, [0; 3]), bands[0].len());

        let mut short_lanes = empty;
        for lane in (0..V::LEN).filter(|&lane| bands[lane].len() < band) {
            short_lanes.set_lane(lane, mask(0..COLUMNS));
        }
        let mut rows = vec![Cells { east: empty, south: empty }; strips.len() * band];
        for (columns, rows) in strips.iter().zip(rows.chunks_mut(band)) {
            for (lane, band) in bands.iter().enumerate() {
                // A short band runs on into the next, which fills its spare row.
                for (cells, y) in rows.iter_mut().zip(band.start..) {
                    let start = first_ghost(columns, if y < height { y } else { 0 });
                    cells.east.set_lane(lane, herds.east.window(start));
                    cells.south.set_lane(lane, herds.south.window(start));
                }
            }
        }
        let mut torus = Self { zero, size, strips, bands, short_lanes, rows, remembered: vec![] };
        torus.advance(0);
        torus
    }

    /// Copies the edges of each strip's own columns into its neighbours' ghosts, and clears
    /// the unused columns. After that, equal grids have equal bits.
    #[inline(always)]
    fn refresh_ghosts(&mut self) {
        let (count, band) = (self.strips.len(), self.bands[0].len());
        for own in 0..count {
            let (west, east) = ((own + count - 1) % count, (own + 1) % count);
            let (width, west_width) = (self.strips[own].len(), self.strips[west].len());
            let west_ghosts = Row::splat(self.zero, mask(0..GHOSTS));
            let own_columns = Row::splat(self.zero, mask(GHOSTS..GHOSTS + width));
            let east_ghosts = Row::splat(self.zero, mask(GHOSTS + width..2 * GHOSTS + width));
            let join = {
                #[inline(always)]
                |west: Row<V>, own: Row<V>, east: Row<V>| {
                    west.moved_west_by(west_width) & west_ghosts
                        | own & own_columns
                        | east.moved_east_by(width) & east_ghosts
                }
            };
            for y in 0..band {
                let row = |strip: usize| &self.rows[strip * band + y];
                self.rows[own * band + y] = Cells {
                    east: join(row(west).east, row(own).east, row(east).east),
                    south: join(row(west).south, row(own).south, row(east).south),
                };
            }
        }
    }
}

impl<V: Lanes> Engine for Torus<V> {
    fn advance(&mut self, steps: usize) -> usize {
        debug_assert!(steps <= GHOSTS);
        self.zero.vectorize(
            #[inline(always)]
            || {
                let mut moving = 0;
                let band = self.bands[0].len();
                for (columns, rows) in self.strips.iter().zip(self.rows.chunks_mut(band)) {
                    let sound = Row::splat(self.zero, mask(0..columns.len() + 2 * GHOSTS));
                    let mut strip = Strip { rows, short_lanes: self.short_lanes };
                    moving = moving.max(strip.advance(steps, sound));
                }
                self.refresh_ghosts();
                moving
            },
        )
    }

    fn herds(&self) -> Herds {
        let empty = BitGrid::new(self.size.0, self.size.1);
        let mut herds = Herds { east: empty.clone(), south: empty };
        for (columns, rows) in self.strips.iter().zip(self.rows.chunks(self.bands[0].len())) {
            for (lane, band) in self.bands.iter().enumerate() {
                // Fresh ghosts only paint what their owners paint too.
                for (cells, y) in rows.iter().zip(band.clone()) {
                    herds.east.paint(first_ghost(columns, y), cells.east.lane(lane));
                    herds.south.paint(first_ghost(columns, y), cells.south.lane(lane));
                }
            }
        }
        herds
    }

    fn remember(&mut self) {
        self.remembered.clone_from(&self.rows);
    }

    fn is_as_remembered(&self) -> bool {
        let same = |(a, b): (&Cells<V>, &Cells<V>)| !(a.east ^ b.east | a.south ^ b.south).any();
        !self.remembered.is_empty() && self.rows.iter().zip(&self.remembered).all(same)
    }
}

fn first_ghost(columns: &Range<usize>, y: usize) -> Point {
    Point::new(columns.start as i64 - GHOSTS as i64, y as i64)
}

/// Cuts `0..total` into `count` ranges whose lengths differ by one at most.
fn divide(total: usize, count: usize) -> Vec<Range<usize>> {
    let border = |index: usize| (total * index).div_ceil(count);
    (0..count).map(|index| border(index)..border(index + 1)).collect()
}
