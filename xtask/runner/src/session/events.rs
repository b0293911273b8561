//! What goes into the state machine, and what comes out.

use std::time::Duration;

use aoc_wire::Part;
use aoc_wire::viewer::Key;

use super::Exit;
use super::runs::RunId;
use super::scan::Scan;
use crate::run::outcome::{self, Answer, Outcome};
use crate::site::submission::Receipt;
use crate::workspace::cargo::Progress;
use crate::workspace::cargo_messages::Diagnostic;

pub enum Event {
    /// The time since 1970.
    Tick(Duration),
    Key(Key),
    /// The screen now shows the machine's state, in which a small window may leave out the input.
    Drawn {
        shows_input: bool,
    },
    Resized {
        rows: usize,
    },
    CodeChanged,
    /// The inputs as they are now, after a change by the user or for another reason.
    Scanned {
        scan: Scan,
        is_by_user: bool,
    },
    BuildProgress(Progress),
    Built {
        succeeded: bool,
        diagnostics: Vec<Diagnostic>,
    },
    RunProgress {
        id: RunId,
        event: outcome::Event,
        last_print: Option<String>,
    },
    RunFinished {
        id: RunId,
        outcome: Outcome,
    },
    Fetched(Result<Fetched, String>),
    Sent(Result<Receipt, String>),
    /// The text for the pager, and the line at which the open part starts.
    PuzzleRendered {
        lines: Vec<String>,
        start: usize,
    },
    Notice(String),
}

pub struct Fetched {
    pub blocks: Vec<String>,
    pub notices: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum Action {
    Build,
    StartRun {
        id: RunId,
        part: Option<Part>,
    },
    StopRun(RunId),
    Fetch,
    Send(Offer),
    /// Has no effect once the request has left.
    CancelSend,
    RenderPuzzle,
    TakeBlock(usize),
    Exit(Exit),
    /// Exits without waiting for the request that is under way.
    Abort,
}

/// An answer that `s` may send.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub run: RunId,
    pub part: Part,
    pub answer: Answer,
}
