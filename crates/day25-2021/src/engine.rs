//! Cuts the grid into strips, which take a batch of steps each on its own, and so on any thread.
//! `kernel.rs` has the picture.

use aoc_bits::{BitGrid, Build, COLUMNS, Crew, Lanes};

use crate::Herds;
use crate::kernel::GHOSTS;
use crate::strip::{Bands, Strip, share};

/// With fewer vector rows than this for each, threads lose more in meeting than they gain.
const ROWS_A_THREAD: usize = 256;

/// A grid in motion. As a trait object, it hides which vectors do the work.
pub trait Engine {
    /// Takes up to `steps` steps. Returns in how many of them something moved.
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

    #[cfg(test)]
    fn crew(&mut self) -> &mut Crew;
}

impl Build for &Herds {
    type Output = Box<dyn Engine>;

    fn build<V: Lanes>(self, zero: V) -> Box<dyn Engine> {
        // Ghosts come from the nearest strip and lane, so those must have enough to give.
        let (size, smallest) = (self.size(), (GHOSTS, 2 * V::LEN));
        let too_small = size.0 < smallest.0 || size.1 < smallest.1;
        let tiled = too_small.then(|| self.tiled(smallest.0, smallest.1));
        Box::new(Torus::new(zero, tiled.as_ref().unwrap_or(self), size))
    }
}

struct Torus<V> {
    /// The width and height of the puzzle's grid, which a tiled one exceeds.
    size: (usize, usize),
    bands: Bands,
    strips: Vec<Strip<V>>,
    crew: Crew,
}

impl<V: Lanes> Torus<V> {
    fn new(zero: V, herds: &Herds, size: (usize, usize)) -> Self {
        let (width, height) = herds.size();
        let bands = Bands::new(height, V::LEN);
        let count = width.div_ceil(COLUMNS - 2 * GHOSTS);
        let mut strips = Vec::with_capacity(count);
        for index in 0..count {
            strips.push(Strip::cut(zero, herds, share(width, count, index), &bands));
        }
        let mut crew = Crew::default();
        crew.grow(count.min(count * bands.length / ROWS_A_THREAD));
        let mut torus = Self { size, bands, strips, crew };
        torus.refresh_ghosts();
        torus
    }

    /// After this, equal grids have equal bits.
    fn refresh_ghosts(&mut self) {
        match &mut self.strips[..] {
            [only] => only.meet_itself(),
            _ => self.crew.each_pair(&mut self.strips, Strip::meet),
        }
    }
}

impl<V: Lanes> Engine for Torus<V> {
    fn advance(&mut self, steps: usize) -> usize {
        let (mut taken, overlaps) = (0, self.bands.overlaps);
        while taken < steps {
            let batch = GHOSTS.min(steps - taken);
            self.crew.each(&mut self.strips, move |strip| strip.advance(batch, overlaps));
            self.refresh_ghosts();
            let moving = self.strips.iter().map(|strip| strip.moving).max().unwrap_or(0);
            taken += moving;
            if moving < batch {
                break;
            }
        }
        taken
    }

    fn herds(&self) -> Herds {
        let empty = BitGrid::new(self.size.0, self.size.1);
        let mut herds = Herds { east: empty.clone(), south: empty };
        for strip in &self.strips {
            strip.paint(&mut herds, &self.bands);
        }
        herds
    }

    fn remember(&mut self) {
        for strip in &mut self.strips {
            strip.remember();
        }
    }

    fn is_as_remembered(&self) -> bool {
        self.strips.iter().all(Strip::is_as_remembered)
    }

    #[cfg(test)]
    fn crew(&mut self) -> &mut Crew {
        &mut self.crew
    }
}
