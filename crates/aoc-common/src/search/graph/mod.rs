//! Graphs whose nodes have names.

mod landmarks;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::hash::Hash;
use std::ops::Range;

use super::states::Table;
use super::{Hashed, dijkstra};
use crate::math::Int;

/// Nodes with names of type `N`, joined by edges with weights of type `W`.
///
/// A name is anything with `Eq` and `Hash`. Nodes are numbered from 0 in the order in which they
/// are first seen. The methods take and return these ids, which also suit a `Vec` or a bit mask,
/// and panic on an id that no node has. In a graph that was made without weights, each edge weighs
/// 1.
///
/// ```
/// use aoc_common::prelude::*;
///
/// let links = parse::lines("elm-fir\nfir-oak\nash-elm", |line| parse::split(line, "-"))?;
/// let graph = search::Graph::undirected(links);
/// let ash = graph.id("ash").context("there is no ash")?;
/// let (farthest, steps) = search::bfs([ash], |&id| graph.neighbours(id)).last().unwrap();
/// assert_eq!((*graph.name(farthest), steps), ("oak", 3));
/// # anyhow::Ok(())
/// ```
#[derive(Clone)]
pub struct Graph<N, W = usize> {
    names: Vec<N>,
    /// Finds a name's index in `names`.
    table: Hashed,
    /// For each node, the targets and weights of the edges that leave it.
    edges: Vec<Vec<(usize, W)>>,
}

impl<N: Eq + Hash> Graph<N> {
    /// A graph with an edge for each `(from, to)`. An edge that is given twice is kept once.
    pub fn directed(edges: impl IntoIterator<Item = (N, N)>) -> Self {
        Self::directed_weighted(edges.into_iter().map(|(from, to)| (from, to, 1))).deduplicated()
    }

    /// Like [`directed`](Self::directed), but each edge goes both ways.
    pub fn undirected(edges: impl IntoIterator<Item = (N, N)>) -> Self {
        Self::undirected_weighted(edges.into_iter().map(|(a, b)| (a, b, 1))).deduplicated()
    }

    /// Like [`directed`](Self::directed), from each node with a list of its neighbours.
    ///
    /// A list may be empty, so this can also make a node that has no edges.
    ///
    /// ```
    /// use aoc_common::search::Graph;
    ///
    /// let lists = [("elm", "fir oak"), ("ash", "")];
    /// let graph = Graph::from_adjacency_lists(lists.map(|(a, b)| (a, b.split_whitespace())));
    /// assert_eq!(graph.names(), ["elm", "fir", "oak", "ash"]);
    /// ```
    pub fn from_adjacency_lists(
        lists: impl IntoIterator<Item = (N, impl IntoIterator<Item = N>)>,
    ) -> Self {
        let mut graph = Self::empty();
        for (from, neighbours) in lists {
            let from = graph.add_node(from);
            for to in neighbours {
                let to = graph.add_node(to);
                graph.edges[from].push((to, 1));
            }
        }
        graph.deduplicated()
    }

    fn deduplicated(mut self) -> Self {
        let mut last_source = vec![None; self.len()];
        for (from, edges) in self.edges.iter_mut().enumerate() {
            edges.retain(|&(to, _)| last_source[to].replace(from) != Some(from));
        }
        self
    }
}

impl<N: Eq + Hash, W: Copy> Graph<N, W> {
    /// A graph with an edge for each `(from, to, weight)`. Two nodes may have several between them.
    pub fn directed_weighted(edges: impl IntoIterator<Item = (N, N, W)>) -> Self {
        let mut graph = Self::empty();
        for (from, to, weight) in edges {
            let (from, to) = (graph.add_node(from), graph.add_node(to));
            graph.edges[from].push((to, weight));
        }
        graph
    }

    /// Like [`directed_weighted`](Self::directed_weighted), but each edge goes both ways.
    pub fn undirected_weighted(edges: impl IntoIterator<Item = (N, N, W)>) -> Self {
        let mut graph = Self::empty();
        for (a, b, weight) in edges {
            let (a, b) = (graph.add_node(a), graph.add_node(b));
            graph.edges[a].push((b, weight));
            if a != b {
                graph.edges[b].push((a, weight));
            }
        }
        graph
    }

    /// The id of the node with this name, if there is one.
    ///
    /// It takes a name or a reference to one. If names are `String`s, it also takes a `&str`.
    pub fn id(&self, name: impl Lookup<N>) -> Option<usize> {
        let is_match = |id| self.names.get(id as usize).is_some_and(|known| name.matches(known));
        self.table.find(&name, is_match).ok().map(|id| id as usize)
    }

    fn empty() -> Self {
        Self { names: Vec::new(), table: Hashed::new(), edges: Vec::new() }
    }

    fn add_node(&mut self, name: N) -> usize {
        let id = self.table.id(name, &mut self.names);
        self.edges.resize_with(self.names.len(), Vec::new);
        id as usize
    }
}

impl<N, W: Copy> Graph<N, W> {
    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The ids of all nodes: `0..len()`.
    pub fn ids(&self) -> Range<usize> {
        0..self.len()
    }

