//! Breadth-first search, in which every step costs one.

use std::hash::Hash;

use super::states::{Id, States, Table};
use super::{BestPaths, Dijkstra};
use super::{Dense, GridState, Hashed};
use crate::Point;

/// Every state that can be reached from `starts`, with its number of steps, nearest first.
///
/// `next` gives the states one step away. It is called for a state only when the search goes on
/// beyond it. States equally far come in the order in which `next` gave them.
///
/// ```
/// use aoc_common::search;
///
/// let mut numbers = search::bfs([1], |&n| [n + 1, n * 2]);
/// assert_eq!(numbers.find(|&(n, _)| n == 10), Some((10, 4)));
/// ```
pub fn bfs<S, F, I>(starts: impl IntoIterator<Item = S>, next: F) -> Bfs<S, F>
where
    S: Clone + Eq + Hash,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
{
    Bfs::new(States::new(starts, Hashed::new()), next)
}

/// The iterator that [`bfs`] makes.
#[must_use = "a search does nothing until it is asked for states"]
pub struct Bfs<S, F, T = Hashed> {
    /// The states are numbered in the order of their distance, so their list is the queue.
    states: States<S, T>,
    next: F,
    /// How many states the iterator has returned.
    returned: usize,
    /// How many states `next` has been called for.
    expanded: usize,
    steps: usize,
    /// The number of the first state that is farther than `steps`.
    layer_end: usize,
}

impl<S, F, I, T> Bfs<S, F, T>
where
    S: Clone,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
    T: Table<S>,
{
    fn new(states: States<S, T>, next: F) -> Self {
        Self { layer_end: states.starts(), states, next, returned: 0, expanded: 0, steps: 0 }
    }

    /// Restarts the search with an array in place of its hash table, which is faster. The states
    /// must lie on a grid of `size`.
    ///
    /// A state outside the grid panics.
    #[track_caller]
    pub fn on_grid(self, size: Point) -> Bfs<S, F, Dense>
    where
        S: GridState,
    {
        Bfs::new(self.states.with_table(Dense::new(size, S::LAYERS)), self.next)
    }

    /// The number of steps to the nearest goal.
    ///
    /// It continues the iteration, so it skips any goal that the iterator has already returned.
    pub fn cost_to(mut self, mut is_goal: impl FnMut(&S) -> bool) -> Option<usize> {
        self.find(|(state, _)| is_goal(state)).map(|(_, steps)| steps)
    }

    /// A shortest path from a start to a goal, both included, and its number of steps.
    ///
    /// Unlike [`cost_to`](Self::cost_to), it restarts the search, so it skips no goal.
    ///
    /// ```
    /// let numbers = aoc_common::search::bfs([1], |&n| [n + 1, n * 2]);
    /// assert_eq!(numbers.path_to(|&n| n == 10), Some((vec![1, 2, 4, 5, 10], 4)));
    /// ```
    pub fn path_to(self, mut is_goal: impl FnMut(&S) -> bool) -> Option<(Vec<S>, usize)> {
        let mut search = Self::new(self.states.restart(), self.next);
        let mut parents = Vec::new();
        loop {
            let (state, steps) = search.next()?;
            // The parent of each new state is the state that was expanded last.
            parents.resize(search.states.list().len(), search.expanded.saturating_sub(1) as Id);
            if is_goal(&state) {
                return Some((search.states.path(&parents, (search.returned - 1) as Id), steps));
            }
        }
    }

    /// All shortest paths from a start to a goal, if there is one.
    ///
    /// Like [`path_to`](Self::path_to), it restarts the search.
    pub fn best_paths(self, is_goal: impl FnMut(&S) -> bool) -> Option<BestPaths<S, usize>> {
        let mut next = self.next;
        let steps = |state: &S| next(state).into_iter().map(|state| (state, 1));
        Dijkstra::new(self.states.restart(), steps).best_paths(is_goal)
    }
}

impl<S, F, I, T> Iterator for Bfs<S, F, T>
where
    S: Clone,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
    T: Table<S>,
{
    type Item = (S, usize);

    #[inline]
    fn next(&mut self) -> Option<(S, usize)> {
        if self.expanded < self.returned {
            let neighbours = (self.next)(&self.states.list()[self.expanded]);
            // `for_each` is faster than `for` on a chain of iterator adaptors.
            neighbours.into_iter().for_each(|state| _ = self.states.id(state));
            self.expanded += 1;
        }
        let state = self.states.list().get(self.returned)?.clone();
        if self.returned == self.layer_end {
            self.steps += 1;
            self.layer_end = self.states.list().len();
        }
        self.returned += 1;
        Some((state, self.steps))
    }
}
