//! Reduces a maze to the places that matter in it.

use std::hash::Hash;

use super::Graph;
use crate::search::bfs;

impl<N: Clone + Eq + Hash> Graph<N> {
    /// A graph of `landmarks`, with an edge from each to every other that it reaches without passing
    /// a third. The edge's weight is the fewest steps that this takes.
    ///
    /// `next` gives the places one step away, as for [`bfs()`], and must lead to finitely many. The
    /// ids follow the order of `landmarks`. One that cannot be reached is a node all the same.
    ///
    /// ```
    /// use aoc_common::prelude::*;
    ///
    /// let maze = &Grid::parse("a..b.c#d")?;
    /// let letters = maze.points().filter(|&at| maze[at].is_alphabetic());
    /// let open = |&at: &Point| maze.neighbours4(at).filter(|&to| maze[to] != '#');
    /// let graph = search::Graph::of_landmarks(letters, open);
    /// assert_eq!(graph.edges(0).collect_vec(), [(1, 3)]);
    /// assert_eq!(graph.distances()[0], [Some(0), Some(3), Some(5), None]);
    /// # anyhow::Ok(())
    /// ```
    pub fn of_landmarks<I: IntoIterator<Item = N>>(
        landmarks: impl IntoIterator<Item = N>,
        mut next: impl FnMut(&N) -> I,
    ) -> Self {
        let mut graph = Self::empty();
        for landmark in landmarks {
            graph.add_node(landmark);
        }
        for from in graph.ids() {
            let other_landmark = |place: &N| graph.id(place).filter(|&id| id != from);
            let walk = bfs([graph.name(from).clone()], |place| {
                let goes_on = other_landmark(place).is_none();
                goes_on.then(|| next(place)).into_iter().flatten()
            });
            let edges = walk.filter_map(|(place, steps)| Some((other_landmark(&place)?, steps)));
            graph.edges[from] = edges.collect();
        }
        graph
    }
}
