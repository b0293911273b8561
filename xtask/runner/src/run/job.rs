//! One day on one input.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use aoc_wire::{Mode, Part, Phase, Record, Wire};

use super::child::{Child, Limits};
use super::judge::Judge;
use super::outcome::{Answer, Event, Finding, Outcome, PartOutcome, Status};
use crate::store::attempts::{self, Attempts};
use crate::store::inputs::{self, Input};
use crate::store::known::{Known, Param};
use crate::store::puzzle::PuzzleFile;
use crate::workspace::calendar::Day;
use crate::workspace::programs::Programs;
use crate::workspace::{Workspace, files, memory, process};

/// For a day without an input, which is only asked which parts are unsolved.
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);
/// For an example without a known answer, which may be no valid input for that part.
const GUESS_TIMEOUT: Duration = Duration::from_secs(2);
/// What a benchmark may take beyond five times the limit for one run.
const SAMPLING_TIME: Duration = Duration::from_secs(4);

/// How to run a day, whatever the input.
#[derive(Clone, Default)]
pub struct Plan {
    pub part: Option<Part>,
    /// These win over the input's own parameters.
    pub params: Vec<Param>,
    pub variant: Option<String>,
    pub limits: Limits,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Run,
    /// Like `Run`, for one row of a table. Its prints are not shown, so it cannot read the keyboard.
    RunForRow,
    /// A part with a known answer must be solved.
    Check,
    /// The day cannot read the keyboard, and an example without a known answer has a short timeout.
    Watch,
    Bench,
}

#[derive(Clone)]
pub struct Job<'a> {
    pub workspace: &'a Workspace,
    pub day: Day,
    pub input: Input,
    pub plan: Plan,
}

/// Is given each event, and may stop the run.
type Callback<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

