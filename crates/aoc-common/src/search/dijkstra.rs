//! Dijkstra's search, in which each step has its own cost.

use std::any::type_name;
use std::hash::Hash;
use std::marker::PhantomData;

use super::BestPaths;
use super::best_paths::Step;
use super::frontier::Frontier;
use super::states::{Id, States, Table};
use super::{Dense, GridState, Hashed};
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
pub struct Dijkstra<S, C, F, T = Hashed> {
    states: States<S, T>,
    next: F,
    frontier: Frontier,
    /// The state that was returned last, with its cost. The next call expands it.
    unexpanded: Option<(Id, u64)>,
    cost_type: PhantomData<C>,
}

impl<S, C, F, I, T> Dijkstra<S, C, F, T>
where
    S: Clone,
    C: Int,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    T: Table<S>,
{
    pub(super) fn new(states: States<S, T>, next: F) -> Self {
        let frontier = Frontier::new(states.starts());
        Self { states, next, frontier, unexpanded: None, cost_type: PhantomData }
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
        Dijkstra::new(self.states.with_table(Dense::new(size, S::LAYERS)), self.next)
    }

    /// The cost of the cheapest path to a goal.
    ///
    /// It continues the iteration, so it skips any goal that the iterator has already returned.
    pub fn cost_to(mut self, mut is_goal: impl FnMut(&S) -> bool) -> Option<C> {
        loop {
            let (state, cost) = self.next()?;
            if is_goal(&state) {
                return Some(cost);
            }
        }
    }

    /// A cheapest path from a start to a goal, both included, and its cost.
    ///
    /// Unlike [`cost_to`](Self::cost_to), it restarts the search, so it skips no goal.
    ///
    /// ```
    /// let numbers = aoc_common::search::dijkstra([1], |&n| [(n + 1, 2), (n * 3, 3)]);
    /// assert_eq!(numbers.path_to(|&n| n == 10), Some((vec![1, 3, 9, 10], 8)));
    /// ```
    pub fn path_to(self, mut is_goal: impl FnMut(&S) -> bool) -> Option<(Vec<S>, C)> {
        let mut search = Self::new(self.states.restart(), self.next);
        let mut parents = vec![0; search.states.starts()];
        loop {
            let (from, cost) = search.frontier.pop()?;
            if is_goal(&search.states.list()[from as usize]) {
                return Some((search.states.path(&parents, from), narrow(cost)));
            }
            search.expand(from, cost, |to, _, is_cheaper| match parents.get_mut(to as usize) {
                Some(parent) if is_cheaper => *parent = from,
                Some(_) => {}
                None => parents.push(from),
            });
        }
    }

    /// All cheapest paths from a start to a goal, if there is one.
    ///
    /// Like [`path_to`](Self::path_to), it restarts the search.
    pub fn best_paths(self, mut is_goal: impl FnMut(&S) -> bool) -> Option<BestPaths<S, C>> {
        let mut search = Self::new(self.states.restart(), self.next);
        let (mut steps, mut goals) = (Vec::new(), Vec::new());
        let mut best = None;
        while let Some((from, cost)) = search.frontier.pop()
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

    /// Relaxes each step from a state. It calls `record` with the neighbour's id, its total cost by
    /// this step, and whether that is its lowest so far.
    #[inline]
    fn expand(&mut self, from: Id, cost: u64, mut record: impl FnMut(Id, u64, bool)) {
        let neighbours = (self.next)(&self.states.list()[from as usize]);
        // `for_each` is faster than `for` on a chain of iterator adaptors.
        neighbours.into_iter().for_each(|(state, step)| {
            let total = add(cost, step);
            let to = self.states.id(state);
            record(to, total, self.frontier.relax(to, total));
        });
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
        if let Some((id, cost)) = self.unexpanded {
            self.expand(id, cost, |_, _, _| {});
        }
        self.unexpanded = self.frontier.pop();
        let (id, cost) = self.unexpanded?;
        Some((self.states.list()[id as usize].clone(), narrow(cost)))
    }
}

#[inline]
fn add<C: Int>(cost: u64, step: C) -> u64 {
    assert!(!step.is_below_zero(), "a step of a search cannot have a negative cost");
    let total = u64::try_from(step.magnitude()).ok().and_then(|step| cost.checked_add(step));
    total.unwrap_or_else(|| panic_cost_overflow("64 bits"))
}

#[inline]
fn narrow<C: Int>(cost: u64) -> C {
    C::from_magnitude(cost.into()).unwrap_or_else(|| panic_cost_overflow(type_name::<C>()))
}

#[cold]
fn panic_cost_overflow(limit: &str) -> ! {
    panic!("the cost of a path does not fit in {limit}")
}
