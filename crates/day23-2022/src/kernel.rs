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

/// The planters of one row that propose to leave it.
#[derive(Clone, Copy)]
pub struct Leaving<V> {
    pub north: Row<V>,
    pub south: Row<V>,
}

/// Plays a round in which direction `FIRST` is tried first, and says whether anyone moved.
///
/// The field's first and last rows must be empty. `leaving` is scratch space, as long as `rows`.
#[inline(always)]
pub fn round<V: Lanes, const FIRST: usize>(
    rows: &mut [Row<V>],
    leaving: &mut [Leaving<V>],
) -> bool {
    let moved = propose_and_move_sideways::<V, FIRST>(rows, leaving);
    move_north_and_south(rows, leaving);
    moved
}

#[inline(always)]
fn propose_and_move_sideways<V: Lanes, const FIRST: usize>(
    rows: &mut [Row<V>],
    leaving: &mut [Leaving<V>],
) -> bool {
    let last = rows.len() - 1;
    let leaving = &mut leaving[..=last];
    let past_the_end = rows[0].next_lanes();
    let (mut above, mut here) = (rows[last].previous_lanes(), rows[0]);
    let mut first_choices = here ^ here;
    for y in 0..=last {
        let below = if y < last { rows[y + 1] } else { past_the_end };
        let proposals = propose::<V, FIRST>(above, here, below);
        first_choices = first_choices | proposals[FIRST];
        leaving[y] = Leaving { north: proposals[NORTH], south: proposals[SOUTH] };

        let (west, east) = (proposals[WEST], proposals[EAST]);
        // A step crosses the border between two cells, and flips them both.
        let crossed =
            west.moved_west() & !east.moved_east() | east & !west.moved_west().moved_west();
        rows[y] = here ^ crossed ^ crossed.moved_east();
        (above, here) = (here, below);
    }
    // Of all who have a neighbour, the one furthest in the first direction is free to go that
    // way, and meets nobody. So if anyone moves, someone has got their first choice.
    first_choices.any()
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

#[inline(always)]
fn move_north_and_south<V: Lanes>(rows: &mut [Row<V>], leaving: &[Leaving<V>]) {
    let last = rows.len() - 1;
    let leaving = &leaving[..=last];
    let (top, bottom) = (leaving[0], leaving[last]);
    // The border between two bands, as the lower band sees it.
    let band_border = crossing(
        [leaving[last - 1].south.previous_lanes(), bottom.south.previous_lanes()],
        [top.north, leaving[1].north],
    );
    let (mut border_above, mut south_above) = (band_border, bottom.south.previous_lanes());
    for y in 0..last {
        let further = if y + 1 < last { leaving[y + 2].north } else { top.north.next_lanes() };
        let border = crossing([south_above, leaving[y].south], [leaving[y + 1].north, further]);
        rows[y] = rows[y] ^ border_above ^ border;
        (border_above, south_above) = (border, leaving[y].south);
    }
    rows[last] = rows[last] ^ border_above ^ band_border.next_lanes();
}

/// Where a border is crossed, from who heads `south` in the two rows above it, and `north` in
/// the two below. Each pair is in order from the top.
#[inline(always)]
fn crossing<V: Lanes>(south: [Row<V>; 2], north: [Row<V>; 2]) -> Row<V> {
    south[1] & !north[1] | north[0] & !south[0]
}
