//! Converts rows between two and three planes.
//!
//! Both layouts repeat after six columns. Take every sixth column, such as 1, 7, 13 and so on:
//!
//! ```text
//!                     bit 0   1   2   3   4   5   6
//! plane 1 of three        1   .   7   .  13   .  19
//! plane 1 of two          1   .   .   7   .   .  13
//! ```
//!
//! They lie in one plane either way, two bits apart or three. So the `k`th of them has to move by
//! `k` bits. Five shifts do that for all at once: one for each binary digit of `k`.

use crate::{Lanes, Row};

/// Of 128 columns, at most this many are six apart.
const CELLS: usize = 22;

impl<V: Lanes, const N: usize> Row<V, N> {
    /// The same cells in `M` planes. Columns that do not fit are lost, and new ones are clear.
    /// Both `N` and `M` are 2 or 3.
    #[inline(always)]
    pub fn repacked<const M: usize>(self) -> Row<V, M> {
        const { assert!(matches!((N, M), (2..=3, 2..=3))) };
        let mut planes = [V::splat(self.0[0].token(), 0); M];
        if M == N {
            planes.copy_from_slice(&self.0);
            return Row(planes);
        }
        for first in 0..6 {
            let cells = self.0[first % N] >> (first / N) as u32;
            let cells = if N == 3 { spread(cells) } else { squeeze(cells) };
            planes[first % M] |= cells << (first / M) as u32;
        }
        Row(planes)
    }
}

/// Moves bit `2k` to bit `3k`, and drops the bits between.
#[inline(always)]
fn spread<V: Lanes>(word: V) -> V {
    let mut bits = word;
    for digit in (0..5).rev() {
        bits = blend(bits, bits << (1 << digit), MOVING[digit]);
    }
    bits & 0x9249_2492_4924_9249
}

/// The reverse of [`spread`].
#[inline(always)]
fn squeeze<V: Lanes>(word: V) -> V {
    let mut bits = word;
    for (digit, moving) in MOVING.into_iter().enumerate() {
        bits = blend(bits, bits >> (1 << digit), moving >> (1 << digit));
    }
    bits & 0x0555_5555_5555
}

/// Takes the bits of `new` where `mask` is set.
#[inline(always)]
fn blend<V: Lanes>(old: V, new: V, mask: u64) -> V {
    old ^ ((old ^ new) & mask)
}

/// For each binary digit, the bits that [`squeeze`] moves: those whose `k` has the digit set, at
/// the places to which the lower digits have brought them.
const MOVING: [u64; 5] = {
    let mut masks = [0; 5];
    let mut digit = 0;
    while digit < 5 {
        let mut k = 0;
        while k < CELLS {
            if k >> digit & 1 == 1 {
                masks[digit] |= 1 << (3 * k - k % (1 << digit));
            }
            k += 1;
        }
        digit += 1;
    }
    masks
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Build, COLUMNS, InstructionSet};

    #[derive(Clone, Copy)]
    struct CheckRepacking;

    impl Build for CheckRepacking {
        type Output = ();

        fn build<V: Lanes>(self, zero: V) {
            for start in 0..COLUMNS {
                for end in [start + 1, COLUMNS] {
                    let narrow = Row::<V, 2>::mask(zero, start..end);
                    assert!(Row::<V, 3>::mask(zero, start..end).repacked() == narrow);
                    assert!(narrow.repacked() == Row::<V, 3>::mask(zero, start..end.min(128)));
                    let columns = (start < 128).then_some(start..end.min(128));
                    assert_eq!(narrow.occupied_columns(), columns);
                }
            }
        }
    }

    #[test]
    fn every_column_keeps_its_place() {
        InstructionSet::build_for_each(CheckRepacking);
    }
}
