//! The actions that take time. Each runs on a thread of its own.

use std::io::Write;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use aoc_wire::Part;
use aoc_wire::site::Puzzle;
use aoc_wire::viewer::Task;

use super::events::{Event, Offer};
use super::prints::Prints;
use super::runs::RunId;
use super::screen::Screen;
use super::{Settings, footer};
use crate::commands::fetch;
use crate::jobs::{build, print};
use crate::run::job::Job;
use crate::run::outcome::{self, Outcome, PartOutcome, PartResult};
use crate::site::Site;
use crate::site::download::{self, Report};
use crate::site::login::{self, Login};
use crate::site::submission::{Receipt, Submission};
use crate::store::puzzle::PuzzleFile;
use crate::ui::output::{self, DIM, UNSURE};
use crate::ui::printer::Printer;
use crate::ui::view;
use crate::workspace::Workspace;
use crate::workspace::calendar::Day;
use crate::workspace::cargo::Tool;
use crate::workspace::programs::Programs;
use crate::workspace::snapshot::Snapshot;

#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pub workspace: &'a Workspace,
    pub day: Day,
    pub settings: &'a Settings,
    /// `None` off a terminal, where `printer` prints everything plainly as it happens.
    pub screen: Option<&'a Mutex<Screen>>,
    pub printer: &'a Mutex<Printer>,
}

impl Workers<'_> {
    pub fn run(
        self,
        id: RunId,
        job: &Job,
        programs: &Programs,
        cancel: &AtomicBool,
        report: &dyn Fn(Event),
    ) -> Outcome {
        let flow = || {
            if cancel.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let Some(screen) = self.screen else {
            let mut printer = self.printer.lock().expect("no thread panics");
            return print::run_with_callback(job, programs, &mut printer, &mut |_| flow());
        };
        let file = self.workspace.path(format!("target/prints/{}.txt", self.day.package()));
        let mut prints = if job.input.is_example() { Prints::default() } else { Prints::cut(file) };
        let name = view::short_name(&job.input);
        let show =
            |lines: String| screen.lock().expect("no thread panics").print(id, &name, &lines);
        let outcome = job.run(programs, &mut |event| {
            match event {
                outcome::Event::Print(bytes) => show(prints.add(&bytes)),
                outcome::Event::Warning(warning) => {
                    report(Event::Notice(format!("{UNSURE}warning:{UNSURE:#} {warning}")))
                }
                event => {
                    if let outcome::Event::Part(_) | outcome::Event::Error(_) = event {
                        show(prints.flush());
                    }
                    if let outcome::Event::Error(message)
                    | outcome::Event::Part(PartOutcome {
                        result: PartResult::Failed { message: Some(message) },
                        ..
                    }) = &event
                    {
                        show(
                            footer::split_backtrace(message)
                                .1
                                .lines()
                                .map(|line| format!("{line}\n"))
                                .collect(),
                        );
                    }
                    report(Event::RunProgress { id, event, last_print: prints.last_line() });
                }
            }
            flow()
        });
        show(prints.flush());
        outcome
    }

    /// Gives the page, and what the user should be told.
    pub fn fetch(self) -> Result<(Puzzle, Vec<String>)> {
        let mut notices = Vec::new();
        let fetched =
            download::save_missing(self.workspace, self.day, &self.site()?, &mut |report| {
                match report {
                    report if self.screen.is_none() => fetch::print(report),
                    Report::Warning(warning) => {
                        notices.push(format!("{UNSURE}warning:{UNSURE:#} {warning}"))
                    }
                    Report::Status(_) | Report::Done(_) | Report::Example(..) | Report::Note(_) => {
                    }
                }
            })?;
        if fetched.has_new_example && self.settings.keys.is_some() {
            notices.push(format!(
                "{DIM}The examples are a guess. b picks another block of the page.{DIM:#}"
            ));
        }
        Ok((fetched.puzzle, notices))
    }

    pub fn send(
        self,
        offer: &Offer,
        computed_from: &Snapshot,
        cancel: &AtomicBool,
    ) -> Result<Receipt> {
        let submission = Submission::new(self.workspace, self.day, offer.part, &offer.answer)?;
        let lock = Site::lock(self.workspace)?;
        submission.ensure_worth_sending(false)?;
        let site = self.site().context("not sent")?;
        let xtask = build::tool(self.workspace, Tool::Runner).context("not sent")?;
        site.pause()?;
        ensure!(
            !cancel.load(Ordering::Relaxed),
            "not sent: a change or a key came before the request could leave"
        );
        submission.send(&xtask, &site, &lock, computed_from)
    }

    /// The lines of the puzzle's text, and the first of this part.
    pub fn render_puzzle(
        self,
        open_part: Option<Part>,
        width: usize,
    ) -> Result<(Vec<String>, usize)> {
        let puzzle = PuzzleFile::read(self.workspace, self.day)?;
        if puzzle.text.is_empty() {
            return Ok((vec![format!("There is no {} yet.", puzzle.path.display())], 0));
        }
        let mut command = Command::new(build::tool(self.workspace, Tool::Show)?);
        command
            .args([Task::Render.name(), &width.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut viewer = command.spawn().context("cannot start aoc-show")?;
        viewer.stdin.take().context("no pipe")?.write_all(puzzle.text.as_bytes())?;
        let rendered = viewer.wait_with_output()?.stdout;
        let lines: Vec<_> = String::from_utf8_lossy(&rendered).lines().map(String::from).collect();
        let part2 = lines
            .iter()
            .position(|line| output::unstyled(line).trim_matches([' ', '-', '#']) == "Part Two");
        Ok((lines, part2.filter(|_| open_part == Some(Part::Two)).unwrap_or(0)))
    }

    /// The user may have logged in from another terminal since the last request.
    fn site(self) -> Result<Site> {
        let (login, contact) = (Login::require()?, login::contact(self.workspace)?);
        Ok(Site::new(self.workspace, build::tool(self.workspace, Tool::Site)?, login, contact))
    }
}
