//! The kernel: rounds in one strip of columns, as high as the field.
//!
//! ```text
//!          12 ghosts | 168 own columns | 12 ghosts
//! lane 0             | rows  0 to 21   |
//! lane 1             | rows 22 to 43   |   `rows[1 + i]` holds row i of
//! lane 2             | rows 44 to 65   |   every lane's band
//! lane 3             | rows 66 to 87   |
//! ```
//!
//! The ghosts are copies of the neighbouring strips' columns. Each round spoils three more of them
//! on each side, so a strip can play four rounds on its own.
//!
//! Only planters that meet head-on can want the same cell: one that came from the side would
//! stand diagonally ahead of the other, and block it. So west and east are settled within each
//! row, and north and south two rows behind, in the same sweep down the rows.

use std::ops::Range;

use aoc_bits::{COLUMNS, Lanes, Row, mask};

/// The rounds that a strip can play alone.
pub const BATCH: usize = 4;
/// A cell's fate depends on proposals two columns away, and those on one column more.
const REACH: usize = 3;
/// The ghost columns on each side.
pub const GHOSTS: usize = BATCH * REACH;

/// Indices into the first round's order of directions.
const NORTH: usize = 0;
const SOUTH: usize = 1;
const WEST: usize = 2;
const EAST: usize = 3;

/// One row, halfway through a round.
#[derive(Clone, Copy)]
struct Plan<V> {
    /// The planters, after the moves that are settled so far.
    planters: Row<V>,
    going_north: Row<V>,
    going_south: Row<V>,
}

/// Plays these `rounds`, but none once the columns that are still sound are at rest. Returns how
/// many it played.
///
/// `rows` is a band of at least two rows, with a spare row at each end. Nobody may come to stand
/// in the field's first or last row before the last of the rounds.
#[inline(always)]
pub fn advance<V: Lanes>(zero: V, rows: &mut [Row<V>], rounds: Range<u64>) -> u64 {
    let (band, nobody) = (rows.len() - 2, Row::splat(zero, [0; 3]));
    // The test for rest looks at each cell's neighbours too.
    let mut sound = Row::splat(zero, mask(1..COLUMNS - 1));
    let mut played = 0;
    for number in rounds {
        rows[0] = rows[band].previous_lanes();
        rows[band + 1] = rows[1].next_lanes();
        if !anyone_moves(rows, sound) {
            break;
        }
        // With the order known at compile time, every proposal stays in a register.
        match number % 4 {
            0 => round::<V, 0>(rows, nobody),
            1 => round::<V, 1>(rows, nobody),
            2 => round::<V, 2>(rows, nobody),
            _ => round::<V, 3>(rows, nobody),
        }
        played += 1;
        sound = sound.moved_east_by(REACH) & sound.moved_west_by(REACH);
    }
    played
}

/// Plays a round in which direction `FIRST` is tried first.
///
/// Who gets into a row is settled from the rows on both sides of it. At the ends of a band, one of
/// those is in another lane:
///
/// ```text
///               lane 0   lane 1
/// rows[0]         .        y     spare: the previous lane's last row
/// rows[1]         .        a     the `top` two are planned first, and stored
/// rows[2]         .        b     as if nobody could come from above
///   ...
/// rows[band - 1]  x        .     the last two are still `open`
/// rows[band]      y        .     when the sweep ends
/// rows[band + 1]  a        .     spare: the next lane's first row
/// ```
///
/// So lane 0 goes on for two rows more, with visitors: those of `a` and `b` who want to go north.
/// That settles `y` and `a`, and finishes `x` and `y`. The cells that it flips in `a` and `b` are
/// then handed back to lane 1.
// Without optimisation, inlining this much makes a stack frame of megabytes.
#[cfg_attr(not(debug_assertions), inline(always))]
fn round<V: Lanes, const FIRST: usize>(rows: &mut [Row<V>], nobody: Row<V>) {
    let band = rows.len() - 2;
    let mut wide = [widened(rows[0]), widened(rows[1])];
    let top = [plan::<V, FIRST>(&rows[0..3], &mut wide), plan::<V, FIRST>(&rows[1..4], &mut wide)];
    let mut open = top;
    let mut rest = &mut rows[1..];
    while let [finished, below @ ..] = rest
        && below.len() >= 3
    {
        *finished = settle(&mut open, plan::<V, FIRST>(below, &mut wide));
        rest = below;
    }
    for y in 0..2 {
        let going_north = top[y].going_north.next_lanes();
        let visitors = Plan { planters: nobody, going_north, going_south: nobody };
        rows[band - 1 + y] = settle(&mut open, visitors);
    }
    for y in 0..2 {
        rows[1 + y] = rows[1 + y] ^ open[y].planters.previous_lanes();
    }
}

