//! The kernel: one round in one strip of columns, as high as the field.
//!
//! ```text
//!          3 ghosts | 186 own columns | 3 ghosts
//! lane 0            | rows  0 to 21   |
//! lane 1            | rows 22 to 43   |   `rows[i]` holds row i of
//! lane 2            | rows 44 to 65   |   every lane's band
//! lane 3            | rows 66 to 87   |
//! ```
//!
//! Only planters that meet head-on can want the same cell: one that came from the side would
//! stand diagonally ahead of the other, and block it. So west and east are settled within each
//! row, and north and south two rows behind, in the same sweep down the rows.

use aoc_bits::{Lanes, Row};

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

/// Plays a round in which direction `FIRST` is tried first, and says whether anyone moved.
///
/// `rows` has a spare row at each end. The field's own first and last rows must be empty, as
/// `nobody` is.
// Without optimisation, inlining this much makes a stack frame of megabytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn round<V: Lanes, const FIRST: usize>(rows: &mut [Row<V>], nobody: Row<V>) -> bool {
    let band = rows.len() - 2;
    rows[0] = rows[band].previous_lanes();
    rows[band + 1] = rows[1].next_lanes();
    if !anyone_moves(rows) {
        return false;
    }
    let top = [plan::<V, FIRST>(&rows[0..3]), plan::<V, FIRST>(&rows[1..4])];
    let mut open = top;
    let mut rest = &mut rows[1..];
    while let [finished, below @ ..] = rest
        && below.len() >= 3
    {
        *finished = settle(&mut open, plan::<V, FIRST>(below));
        rest = below;
    }
    // The top two rows meet the bottom two of the band above, which are in the previous lane.
    for y in 0..2 {
        let going_north = top[y].going_north.next_lanes();
        let visitors = Plan { planters: nobody, going_north, going_south: nobody };
        rows[band - 1 + y] = settle(&mut open, visitors);
    }
    // What is left open are the cells that this flipped in those two rows.
    for y in 0..2 {
        rows[1 + y] = rows[1 + y] ^ open[y].planters.previous_lanes();
    }
    true
}

/// Starts the round for `rows[1]`, which lies between `rows[0]` and `rows[2]`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn plan<V: Lanes, const FIRST: usize>(rows: &[Row<V>]) -> Plan<V> {
    let proposals = propose::<V, FIRST>(rows[0], rows[1], rows[2]);
    Plan {
        planters: move_sideways(rows[1], proposals[WEST], proposals[EAST]),
        going_north: proposals[NORTH],
        going_south: proposals[SOUTH],
    }
}

/// Of all who have a neighbour, the one furthest in the first direction is free to go that way,
/// and meets nobody. So it is enough to find two neighbours, which seldom takes more than a row.
#[inline(always)]
fn anyone_moves<V: Lanes>(rows: &[Row<V>]) -> bool {
    for &[here, below] in rows.array_windows() {
        if (here & (here.moved_west() | widened(below))).any() {
            return true;
        }
    }
    false
}

/// Who in the row `here` proposes each direction.
#[inline(always)]
fn propose<V: Lanes, const FIRST: usize>(
    above: Row<V>,
    here: Row<V>,
    below: Row<V>,
) -> [Row<V>; 4] {
    let columns = above | here | below;
    let blocked = [widened(above), widened(below), columns.moved_east(), columns.moved_west()];
    let [first, second, third, fourth] = [FIRST, (FIRST + 1) % 4, (FIRST + 2) % 4, (FIRST + 3) % 4];

    let mut proposals = blocked;
    let has_neighbour = blocked[second] | blocked[third] | blocked[fourth];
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
    row.moved_west() | row | row.moved_east()
}

/// A step crosses the border between two cells, and flips them both.
#[inline(always)]
fn move_sideways<V: Lanes>(row: Row<V>, going_west: Row<V>, going_east: Row<V>) -> Row<V> {
    // Each is now in the cell that it wants.
    let (from_east, from_west) = (going_west.moved_west(), going_east.moved_east());
    let crossed_east_border = from_east & !from_west | going_east & !from_east.moved_west();
    row ^ crossed_east_border ^ crossed_east_border.moved_east()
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
