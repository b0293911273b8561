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
//! row, and north and south in a second sweep down the rows.

use aoc_bits::{Lanes, Row};

/// Indices into the first round's order of directions.
const NORTH: usize = 0;
const SOUTH: usize = 1;
const WEST: usize = 2;
const EAST: usize = 3;

/// One row, halfway through a round.
#[derive(Clone, Copy)]
pub struct Plan<V> {
    /// The planters, after the moves to the west and the east.
    planters: Row<V>,
    going_north: Row<V>,
    going_south: Row<V>,
}

/// Room for [`round`] to work in, for bands of `band` rows.
pub fn scratch<V: Lanes>(empty: Row<V>, band: usize) -> Vec<Plan<V>> {
    vec![Plan { planters: empty, going_north: empty, going_south: empty }; band + 4]
}

/// Plays a round in which direction `FIRST` is tried first, and says whether anyone moved.
///
/// `rows` has a spare row at each end. The field's own first and last rows must be empty.
#[inline(always)]
pub fn round<V: Lanes, const FIRST: usize>(rows: &mut [Row<V>], plans: &mut [Plan<V>]) -> bool {
    let band = rows.len() - 2;
    rows[0] = rows[band].previous_lanes();
    rows[band + 1] = rows[1].next_lanes();
    if !anyone_moves(rows) {
        return false;
    }
    for (plan, &[above, here, below]) in plans[2..].iter_mut().zip(rows.array_windows()) {
        let proposals = propose::<V, FIRST>(above, here, below);
        *plan = Plan {
            planters: move_sideways(here, proposals[WEST], proposals[EAST]),
            going_north: proposals[NORTH],
            going_south: proposals[SOUTH],
        };
    }
    for y in 0..2 {
        plans[y].going_south = plans[band + y].going_south.previous_lanes();
        plans[band + 2 + y].going_north = plans[2 + y].going_north.next_lanes();
    }
    move_north_and_south(&mut rows[1..=band], plans);
    true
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

/// The same, with the borders between rows. `plans` begins two rows before `rows`.
#[inline(always)]
fn move_north_and_south<V: Lanes>(rows: &mut [Row<V>], plans: &[Plan<V>]) {
    let (_, leaving_north) = settle(&plans[0], &plans[2]);
    let (coming_south, mut coming_north) = settle(&plans[1], &plans[3]);
    let mut crossed_above = leaving_north | coming_south;
    for (row, [plan, _, rival]) in rows.iter_mut().zip(plans[2..].array_windows()) {
        let (going_south, next_coming_north) = settle(plan, rival);
        let crossed_below = going_south | coming_north;
        *row = plan.planters ^ crossed_above ^ crossed_below;
        (crossed_above, coming_north) = (crossed_below, next_coming_north);
    }
}

/// Who gets into the row between `upper` and `lower`: from above, and from below.
#[inline(always)]
fn settle<V: Lanes>(upper: &Plan<V>, lower: &Plan<V>) -> (Row<V>, Row<V>) {
    (upper.going_south & !lower.going_north, lower.going_north & !upper.going_south)
}
