//! Where two strips of a wide grid meet.

use crate::{Lanes, Row, mask};

/// Keeps the *ghost columns* of two strips up to date. Those are copies of the other strip's nearest
/// columns, which let a strip compute the cells at its edge.
///
/// ```text
/// west strip   ghosts | own columns  a b c | d e f
/// east strip                         a b c | d e f  own columns | ghosts
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Border<V> {
    west_width: usize,
    west_ghosts: Row<V>,
    own: Row<V>,
    east_ghosts: Row<V>,
}

impl<V: Lanes> Border<V> {
    /// The border east of a strip that owns `west_width` columns. Both strips have `ghosts`
    /// ghost columns on each side.
    #[inline(always)]
    pub fn new(zero: V, ghosts: usize, west_width: usize) -> Self {
        let end = ghosts + west_width;
        Self {
            west_width,
            west_ghosts: Row::splat(zero, mask(0..ghosts)),
            own: Row::splat(zero, mask(ghosts..end)),
            east_ghosts: Row::splat(zero, mask(end..end + ghosts)),
        }
    }

    /// In one row of both strips, copies each strip's nearest columns to the other's ghost columns.
    #[inline(always)]
    pub fn trade(&self, west: &mut Row<V>, east: &mut Row<V>) {
        let from_east = east.moved_east_by(self.west_width) & self.east_ghosts;
        *east = east.blend(west.moved_west_by(self.west_width), self.west_ghosts);
        *west = *west & (self.west_ghosts | self.own) | from_east;
    }

    /// Refreshes the ghost columns of a strip that is its own neighbour, as the grid's edges wrap.
    #[inline(always)]
    pub fn wrap(&self, row: &mut Row<V>) {
        let own = *row & self.own;
        *row = own.moved_west_by(self.west_width) | own | own.moved_east_by(self.west_width);
    }
}
