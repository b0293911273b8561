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

use crate::flags::{Output, Source};
use crate::run::job::Plan;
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
    /// False for `run --watch`.
    pub uses_site: bool,
    pub keys: Option<Keys>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Quit,
    GoTo(Day),
}
