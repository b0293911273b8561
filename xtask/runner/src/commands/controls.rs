//! What may interrupt a watched day: a change to a file, or a key.

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use crate::store::puzzle::PuzzleFile;
use crate::ui::keys::{Key, Keys};
use crate::ui::{format, output};
use crate::workspace::Workspace;
use crate::workspace::calendar::Day;
use crate::workspace::watch::Watched;

pub const POLL: Duration = Duration::from_millis(40);

pub enum Restart {
    Changed(PathBuf),
    Asked,
    Fetched,
}

pub struct Controls<'a> {
    workspace: &'a Workspace,
    day: Day,
    pub watched: Watched<'a>,
    pub keys: Option<Keys>,
    /// While this is set, all answers so far are out of date.
    pub restart: Option<Restart>,
    /// `s` is pressed, and waits for its answer.
    pub submit: bool,
    /// An `s` was dropped, because a file changed before its answer came.
    pub submit_dropped: bool,
    has_announced_submit: bool,
    pub quit: bool,
}

impl<'a> Controls<'a> {
    pub fn new(workspace: &'a Workspace, day: Day, watched: Watched<'a>) -> Self {
        Self {
            workspace,
            day,
            watched,
            keys: None,
            restart: None,
            submit: false,
            submit_dropped: false,
            has_announced_submit: false,
            quit: false,
        }
    }

    /// Files come before keys, so an `s` just after a save is for the new code.
    pub fn poll(&mut self) {
        if let Some(path) = self.watched.take_change() {
            self.restart = Some(Restart::Changed(path));
            self.submit_dropped |= mem::take(&mut self.submit);
        }
        while !self.quit
            && let Some(key) = self.keys.as_ref().and_then(Keys::take)
        {
            match key {
                Key::Submit => (self.submit, self.has_announced_submit) = (true, false),
                Key::RunAgain => self.restart = Some(Restart::Asked),
                Key::Puzzle => self.show_puzzle(),
                Key::Quit => self.quit = true,
            }
        }
        self.quit |= output::is_closed();
    }

    /// Also says that an `s` has to wait, since its answer will be sent unseen.
    pub fn poll_while_busy(&mut self) {
        self.poll();
        if self.submit && !self.has_announced_submit {
            output::note("The answer will be sent as soon as it comes. A save cancels that.");
        }
        self.has_announced_submit = self.submit;
    }

    pub fn is_interrupted(&self) -> bool {
        self.quit || self.restart.is_some()
    }

    fn show_puzzle(&self) {
        match PuzzleFile::read(self.workspace, self.day) {
            Ok(puzzle) if puzzle.text.is_empty() => {
                output::say(format!("There is no {} yet.", puzzle.path.display()))
            }
            Ok(puzzle) => output::say(format!("\n{}", format::wrap(&puzzle.text))),
            Err(error) => output::error(format!("{error:#}")),
        }
    }
}
