//! Numbers the states of a search in the order in which they are met.
//!
//! The rest of a search then works on numbers. It is not generic, so it is not compiled again
//! after each edit of a day.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use crate::{Direction, FastMap, Point, grid};

/// The number of a state. Four bytes keep the tables in the cache.
pub type Id = u32;

/// The states met so far.
pub struct States<S, T> {
    list: Vec<S>,
    /// How many of the list's first states are starts.
    starts: usize,
    table: T,
}

impl<S: Clone, T: Table<S>> States<S, T> {
    pub fn new(starts: impl IntoIterator<Item = S>, table: T) -> Self {
        let mut states = Self { list: Vec::new(), starts: 0, table };
        for start in starts {
            states.id(start);
        }
        states.starts = states.list.len();
        states
    }

    /// The number of `state`, which is added if it is new.
    #[inline]
    pub fn id(&mut self, state: S) -> Id {
        self.table.id(state, &mut self.list)
    }

    /// The starts alone, in another table.
    pub fn with_table<U: Table<S>>(mut self, table: U) -> States<S, U> {
        self.list.truncate(self.starts);
        States::new(self.list, table)
    }

    /// Forgets all but the starts.
    pub fn restart(self) -> Self {
        if self.list.len() == self.starts {
            return self;
        }
        let table = self.table.empty();
        self.with_table(table)
    }

    pub fn list(&self) -> &[S] {
        &self.list
    }

    pub fn starts(&self) -> usize {
        self.starts
    }

    /// The states from a start to `end`, where `parents` has the state before each other one.
    pub fn path(&self, parents: &[Id], end: Id) -> Vec<S> {
        let mut path = vec![self.list[end as usize].clone()];
        let mut at = end as usize;
        while at >= self.starts {
            at = parents[at] as usize;
            path.push(self.list[at].clone());
        }
        path.reverse();
        path
    }
}

/// Puts a new state on the list, and gives its number.
#[inline]
fn append<S>(list: &mut Vec<S>, state: S) -> Id {
    let id = list.len();
    assert!(id < Id::MAX as usize, "the search has met too many states to number in 32 bits");
    list.push(state);
    id as Id
}

/// Finds a state's number.
pub trait Table<S> {
    /// The number of `state`. A new one goes on `list`.
    fn id(&mut self, state: S, list: &mut Vec<S>) -> Id;

    fn empty(&self) -> Self;
}

/// How a search knows its states again, unless told otherwise: by a hash table.
pub struct Hashed<S>(FastMap<S, Id>);

impl<S> Hashed<S> {
    pub(super) fn new() -> Self {
        Self(FastMap::default())
    }
}

impl<S: Clone + Eq + Hash> Table<S> for Hashed<S> {
    #[inline]
    fn id(&mut self, state: S, list: &mut Vec<S>) -> Id {
        match self.0.entry(state) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let id = append(list, new.key().clone());
                *new.insert(id)
            }
        }
    }

    fn empty(&self) -> Self {
        Self::new()
    }
}

/// How a search knows its states again after `on_grid`: by an array.
pub struct Dense {
    width: usize,
    height: usize,
    ids: Vec<Id>,
}

impl Dense {
    const UNSEEN: Id = Id::MAX;

    #[track_caller]
    pub(super) fn new(size: Point, layers: usize) -> Self {
        let (width, height) = grid::dimensions(size);
        Self { width, height, ids: vec![Self::UNSEEN; width * height * layers] }
    }
}

impl<S: GridState> Table<S> for Dense {
    #[inline]
    fn id(&mut self, state: S, list: &mut Vec<S>) -> Id {
        let (point, layer) = state.place();
        let Some(cell) = grid::position(point, self.width, self.height) else {
            grid::outside(point, self.width, self.height)
        };
        assert!(layer < S::LAYERS, "the layer of a `GridState` must be less than its `LAYERS`");
        let id = &mut self.ids[cell * S::LAYERS + layer];
        if *id == Self::UNSEEN {
            *id = append(list, state);
        }
        *id
    }

    fn empty(&self) -> Self {
        Self { ids: vec![Self::UNSEEN; self.ids.len()], ..*self }
    }
}

/// A state that is a place on a grid and a little more, so that `on_grid` can keep it in an array.
///
/// ```
/// use aoc_common::prelude::*;
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Walker {
///     at: Point,
///     tool: usize,
/// }
///
/// impl search::GridState for Walker {
///     const LAYERS: usize = 3;
///
///     fn place(&self) -> (Point, usize) {
///         (self.at, self.tool)
///     }
/// }
///
/// let next_tool = |old: &Walker| [Walker { tool: (old.tool + 1) % 3, ..*old }];
/// let start = Walker { at: Point::ORIGIN, tool: 0 };
/// assert_eq!(search::bfs([start], next_tool).on_grid(Point::new(1, 1)).count(), 3);
/// ```
pub trait GridState {
    /// How many states share a place.
    const LAYERS: usize;

    /// The place, and which of its states this is, from 0. No two states may give the same.
    fn place(&self) -> (Point, usize);
}

impl GridState for Point {
    const LAYERS: usize = 1;

    #[inline]
    fn place(&self) -> (Point, usize) {
        (*self, 0)
    }
}

impl GridState for (Point, bool) {
    const LAYERS: usize = 2;

    #[inline]
    fn place(&self) -> (Point, usize) {
        (self.0, usize::from(self.1))
    }
}

impl GridState for (Point, Direction) {
    const LAYERS: usize = 4;

    #[inline]
    fn place(&self) -> (Point, usize) {
        (self.0, self.1 as usize)
    }
}
