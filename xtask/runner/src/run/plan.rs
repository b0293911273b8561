//! How a day is to be run: which part, with which parameters and limits, and what for.

use std::time::Duration;

use aoc_answers::known::Param;
use aoc_wire::Part;

use super::child::Limits;

/// How to run a day, whatever the input.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    /// The only part to report.
    pub part: Option<Part>,
    /// Whether the user has asked for that part alone. Otherwise part 1 may run before part 2.
    pub is_part_named: bool,
    /// The parameters from `--set`, which win over the input's own.
    pub params: Vec<Param>,
    pub variant: Option<String>,
    pub limits: Limits,
    /// How long the day last took on the real input. An example may take twice as long.
    pub time_on_input: Duration,
    pub purpose: Purpose,
}

impl Plan {
    pub(crate) fn reports(&self, part: Part) -> bool {
        self.part.is_none_or(|only| only == part)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Purpose {
    #[default]
    Run,
    /// Like `Run`, for one row of a table. Its prints are not shown, so it cannot read the keyboard.
    RunForRow,
    /// A part with a known answer must be solved.
    Check,
    /// The day cannot read the keyboard, and an example without a known answer has a short timeout.
    Watch,
    /// An example is tried out of the user's sight, so the day runs in an empty temporary folder.
    Trial,
    Bench,
}
