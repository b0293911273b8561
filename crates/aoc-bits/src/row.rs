//! Up to 192 columns of as many rows as a vector has lanes.

use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

use fearless_simd::{Select, SimdMask};

use crate::Lanes;
use crate::planes::{mask_in_planes, occupied_columns};

/// `N` planes in vectors: each lane holds `64 * N` columns of a different row, with column `x` in
/// bit `x / N` of plane `x % N`.
///
/// The operators work cell by cell. Cells that move past an edge are lost.
// The methods use loops, because a closure passed to `map` may not be inlined, and would then be
// compiled without the vector instructions.
#[derive(Clone, Copy, Debug)]
pub struct Row<V, const N: usize = 3>(pub(crate) [V; N]);

impl<V: Lanes, const N: usize> Row<V, N> {
    /// A row whose lanes all hold `planes`. The value of `zero` only selects the instruction set.
    #[inline(always)]
    pub fn splat(zero: V, planes: [u64; N]) -> Self {
        let mut row = [zero; N];
        for plane in 0..N {
            row[plane] = V::splat(zero.token(), planes[plane]);
        }
        Self(row)
    }

    /// A row in which just `columns` are set, in every lane.
    #[inline(always)]
    pub fn mask(zero: V, columns: Range<usize>) -> Self {
        Self::splat(zero, mask_in_planes(columns))
    }

    /// The cells in one lane.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> [u64; N] {
        let mut planes = [0; N];
        for (word, plane) in planes.iter_mut().zip(&self.0) {
            *word = plane[lane];
        }
        planes
    }

    /// The cells that are set in any lane.
    pub fn merged_lanes(&self) -> [u64; N] {
        self.0.each_ref().map(|plane| plane.as_slice().iter().fold(0, |all, word| all | word))
    }

    /// The columns from the first to the last that is set in any lane.
    pub fn occupied_columns(&self) -> Option<Range<usize>> {
        occupied_columns(self.merged_lanes())
    }

    /// Replaces the cells in one lane.
    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, planes: [u64; N]) {
        for (plane, word) in self.0.iter_mut().zip(planes) {
            plane[lane] = word;
        }
    }

    /// Bit `n` says whether lane `n` has any cell set.
    #[inline(always)]
    pub fn occupied_lanes(self) -> u64 {
        let Row([union]) = self.merged_planes();
        union.simd_ne(0).to_bitmask()
    }

    /// A row in which each of `M` planes is the union of all of this one's. If `M` is `N`, each
    /// cell that is set spreads to the group of `N` columns that share its bit.
    #[inline(always)]
    pub fn merged_planes<const M: usize>(self) -> Row<V, M> {
        let mut union = self.0[0];
        for &plane in &self.0[1..] {
            union |= plane;
        }
        Row([union; M])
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
    pub fn blend_lanes(mut self, other: Self, lanes: u64) -> Self {
        let lanes = V::Mask::from_bitmask(self.0[0].token(), lanes);
        for plane in 0..N {
            self.0[plane] = lanes.select(other.0[plane], self.0[plane]);
        }
        self
    }

    /// Every cell moves one column east.
    #[inline(always)]
    pub fn moved_east(self) -> Self {
        let mut moved = [self.0[N - 1] << 1; N];
        moved[1..].copy_from_slice(&self.0[..N - 1]);
        Self(moved)
    }

    /// Every cell moves one column west.
    #[inline(always)]
    pub fn moved_west(self) -> Self {
        let mut moved = [self.0[0] >> 1; N];
        moved[..N - 1].copy_from_slice(&self.0[1..]);
        Self(moved)
    }

    /// Each lane gets the cells of the next one, and the last those of the first.
    #[inline(always)]
    pub fn next_lanes(mut self) -> Self {
        for plane in &mut self.0 {
            *plane = plane.slide::<1>(*plane);
        }
        self
    }

    /// Each lane gets the cells of the previous one, and the first those of the last.
    #[inline(always)]
    pub fn previous_lanes(mut self) -> Self {
        for plane in &mut self.0 {
            // `rotate_elements_right` would do, but has the compiler build 65 slides to choose from.
            *plane = match V::LEN {
                2 => plane.slide::<1>(*plane),
                4 => plane.slide::<3>(*plane),
                _ => plane.slide::<7>(*plane),
            };
        }
        self
    }
}

impl<V: Lanes> Row<V> {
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
}

impl<V: Lanes, const N: usize> PartialEq for Row<V, N> {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own.as_slice() == other.as_slice())
    }
}

macro_rules! cell_by_cell {
    ($operator:ident, $method:ident) => {
        impl<V: Lanes, const N: usize> $operator for Row<V, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for plane in 0..N {
                    self.0[plane] = self.0[plane].$method(other.0[plane]);
                }
                self
            }
        }
    };
}

cell_by_cell!(BitAnd, bitand);
cell_by_cell!(BitOr, bitor);
cell_by_cell!(BitXor, bitxor);

impl<V: Lanes, const N: usize> Not for Row<V, N> {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        for plane in &mut self.0 {
            *plane = !*plane;
        }
        self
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
