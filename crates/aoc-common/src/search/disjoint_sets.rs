//! Union-find: sets that can be merged, but never split.

/// The items `0..count` in sets that can be joined, also known as union-find.
///
/// Use it where links come one by one. If all are known, [`regions`](super::regions()) is plainer.
///
/// ```
/// let mut islands = aoc_common::search::DisjointSets::new(4);
/// assert!(islands.join(0, 1) && islands.join(1, 3));
/// assert!(!islands.join(0, 3));
/// assert_eq!(islands.root(0), islands.root(3));
/// assert_eq!((islands.count(), islands.size_of(3)), (2, 3));
/// assert_eq!(islands.sizes().max(), Some(3));
/// ```
#[derive(Clone, Debug)]
pub struct DisjointSets {
    parents: Vec<usize>,
    /// The size of each root's set, and 0 for other items.
    sizes: Vec<usize>,
    count: usize,
}

impl DisjointSets {
    /// Puts each of `count` items in a set of its own.
    #[inline]
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), sizes: vec![1; count], count }
    }

    /// Merges the sets of `a` and `b`. Returns `false` if they were already in the same set.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a == b {
            return false;
        }
        // Union by size keeps the path to a root logarithmic in length.
        let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
        self.parents[small] = large;
        self.sizes[large] += std::mem::take(&mut self.sizes[small]);
        self.count -= 1;
        true
    }

    /// The representative of the set of `item`. A join may change it.
    #[inline]
    pub fn root(&self, mut item: usize) -> usize {
        while self.parents[item] != item {
            item = self.parents[item];
        }
        item
    }

    /// The number of items in the set of `item`.
    #[inline]
    pub fn size_of(&self, item: usize) -> usize {
        self.sizes[self.root(item)]
    }

    /// The number of items in each set.
    #[inline]
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.sizes.iter().copied().filter(|&size| size > 0)
    }

    /// The number of sets.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }
}