    /// The name of a node.
    #[track_caller]
    pub fn name(&self, id: usize) -> &N {
        &self.names[id]
    }

    /// The names of all nodes, indexed by id.
    pub fn names(&self) -> &[N] {
        &self.names
    }

    /// The nodes that edges from `id` lead to, in the order given. It fits [`bfs`](super::bfs()).
    #[track_caller]
    pub fn neighbours(
        &self,
        id: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        self.edges[id].iter().map(|&(to, _)| to)
    }

    /// Like [`neighbours`](Self::neighbours), each with its edge's weight. It fits [`dijkstra()`].
    #[track_caller]
    pub fn edges(
        &self,
        id: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, W)> + ExactSizeIterator + Clone {
        self.edges[id].iter().copied()
    }

    /// Whether an edge leads from one node to the other. It looks through the edges of `from`.
    #[track_caller]
    pub fn has_edge(&self, from: usize, to: usize) -> bool {
        self.weight(from, to).is_some()
    }

    /// The weight of the first edge from one node to the other, if there is one.
    #[track_caller]
    pub fn weight(&self, from: usize, to: usize) -> Option<W> {
        assert!(to < self.len(), "no node has the id {to}");
        self.edges(from).find_map(|(target, weight)| (target == to).then_some(weight))
    }

    /// A copy in which each edge goes the other way. The nodes keep their ids.
    #[must_use = "this makes a copy, and leaves the graph as it is"]
    pub fn reversed(&self) -> Self
    where
        N: Clone,
    {
        let mut edges = vec![Vec::new(); self.len()];
        for from in self.ids() {
            for (to, weight) in self.edges(from) {
                edges[to].push((from, weight));
            }
        }
        Self { names: self.names.clone(), table: self.table.clone(), edges }
    }

    /// All ids, ordered so that each edge leads to a later one. `None` if the edges form a cycle.
    ///
    /// Where several nodes could come next, the lowest id does. An undirected edge is a cycle.
    ///
    /// ```
    /// use aoc_common::search::Graph;
    ///
    /// let chores = Graph::directed([("dry", "fold"), ("wash", "dry")]);
    /// assert_eq!(chores.topological_order(), Some(vec![2, 0, 1]));
    /// assert_eq!(Graph::directed([("hen", "egg"), ("egg", "hen")]).topological_order(), None);
    /// ```
    pub fn topological_order(&self) -> Option<Vec<usize>> {
        // Kahn's algorithm: a node is ready once all that have an edge to it are in the order.
        let mut incoming = vec![0_usize; self.len()];
        for &(to, _) in self.edges.iter().flatten() {
            incoming[to] += 1;
        }
        let mut ready: BinaryHeap<_> =
            self.ids().filter(|&id| incoming[id] == 0).map(Reverse).collect();
        let mut order = Vec::new();
        while let Some(Reverse(id)) = ready.pop() {
            order.push(id);
            for to in self.neighbours(id) {
                incoming[to] -= 1;
                if incoming[to] == 0 {
                    ready.push(Reverse(to));
                }
            }
        }
        (order.len() == self.len()).then_some(order)
    }

    /// The length of the shortest path between every two nodes, as `distances[from][to]`.
    ///
    /// That is `None` where there is no path. As in [`dijkstra()`], a negative weight panics, and
    /// so does a distance that does not fit in `W`.
    ///
    /// ```
    /// let roads = aoc_common::search::Graph::directed_weighted([('a', 'b', 4), ('b', 'c', 3)]);
    /// let distances = roads.distances();
    /// assert_eq!((distances[0][2], distances[2][0]), (Some(7), None));
    /// ```
    pub fn distances(&self) -> Vec<Vec<Option<W>>>
    where
        W: Int,
    {
        let mut distances = vec![vec![None; self.len()]; self.len()];
        for from in self.ids() {
            for (to, distance) in dijkstra([from], |&id| self.edges(id)) {
                distances[from][to] = Some(distance);
            }
        }
        distances
    }
}

/// Writes each node on a line, with the names and weights that its edges lead to.
impl<N: fmt::Debug, W: fmt::Debug> fmt::Debug for Graph<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Graph [")?;
        for (id, (name, edges)) in self.names.iter().zip(&self.edges).enumerate() {
            let edges: Vec<_> =
                edges.iter().map(|(to, weight)| (&self.names[*to], weight)).collect();
            writeln!(f, "    {id}: {name:?} -> {edges:?},")?;
        }
        write!(f, "]")
    }
}

/// What [`Graph::id`] takes in place of a name. It must hash as the name that it matches does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be looked up in a graph whose names are `{N}`",
    note = "pass a name, or a reference to one"
)]
pub trait Lookup<N>: Hash {
    fn matches(&self, name: &N) -> bool;
}

impl<N: Eq + Hash> Lookup<N> for N {
    fn matches(&self, name: &N) -> bool {
        self == name
    }
}

impl<N: Eq + Hash> Lookup<N> for &N {
    fn matches(&self, name: &N) -> bool {
        *self == name
    }
}

impl Lookup<String> for &str {
    #[inline]
    fn matches(&self, name: &String) -> bool {
        self == name
    }
}
