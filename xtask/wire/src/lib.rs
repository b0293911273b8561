//! The messages between xtask and its child processes, with their encoding, and the few rules that
//! both sides need.
//!
//! This crate is private to the workspace: it changes together with xtask.

#[cfg(feature = "answers")]
pub mod answers;
mod encoding;
mod mode;
mod part;
mod record;
pub mod site;
pub mod stream;
pub mod text;
pub mod viewer;

pub use encoding::Wire;
pub use mode::{Mode, Selection};
pub use part::{ByPart, Part, Phase};
pub use record::{Frame, Record, Timing};
