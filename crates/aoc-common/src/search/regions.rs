//! The connected components of a grid or a graph.

use std::hash::Hash;

use super::Hashed;
use super::states::States;

/// The regions in which `seeds` lie, in the order of their first seeds.
///
/// `next` gives the neighbours of a state. It should be symmetric: otherwise a state belongs to the
/// first region that reaches it.
///
/// ```
/// use aoc_common::prelude::*;
///
/// let map = &Grid::parse("aab\nbab")?;
/// let alike = |&at: &Point| map.neighbours4(at).filter(move |&next| map[next] == map[at]);
/// let sizes = search::regions(map.points(), alike).iter().map(Vec::len).collect_vec();
/// assert_eq!(sizes, [3, 2, 1]);
/// # anyhow::Ok(())
/// ```
pub fn regions<S, I>(
    seeds: impl IntoIterator<Item = S>,
    mut next: impl FnMut(&S) -> I,
) -> Vec<Vec<S>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    let mut states = States::new([], Hashed::new());
    let mut regions = Vec::new();
    for seed in seeds {
        let first = states.list().len();
        states.id(seed);
        let mut expanded = first;
        while let Some(state) = states.list().get(expanded) {
            for neighbour in next(state) {
                states.id(neighbour);
            }
            expanded += 1;
        }
        if expanded > first {
            regions.push(states.list()[first..].to_vec());
        }
    }
    regions
}
