//! `cargo xtask run --watch`, and the round that `solve` repeats too.

use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use aoc_wire::Part;

use super::controls::{Controls, POLL, Restart};
use super::{days, jobs, run};
use crate::flags::{Output, Source, Watch};
use crate::run::job::{Job, Plan};
use crate::run::outcome::{Event, Outcome};
use crate::store::inputs::{self, Input};
use crate::ui::flood::Flood;
use crate::ui::output::{self, DIM};
use crate::ui::printer::{Layout, Printer};
use crate::ui::screen;
use crate::workspace::calendar::Day;
use crate::workspace::cargo::{self, Profile, Programs};
use crate::workspace::watch::Watched;
use crate::workspace::{Workspace, process};

/// Lets an editor finish a save that takes several operations.
const SETTLE: Duration = Duration::from_millis(15);

pub fn execute(workspace: &Workspace, flags: Watch) -> Result<bool> {
    let day = days::existing(workspace, flags.date)?;
    let mut watcher =
        Watcher::new(workspace, day, flags.source, flags.plan, flags.profile, flags.output);
    while !watcher.controls.quit {
        watcher.round(None);
        if !watcher.controls.is_interrupted() {
            output::note(format!("{DIM}Watching {day} for changes. Ctrl-C ends it.{DIM:#}"));
        }
        while !watcher.controls.is_interrupted() {
            thread::sleep(POLL);
            watcher.controls.poll();
        }
    }
    Ok(true)
}

pub struct Watcher<'a> {
    workspace: &'a Workspace,
    day: Day,
    source: Source,
    plan: Plan,
    profile: Profile,
    layout: Layout,
    is_screen: bool,
    pub controls: Controls<'a>,
}

/// What one round has run.
#[derive(Default)]
pub struct Round {
    runs: Vec<(Input, Outcome)>,
    /// Of the user's own input.
    pub own: Option<Outcome>,
    /// What kept the input, or a part of it, from being run.
    pub obstacle: Option<String>,
}

impl<'a> Watcher<'a> {
    pub fn new(
        workspace: &'a Workspace,
        day: Day,
        source: Source,
        mut plan: Plan,
        profile: Profile,
        output: Output,
    ) -> Self {
        plan.limits.bytes = plan.limits.bytes.or(process::machine_memory().map(|bytes| bytes / 2));
        let read = source.clone();
        let inputs = Box::new(move || match read {
            Source::Examples => {
                inputs::with_answers(inputs::example_files(workspace, day).unwrap_or_default())
            }
            _ => inputs::files_read(workspace, day, read.named()),
        });
        let controls = Controls::new(workspace, day, Watched::new(workspace, day, inputs));
        let layout = if output == Output::Json { Layout::Json } else { Layout::Detail };
        let is_screen = layout == Layout::Detail && output::is_screen();
        Self { workspace, day, source, plan, profile, layout, is_screen, controls }
    }

    /// Builds, and runs the examples and then the input. An `s` ends it once `open_part` has its answer.
    pub fn round(&mut self, open_part: Option<Part>) -> Round {
        if self.controls.restart.is_some() {
            thread::sleep(SETTLE);
            self.controls.watched.take_change();
        }
        if self.is_screen {
            output::clear_screen();
        }
        if let Some(Restart::Changed(path)) = self.controls.restart.take() {
            output::note(format!("{DIM}{} has changed.{DIM:#}", path.display()));
        }
        let mut round = Round::default();
        let ran = self
            .build()
            .and_then(|programs| self.examples_then_input(&programs, open_part, &mut round));
        // A change since the last look makes these answers stale too.
        self.controls.poll();
        match (&self.controls.restart, ran) {
            _ if self.controls.quit => {}
            (Some(Restart::Changed(_)), _) => output::note("ended by a new change"),
            (Some(Restart::Asked | Restart::Fetched), _) => {}
            (None, ran) => {
                if self.is_screen {
                    screen::show_verdicts(&round.runs);
                }
                if let Err(error) = ran {
                    output::note(round.obstacle.insert(format!("{error:#}")));
                }
            }
        }
        round
    }

    fn build(&mut self) -> Result<Programs> {
        // A change lets the build go on, since most of its work will still be of use.
        let programs =
            cargo::build_days_until(self.workspace, &[self.day], self.profile, &mut || {
                self.controls.poll_while_busy();
                self.controls.quit
            })?;
        self.controls.watched.add_sources_of(programs.of(self.day)?);
        Ok(programs)
    }

    fn examples_then_input(
        &mut self,
        programs: &Programs,
        open_part: Option<Part>,
        round: &mut Round,
    ) -> Result<()> {
        let (workspace, day) = (self.workspace, self.day);
        let mut printer = run::printer(workspace, &[day], self.layout);
        let only_examples = matches!(self.source, Source::Examples);
        let mut plan = self.plan.clone();
        if !only_examples {
            // `--set` is meant for the input, and the examples keep their own parameters.
            plan.settings.clear();
        }
        let mut failed = Vec::new();
        for job in jobs::on_examples(workspace, day, &inputs::examples(workspace, day)?, &plan) {
            if !self.controls.is_interrupted() && !jobs::skip_if_empty(&job, &mut printer) {
                let outcome = self.run(&job, programs, &mut printer, None);
                failed.extend(failed_parts(&job, &outcome));
                round.runs.push((job.input, outcome));
            }
        }
        if only_examples || self.controls.is_interrupted() {
            return Ok(());
        }
        let mut job = jobs::on_one_input(workspace, day, &self.source, &self.plan)?;
        if failed.contains(&Part::One)
            || failed.contains(&Part::Two) && job.plan.part == Some(Part::Two)
        {
            bail!("the input waits until the examples pass");
        } else if failed.contains(&Part::Two) {
            job.plan.part = Some(Part::One);
        }
        let is_own = job.is_on_own_input();
        let outcome = self.run(&job, programs, &mut printer, open_part.filter(|_| is_own));
        round.own = is_own.then(|| outcome.clone());
        round.runs.push((job.input, outcome));
        ensure!(failed.is_empty(), "part 2 of the input waits until its examples pass");
        Ok(())
    }

    fn run(
        &mut self,
        job: &Job,
        programs: &Programs,
        printer: &mut Printer,
        open_part: Option<Part>,
    ) -> Outcome {
        let prints = self.workspace.path(format!("target/prints/{}.txt", self.day.package()));
        let is_cut = self.is_screen && !job.input.is_example();
        let flood = is_cut.then(|| Flood::new(prints));
        let (controls, mut has_open_answer) = (&mut self.controls, false);
        run::run_with_callback(job, programs, printer, flood, &mut |event| {
            match event {
                Event::Part(given) => has_open_answer |= Some(given.part) == open_part,
                Event::Tick { .. } => {
                    controls.poll_while_busy();
                    if controls.is_interrupted() || controls.submit && has_open_answer {
                        return ControlFlow::Break(());
                    }
                }
                _ => {}
            }
            ControlFlow::Continue(())
        })
    }
}

/// Those that hold the input back. What goes wrong with a guessed example never does.
fn failed_parts(example: &Job, outcome: &Outcome) -> Vec<Part> {
    let known = example.input.known().unwrap_or_default();
    let mut failed: Vec<_> =
        outcome.parts.iter().filter(|it| it.status().is_failure()).map(|it| it.part).collect();
    if failed.is_empty() && outcome.error.is_some() {
        failed = Part::BOTH.into();
    }
    failed.retain(|&part| known.is_confirmed(part));
    failed
}
