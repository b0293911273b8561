//! Where two strips of a wide grid meet.

use crate::{Lanes, Row, mask};

/// Copies *ghosts* between two strips: the nearest columns of each, for the other to look at.
///
/// ```text
/// west strip   ghosts | own columns  a b c | d e f
/// east strip                         a b c | d e f  own columns | ghosts
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Border<V> {
    west_width: usize,
    west_ghosts: Row<V>,
    east_ghosts: Row<V>,
    up_to_east_ghosts: Row<V>,
}

impl<V: Lanes> Border<V> {
    /// The border east of a strip that owns `west_width` columns. Both have `ghosts` on each side.
    #[inline(always)]
    pub fn new(zero: V, ghosts: usize, west_width: usize) -> Self {
        let end = ghosts + west_width;
        Self {
            west_width,
            west_ghosts: Row::splat(zero, mask(0..ghosts)),
            east_ghosts: Row::splat(zero, mask(end..end + ghosts)),
            up_to_east_ghosts: Row::splat(zero, mask(0..end)),
        }
    }

    /// Gives a row of each strip fresh ghosts of the other's.
    #[inline(always)]
    pub fn trade(&self, west: &mut Row<V>, east: &mut Row<V>) {
        (*west, *east) = (self.west_side(*west, *east), self.east_side(*west, *east));
    }

    /// The same for a strip that is its own neighbour, because the grid's edges wrap.
    #[inline(always)]
    pub fn wrap(&self, row: &mut Row<V>) {
        *row = self.east_side(*row, self.west_side(*row, *row));
    }

    /// The row `west` with fresh ghosts of `east`, and nothing beyond them.
    #[inline(always)]
    fn west_side(&self, west: Row<V>, east: Row<V>) -> Row<V> {
        west & self.up_to_east_ghosts | east.moved_east_by(self.west_width) & self.east_ghosts
    }

    /// The row `east` with fresh ghosts of `west`.
    #[inline(always)]
    fn east_side(&self, west: Row<V>, east: Row<V>) -> Row<V> {
        east.blend(west.moved_west_by(self.west_width), self.west_ghosts)
    }
}
