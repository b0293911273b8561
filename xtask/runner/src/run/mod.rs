//! Runs a day on an input, and judges what comes back. Nothing here prints.

pub mod child;
pub mod job;
pub mod judge;
pub mod outcome;
