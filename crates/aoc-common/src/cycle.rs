//! Cycle detection, for processes that come back to an earlier state.
//!
//! `step` must depend on the state alone. Every state is kept until one repeats.

use std::hash::Hash;

use crate::FastMap;

/// Where a process starts to repeat itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The number of steps before the cycle begins.
    pub start: usize,
    /// The number of steps in the cycle.
    pub length: usize,
}

/// The state after `steps` steps. Once a state repeats, the remaining cycles are skipped.
///
/// ```
/// let last_digit = aoc_common::cycle::after(1_000_000_000_000, 1, |digit| digit * 2 % 10);
/// assert_eq!(last_digit, 6);
/// ```
pub fn after<S: Eq + Hash>(steps: usize, first: S, mut step: impl FnMut(&S) -> S) -> S {
    let mut seen = FastMap::default();
    let mut state = first;
    for now in 0..steps {
        if let Some(&start) = seen.get(&state) {
            let wanted = start + (steps - start) % (now - start);
            let found = seen.into_iter().find(|&(_, time)| time == wanted);
            return found.expect("every earlier state is kept").0;
        }
        let next = step(&state);
        seen.insert(state, now);
        state = next;
    }
    state
}

/// The cycle that the process runs into. It never returns if there is none.
///
/// ```
/// use aoc_common::cycle::{self, Cycle};
///
/// assert_eq!(cycle::find(1, |digit| digit * 2 % 10), Cycle { start: 1, length: 4 });
/// ```
pub fn find<S: Eq + Hash>(first: S, mut step: impl FnMut(&S) -> S) -> Cycle {
    let mut seen = FastMap::default();
    let mut state = first;
    while !seen.contains_key(&state) {
        let next = step(&state);
        seen.insert(state, seen.len());
        state = next;
    }
    let start = seen[&state];
    Cycle { start, length: seen.len() - start }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_agrees_with_stepping() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in (1..20).cycle().take(200) {
            let table: Vec<usize> = (0..size).map(|_| random.usize(..size)).collect();
            let step = |&state: &usize| table[state];
            let states: Vec<_> =
                std::iter::successors(Some(0), |s| Some(step(s))).take(45).collect();
            for (steps, &state) in states.iter().enumerate() {
                assert_eq!(after(steps, 0, step), state, "{table:?}");
            }
            let again = (0..).find(|&now| states[..now].contains(&states[now])).unwrap();
            let start = states.iter().position(|&state| state == states[again]).unwrap();
            assert_eq!(find(0, step), Cycle { start, length: again - start }, "{table:?}");
        }
    }
}
