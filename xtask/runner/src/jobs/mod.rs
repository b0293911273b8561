//! What both the commands and the session do with jobs: choose, build, run and print them,
//! and turn examples into tests.

pub mod build;
pub mod choose;
pub mod confirm;
pub mod print;
