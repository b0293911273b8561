//! The kernel: steps in one strip of columns, as high as the grid.
//!
//! ```text
//!          24 ghosts | up to 144 own columns | 24 ghosts
//! lane 0             | rows   0 to  34       |
//! lane 1             | rows  35 to  68       |   `rows[i]` holds row i of
//! lane 2             | rows  69 to 102       |   every lane's band
//! lane 3             | rows 103 to 136       |
//! ```
//!
//! The row to the south is simply the next vector, except at the end of a band, where it is in
//! the next lane. Turning the lanes round also wraps the bottom of the grid to its top.
//!
//! The ghosts are copies of the neighbouring strips' columns. Each step spoils one more of them
//! on each side, so a strip can take 24 steps on its own, with no thought for its edges.

use aoc_bits::{Lanes, Row};

/// The ghost columns on each side, and so the steps that a strip can take alone.
pub const GHOSTS: usize = 24;

/// One row of each band.
#[derive(Clone, Copy)]
pub struct Cells<V> {
    pub east: Row<V>,
    pub south: Row<V>,
}

impl<V: Lanes> Cells<V> {
    #[inline(always)]
    fn taken(self) -> Row<V> {
        self.east | self.south
    }

    #[inline(always)]
    fn free_to_go_east(self) -> Row<V> {
        self.east & !self.taken().moved_west()
    }

    #[inline(always)]
    fn after_east_half(self) -> Self {
        let leaving = self.free_to_go_east();
        Self { east: self.east ^ leaving | leaving.moved_east(), ..self }
    }
}

/// A strip's rows, borrowed for some steps. There are at least two.
pub struct Strip<'a, V> {
    pub rows: &'a mut [Cells<V>],
    /// The lanes whose band is a row shorter. Their spare row repeats the next lane's first.
    pub short_lanes: Row<V>,
}

impl<V: Lanes> Strip<'_, V> {
    /// Takes up to `steps` steps, but none once the columns that are still `sound` are at rest.
    /// Returns how many it took.
    #[inline(always)]
    pub fn advance(&mut self, steps: usize, mut sound: Row<V>) -> usize {
        let mut last_mover = 0;
        for step in 0..steps {
            // Whether a cucumber can move depends on the cell to its east.
            sound = sound & sound.moved_west();
            let Some(row) = self.find_mover(last_mover, sound) else { return step };
            last_mover = row;
            self.step();
            sound = sound & sound.moved_east();
        }
        steps
    }

    /// A row in which someone can move. The last step's mover is nearly always there or just
    /// below, so starting with its row makes the test for rest almost free.
    #[inline(always)]
    fn find_mover(&self, start: usize, columns: Row<V>) -> Option<usize> {
        let mut y = start;
        loop {
            let here = self.rows[y];
            let (next, below) = match self.rows.get(y + 1) {
                Some(below) => (y + 1, below.taken()),
                None => (0, self.rows[0].taken().next_lanes()),
            };
            if ((here.free_to_go_east() | here.south & !below) & columns).any() {
                return Some(y);
            }
            if next == start {
                return None;
            }
            y = next;
        }
    }

    /// Both halves of a step in one sweep, the east herd a row ahead of the south herd.
    #[inline(always)]
    fn step(&mut self) {
        let last = self.rows.len() - 1;
        let band_ends = self.rows[last].south.blend(self.rows[last - 1].south, self.short_lanes);
        let top = self.rows[0].after_east_half();
        let crossing = band_ends.previous_lanes() & !top.taken();

        let (mut here, mut arriving) = (top, crossing);
        for y in 0..last {
            let below = self.rows[y + 1].after_east_half();
            let leaving = here.south & !below.taken();
            self.rows[y] = Cells { south: here.south ^ leaving | arriving, ..here };
            (here, arriving) = (below, leaving);
        }
        self.rows[last] = Cells { south: here.south ^ crossing.next_lanes() | arriving, ..here };
        self.fill_spare_row();
    }

    /// Lets the last row of a short band see the row below it like any other.
    #[inline(always)]
    fn fill_spare_row(&mut self) {
        if let [first, .., last] = self.rows {
            last.east = last.east.blend(first.east.next_lanes(), self.short_lanes);
            last.south = last.south.blend(first.south.next_lanes(), self.short_lanes);
        }
    }
}
