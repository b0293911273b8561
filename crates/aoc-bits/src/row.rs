//! 192 columns of as many rows as a vector has lanes.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Select, SimdMask};

use crate::{Lanes, Planes};

/// [`Planes`] in vectors: each lane holds 192 columns of a different row.
///
/// The operators work cell by cell. Cells that move past an edge are lost.
#[derive(Clone, Copy, Debug)]
pub struct Row<V>([V; 3]);

impl<V: Lanes> Row<V> {
    /// A row whose lanes all hold `planes`. Any vector will do for `proof`.
    #[inline(always)]
    pub fn splat(proof: V, [a, b, c]: Planes) -> Self {
        let simd = proof.token();
        Self([V::splat(simd, a), V::splat(simd, b), V::splat(simd, c)])
    }

    /// The cells in one lane.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Planes {
        let [a, b, c] = &self.0;
        [a[lane], b[lane], c[lane]]
    }

    /// The cells that are set in any lane.
    pub fn merged_lanes(&self) -> Planes {
        self.0.each_ref().map(|plane| plane.as_slice().iter().fold(0, |all, word| all | word))
    }

    /// Replaces the cells in one lane.
    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, planes: Planes) {
        let [a, b, c] = &mut self.0;
        [a[lane], b[lane], c[lane]] = planes;
    }

    /// Bit `n` says whether lane `n` has any cell set.
    #[inline(always)]
    pub fn occupied_lanes(self) -> u64 {
        let [a, b, c] = self.0;
        (a | b | c).simd_ne(0).to_bitmask()
    }

    /// Whether any cell is set.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.occupied_lanes() != 0
    }

    /// Takes the cells of `other` where `mask` is set.
    #[inline(always)]
    pub fn blend(self, other: Self, mask: Self) -> Self {
        self & !mask | other & mask
    }

    /// Takes lane `n` from `other` if bit `n` of `lanes` is set.
    #[inline(always)]
    pub fn blend_lanes(self, other: Self, lanes: u64) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        let lanes = V::Mask::from_bitmask(a.token(), lanes);
        Self([lanes.select(x, a), lanes.select(y, b), lanes.select(z, c)])
    }

    /// Every cell moves one column east.
    #[inline(always)]
    pub fn moved_east(self) -> Self {
        let [a, b, c] = self.0;
        Self([c << 1, a, b])
    }

    /// Every cell moves one column west.
    #[inline(always)]
    pub fn moved_west(self) -> Self {
        let [a, b, c] = self.0;
        Self([b, c, a >> 1])
    }

    /// Every cell moves east by `columns`, which is less than 192.
    #[inline(always)]
    pub fn moved_east_by(self, columns: usize) -> Self {
        let ([a, b, c], bits) = (self.0, (columns / 3) as u32);
        let near = Self([a << bits, b << bits, c << bits]);
        match columns % 3 {
            0 => near,
            1 => near.moved_east(),
            _ => near.moved_east().moved_east(),
        }
    }

    /// Every cell moves west by `columns`, which is less than 192.
    #[inline(always)]
    pub fn moved_west_by(self, columns: usize) -> Self {
        let ([a, b, c], bits) = (self.0, (columns / 3) as u32);
        let near = Self([a >> bits, b >> bits, c >> bits]);
        match columns % 3 {
            0 => near,
            1 => near.moved_west(),
            _ => near.moved_west().moved_west(),
        }
    }

    /// Each lane gets the cells of the next one, and the last those of the first.
    #[inline(always)]
    pub fn next_lanes(self) -> Self {
        let [a, b, c] = self.0;
        Self([a.slide::<1>(a), b.slide::<1>(b), c.slide::<1>(c)])
    }

    /// Each lane gets the cells of the previous one, and the first those of the last.
    #[inline(always)]
    pub fn previous_lanes(self) -> Self {
        let [a, b, c] = self.0;
        // `rotate_elements_right` would do, but has the compiler build 65 slides to choose from.
        match V::LEN {
            2 => self.next_lanes(),
            4 => Self([a.slide::<3>(a), b.slide::<3>(b), c.slide::<3>(c)]),
            _ => Self([a.slide::<7>(a), b.slide::<7>(b), c.slide::<7>(c)]),
        }
    }
}

impl<V: Lanes> PartialEq for Row<V> {
    fn eq(&self, other: &Self) -> bool {
        let ([a, b, c], [x, y, z]) = (&self.0, &other.0);
        a.as_slice() == x.as_slice() && b.as_slice() == y.as_slice() && c.as_slice() == z.as_slice()
    }
}

macro_rules! cell_by_cell {
    ($operator:ident, $method:ident) => {
        impl<V: Lanes> $operator for Row<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c], [x, y, z]) = (self.0, other.0);
                Self([a.$method(x), b.$method(y), c.$method(z)])
            }
        }
    };
}

cell_by_cell!(BitAnd, bitand);
cell_by_cell!(BitOr, bitor);
cell_by_cell!(BitXor, bitxor);

impl<V: Lanes> Not for Row<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let [a, b, c] = self.0;
        Self([!a, !b, !c])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Build, COLUMNS, InstructionSet, mask};

    #[derive(Clone, Copy)]
    struct CheckMoves;

    impl Build for CheckMoves {
        type Output = ();

        fn build<V: Lanes>(self, zero: V) {
            let mut row = Row::splat(zero, [0; 3]);
            row.set_lane(0, mask(70..110));
            for by in 0..COLUMNS {
                assert_eq!(row.moved_east_by(by).lane(0), mask(70 + by..110 + by));
                let west = 70_usize.saturating_sub(by)..110_usize.saturating_sub(by);
                assert_eq!(row.moved_west_by(by).lane(0), mask(west));
            }
            let full = Row::splat(zero, mask(0..COLUMNS));
            assert_eq!(row.blend_lanes(full, 0b10).lane(1), mask(0..COLUMNS));
            assert!(full.blend_lanes(row, 0b1) != full && row.blend_lanes(full, 0) == row);
            assert_eq!(row.previous_lanes().occupied_lanes(), 0b10);
            assert_eq!(row.next_lanes().occupied_lanes(), 1 << (V::LEN - 1));
        }
    }

    #[test]
    fn cells_move_between_columns_and_lanes() {
        InstructionSet::build_for_each(CheckMoves);
    }
}
