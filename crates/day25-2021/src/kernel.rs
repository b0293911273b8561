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

use aoc_bits::{Lanes, Row, mask};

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
        let arriving = self.east.moved_east() & !self.taken();
        Self { east: self.east ^ (arriving | arriving.moved_west()), ..self }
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
    /// Starts a step. Also gives its finished top row, and who will leave its last row.
    #[inline(always)]
    fn start(rows: &[Cells<V>], overlaps: u64) -> (Self, Cells<V>, Row<V>) {
        let (here, last) = (rows[0].after_east_half(), rows.len() - 1);
        let above = rows[last].south.blend_lanes(rows[last - 1].south, overlaps).previous_lanes();
        let entering = above & !here.taken();
        let mut sweep = Self { here, arriving: entering };
        let top = sweep.move_on(rows[1]);
        // Who leaves a band's last row enters the next band's top, or leaves it if the two are one.
        let leaving_last = entering.blend_lanes(sweep.arriving, overlaps << 1).next_lanes();
        (sweep, top, leaving_last)
    }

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

/// Takes up to `steps` steps in at least two `rows` with `width` own columns, but none once the
/// columns that are still sound are at rest. Returns how many it took.
///
/// Bit `n` of `overlaps` says that lane `n`'s last row is also the next lane's first.
#[inline(always)]
pub fn advance<V: Lanes>(
    zero: V,
    rows: &mut [Cells<V>],
    overlaps: u64,
    width: usize,
    steps: usize,
) -> usize {
    let mut taken = 0;
    // Narrower vectors come with too few registers for two sweeps.
    if V::LEN == 8 && rows.len() > 2 {
        let own = Row::splat(zero, mask(GHOSTS..GHOSTS + width));
        while taken + 2 <= steps && two_steps(zero, rows, overlaps, own) {
            taken += 2;
        }
    }
    let mut sound = Row::splat(zero, mask(taken..width + 2 * GHOSTS - taken));
    let mut last_mover = 0;
    while taken < steps {
        // Whether a cucumber can move depends on the cell to its east.
        sound = sound & sound.moved_west();
        let Some(row) = find_mover(rows, last_mover, sound) else { break };
        last_mover = row;
        step(rows, overlaps);
        sound = sound & sound.moved_east();
        taken += 1;
    }
    taken
}

/// Both halves of a step, in one sweep.
#[inline(always)]
fn step<V: Lanes>(rows: &mut [Cells<V>], overlaps: u64) {
    let last = rows.len() - 1;
    let (mut sweep, top, leaving_last) = Sweep::start(rows, overlaps);
    rows[0] = top;
    for y in 1..last {
        // Storing this first frees its registers, of which AVX2 has none to spare.
        rows[y].east = sweep.here.east;
        rows[y].south = sweep.move_on(rows[y + 1]).south;
    }
    rows[last] = sweep.finish(leaving_last);
}

/// Two steps in one sweep over at least three `rows`, the second fed by the first. That halves the
/// stores, which are what a single step waits for.
///
/// It cannot stop halfway. So it changes nothing and returns `false`, unless its first row shows
/// someone moving in the `own` columns in the second step. Then the first step was no rest either.
#[inline(always)]
fn two_steps<V: Lanes>(zero: V, rows: &mut [Cells<V>], overlaps: u64, own: Row<V>) -> bool {
    let last = rows.len() - 1;
    let (mut first, top, leaving_last) = Sweep::start(rows, overlaps);
    // Who enters the top in the second step is known only at the end, and hinders nobody before.
    let mut second = Sweep { here: top.after_east_half(), arriving: Row::splat(zero, [0; 3]) };
    let top_taken = second.here.taken();
    let new_top = second.move_on(first.move_on(rows[2]));
    let leaving_top = second.arriving;
    if !((top.free_to_go_east() | leaving_top) & own).any() {
        return false;
    }
    rows[0] = new_top;
    for y in 1..last - 1 {
        rows[y].east = second.here.east;
        rows[y].south = second.move_on(first.move_on(rows[y + 2])).south;
    }
    rows[last - 1] = second.move_on(first.finish(leaving_last));

    // Where bands overlap, the shared row is left in the lower band and entered in the upper.
    let crossing = second.here.south & !top_taken.next_lanes();
    rows[last] = second.finish(crossing.blend_lanes(leaving_top.next_lanes(), overlaps));
    let entering_top = crossing.blend_lanes(second.arriving, overlaps).previous_lanes();
    rows[0].south = rows[0].south | entering_top;
    true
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
