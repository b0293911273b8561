//! The table of a search for any kind of state.
//!
//! A `HashMap` would hold a second copy of each state, and much of a short search's time would go
//! to the page faults of that memory. This table holds four bytes a slot.

use std::hash::{Hash, Hasher};

use super::states::{Id, Table, append};

const FREE: u32 = u32::MAX;

/// The hash table in which a search looks up its states by default.
#[derive(Clone)]
pub struct Hashed {
    /// `2^bits` slots with open addressing, at most 3/4 of them in use. The top `bits` of a hash
    /// choose the first slot to probe. A slot holds an id in its low `bits`, and above them a tag,
    /// which is the next bits of the hash.
    slots: Vec<u32>,
    bits: u32,
}

impl Hashed {
    pub(super) fn new() -> Self {
        Self { slots: vec![FREE; 1 << 8], bits: 8 }
    }

    /// Finds the id for which `is_match` holds. If there is none, the error is the free slot for
    /// `state`, and its tag.
    #[inline]
    pub(super) fn find(
        &self,
        state: &impl Hash,
        is_match: impl Fn(Id) -> bool,
    ) -> Result<Id, (usize, u32)> {
        let mut hasher = MultiplicativeHasher(0);
        state.hash(&mut hasher);
        let hash = hasher.finish() >> (32 - self.bits);
        let (mut at, tag) = ((hash >> 32) as usize, hash as u32 & u32::MAX << self.bits);
        let mut stride = 0_usize;
        while self.slots[at] != FREE {
            // If the tags differ, the result is too large to be any state's id.
            let id = self.slots[at] ^ tag;
            if is_match(id) {
                return Ok(id);
            }
            // Quadratic probing: strides of 1, 2, 3 and so on avoid clusters, and still visit every
            // slot.
            stride = stride.wrapping_add(1);
            at = at.wrapping_add(stride) & (self.slots.len() - 1);
        }
        Err((at, tag))
    }

    #[cold]
    #[inline(never)]
    fn grow<S: Hash>(&mut self, list: &[S]) {
        // A small table grows fourfold, which takes more memory but rehashes less often.
        self.bits += if self.bits < 20 { 2 } else { 1 };
        assert!(self.bits < 32, "the search has too many states for a 32-bit hash table");
        self.slots.clear();
        self.slots.resize(1 << self.bits, FREE);
        for (id, state) in (0..).zip(list) {
            if let Err((at, tag)) = self.find(state, |_| false) {
                self.slots[at] = tag | id;
            }
        }
    }
}

impl<S: Eq + Hash> Table<S> for Hashed {
    #[inline]
    fn id(&mut self, state: S, list: &mut Vec<S>) -> Id {
        match self.find(&state, |id| list.get(id as usize) == Some(&state)) {
            Ok(id) => id,
            Err((at, tag)) => {
                let id = append(list, state);
                self.slots[at] = tag | id;
                if list.len() >= self.slots.len() / 4 * 3 {
                    self.grow(list);
                }
                id
            }
        }
    }

    fn cleared(&self) -> Self {
        Self::new()
    }
}

/// Multiplicative hashing, of which only the top bits are good.
///
/// It spreads neighbouring coordinates more evenly than chance would, so a search on a grid has
/// few collisions. With the hasher of `FastMap`, such a search takes half as long again.
struct MultiplicativeHasher(u64);

impl Hasher for MultiplicativeHasher {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        /// A multiplier by Steele and Vigna, chosen for its few collisions on grids.
        const FACTOR: u64 = 0xd134_2543_de82_ef95;
        // Multiplying moves bits only upwards, so the high half is first mixed into the low half.
        self.0 = self.0.wrapping_add(word ^ word >> 32).wrapping_mul(FACTOR);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, tail) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        if !tail.is_empty() {
            self.write_u64(tail.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }
}
