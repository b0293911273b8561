//! What both the commands and the session do with jobs: choose, build, run and print them.

pub mod build;
pub mod choose;
pub mod print;
