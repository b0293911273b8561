//! A*, which is Dijkstra's search steered towards a goal by an estimate.

use std::hash::Hash;

use super::best_first::{BestFirst, Estimate, widen};
use super::states::{Id, States, Table};
use super::{Dense, GridState, Hashed};
use crate::Point;
use crate::math::Int;

/// Like [`dijkstra`](super::dijkstra()), but it tries first the states that seem nearest to a goal.
///
/// `estimate` gives the cost that remains from a state to the nearest goal, in the type of the steps'
/// costs. **It must never be too high,** so it is 0 at a goal. Otherwise the path that is found may
/// not be the cheapest. A negative estimate panics.
///
/// The closer the estimate, the fewer states are tried. If a step can lower it by more than that
/// step costs, the result is still right, but a state may be expanded more than once.
///
/// ```
/// use aoc_common::prelude::*;
///
/// // On an endless plane, a step into an odd column costs 3, and any other costs 1.
/// let goal = Point::new(40, 30);
/// let steps = |at: &Point| at.neighbours4().map(|to| (to, 1 + 2 * to.x.rem_euclid(2)));
/// let search = search::astar([Point::ORIGIN], steps, |at| at.manhattan(goal));
/// assert_eq!(search.cost_to(|&at| at == goal), Some(110));
/// ```
pub fn astar<S, C, F, I, E>(
    starts: impl IntoIterator<Item = S>,
    next: F,
    estimate: E,
) -> AStar<S, C, F, E>
where
    S: Clone + Eq + Hash,
    C: Int,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    E: FnMut(&S) -> C,
{
    let estimate = CachedEstimate { estimate, known: Vec::new() };
    AStar(BestFirst::new(States::new(starts, Hashed::new()), next, estimate))
}

/// The search that [`astar`] makes. It is no iterator, as only a goal's cost is sure to be the least.
#[must_use = "a search does nothing until it is asked for a goal"]
pub struct AStar<S, C, F, E, T = Hashed>(BestFirst<S, C, F, T, CachedEstimate<E>>);

impl<S, C, F, I, E, T> AStar<S, C, F, E, T>
where
    S: Clone,
    C: Int,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    E: FnMut(&S) -> C,
    T: Table<S>,
{
    /// Uses an array in place of the hash table, which is faster. The states must lie on a grid of
    /// `size`.
    ///
    /// A state outside the grid panics.
    #[track_caller]
    pub fn on_grid(self, size: Point) -> AStar<S, C, F, E, Dense>
    where
        S: GridState,
    {
        AStar(self.0.with_table(Dense::new(size, S::LAYERS)))
    }

    /// The cost of the cheapest path to a goal.
    pub fn cost_to(mut self, is_goal: impl FnMut(&S) -> bool) -> Option<C> {
        self.0.cost_to(is_goal)
    }

    /// A cheapest path from a start to a goal, both included, and its cost.
    ///
    /// ```
    /// let steps = |&n: &i32| [(n + 1, 1), (n + 5, 2)];
    /// let search = aoc_common::search::astar([0], steps, |&n| (10 - n).max(0) / 5);
    /// assert_eq!(search.path_to(|&n| n == 10), Some((vec![0, 5, 10], 4)));
    /// ```
    pub fn path_to(self, is_goal: impl FnMut(&S) -> bool) -> Option<(Vec<S>, C)> {
        self.0.path_to(is_goal)
    }
}

/// Keeps each state's estimate, which may take long to calculate.
struct CachedEstimate<E> {
    estimate: E,
    known: Vec<u64>,
}

impl<S, C: Int, E: FnMut(&S) -> C> Estimate<S> for CachedEstimate<E> {
    #[inline]
    fn get(&mut self, id: Id, states: &[S]) -> u64 {
        if id as usize == self.known.len() {
            let estimate = (self.estimate)(&states[id as usize]);
            assert!(!estimate.is_below_zero(), "the estimate of a search cannot be negative");
            self.known.push(widen(estimate));
        }
        self.known[id as usize]
    }

    fn clear(&mut self) {
        self.known.clear();
    }
}
