//! Text, tables, JSON and keys. Nothing here starts a job.

pub mod chart;
pub mod download;
pub mod format;
pub mod json;
pub mod keys;
pub mod markdown;
pub mod output;
pub mod printer;
pub mod reply;
pub mod standings;
pub mod timings;
pub mod view;
pub mod wrap;
