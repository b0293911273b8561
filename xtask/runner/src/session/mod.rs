//! The loop of `solve` and `run --watch`.
//!
//! [`machine`] decides everything and does no I/O: it takes events, and returns actions. [`driver`]
//! turns keys, file changes and finished work into those events, and performs the actions.

mod driver;
mod events;
mod footer;
mod machine;
mod pager;
mod prints;
mod rows;
mod runs;
mod scan;
mod screen;
#[cfg(test)]
mod tests;
mod workers;

use std::path::PathBuf;
use std::sync::Mutex;

use crate::flags::{Output, Source};
use crate::run::job::Plan;
use crate::site::Site;
use crate::ui::keys::Keys;
use crate::workspace::calendar::Day;
use crate::workspace::cargo::Profile;

pub use driver::run;

/// What stays the same from day to day.
pub struct Settings {
    pub source: Source,
    pub plan: Plan,
    pub profile: Profile,
    pub output: Output,
    /// `None` for `run --watch`, which never asks the site. The client is built once there is a login.
    pub site: Option<Mutex<Option<Site>>>,
    pub keyboard: Option<Keyboard>,
}

pub struct Keyboard {
    pub keys: Keys,
    /// The program that reads the keys, which also renders the puzzle's text.
    pub viewer: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Quit,
    GoTo(Day),
}
