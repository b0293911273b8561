//! Answers, and the TOML files that hold the known ones.
//!
//! xtask and a day's test both read those files, so this is here, and not in the runner. It is
//! behind the feature `answers`, which a day's program is built without.

pub mod answer;
pub mod compare;
mod fonts;
pub mod known;
mod letters;
