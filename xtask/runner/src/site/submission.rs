//! Sends one answer, and stores the site's verdict.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use aoc_wire::site::{Reply, Verdict};
use aoc_wire::{Part, Wire};

use super::Site;
use super::login::{self, Login};
use crate::run::outcome::Answer;
use crate::store::answer::Form;
use crate::store::answers_file::AnswersFile;
use crate::store::attempts::{self, Attempt, Attempts};
use crate::store::inputs;
use crate::ui::format::{countdown, plain, quoted};
use crate::workspace::calendar::Day;
use crate::workspace::snapshot::Snapshot;
use crate::workspace::{Workspace, process};

/// The first argument with which xtask starts itself for [`send_and_store`].
pub const SEND: &str = "--internal-send";

/// An answer on its way to the site. Hold [`Site::lock`] while using it.
pub struct Submission<'a> {
    workspace: &'a Workspace,
    day: Day,
    part: Part,
    pub answer: &'a str,
    pub file: AnswersFile,
}

/// What came of sending an answer.
#[derive(Debug)]
pub struct Receipt {
    pub reply: Reply,
    /// What has changed in the user's files.
    pub notes: Vec<String>,
    /// Why the verdict could not be stored.
    pub store_error: Option<String>,
}

impl<'a> Submission<'a> {
    pub fn new(workspace: &'a Workspace, day: Day, part: Part, answer: &'a Answer) -> Result<Self> {
        let Some(line) = answer.line() else {
            bail!(
                "not sent: the answer is a picture that cannot be read.\n{}\nSend its letters: cargo xtask submit {} {part} LETTERS",
                answer.text,
                day.arguments()
            );
        };
        ensure!(!line.is_empty(), "not sent: the answer is empty");
        Ok(Self { workspace, day, part, answer: line, file: inputs::own_answers(workspace, day) })
    }

    pub fn is_known_to_be_right(&self) -> Result<bool> {
        let is_known = self.file.read()?.lines[self.part].as_deref() == Some(self.answer);
        Ok(is_known
            && attempts::rule_out(&self.attempts()?.all(), self.part, self.answer).is_none())
    }

    /// An error says why the site need not be asked. Not even `force` skips the site's own wait.
    pub fn ensure_worth_sending(&self, force: bool) -> Result<()> {
        let (attempts, known) = (self.attempts()?, self.file.read()?);
        let (answer, part) = (plain(self.answer), self.part);
        let doubt = if let Some(reason) = attempts::rule_out(&attempts.all(), part, self.answer) {
            Some(format!("{answer} is {reason}"))
        } else if let Some(right) = &known.lines[part] {
            Some(format!(
                "{answer} is wrong by {}, where the right answer is known: {right}",
                self.file.path.display()
            ))
        } else if part == Part::Two && known.lines[Part::One].as_deref() == Some(self.answer) {
            Some(format!("{answer} is the answer to part 1"))
        } else {
            None
        };
        if let Some(doubt) = doubt.filter(|_| !force) {
            bail!(
                "not sent: {doubt}. `cargo xtask submit {} {part} {} --force` sends it anyway",
                self.day.arguments(),
                quoted(&answer)
            );
        }
        if let Some(left) = attempts.wait_left() {
            bail!("not sent: the site asked for a wait, of which {} are left", countdown(left));
        }
        Ok(())
    }

    /// Sends the answer, unless one of the files that it was computed from has changed since.
    /// Call [`Site::pause`] first, so that no time passes between that check and the request.
    ///
    /// The request cannot be taken back, so a process of its own makes it and stores the verdict.
    /// That process finishes even if this one is killed, or its terminal is closed.
    pub fn send(
        &self,
        xtask: &Path,
        site: &Site,
        lock: &File,
        computed_from: &Snapshot,
    ) -> Result<Receipt> {
        if let Some(path) = computed_from.first_change() {
            bail!(
                "not sent: {} has changed since the answer was computed",
                self.workspace.path(path).display()
            );
        }
        let mut sender = Command::new(xtask);
        sender
            .arg(SEND)
            .arg(&site.program)
            .args([self.day.package(), self.part.to_string()])
            .arg(self.answer);
        process::leave_our_group(&mut sender);
        // It never reads its standard input, but holds the lock by it.
        let output = sender.stdin(lock.try_clone()?).output().context("not sent")?;
        let read = |mut bytes: &[u8]| {
            let bytes = &mut bytes;
            Some(Receipt {
                reply: Wire::take(bytes)?,
                notes: Wire::take(bytes)?,
                store_error: Wire::take(bytes)?,
            })
        };
        read(&output.stdout).with_context(|| {
            format!(
                "no verdict, so nothing is recorded: {}",
                String::from_utf8_lossy(&output.stderr).trim()
            )
        })
    }

    fn store(&self, reply: &Reply, notes: &mut Vec<String>) -> Result<()> {
        let Self { workspace, part, answer, .. } = *self;
        let (is_right, file) = (reply.verdict == Verdict::Right, self.file.path.display());
        let attempt = Attempt { part, answer: answer.into(), verdict: reply.verdict };
        let mut attempts = self.attempts()?;
        if is_right && attempts.drop_contrary(part, answer) {
            notes.push("This replaces the site's earlier verdicts against it.".into());
        }
        attempts.add(attempt.clone());
        if let Some(time) = reply.wait {
            attempts.wait(time);
        }
        if reply.verdict.is_judged() || reply.wait.is_some() {
            attempts.save()?;
        }

        let mut known = self.file.read()?;
        for form in [Form::Line, Form::Picture] {
            let Some(stored) = known.slot(part, form).as_deref().map(Answer::new) else { continue };
            let Some(line) = stored.line() else { continue };
            if is_right && line != answer || attempt.rules_out(part, line).is_some() {
                self.file.forget(workspace, part, form)?;
                notes.push(format!("The site's verdict replaces {} in {file}.", plain(line)));
            }
        }
        if is_right && self.file.record(workspace, part, answer)? {
            notes.push(format!("Recorded part {part} in {file}"));
        }
        Ok(())
    }

    fn attempts(&self) -> Result<Attempts> {
        Attempts::read(self.workspace, self.day)
    }
}

/// The other end of [`Submission::send`].
pub fn send_and_store(arguments: &[OsString]) -> Result<()> {
    let [client, day, part, answer] = arguments else { bail!("wrong arguments") };
    let day = Day::from_package(&day.to_string_lossy()).context("wrong day")?;
    let part = part.to_string_lossy().parse().ok().context("wrong part")?;
    let (workspace, answer) = (Workspace::find()?, Answer::new(&answer.to_string_lossy()));
    let _lock = Site::lock_sender(&workspace)?;
    let submission = Submission::new(&workspace, day, part, &answer)?;
    let site = Site::new(&workspace, client.into(), Login::require()?, login::contact(&workspace)?);

    let reply = site.verdict(day, part, submission.answer)?;
    let mut notes = Vec::new();
    let store_error = submission.store(&reply, &mut notes).err().map(|error| format!("{error:#}"));
    let mut pipe = io::stdout();
    pipe.write_all(&[reply.to_bytes(), notes.to_bytes(), store_error.to_bytes()].concat())?;
    Ok(pipe.flush()?)
}
