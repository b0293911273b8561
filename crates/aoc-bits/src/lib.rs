//! What the bit-parallel engines share. It is apart from `aoc-common` so that a day without
//! vectors never compiles them.
//!
//! A cell is one bit, and 192 columns are dealt out over three words, the *planes*, like cards:
//!
//! ```text
//!            bit 0  bit 1  bit 2  ...  bit 63
//! plane 0        0      3      6          189
//! plane 1        1      4      7          190
//! plane 2        2      5      8          191
//! ```
//!
//! So a cell's sideways neighbour is the same bit of the next plane. Moving a whole row by one
//! column takes one shift and no carry, where three words side by side would take seven operations.
//!
//! A [`BitGrid`] stores a picture this way. A [`Row`] holds the three planes in vectors, one
//! row of the picture to each lane, and [`InstructionSet`] chooses those vectors at run time.
//! A wider picture is cut into strips, which meet at a [`Border`], and which a [`Crew`] can share.

#![warn(missing_docs)]

mod border;
mod crew;
mod grid;
mod lanes;
mod parse;
mod row;
mod window;

pub use border::Border;
pub use crew::Crew;
pub use grid::BitGrid;
pub use lanes::{Build, InstructionSet, Lanes};
pub use row::Row;

/// The columns in a set of [`Planes`].
pub const COLUMNS: usize = 192;

/// 192 cells of one row: column `x` is bit `x / 3` of plane `x % 3`.
pub type Planes = [u64; 3];

/// The planes in which just `columns` are set.
///
/// ```
/// assert_eq!(aoc_bits::mask(1..5), [0b10, 0b11, 0b01]);
/// ```
#[inline(always)]
pub fn mask(columns: std::ops::Range<usize>) -> Planes {
    let below = |end: usize| !u64::MAX.unbounded_shl((end / 3).min(64) as u32);
    let plane = |behind: usize| below(columns.end + behind) & !below(columns.start + behind);
    [plane(2), plane(1), plane(0)]
}
