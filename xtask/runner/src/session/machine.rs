//! The state machine of `solve` and `run --watch`. It does no I/O, and reads no clock.
//!
//! Its one rule is that `s` sends the answer that is on the screen, or nothing. So a key is never
//! kept for later: it counts only if the answer had been drawn before the key came.

use std::time::Duration;

use aoc_wire::Part;
use aoc_wire::site::Verdict;
use aoc_wire::viewer::Key;

use super::Exit;
use super::events::{Action, Event, Fetched, Offer};
use super::pager::{Pager, PagerKey};
use super::runs::{HeldBack, Run, RunState, Runs};
use super::scan::{Role, Scan, SiteState};
use crate::run::outcome::Status;
use crate::site::submission::Receipt;
use crate::ui::format::plain;
use crate::ui::output::{BAD, UNSURE};
use crate::ui::reply;
use crate::workspace::calendar::{self, Day};
use crate::workspace::cargo::Progress;
use crate::workspace::cargo_messages::Diagnostic;

/// How each notice begins that says why `s` has sent nothing.
const REFUSAL: &str = "not sent: ";

/// The day's program. While it is `Ready`, [`Runs`] says what is running and what is shown.
#[derive(PartialEq)]
pub enum Build {
    /// A change lets the build finish, since most of its work will still be of use.
    Running {
        is_outdated: bool,
    },
    Failed,
    Ready,
}

/// What goes on with the site. That is independent of the build, as part 1 may be sent while part
/// 2 is still running.
#[derive(Debug, PartialEq)]
pub enum Request {
    Locked,
    Idle,
    Fetching {
        then_list_blocks: bool,
    },
    /// An example differs from its guess, so it takes a second `s`.
    Confirming(Offer),
    /// It is sent when the site's wait ends.
    Waiting(Offer),
    Sending(Offer),
}

pub struct Machine {
    pub day: Day,
    pub now: Duration,
    pub build: Build,
    /// Whether the build waits for that of another xtask.
    pub is_build_blocked: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub runs: Runs,
    pub request: Request,
    pub site: SiteState,
    pub examples_only: bool,
    pub pager: Option<Pager>,
    /// They stay until the next save, or the next key that has something to say.
    pub notices: Vec<String>,
    /// Set while an exit waits for a request.
    pub exit: Option<Exit>,
    /// The offer that has been drawn, for as long as it is the current one.
    seen: Option<Offer>,
    blocks: Option<Vec<String>>,
    rows: usize,
    /// Off a terminal each change runs everything again, since a script may be waiting for that.
    is_on_screen: bool,
    actions: Vec<Action>,
}

impl Machine {
    /// Without `waits_for_unlock`, a locked day is run like any other.
    pub fn start(
        day: Day,
        now: Duration,
        scan: Scan,
        is_on_screen: bool,
        waits_for_unlock: bool,
    ) -> (Self, Vec<Action>) {
        let mut machine = Self {
            day,
            now,
            build: Build::Running { is_outdated: false },
            is_build_blocked: false,
            diagnostics: Vec::new(),
            runs: Runs::default(),
            request: if waits_for_unlock { Request::Locked } else { Request::Idle },
            site: SiteState::default(),
            examples_only: false,
            pager: None,
            notices: Vec::new(),
            exit: None,
            seen: None,
            blocks: None,
            rows: 0,
            is_on_screen,
            actions: vec![Action::Build],
        };
        let mut actions = machine.step(Event::Scanned { scan, is_by_user: false });
        actions.extend(machine.step(Event::Tick(now)));
        (machine, actions)
    }

