//! Dijkstra's search, in which each step has its own cost.

use std::hash::Hash;

use super::best_first::{BestFirst, Zero, narrow};
use super::best_paths::Step;
use super::states::{States, Table};
use super::{BestPaths, Dense, GridState, Hashed};
use crate::Point;
use crate::math::Int;

/// Every state that can be reached from `starts`, with its least cost, cheapest first.
///
/// `next` gives `(state, cost of the step)`, in any integer type, which is that of the totals too.
/// It is called for a state only when the search goes on beyond it. A step may cost 0. A negative
/// step panics, and so does a total that does not fit in its type or in 64 bits.
///
/// ```
/// use aoc_common::search;
///
/// // Adding one costs 2, and doubling costs 5.
/// let numbers = search::dijkstra([1], |&n| [(n + 1, 2), (n * 2, 5)]);
/// assert_eq!(numbers.cost_to(|&n| n == 10), Some(13));
/// ```
pub fn dijkstra<S, C, F, I>(starts: impl IntoIterator<Item = S>, next: F) -> Dijkstra<S, C, F>
where
    S: Clone + Eq + Hash,
    C: Int,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
{
    Dijkstra::new(States::new(starts, Hashed::new()), next)
}

/// The iterator that [`dijkstra`] makes.
#[must_use = "a search does nothing until it is asked for states"]
pub struct Dijkstra<S, C, F, T = Hashed>(BestFirst<S, C, F, T, Zero>);

impl<S, C, F, I, T> Dijkstra<S, C, F, T>
where
    S: Clone,
    C: Int,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    T: Table<S>,
{
    pub(super) fn new(states: States<S, T>, next: F) -> Self {
        Self(BestFirst::new(states, next, Zero))
    }

    /// Restarts the search with an array in place of its hash table, which is faster. The states
    /// must lie on a grid of `size`.
    ///
    /// A state outside the grid panics.
    #[track_caller]
    pub fn on_grid(self, size: Point) -> Dijkstra<S, C, F, Dense>
    where
        S: GridState,
    {
        Dijkstra(self.0.with_table(Dense::new(size, S::LAYERS)))
    }

    /// The cost of the cheapest path to a goal.
    ///
    /// It continues the iteration, so it skips any goal that the iterator has already returned.
    pub fn cost_to(mut self, is_goal: impl FnMut(&S) -> bool) -> Option<C> {
        self.0.cost_to(is_goal)
    }

    /// A cheapest path from a start to a goal, both included, and its cost.
    ///
    /// Unlike [`cost_to`](Self::cost_to), it restarts the search, so it skips no goal.
    ///
    /// ```
    /// let numbers = aoc_common::search::dijkstra([1], |&n| [(n + 1, 2), (n * 3, 3)]);
    /// assert_eq!(numbers.path_to(|&n| n == 10), Some((vec![1, 3, 9, 10], 8)));
    /// ```
    pub fn path_to(self, is_goal: impl FnMut(&S) -> bool) -> Option<(Vec<S>, C)> {
        self.0.path_to(is_goal)
    }

    /// All cheapest paths from a start to a goal, if there is one.
    ///
    /// Like [`path_to`](Self::path_to), it restarts the search.
    pub fn best_paths(self, mut is_goal: impl FnMut(&S) -> bool) -> Option<BestPaths<S, C>> {
        let mut search = self.0.restart();
        let (mut steps, mut goals) = (Vec::new(), Vec::new());
        let mut best = None;
        while let Some((from, cost)) = search.pop()
            && best.is_none_or(|best| cost == best)
        {
            if is_goal(&search.states.list()[from as usize]) {
                goals.push(from);
                best = Some(cost);
            } else {
                search.expand(from, cost, |to, total, _| steps.push(Step { from, to, total }));
            }
        }
        let cost = narrow(best?);
        steps.retain(|step| step.total == search.frontier.cost(step.to));
        Some(BestPaths::new(cost, search.states.list(), search.states.starts(), steps, &goals))
    }
}

impl<S, C, F, I, T> Iterator for Dijkstra<S, C, F, T>
where
    S: Clone,
    C: Int,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    T: Table<S>,
{
    type Item = (S, C);

    #[inline]
    fn next(&mut self) -> Option<(S, C)> {
        let (state, cost) = self.0.advance()?;
        Some((state.clone(), narrow(cost)))
    }
}
