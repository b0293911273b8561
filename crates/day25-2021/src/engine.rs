//! Cuts the grid into strips of columns. Each takes a batch of steps without the others, so they can
//! run on different threads. `kernel.rs` has the picture.

use aoc_bits::{BitGrid, Build, COLUMNS, Lanes, Pool};

use crate::Herds;
use crate::kernel::GHOSTS;
use crate::strip::{Bands, Strip, even_part};

/// A thread needs at least this many vector rows, or synchronising costs more than it saves.
const MIN_ROWS_PER_THREAD: usize = 256;

/// A running simulation. As a trait object, it hides which vectors do the work.
pub trait Engine {
    /// Takes up to `steps` steps. Returns in how many of them something moved.
    fn advance(&mut self, steps: usize) -> usize;

    /// The current state.
    fn herds(&self) -> Herds;

    /// Keeps a copy of the whole state.
    fn take_snapshot(&mut self);

    /// Whether the current state equals that copy.
    fn matches_snapshot(&self) -> bool;

    /// The number of steps until the snapshot's state repeats. Call this only if it is known to.
    fn period(&mut self) -> u64 {
        let mut period = 0;
        while period == 0 || !self.matches_snapshot() {
            self.advance(1);
            period += 1;
        }
        period
    }

    #[cfg(test)]
    fn pool(&mut self) -> &mut Pool;
}

impl Build for &Herds {
    type Output = Box<dyn Engine>;

    fn build<V: Lanes>(self, zero: V) -> Box<dyn Engine> {
        // A strip must be as wide as the ghost columns that are copied from it, and a band needs two
        // rows. A smaller grid is repeated until it is large enough.
        let (size, smallest) = (self.size(), (GHOSTS, 2 * V::LEN));
        let too_small = size.0 < smallest.0 || size.1 < smallest.1;
        let tiled = too_small.then(|| self.tiled(smallest.0, smallest.1));
        Box::new(Torus::new(zero, tiled.as_ref().unwrap_or(self), size))
    }
}

/// A grid whose edges wrap both ways.
struct Torus<V> {
    /// The width and height of the input. If that was tiled, the strips hold more.
    size: (usize, usize),
    bands: Bands,
    strips: Vec<Strip<V>>,
    pool: Pool,
}

impl<V: Lanes> Torus<V> {
    fn new(zero: V, herds: &Herds, size: (usize, usize)) -> Self {
        let (width, height) = herds.size();
        let bands = Bands::new(height, V::LEN);
        let count = width.div_ceil(COLUMNS - 2 * GHOSTS);
        let mut strips = Vec::with_capacity(count);
        for index in 0..count {
            strips.push(Strip::read(zero, herds, even_part(width, count, index), &bands));
        }
        let mut pool = Pool::default();
        pool.grow(count.min(count * bands.length / MIN_ROWS_PER_THREAD));
        refresh_ghosts(&mut strips, &pool);
        Self { size, bands, strips, pool }
    }
}

/// Brings all ghost columns up to date. Only then can a state be compared with a snapshot.
fn refresh_ghosts<V: Lanes>(strips: &mut [Strip<V>], pool: &Pool) {
    match strips {
        [only] => only.wrap_ghosts(),
        _ => pool.each_pair(strips, Strip::exchange_ghosts),
    }
}

impl<V: Lanes> Engine for Torus<V> {
    fn advance(&mut self, steps: usize) -> usize {
        let Self { bands, strips, pool, .. } = self;
        let mut taken = 0;
        pool.install(&mut || {
            while taken < steps {
                let batch = GHOSTS.min(steps - taken);
                pool.each(strips, |strip| strip.advance(batch, bands.overlaps));
                refresh_ghosts(strips, pool);
                let moving = strips.iter().map(|strip| strip.moving_steps).max().unwrap_or(0);
                taken += moving;
                if moving < batch {
                    break;
                }
            }
        });
        taken
    }

    fn herds(&self) -> Herds {
        let empty = BitGrid::new(self.size.0, self.size.1);
        let mut herds = Herds { east: empty.clone(), south: empty };
        for strip in &self.strips {
            strip.write(&mut herds, &self.bands);
        }
        herds
    }

    fn take_snapshot(&mut self) {
        for strip in &mut self.strips {
            strip.take_snapshot();
        }
    }

    fn matches_snapshot(&self) -> bool {
        self.strips.iter().all(Strip::matches_snapshot)
    }

    #[cfg(test)]
    fn pool(&mut self) -> &mut Pool {
        &mut self.pool
    }
}
