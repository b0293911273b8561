//! Runs a day on an input, and judges what comes back. Nothing here prints.

pub mod child;
mod fonts;
pub mod job;
pub mod judge;
pub mod letters;
pub mod outcome;
