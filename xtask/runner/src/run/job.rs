//! One day on one input.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use aoc_wire::{Mode, Part, Record};

use super::child::{Child, Limits, Next};
use super::judge::{self, Evidence};
use super::outcome::{Answer, Event, Flow, Outcome, PartOutcome, PartResult, Status};
use crate::store::guesses::Guesses;
use crate::store::inputs::{self, Input};
use crate::store::known::{Known, Setting};
use crate::workspace::calendar::Day;
use crate::workspace::cargo::Programs;
use crate::workspace::{Workspace, files};

/// For a day that is only asked about itself, or is run on an example that may be none.
const PATIENCE: Duration = Duration::from_secs(2);

/// How to run a day, whatever the input.
#[derive(Clone, Default)]
pub struct Plan {
    pub part: Option<Part>,
    /// These win over the input's own parameters.
    pub settings: Vec<Setting>,
    pub variant: Option<String>,
    pub limits: Limits,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Run,
    /// A part with a known answer must be solved.
    Check,
    /// The keyboard is not the day's, and a guessed example gets little time.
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

type Observer<'a> = &'a mut dyn FnMut(Event) -> Flow;

impl Job<'_> {
    /// Whatever goes wrong is in the outcome.
    pub fn run(&self, programs: &Programs, see: Observer) -> Outcome {
        let mut outcome = Outcome::default();
        let followed = programs.of(self.day).and_then(|program| match self.input {
            Input::Missing(_) => self.probe(program, &mut outcome, see),
            _ => self.follow(program, &mut outcome, see),
        });
        if let Err(error) = followed {
            for &part in self.day.parts() {
                if self.is_still_owed(part, &outcome) {
                    add(
                        PartOutcome { part, result: PartResult::Failed { message: None } },
                        &mut outcome,
                        see,
                    );
                }
            }
            let message = format!("{error:#}");
            see(Event::Error(message.clone()));
            outcome.error = Some(message);
        }
        outcome
    }

    /// The names of the day's further solutions.
    pub fn variants(&self, programs: &Programs) -> Result<Vec<String>> {
        let plain = Self { plan: Plan { variant: None, ..self.plan.clone() }, ..self.clone() };
        let mut child =
            plain.start(programs.of(self.day)?, Mode::Variants, &self.input.known()?)?;
        let mut names = Vec::new();
        loop {
            match child.next()? {
                Next::Record(Record::Variant { name }) => names.push(name),
                Next::Record(Record::Error { message }) => bail!(message),
                Next::End => return Ok(names),
                _ => {}
            }
        }
    }

    pub fn start(&self, program: &Path, mode: Mode, known: &Known) -> Result<Child> {
        let mut command = Command::new(program);
        command.args(["--xtask", &mode.to_argument()]).args(self.arguments(known));
        if self.plan.purpose != Purpose::Run && !matches!(self.input, Input::Stdin)
            || mode == Mode::Probe
        {
            command.stdin(Stdio::null());
        }
        if mode == Mode::Bench {
            // Otherwise each `unsolved()` would capture a backtrace, inside the time.
            command.env("RUST_LIB_BACKTRACE", "0");
        }
        Child::start(command, self.plan.limits)
    }

    /// What the day's program takes, in the form that it also takes from people.
    pub fn arguments(&self, known: &Known) -> Vec<OsString> {
        let mut flags = Vec::new();
        if let Some(part) = self.plan.part {
            flags.push(format!("--part={part}"));
        }
        if let Some(variant) = &self.plan.variant {
            flags.push(format!("--variant={variant}"));
        }
        for Setting { name, value } in known.params.iter().chain(&self.plan.settings) {
            flags.push(format!("--set={name}={value}"));
        }
        let input = self.input.file().unwrap_or(Path::new("-"));
        flags.into_iter().map(OsString::from).chain(["--".into(), input.into()]).collect()
    }

    fn follow(&self, program: &Path, outcome: &mut Outcome, see: Observer) -> Result<()> {
        let evidence = self.evidence(see)?;
        let mode = if self.plan.purpose == Purpose::Bench { Mode::Bench } else { Mode::Solve };
        let mut child = self.start(program, mode, &evidence.known)?;
        let (mut is_sampling, mut is_hurried) = (false, false);
        loop {
            if !is_hurried && self.has_only_guesses_left(&evidence.known, outcome) {
                child.limits.time = child.limits.time.or(Some(child.elapsed() + PATIENCE));
                is_hurried = true;
            }
            let mut flow = Flow::Go;
            let next = match child.next() {
                Err(_) if is_hurried && self.plan.limits.time.is_none() && child.is_overdue() => {
                    bail!(
                        "ended after {} s, since this example is only a guess",
                        PATIENCE.as_secs()
                    )
                }
                next => next?,
            };
            match next {
                Next::End => break,
                Next::Tick { elapsed, memory } => flow = see(Event::Tick { elapsed, memory }),
                // One run's prints are enough.
                Next::Print(_) if is_sampling => {}
                Next::Print(bytes) => flow = see(Event::Print(bytes)),
                // A wrong answer is not worth timing.
                Next::Record(Record::Sampling { .. }) if !outcome.is_success() => return Ok(()),
                Next::Record(Record::Sampling { peak_bytes }) => {
                    (outcome.peak_bytes, is_sampling) = (peak_bytes, true);
                    // The limit is for one run, and now come a second's worth, or four.
                    child.limits.time = child
                        .limits
                        .time
                        .map(|one| one.saturating_mul(5).saturating_add(2 * PATIENCE));
                }
                Next::Record(record) => take_in(record, &evidence, outcome, see)?,
            }
            if flow == Flow::Stop {
                outcome.was_stopped = true;
                return Ok(());
            }
        }
        self.ensure_known_parts_are_given(&evidence, outcome)
    }

