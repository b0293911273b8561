//! A file for each command, and `days` for choosing the days that it means.

pub mod bench;
pub mod check;
pub mod fetch;
pub mod import;
pub mod init;
pub mod leaderboard;
pub mod list;
pub mod login;
pub mod new;
pub mod profile;
pub mod report;
pub mod run;
pub mod show;
pub mod solve;
pub mod submit;
pub mod watch;

mod accept;
mod days;
