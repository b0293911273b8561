//! Text, tables, JSON and keys. Nothing here starts a job.

pub mod chart;
pub mod flood;
pub mod format;
pub mod json;
pub mod keys;
pub mod markdown;
pub mod output;
pub mod printer;
pub mod screen;
pub mod standings;
pub mod timings;
pub mod view;
