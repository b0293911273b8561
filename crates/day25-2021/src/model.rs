//! The rules, one cell at a time. The tests hold the engine to this.

use aoc_common::prelude::*;

/// The floor after one step.
///
/// ```
/// use aoc_common::Grid;
///
/// let floor = Grid::parse(">>.v\n....")?;
/// assert_eq!(day25_2021::model::step(&floor).to_string(), ">.>.\n...v");
/// # Ok::<(), aoc_common::ParseError>(())
/// ```
pub fn step(floor: &Grid<char>) -> Grid<char> {
    let halfway = move_herd(floor, '>', Direction::East);
    move_herd(&halfway, 'v', Direction::South)
}

/// All of a herd look at the same floor, so a queue loses only its head.
fn move_herd(floor: &Grid<char>, herd: char, heading: Direction) -> Grid<char> {
    let mut next = floor.clone();
    for here in floor.points().filter(|&here| floor[here] == herd) {
        let ahead = floor.wrap(here + heading);
        if floor[ahead] == '.' {
            next[here] = '.';
            next[ahead] = herd;
        }
    }
    next
}
