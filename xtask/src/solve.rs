//! Runs one day on one input, and judges its answers.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use aoc_wire::Mode;

use crate::answers::{self, Known};
use crate::calendar::Day;
use crate::cargo::Programs;
use crate::inputs::{self, Input};
use crate::launch::{Launch, Limits, Stale};
use crate::output;
use crate::records::{Record, Timing};

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Correct,
    Wrong,
    Unverified,
    Unsolved,
    Failed,
}

pub struct Part {
    pub number: u8,
    pub status: Status,
    pub answer: Option<String>,
    pub expected: Option<String>,
    pub nanoseconds: Option<u64>,
    /// Whether the time is that of one pass for both parts.
    pub one_pass: bool,
    pub error: Option<String>,
}

impl Part {
    fn without_answer(number: u8, status: Status, error: Option<String>) -> Self {
        let (answer, expected, nanoseconds) = (None, None, None);
        Self { number, status, answer, expected, nanoseconds, one_pass: false, error }
    }

    pub fn is_failure(&self) -> bool {
        matches!(self.status, Status::Wrong | Status::Failed)
    }
}

#[derive(Default)]
pub struct Outcome {
    pub parse_nanoseconds: Option<u64>,
    pub parts: Vec<Part>,
    /// What ended the run as a whole.
    pub error: Option<String>,
    /// Of a benchmark: one for each phase, and last the total.
    pub timings: Vec<Timing>,
    pub peak_bytes: Option<u64>,
}

impl Outcome {
    pub fn is_success(&self) -> bool {
        self.error.is_none() && !self.parts.iter().any(Part::is_failure)
    }
}

/// What has just become known.
pub enum Progress<'a> {
    Parsed(u64),
    Part(&'a Part),
    Error(&'a str),
}

#[derive(Clone)]
pub struct Job<'a> {
    pub day: Day,
    pub input: Input,
    pub part: Option<u8>,
    /// These win over the input's own parameters.
    pub settings: &'a [(String, String)],
    pub limits: Limits<'a>,
    pub bench: bool,
}

impl Job<'_> {
    pub fn new(day: Day, input: Input) -> Self {
        Self { day, input, part: None, settings: &[], limits: Limits::default(), bench: false }
    }

    /// Whatever goes wrong is in the outcome, except that the run was [`Stale`].
    pub fn solve(&self, programs: &Programs, show: &mut dyn FnMut(Progress)) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let program = programs.get(&self.day.package());
        let error = match program.and_then(|program| self.follow(&program, &mut outcome, show)) {
            Ok(()) => return Ok(outcome),
            Err(error) if error.is::<Stale>() => return Err(error),
            Err(error) => format!("{error:#}"),
        };
        for number in 1..=1 + u8::from(self.day.has_part2()) {
            if self.is_still_owed(number, &outcome) {
                outcome.parts.push(Part::without_answer(number, Status::Failed, None));
                outcome.parts.last().into_iter().for_each(|part| show(Progress::Part(part)));
            }
        }
        show(Progress::Error(&error));
        Ok(Outcome { error: Some(error), ..outcome })
    }

    /// The day's program, told to work in `mode`.
    pub fn command(&self, program: &Path, mode: Mode, known: &Known) -> Command {
        let mut command = Command::new(program);
        command
            .arg("--xtask")
            .arg(mode.to_argument())
            .args(self.part.map(|part| format!("--part={part}")));
        let params = known.params.iter().chain(self.settings);
        command.args(params.map(|(name, value)| format!("--set={name}={value}"))).arg("--");
        match &self.input {
            Input::File(path) => command.arg(path),
            Input::Stdin => command.arg("-"),
            Input::Missing(_) => command.arg("-").stdin(Stdio::null()),
        };
        command
    }

    fn follow(
        &self,
        program: &Path,
        outcome: &mut Outcome,
        show: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        if let Input::Missing(own) = &self.input {
            let hint = inputs::where_to_save(own, self.day);
            let unsolved = self.probe(program).unwrap_or_default();
            ensure!(!unsolved.is_empty(), "{} has no input. {hint}", self.day);
            outcome.parts = unsolved;
            outcome.parts.iter().for_each(|part| show(Progress::Part(part)));
            output::note(hint);
            return Ok(());
        }
        let known = self.input.known()?;
        let command =
            self.command(program, if self.bench { Mode::Bench } else { Mode::Solve }, &known);
        let mut launch = Launch::start(command, self.limits)?;
        while let Some(record) = launch.next_record()? {
            match record {
                Record::Parsed(time) => {
                    outcome.parse_nanoseconds = Some(time);
                    show(Progress::Parsed(time));
                }
                Record::Error(message) => return Err(anyhow!(message)),
                // A wrong answer is not worth timing, and one run's prints are enough.
                Record::Sampling { .. } if !outcome.is_success() => return Ok(()),
                Record::Sampling { peak_bytes } => {
                    (outcome.peak_bytes, launch.muted) = (peak_bytes, true);
                }
                Record::Timing(timing) => outcome.timings.push(timing),
                record => {
                    let Some(part) = self.judge(record, &known) else { continue };
                    show(Progress::Part(&part));
                    outcome.parts.push(part);
                }
            }
        }
        match [1, 2].into_iter().find(|&part| known.has(part) && self.is_still_owed(part, outcome))
        {
            Some(part) => bail!("part {part} has a known answer, but the day gave none"),
            None => Ok(()),
        }
    }

    /// The parts of a day that has not been started, which need no input to say so.
    fn probe(&self, program: &Path) -> Result<Vec<Part>> {
        let limits = Limits { timeout: Some(Duration::from_secs(2)), ..self.limits };
        let mut launch =
            Launch::start(self.command(program, Mode::Probe, &Known::default()), limits)?;
        launch.muted = true;
        let mut parts = Vec::new();
        while let Some(record) = launch.next_record()? {
            match record {
                Record::Parsed(_) => {}
                Record::Unsolved { .. } => parts.extend(self.judge(record, &Known::default())),
                _ => return Ok(Vec::new()),
            }
        }
        Ok(parts)
    }

    fn judge(&self, record: Record, known: &Known) -> Option<Part> {
        Some(match record {
            Record::Unsolved { part } => Part::without_answer(part, Status::Unsolved, None),
            Record::Failed { part, message } => {
                Part::without_answer(part, Status::Failed, Some(message))
            }
            Record::Answer { part, one_pass, time, text } => {
                let answer = answers::tidy(&text);
                let same_params =
                    self.settings.iter().all(|setting| known.params.contains(setting));
                // Under other parameters another answer is to be expected.
                let expected =
                    known.expected(part, &answer).filter(|it| same_params || *it == answer);
                let status = match expected {
                    Some(expected) if expected == answer => Status::Correct,
                    Some(_) => Status::Wrong,
                    None => Status::Unverified,
                };
                let (expected, answer) = (expected.map(String::from), Some(answer));
                Part {
                    number: part,
                    status,
                    answer,
                    expected,
                    nanoseconds: Some(time),
                    one_pass,
                    error: None,
                }
            }
            _ => return None,
        })
    }

    fn is_still_owed(&self, number: u8, outcome: &Outcome) -> bool {
        self.part.is_none_or(|only| only == number)
            && outcome.parts.iter().all(|part| part.number != number)
    }
}