/// Starts the round for `rows[1]`, which lies between `rows[0]` and `rows[2]`.
///
/// `wide` holds the first two rows [`widened`], and is moved on by a row.
#[cfg_attr(not(debug_assertions), inline(always))]
fn plan<V: Lanes, const FIRST: usize>(rows: &[Row<V>], wide: &mut [Row<V>; 2]) -> Plan<V> {
    // Narrower vectors come with too few registers, so working it out again is quicker there.
    let north = if V::LEN == 8 { wide[0] } else { widened(rows[0]) };
    let south = widened(rows[2]);
    *wide = [wide[1], south];
    let proposals = propose::<V, FIRST>([rows[0], rows[1], rows[2]], north, south);
    Plan {
        planters: move_sideways(rows[1], proposals[WEST], proposals[EAST]),
        going_north: proposals[NORTH],
        going_south: proposals[SOUTH],
    }
}

/// Of all who have a neighbour, the one furthest in the first direction is free to go that way,
/// and meets nobody. So it is enough to find two neighbours, which seldom takes more than a row.
#[inline(always)]
fn anyone_moves<V: Lanes>(rows: &[Row<V>], columns: Row<V>) -> bool {
    for &[here, below] in rows.array_windows() {
        if (here & columns & (here.moved_west() | widened(below))).any() {
            return true;
        }
    }
    false
}

/// Who in the row `here` proposes each direction. `north` and `south` say where those are blocked.
#[inline(always)]
fn propose<V: Lanes, const FIRST: usize>(
    [above, here, below]: [Row<V>; 3],
    north: Row<V>,
    south: Row<V>,
) -> [Row<V>; 4] {
    let columns = above | below | here;
    let blocked = [north, south, columns.moved_east(), columns.moved_west()];
    let [first, second, third, fourth] = [FIRST, (FIRST + 1) % 4, (FIRST + 2) % 4, (FIRST + 3) % 4];

    let mut proposals = blocked;
    // With the way ahead free, a neighbour is on either side or behind.
    let has_neighbour = match FIRST {
        NORTH => beside(here) | blocked[SOUTH],
        SOUTH => beside(here) | blocked[NORTH],
        WEST => above | below | blocked[EAST],
        _ => above | below | blocked[WEST],
    };
    proposals[first] = here & !blocked[first] & has_neighbour;
    let mut undecided = here & blocked[first];
    for direction in [second, third, fourth] {
        proposals[direction] = undecided & !blocked[direction];
        undecided = undecided & blocked[direction];
    }
    proposals
}

#[inline(always)]
fn widened<V: Lanes>(row: Row<V>) -> Row<V> {
    beside(row) | row
}

#[inline(always)]
fn beside<V: Lanes>(row: Row<V>) -> Row<V> {
    row.moved_west() | row.moved_east()
}

/// A step crosses the border between two cells, and flips them both. Two planters want the same
/// cell exactly when they want to cross neighbouring borders.
#[inline(always)]
fn move_sideways<V: Lanes>(row: Row<V>, going_west: Row<V>, going_east: Row<V>) -> Row<V> {
    // A cell stands for the border to its east.
    let wanted = going_east | going_west.moved_west();
    let crossed = wanted & !beside(wanted);
    row ^ crossed ^ crossed.moved_east()
}

/// Settles who gets into the middle one of three rows: the two `open` ones and `lower`.
/// That finishes the upper row, which is returned, and leaves the other two open.
#[inline(always)]
fn settle<V: Lanes>(open: &mut [Plan<V>; 2], mut lower: Plan<V>) -> Row<V> {
    let [upper, mut middle] = *open;
    let (from_above, from_below) = (upper.going_south, lower.going_north);
    middle.planters = middle.planters ^ from_above ^ from_below;
    lower.planters = lower.planters ^ (from_below & !from_above);
    *open = [middle, lower];
    upper.planters ^ (from_above & !from_below)
}