    pub fn step(&mut self, event: Event) -> Vec<Action> {
        match event {
            Event::Tick(now) => self.tick(now),
            Event::Key(key) => self.press(key),
            Event::Drawn { shows_input } => self.seen = self.offer().ok().filter(|_| shows_input),
            Event::Resized { rows } => {
                self.rows = rows;
                self.render_puzzle_again();
            }
            Event::CodeChanged => self.build_again(),
            Event::Scanned { scan, is_by_user } => {
                if is_by_user {
                    self.clear_refusal();
                    self.cancel_pending("a file has changed");
                    if !self.is_on_screen {
                        self.build_again();
                    }
                }
                self.site = scan.site;
                self.runs.update(scan.inputs, &mut self.actions);
            }
            Event::BuildProgress(progress) => self.is_build_blocked = progress == Progress::Waiting,
            Event::Built { .. } if self.build == (Build::Running { is_outdated: true }) => {
                self.build = Build::Running { is_outdated: false };
                self.actions.push(Action::Build);
            }
            Event::Built { succeeded, diagnostics } => {
                self.build = if succeeded { Build::Ready } else { Build::Failed };
                self.diagnostics = diagnostics;
            }
            Event::RunProgress { id, event, last_print } => {
                if let Some(run) = self.runs.running(id) {
                    run.record(event);
                    if let RunState::Running(progress) = &mut run.state {
                        progress.last_print = last_print;
                    }
                }
            }
            Event::RunFinished { id, outcome } => {
                if let Some(run) = self.runs.running(id) {
                    run.finish(outcome);
                }
            }
            Event::Fetched(result) => self.fetched(result),
            Event::Sent(result) => self.sent(result),
            Event::PuzzleRendered { lines, start } => {
                if let Some(pager) = &mut self.pager {
                    pager.set_puzzle(lines, start);
                }
            }
            Event::Notice(notice) => self.notices = vec![notice],
        }
        self.settle();
        std::mem::take(&mut self.actions)
    }

    /// The answer that the screen offers for sending, or why there is none.
    pub fn offer(&self) -> Result<Offer, String> {
        let no_answer_yet = || "there was no answer on the screen yet".to_owned();
        if !self.site.has_login {
            return Err("there is no login; `cargo xtask login` stores one".into());
        }
        let part = self.site.open_part.ok_or("every part is right already")?;
        if self.build == Build::Failed {
            return Err("the day does not compile".into());
        } else if self.examples_only {
            return Err("only the examples are shown; e shows your input again".into());
        } else if self.pager.is_some() || self.runs.examples().any(|run| !run.is_finished()) {
            return Err(no_answer_yet());
        }
        if let (HeldBack::Everything, _) | (HeldBack::Part2, Part::Two) =
            (self.runs.held_back(), part)
        {
            return Err("an example fails".into());
        }
        let run = self.runs.input().filter(|run| run.source.role == Role::OwnInput);
        let run = run.ok_or("the day has not been run on your own input")?;
        match &run.state {
            RunState::Queued => return Err(no_answer_yet()),
            RunState::Running(_) if run.outcome.part(part).is_none() => return Err(no_answer_yet()),
            RunState::Running(progress) if progress.unread_params > 0 => {
                return Err("the day has not read all of its parameters".into());
            }
            RunState::Running(_) | RunState::Finished => {}
        }
        let answer = run.outcome.answer_to_send(part).map_err(|error| error.to_string())?;
        Ok(Offer { run: run.id, part, answer: answer.clone() })
    }

    /// Whether the site's earlier verdicts rule the offer out.
    pub fn is_known_to_be_wrong(&self, offer: &Offer) -> bool {
        let given = self.runs.input().and_then(|run| run.outcome.part(offer.part));
        given.is_some_and(|given| given.status() == Status::Wrong)
    }

    /// The input's run, unless it is hidden or has not started.
    pub fn shown_input(&self) -> Option<&Run> {
        let is_hidden = self.examples_only || self.runs.held_back() == HeldBack::Everything;
        self.runs.input().filter(|run| !is_hidden && !matches!(run.state, RunState::Queued))
    }

