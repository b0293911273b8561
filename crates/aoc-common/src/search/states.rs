//! Numbers the states of a search in the order in which they are met.
//!
//! The rest of a search then works on numbers. It is not generic, so it is not compiled again
//! after each edit of a day.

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
    /// Kept apart from the day's code, so that an edit there does not compile it again.
    #[inline(never)]
    pub fn new(starts: impl IntoIterator<Item = S>, table: T) -> Self {
        let mut states = Self { list: Vec::with_capacity(table.room()), starts: 0, table };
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
pub fn append<S>(list: &mut Vec<S>, state: S) -> Id {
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

    /// How many states to make room for at the start.
    fn room(&self) -> usize {
        0
    }
}
