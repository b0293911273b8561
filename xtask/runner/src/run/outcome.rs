//! The results of a run, and the events that report them as they arrive.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use aoc_wire::{Part, Phase, Timing};

use super::letters;
use crate::store::answer::{self, Form};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Correct,
    Wrong,
    Unverified,
    Unsolved,
    Failed,
}

impl Status {
    pub const ALL: [Self; 5] =
        [Self::Correct, Self::Wrong, Self::Unverified, Self::Unsolved, Self::Failed];

    /// As it stands in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Unverified => "unverified",
            Self::Unsolved => "unsolved",
            Self::Failed => "failed",
        }
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Wrong | Self::Failed)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub text: String,
    /// What it spells, if it is a picture that can be read.
    pub letters: Option<String>,
}

impl Answer {
    pub fn new(text: &str) -> Self {
        let text = answer::tidy(text);
        Self { letters: letters::read(&text), text }
    }

    pub fn is_picture(&self) -> bool {
        Form::of(&self.text) == Form::Picture
    }

    /// As the site takes it. `None` for a picture that cannot be read.
    pub fn line(&self) -> Option<&str> {
        if self.is_picture() { self.letters.as_deref() } else { Some(&self.text) }
    }

    /// Two pictures agree if they spell the same, however they are drawn.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.text == other.text || self.line().is_some() && self.line() == other.line()
    }
}

/// The result of comparing an answer with what is known.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Correct {
        expected: String,
    },
    Wrong {
        expected: String,
    },
    /// An earlier verdict of the site says that it is wrong.
    RuledOut {
        reason: String,
    },
    /// Only a guess is known, which proves nothing either way.
    Guessed {
        guess: String,
        matches: bool,
    },
    Unknown,
}

#[derive(Clone, Debug)]
pub enum PartResult {
    Answered {
        answer: Answer,
        finding: Finding,
        phase: Phase,
        time: Duration,
    },
    Unsolved,
    /// Without a message, the run as a whole has failed.
    Failed {
        message: Option<String>,
    },
}

#[derive(Clone, Debug)]
pub struct PartOutcome {
    pub part: Part,
    pub result: PartResult,
}

impl PartOutcome {
    pub fn status(&self) -> Status {
        match &self.result {
            PartResult::Answered { finding, .. } => match finding {
                Finding::Correct { .. } => Status::Correct,
                Finding::Wrong { .. } | Finding::RuledOut { .. } => Status::Wrong,
                Finding::Guessed { .. } | Finding::Unknown => Status::Unverified,
            },
            PartResult::Unsolved => Status::Unsolved,
            PartResult::Failed { .. } => Status::Failed,
        }
    }

    pub fn answer(&self) -> Option<&Answer> {
        match &self.result {
            PartResult::Answered { answer, .. } => Some(answer),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub parse: Option<Duration>,
    pub parts: Vec<PartOutcome>,
    /// The time outside parsing and the parts.
    pub rest: Option<Duration>,
    /// What ended the run as a whole.
    pub error: Option<String>,
    /// Whether the run was ended on purpose, before it was done.
    pub was_stopped: bool,
    /// The parameters that were given, by the file or by `--set`, and that the day has not read
    /// so far. A benchmark does not report them.
    pub unread_params: Vec<String>,
    /// The figures of a benchmark.
    pub timings: Vec<Timing>,
    pub peak_bytes: Option<u64>,
}

impl Outcome {
    pub fn is_success(&self) -> bool {
        self.error.is_none()
            && !self.was_stopped
            && !self.parts.iter().any(|it| it.status().is_failure())
    }

    /// A later result for the same part replaces the earlier one.
    pub fn set_part(&mut self, part: PartOutcome) {
        match self.parts.iter_mut().find(|earlier| earlier.part == part.part) {
            Some(earlier) => *earlier = part,
            None => self.parts.push(part),
        }
    }

    /// The answer that the run has given so far, or why it must not be sent.
    pub fn answer_to_send(&self, part: Part) -> Result<&Answer> {
        let answer = match self.part(part).map(|given| &given.result) {
            Some(PartResult::Answered { answer, .. }) => answer,
            Some(PartResult::Unsolved) => bail!("part {part} is not solved yet"),
            Some(PartResult::Failed { .. }) => bail!("part {part} failed"),
            None => bail!("part {part} gave no answer"),
        };
        if let Some(name) = self.unread_params.first() {
            bail!("the day has not read the parameter `{name}`");
        }
        // An error that no part is to blame for puts them all in doubt.
        let has_run_error =
            self.error.is_some() && self.parts.iter().all(|it| it.answer().is_some());
        ensure!(!has_run_error, "part {part} failed");
        Ok(answer)
    }

    pub fn part(&self, part: Part) -> Option<&PartOutcome> {
        self.parts.iter().find(|outcome| outcome.part == part)
    }

    /// The time of parsing and the parts, with a pass for both counted once.
    pub fn time_in_phases(&self) -> Duration {
        let mut phases = [Duration::ZERO; Phase::ALL.len()];
        for outcome in &self.parts {
            if let PartResult::Answered { phase, time, .. } = outcome.result {
                phases[phase as usize] = time;
            }
        }
        self.parse.unwrap_or_default() + phases.iter().sum()
    }

    /// The time outside the phases, if it is at least 200 µs and a tenth of them. A first run
    /// always spends a little there.
    pub fn significant_rest(&self) -> Option<Duration> {
        self.rest.filter(|&rest| rest >= Duration::from_micros(200).max(self.time_in_phases() / 10))
    }

    pub fn time(&self) -> Duration {
        self.time_in_phases() + self.significant_rest().unwrap_or_default()
    }

    /// A benchmark that has failed has no times.
    pub fn timing(&self, phase: Phase) -> Option<&Timing> {
        self.timings.iter().find(|timing| timing.phase == phase && self.is_success())
    }
}

/// What has just become known about a run.
#[derive(Clone)]
pub enum Event {
    Print(Vec<u8>),
    /// Parsing or a part has begun.
    Started(Phase),
    /// The length of [`Outcome::unread_params`]: once before the day starts, and at each change.
    Params {
        unread: usize,
    },
    Parsed(Duration),
    Part(PartOutcome),
    Rest(Duration),
    Error(String),
    Warning(String),
    /// Comes many times a second.
    Tick {
        elapsed: Duration,
        memory: Option<u64>,
    },
}