    fn evidence(&self, see: Observer) -> Result<Evidence> {
        let known = self.input.known()?;
        let is_shared = self.input.answers_file().is_some_and(|file| file.shared.is_some());
        let may_differ =
            is_shared || self.plan.settings.iter().any(|it| !known.params.contains(it));
        let mut verdicts = Vec::new();
        if self.is_on_own_input() {
            match Guesses::read(self.workspace, self.day) {
                Ok(guesses) => verdicts = guesses.all(),
                Err(error) => _ = see(Event::Warning(format!("{error:#}"))),
            }
        }
        Ok(Evidence { known, verdicts, may_differ })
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

    /// The parts of a day that has not been started need no input to say so.
    fn probe(&self, program: &Path, outcome: &mut Outcome, see: Observer) -> Result<()> {
        let unsolved_parts = || {
            let mut child = self.start(program, Mode::Probe, &Known::default()).ok()?;
            child.limits.time = Some(PATIENCE);
            let mut parts = Vec::new();
            loop {
                match child.next().ok()? {
                    Next::Record(Record::Unsolved { part }) => parts.push(part),
                    Next::Record(
                        Record::Answer { .. } | Record::Failed { .. } | Record::Error { .. },
                    ) => return None,
                    Next::End => return Some(parts),
                    _ => {}
                }
            }
        };
        let parts = unsolved_parts().unwrap_or_default();
        if parts.is_empty() {
            self.ensure_has_input()?;
        }
        for part in parts {
            add(PartOutcome { part, result: PartResult::Unsolved }, outcome, see);
        }
        Ok(())
    }

    fn ensure_known_parts_are_given(&self, evidence: &Evidence, outcome: &Outcome) -> Result<()> {
        for part in Part::BOTH {
            // A variant need not offer both parts.
            if evidence.known.has(part) && self.plan.variant.is_none() {
                ensure!(
                    !self.is_still_owed(part, outcome),
                    "part {part} has a known answer, but the day gave none"
                );
                let is_unsolved =
                    outcome.part(part).is_some_and(|it| it.status() == Status::Unsolved);
                ensure!(
                    !is_unsolved || self.plan.purpose != Purpose::Check,
                    "part {part} has a known answer, but is not solved any more"
                );
            }
        }
        Ok(())
    }

    /// A block that is no example may send a day into a loop, and must not hold the input back.
    fn has_only_guesses_left(&self, known: &Known, outcome: &Outcome) -> bool {
        let is_awaited =
            |&part: &Part| known.vouches_for(part) && self.is_still_owed(part, outcome);
        self.plan.purpose == Purpose::Watch
            && known.guessed.is_some()
            && !Part::BOTH.iter().any(is_awaited)
    }

    fn is_still_owed(&self, part: Part, outcome: &Outcome) -> bool {
        self.plan.part.is_none_or(|only| only == part) && outcome.part(part).is_none()
    }
}

fn take_in(
    record: Record,
    evidence: &Evidence,
    outcome: &mut Outcome,
    see: Observer,
) -> Result<()> {
    match record {
        Record::Parsed { time } => {
            *outcome.parse.get_or_insert_default() += time;
            see(Event::Parsed(time));
        }
        Record::Answer { part, phase, time, text } => {
            let answer = Answer::new(&text);
            let finding = judge::judge(part, &answer, evidence);
            add(
                PartOutcome { part, result: PartResult::Answered { answer, finding, phase, time } },
                outcome,
                see,
            );
        }
        Record::Unsolved { part } => {
            add(PartOutcome { part, result: PartResult::Unsolved }, outcome, see)
        }
        Record::Failed { part, message } => {
            add(
                PartOutcome { part, result: PartResult::Failed { message: Some(message) } },
                outcome,
                see,
            );
        }
        Record::Rest { time } => {
            outcome.rest = Some(time);
            if outcome.rest_that_matters().is_some() {
                see(Event::Rest(time));
            }
        }
        Record::Timing { timing } => outcome.timings.push(timing),
        Record::Error { message } => bail!(message),
        Record::Alive
        | Record::End
        | Record::Frame { .. }
        | Record::ParamRead { .. }
        | Record::Sampling { .. }
        | Record::Started { .. }
        | Record::Variant { .. } => {}
    }
    Ok(())
}

fn add(part: PartOutcome, outcome: &mut Outcome, see: Observer) {
    see(Event::Part(part.clone()));
    match outcome.parts.iter_mut().find(|earlier| earlier.part == part.part) {
        Some(earlier) => *earlier = part,
        None => outcome.parts.push(part),
    }
}