impl Job<'_> {
    /// Whatever goes wrong is in the outcome.
    pub fn run(&self, programs: &Programs, on_event: Callback) -> Outcome {
        let mut outcome = Outcome::default();
        let result = programs.of(self.day).and_then(|program| match self.input {
            Input::Missing(_) => self.probe(program, &mut outcome, on_event),
            _ => self.run_program(program, &mut outcome, on_event),
        });
        if let Err(error) = result {
            for &part in self.day.parts() {
                if self.is_pending(part, &outcome) {
                    let failed = Event::without_answer(part, Finding::Failed { message: None });
                    report(failed, &mut outcome, on_event);
                }
            }
            report(Event::Error(format!("{error:#}")), &mut outcome, on_event);
        }
        outcome
    }

    /// The names of the day's alternative solutions.
    pub fn variants(&self, programs: &Programs) -> Result<Vec<String>> {
        let plain = Self { plan: Plan { variant: None, ..self.plan.clone() }, ..self.clone() };
        let mut child =
            plain.start(programs.of(self.day)?, Mode::Variants, &self.input.known()?)?;
        let mut names = Vec::new();
        while let Some(event) = child.next()? {
            if let Event::Record(Record::Variant { name }) = event {
                names.push(name);
            }
        }
        Ok(names)
    }

    pub fn start(&self, program: &Path, mode: Mode, known: &Known) -> Result<Child> {
        let has_keyboard = self.plan.purpose == Purpose::Run || matches!(self.input, Input::Stdin);
        let mut command =
            if has_keyboard { process::with_keyboard(program) } else { Command::new(program) };
        command.args(["--xtask", &mode.to_argument()]).args(self.arguments(known));
        command.stdin(if mode == Mode::Probe { Stdio::null() } else { self.stdin()? });
        if mode == Mode::Bench {
            // Otherwise each `unsolved()` would capture a backtrace, inside the time.
            command.env("RUST_LIB_BACKTRACE", "0");
        }
        let mut limits = self.plan.limits;
        if self.plan.purpose == Purpose::Watch {
            // A save in the middle of an edit may start a loop that fills the memory.
            limits.bytes = limits.bytes.or_else(|| memory::available().map(|bytes| bytes / 2));
        }
        Child::start(command, limits)
    }

    /// The standard input for the day's program, which for a case holds its text.
    pub fn stdin(&self) -> Result<Stdio> {
        Ok(match &self.input {
            Input::Case(_, case) => {
                let mut file = tempfile::tempfile().context("cannot create a temporary file")?;
                file.write_all(case.input().as_bytes())?;
                file.rewind()?;
                file.into()
            }
            Input::Stdin => Stdio::inherit(),
            _ if self.plan.purpose == Purpose::Run => Stdio::inherit(),
            _ => Stdio::null(),
        })
    }

    /// The arguments for the day's program, as a user could type them too.
    pub fn arguments(&self, known: &Known) -> Vec<OsString> {
        let mut flags = Vec::new();
        if let Some(part) = self.plan.part {
            flags.push(format!("--part={part}"));
        }
        if self.input.is_example() {
            flags.push("--example".into());
        }
        if let Some(variant) = &self.plan.variant {
            flags.push(format!("--variant={variant}"));
        }
        for Param { name, value } in known.params.iter().chain(&self.plan.params) {
            flags.push(format!("--set={name}={value}"));
        }
        let input = self.input.file().unwrap_or(Path::new("-"));
        flags.into_iter().map(OsString::from).chain(["--".into(), input.into()]).collect()
    }

    fn run_program(&self, program: &Path, outcome: &mut Outcome, on_event: Callback) -> Result<()> {
        let judge = self.judge(on_event)?;
        let mode = if self.plan.purpose == Purpose::Bench { Mode::Bench } else { Mode::Solve };
        if mode == Mode::Solve {
            *outcome = Outcome::new(&[&judge.known.params[..], &self.plan.params].concat());
        }
        let mut child = self.start(program, mode, &judge.known)?;
        let (mut is_sampling, mut has_guess_timeout) = (false, false);
        loop {
            if child.limits.time.is_none() && self.has_only_guesses_left(&judge.known, outcome) {
                child.limits.time = Some(child.elapsed() + GUESS_TIMEOUT);
                has_guess_timeout = true;
            }
            let event = match child.next() {
                Ok(None) => break,
                Ok(Some(Event::Record(record))) => judged(record, &judge),
                Ok(Some(event)) => event,
                Err(_) if has_guess_timeout && child.is_overdue() => {
                    bail!("ended after {GUESS_TIMEOUT:?}, since this example has no known answer")
                }
                Err(error) => return Err(error),
            };
            outcome.add(&event);
            match event {
                // One run's prints are enough.
                Event::Print(_) if is_sampling => continue,
                Event::Record(Record::Rest { time }) if !outcome.is_significant(time) => continue,
                // A wrong answer is not worth timing.
                Event::Record(Record::Sampling { .. }) if !outcome.is_success() => return Ok(()),
                Event::Record(Record::Sampling { .. }) => {
                    is_sampling = true;
                    // The limit is for one run, and sampling takes a second, or up to four runs.
                    let for_all =
                        |one: Duration| one.saturating_mul(5).saturating_add(SAMPLING_TIME);
                    child.limits.time = child.limits.time.map(for_all);
                }
                _ => {}
            }
            if on_event(event).is_break() {
                outcome.was_stopped = true;
                return Ok(());
            }
        }
        self.ensure_known_parts_are_given(&judge, outcome)
    }

    pub fn judge(&self, on_event: Callback) -> Result<Judge> {
        let mut known = self.input.known()?;
        let is_shared = self.input.answers_file().is_some_and(|file| file.shared.is_some());
        let may_differ =
            is_shared || self.plan.params.iter().any(|param| !known.params.contains(param));
        let mut attempts = Vec::new();
        if self.is_on_own_input() {
            match Attempts::read(self.workspace, self.day) {
                Ok(stored) => attempts = stored.all(),
                Err(error) => _ = on_event(Event::Warning(format!("{error:#}"))),
            }
        }
        attempts::add_right_answers(&attempts, &mut known);
        let text = self.input.is_example().then(|| PuzzleFile::read(self.workspace, self.day));
        let page = text.and_then(Result::ok).map(|text| text.by_part()).unwrap_or_default();
        Ok(Judge { known, attempts, page, may_differ })
    }

    pub fn ensure_has_input(&self) -> Result<()> {
        if let Input::Missing(_) = self.input {
            bail!("{} has no input. {}", self.day, inputs::where_to_save(self.workspace, self.day));
        }
        Ok(())
    }

    pub fn is_on_own_input(&self) -> bool {
        self.input
            .file()
            .is_some_and(|path| files::is_same(path, &inputs::own(self.workspace, self.day)))
    }

    /// Runs a day that has no input. It succeeds if the day's parts are all still unsolved.
    fn probe(&self, program: &Path, outcome: &mut Outcome, on_event: Callback) -> Result<()> {
        let unsolved_parts = || {
            let mut child = self.start(program, Mode::Probe, &Known::default()).ok()?;
            child.limits.time = Some(PROBE_TIMEOUT);
            let mut parts = Vec::new();
            while let Some(event) = child.next().ok()? {
                match event {
                    Event::Record(Record::Unsolved { part }) => parts.push(part),
                    Event::Record(Record::Answer { .. } | Record::Failed { .. }) => return None,
                    _ => {}
                }
            }
            Some(parts)
        };
        let parts = unsolved_parts().unwrap_or_default();
        if parts.is_empty() {
            self.ensure_has_input()?;
        }
        for part in parts {
            report(Event::without_answer(part, Finding::Unsolved), outcome, on_event);
        }
        Ok(())
    }

    fn ensure_known_parts_are_given(&self, judge: &Judge, outcome: &Outcome) -> Result<()> {
        for part in Part::BOTH {
            // A variant need not offer both parts.
            if judge.known.has(part) && self.plan.variant.is_none() {
                ensure!(
                    !self.is_pending(part, outcome),
                    "part {part} has a known answer, but the day gave none"
                );
                let is_unsolved =
                    outcome.part(part).is_some_and(|given| given.status() == Status::Unsolved);
                ensure!(
                    !is_unsolved || self.plan.purpose != Purpose::Check,
                    "part {part} has a known answer, but is not solved"
                );
            }
        }
        Ok(())
    }

    /// An example that is not meant for a part may send a day into an endless loop, which must not delay the
    /// run on the input.
    fn has_only_guesses_left(&self, known: &Known, outcome: &Outcome) -> bool {
        let is_known_and_pending = |&part: &Part| known.has(part) && self.is_pending(part, outcome);
        self.plan.purpose == Purpose::Watch
            && self.input.is_example()
            && !Part::BOTH.iter().any(is_known_and_pending)
    }

    fn is_pending(&self, part: Part, outcome: &Outcome) -> bool {
        self.plan.part.is_none_or(|only| only == part) && outcome.part(part).is_none()
    }
}

fn judged(record: Record, judge: &Judge) -> Event {
    match record {
        Record::Answer { part, phase, time, text } => {
            let answer = Answer::new(&text);
            let (finding, is_one_pass) = (judge.finding(part, &answer), phase == Phase::Both);
            Event::Part(PartOutcome { part, finding, answer: Some(answer), time, is_one_pass })
        }
        Record::Unsolved { part } => Event::without_answer(part, Finding::Unsolved),
        Record::ByHand { part } => Event::without_answer(part, Finding::ByHand),
        Record::Failed { part, message } => {
            Event::without_answer(part, Finding::Failed { message: Some(message) })
        }
        record => Event::Record(record),
    }
}

fn report(event: Event, outcome: &mut Outcome, on_event: Callback) {
    outcome.add(&event);
    let _ = on_event(event);
}
