//! The kernel: steps in one strip of columns, as high as the grid.
//!
//! ```text
//!          24 ghosts | up to 144 own columns | 24 ghosts
//! lane 0             | rows   0 to  34       |
//! lane 1             | rows  34 to  68       |   `rows[i]` holds row i of
//! lane 2             | rows  68 to 102       |   every lane's band
//! lane 3             | rows 102 to 136       |
//! ```
//!
//! The row to the south is simply the next vector, except at the end of a band, where it is in
//! the next lane. Turning the lanes round also wraps the bottom of the grid to its top. All bands
//! are equally long, so where the height does not divide evenly, they overlap by a row.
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

impl<V: Lanes> PartialEq for Cells<V> {
    fn eq(&self, other: &Self) -> bool {
        self.east == other.east && self.south == other.south
    }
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

/// A step on its way down the rows, the east herd a row ahead of the south herd.
struct Sweep<V> {
    /// The row that it has reached, after the east half.
    here: Cells<V>,
    /// Who comes into that row from the north.
    arriving: Row<V>,
}

impl<V: Lanes> Sweep<V> {
    /// Moves on to the row `below`, and gives the finished row that it leaves.
    #[inline(always)]
    fn move_on(&mut self, below: Cells<V>) -> Cells<V> {
        let below = below.after_east_half();
        let leaving = self.here.south & !below.taken();
        let finished = self.finish(leaving);
        *self = Self { here: below, arriving: leaving };
        finished
    }

    #[inline(always)]
    fn finish(&self, leaving: Row<V>) -> Cells<V> {
        Cells { south: self.here.south ^ leaving | self.arriving, ..self.here }
    }
}

/// Takes up to `steps` steps in at least two `rows`, but none once the columns that are still
/// `sound` are at rest. Returns how many it took.
///
/// Bit `n` of `overlaps` says that lane `n`'s last row is also the next lane's first.
#[inline(always)]
pub fn advance<V: Lanes>(
    rows: &mut [Cells<V>],
    overlaps: u64,
    steps: usize,
    mut sound: Row<V>,
) -> usize {
    let mut last_mover = 0;
    for taken in 0..steps {
        // Whether a cucumber can move depends on the cell to its east.
        sound = sound & sound.moved_west();
        let Some(row) = find_mover(rows, last_mover, sound) else { return taken };
        last_mover = row;
        step(rows, overlaps);
        sound = sound & sound.moved_east();
    }
    steps
}

/// Both halves of a step, in one sweep.
#[inline(always)]
fn step<V: Lanes>(rows: &mut [Cells<V>], overlaps: u64) {
    let last = rows.len() - 1;
    let top = rows[0].after_east_half();
    let above_top = rows[last].south.blend_lanes(rows[last - 1].south, overlaps).previous_lanes();
    let entering_top = above_top & !top.taken();

    let mut sweep = Sweep { here: top, arriving: entering_top };
    rows[0] = sweep.move_on(rows[1]);
    // Who leaves a band's last row enters the next band's top, or leaves it if the two are one.
    let leaving_last = entering_top.blend_lanes(sweep.arriving, overlaps << 1).next_lanes();
    for y in 1..last {
        rows[y] = sweep.move_on(rows[y + 1]);
    }
    rows[last] = sweep.finish(leaving_last);
}

/// A row in which someone can move. The last step's mover is nearly always there or just below,
/// so starting with its row makes the test for rest almost free.
#[inline(always)]
fn find_mover<V: Lanes>(rows: &[Cells<V>], start: usize, columns: Row<V>) -> Option<usize> {
    let mut y = start;
    loop {
        let here = rows[y];
        let (next, below) = match rows.get(y + 1) {
            Some(below) => (y + 1, below.taken()),
            // A row that is in two bands sees itself here, and has its turn as the second's top.
            None => (0, rows[0].taken().next_lanes()),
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