    pub fn shown_runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.examples().chain(self.shown_input())
    }

    pub fn wait_left(&self) -> Option<Duration> {
        self.site.wait_until?.checked_sub(self.now)
    }

    pub fn is_requesting(&self) -> bool {
        matches!(self.request, Request::Fetching { .. } | Request::Sending(_))
    }

    pub fn is_idle(&self) -> bool {
        !matches!(self.build, Build::Running { .. })
            && self.request == Request::Idle
            && !self.runs.all.iter().any(|run| run.is_running())
    }

    /// What follows from the state as it is now, whichever event has led to it.
    fn settle(&mut self) {
        // The input that is missing may be on its way.
        let is_input_coming = self.site.lacks_input && self.is_requesting();
        if self.build == Build::Ready && self.request != Request::Locked {
            self.runs.schedule(self.examples_only || is_input_coming, &mut self.actions);
        }
        let offer = self.offer().ok();
        if self.seen != offer {
            self.seen = None;
        }
        if let Request::Confirming(pending) | Request::Waiting(pending) | Request::Sending(pending) =
            &self.request
            && Some(pending) != offer.as_ref()
        {
            self.cancel_pending("the answer is no longer on the screen");
        }
        if let Some(exit) = self.exit.filter(|_| !self.is_requesting()) {
            self.actions.push(Action::Exit(exit));
        }
    }

    fn tick(&mut self, now: Duration) {
        let was_waiting = self.wait_left().is_some();
        self.now = now;
        if was_waiting && self.wait_left().is_none() {
            self.notices.clear();
        }
        match &self.request {
            Request::Locked if now >= self.day.unlock_time() + calendar::UNLOCK_MARGIN => {
                self.request = Request::Idle;
                self.fetch_if(self.site.needs_download);
            }
            Request::Waiting(offer) if self.wait_left().is_none() => self.send(offer.clone()),
            _ => {}
        }
    }

    fn press(&mut self, key: Key) {
        if key == Key::Interrupt {
            return if self.exit.is_some() {
                self.actions.push(Action::Abort)
            } else {
                self.leave(Exit::Quit)
            };
        } else if let Some(pager) = &mut self.pager {
            match pager.press(key, self.rows) {
                PagerKey::Stay => return,
                PagerKey::Close => {}
                PagerKey::TakeBlock(index) => self.actions.push(Action::TakeBlock(index)),
            }
            self.pager = None;
            return;
        }
        let letter =
            if let Key::Char(letter) = key { Some(letter.to_ascii_lowercase()) } else { None };
        match self.request {
            Request::Confirming(_) if letter == Some('s') => {}
            Request::Confirming(_) => self.cancel_pending("another key was pressed"),
            // The key is used up, so that a second `s` does not undo the cancelling.
            Request::Waiting(_) if letter != Some('q') => {
                return self.cancel_pending("a key was pressed");
            }
            _ => {}
        }
        match letter {
            Some('q') => self.leave(Exit::Quit),
            _ if self.exit.is_some() => {}
            Some('s') => self.submit(),
            Some('r') => {
                self.build_again();
                self.fetch_if(self.site.lacks_input || self.site.lacks_text);
            }
            Some('e') => self.examples_only = !self.examples_only,
            Some('p') => {
                self.pager = Some(Pager::for_puzzle());
                self.actions.push(Action::RenderPuzzle);
                self.fetch_if(self.site.lacks_text);
            }
            Some('b') => self.list_blocks(),
            Some('n') => match self.day.next(self.now) {
                Some(next) if self.is_requesting() => self.exit = Some(Exit::GoTo(next)),
                Some(next) => self.leave(Exit::GoTo(next)),
                None => self.notices = vec![format!("This is the last day of {}.", self.day.year)],
            },
            _ => {}
        }
    }

    fn submit(&mut self) {
        let is_confirmed = match self.request {
            Request::Idle => false,
            Request::Confirming(_) => true,
            Request::Sending(_) | Request::Waiting(_) => return,
            Request::Locked => return self.refuse("the puzzle is still locked"),
            Request::Fetching { .. } => return self.refuse("a download was under way"),
        };
        let offer = match self.offer() {
            Ok(offer) if self.seen.as_ref() == Some(&offer) => offer,
            Ok(_) if is_confirmed => return,
            Ok(_) => return self.refuse("the key came before the answer was shown"),
            Err(reason) => return self.refuse(&reason),
        };
        // A further `s` must come after the screen has shown what this one did.
        self.seen = None;
        self.notices.clear();
        let differs = self.runs.examples().any(|run| run.differs_from_guess(offer.part));
        if self.is_known_to_be_wrong(&offer) {
            // It is refused there, with the reason.
            self.send(offer);
        } else if differs && !is_confirmed {
            self.request = Request::Confirming(offer);
        } else if self.wait_left().is_some() {
            self.request = Request::Waiting(offer);
        } else {
            self.send(offer);
        }
    }

    fn send(&mut self, offer: Offer) {
        self.actions.push(Action::Send(offer.clone()));
        self.request = Request::Sending(offer);
    }

    fn sent(&mut self, result: Result<Receipt, String>) {
        let Request::Sending(Offer { part, answer, .. }) =
            std::mem::replace(&mut self.request, Request::Idle)
        else {
            return;
        };
        self.seen = None;
        let Receipt { mut reply, store_error, .. } = match result {
            Ok(receipt) => receipt,
            Err(error) => return self.notices = vec![format!("{BAD}{error}{BAD:#}")],
        };
        // The wait has a line of its own, which counts down.
        reply.wait.take_if(|_| self.is_on_screen);
        let verdict = reply::describe(self.day, part, answer.line().unwrap_or_default(), &reply);
        self.notices = vec![format!("Part {part}: {verdict}")];
        self.notices.extend(
            store_error.map(|error| format!("{BAD}The verdict is not stored:{BAD:#} {error}")),
        );
        self.fetch_if(
            reply.verdict == Verdict::WrongLevel
                || reply.verdict == Verdict::Right && self.site.needs_download,
        );
    }

    fn cancel_pending(&mut self, reason: &str) {
        match self.request {
            Request::Confirming(_) | Request::Waiting(_) => {
                self.request = Request::Idle;
                self.refuse(reason);
            }
            Request::Sending(_) => self.actions.push(Action::CancelSend),
            Request::Locked | Request::Idle | Request::Fetching { .. } => {}
        }
    }

    fn refuse(&mut self, reason: &str) {
        self.clear_refusal();
        self.notices.push(format!("{UNSURE}{REFUSAL}{}{UNSURE:#}", plain(reason)));
    }

    /// The last verdict stays in view.
    fn clear_refusal(&mut self) {
        self.notices.retain(|notice| !notice.contains(REFUSAL));
    }

    fn leave(&mut self, exit: Exit) {
        self.cancel_pending("you have left");
        self.exit = Some(exit);
    }

    fn build_again(&mut self) {
        self.notices.clear();
        self.cancel_pending("the day is being built again");
        self.runs.reset(&mut self.actions);
        let is_building = matches!(self.build, Build::Running { .. });
        self.build = Build::Running { is_outdated: is_building };
        if !is_building {
            self.actions.push(Action::Build);
        }
    }

    fn fetch_if(&mut self, is_needed: bool) {
        if is_needed && self.site.has_login && self.request == Request::Idle && self.exit.is_none()
        {
            self.request = Request::Fetching { then_list_blocks: false };
            self.actions.push(Action::Fetch);
        }
    }

    fn fetched(&mut self, result: Result<Fetched, String>) {
        let request = std::mem::replace(&mut self.request, Request::Idle);
        self.seen = None;
        match result {
            Ok(Fetched { blocks, notices }) => {
                self.blocks = Some(blocks);
                self.notices.extend(notices);
                self.render_puzzle_again();
                if request == (Request::Fetching { then_list_blocks: true }) {
                    self.list_blocks();
                }
            }
            Err(error) => self
                .notices
                .push(format!("{BAD}The download failed; r tries again:{BAD:#} {error}")),
        }
    }

    fn list_blocks(&mut self) {
        self.fetch_if(self.blocks.is_none());
        match (&self.blocks, &mut self.request) {
            (Some(blocks), _) if blocks.is_empty() => {
                self.notices = vec!["The page has no blocks.".into()]
            }
            (Some(blocks), _) => self.pager = Some(Pager::for_blocks(blocks)),
            (None, Request::Fetching { then_list_blocks }) => *then_list_blocks = true,
            (None, Request::Idle) => {
                self.notices =
                    vec!["The blocks need a login; `cargo xtask login` stores one.".into()]
            }
            (None, _) => {}
        }
    }

    fn render_puzzle_again(&mut self) {
        if self.pager.as_ref().is_some_and(Pager::is_puzzle) {
            self.actions.push(Action::RenderPuzzle);
        }
    }
}
