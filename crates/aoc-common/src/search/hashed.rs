//! The table of a search for any kind of state.
//!
//! A `HashMap` would hold a second copy of each state, and much of a short search's time would go
//! to the first touch of that memory. This table holds four bytes a slot.

use std::hash::{Hash, Hasher};

use super::states::{Id, Table, append};

const FREE: u32 = u32::MAX;

/// How a search knows its states again, unless told otherwise: by a hash table.
#[derive(Clone)]
pub struct Hashed {
    /// `2^bits` of them, at most 3/4 in use. The top bits of a state's hash choose where it starts
    /// to look for a free one. There it leaves the rest of its hash, and below that its number.
    slots: Vec<u32>,
    bits: u32,
}

impl Hashed {
    pub(super) fn new() -> Self {
        Self { slots: vec![FREE; 1 << 8], bits: 8 }
    }

    /// The number of a listed state for which `is_it` holds, or else a free slot and what to put
    /// there beside the number.
    #[inline]
    pub(super) fn find(
        &self,
        state: &impl Hash,
        is_it: impl Fn(Id) -> bool,
    ) -> Result<Id, (usize, u32)> {
        let mut hasher = Multiplier(0);
        state.hash(&mut hasher);
        let hash = hasher.finish() >> (32 - self.bits);
        let (mut at, rest) = ((hash >> 32) as usize, hash as u32 & u32::MAX << self.bits);
        let mut stride = 0_usize;
        while self.slots[at] != FREE {
            // If the rest differs, this is too large to be any state's number.
            let id = self.slots[at] ^ rest;
            if is_it(id) {
                return Ok(id);
            }
            // Strides of 1, 2, 3 and so on leave a crowd quickly, and still visit every slot.
            stride = stride.wrapping_add(1);
            at = at.wrapping_add(stride) & (self.slots.len() - 1);
        }
        Err((at, rest))
    }

    #[cold]
    #[inline(never)]
    fn grow<S: Hash>(&mut self, list: &[S]) {
        // Hashing less often is worth more than the memory, until the table is large.
        self.bits += if self.bits < 20 { 2 } else { 1 };
        assert!(self.bits < 32, "the search has met too many states to hash in 32 bits");
        self.slots.clear();
        self.slots.resize(1 << self.bits, FREE);
        for (id, state) in (0..).zip(list) {
            if let Err((at, rest)) = self.find(state, |_| false) {
                self.slots[at] = rest | id;
            }
        }
    }
}

impl<S: Eq + Hash> Table<S> for Hashed {
    #[inline]
    fn id(&mut self, state: S, list: &mut Vec<S>) -> Id {
        match self.find(&state, |id| list.get(id as usize) == Some(&state)) {
            Ok(id) => id,
            Err((at, rest)) => {
                let id = append(list, state);
                self.slots[at] = rest | id;
                if list.len() >= self.slots.len() / 4 * 3 {
                    self.grow(list);
                }
                id
            }
        }
    }

    fn empty(&self) -> Self {
        Self::new()
    }
}

/// Multiplicative hashing, of which only the top bits are good.
///
/// It spreads neighbouring coordinates more evenly than chance would, so a search on a grid has
/// few collisions. With the hasher of `FastMap`, such a search took half as long again.
struct Multiplier(u64);

impl Hasher for Multiplier {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        /// A multiplier by Steele and Vigna, chosen for its few collisions on grids.
        const FACTOR: u64 = 0xd134_2543_de82_ef95;
        // A product carries only upwards, so the high half is folded down to have its say.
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
