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
mod placement;
mod planes;
mod repack;
mod row;
mod window;

pub use border::Border;
pub use crew::Crew;
pub use grid::BitGrid;
pub use lanes::{Build, InstructionSet, Lanes};
pub use placement::Placement;
pub use planes::{COLUMNS, Planes, mask};
pub use row::Row;
