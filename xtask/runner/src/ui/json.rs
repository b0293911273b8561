//! The objects that `--json` prints. Their fields are released, so they may only grow.

use std::time::Duration;

use aoc_wire::{Part, Phase, Timing};
use serde::Serialize;
use serde_json::Number;

use super::output;
use crate::calendar::Day;
use crate::run::job::Job;
use crate::run::outcome::{Finding, Outcome, PartOutcome};
use crate::store::baseline::{Change, Trend};

/// One day on one input, for `run` and `check`.
#[derive(Serialize)]
struct RunObject<'a> {
    year: u16,
    day: u8,
    input: String,
    variant: Option<&'a str>,
    parse_ns: Option<u128>,
    rest_ns: Option<u128>,
    parts: Vec<PartObject<'a>>,
    error: Option<&'a str>,
    case: Option<CaseObject<'a>>,
}

#[derive(Default, Serialize)]
struct PartObject<'a> {
    part: u8,
    status: &'static str,
    answer: Option<&'a str>,
    letters: Option<&'a str>,
    expected: Option<&'a str>,
    guessed: Option<&'a str>,
    reason: Option<&'a str>,
    ns: Option<u128>,
    one_pass: bool,
    error: Option<&'a str>,
}

#[derive(Serialize)]
struct CaseObject<'a> {
    line: usize,
    text: &'a str,
}

/// The object of `run`, with the figures of `bench` added.
#[derive(Serialize)]
struct BenchObject<'a> {
    #[serde(flatten)]
    run: RunObject<'a>,
    samples: usize,
    #[serde(flatten)]
    total: Figures,
    peak_bytes: Option<u64>,
    change: Option<ChangeObject>,
    phases: Vec<PhaseObject>,
    fresh_processes: bool,
}

/// These are null if the day failed.
#[derive(Serialize)]
struct Figures {
    min_ns: Option<u128>,
    median_ns: Option<u128>,
    spread_ns: Option<u128>,
}

#[derive(Serialize)]
struct ChangeObject {
    percent: Option<Number>,
    noise: bool,
}

#[derive(Serialize)]
struct PhaseObject {
    phase: &'static str,
    #[serde(flatten)]
    figures: Figures,
}

/// One day, for `list`.
#[derive(Serialize)]
struct ListObject<'a> {
    year: u16,
    day: u8,
    title: &'a str,
    stars: Option<usize>,
    inputs: &'a [String],
    tested: Vec<u8>,
}

pub(crate) fn run(job: &Job, outcome: &Outcome) {
    emit(&RunObject::new(job, outcome));
}

pub(crate) fn bench(job: &Job, outcome: &Outcome, change: Option<&Change>) {
    let mut run = RunObject::new(job, outcome);
    if let Some(rest) = outcome.timing(Phase::Rest) {
        run.rest_ns = Some(rest.median.as_nanos());
    }
    let mut phases = Vec::new();
    for phase in [Phase::Parse, Phase::Part1, Phase::Part2, Phase::Both] {
        if let Some(timing) = outcome.timing(phase) {
            phases.push(PhaseObject { phase: phase.name(), figures: Figures::new(Some(timing)) });
        }
    }
    let total = outcome.timing(Phase::Total);
    emit(&BenchObject {
        run,
        samples: total.map_or(0, |total| total.samples),
        total: Figures::new(total),
        peak_bytes: outcome.peak_bytes,
        change: change.filter(|change| change.trend != Trend::Unknown).map(ChangeObject::new),
        phases,
        fresh_processes: outcome.is_timed_in_fresh_processes,
    });
}

pub(crate) fn listed(
    Day { year, day }: Day,
    title: &str,
    stars: Option<usize>,
    inputs: &[String],
    tested: &[Part],
) {
    let tested = tested.iter().map(|part| part.number()).collect();
    emit(&ListObject { year, day, title, stars, inputs, tested });
}

pub(super) fn emit(object: &impl Serialize) {
    output::emit(serde_json::to_string(object).expect("any object with named fields is JSON"));
}

impl<'a> RunObject<'a> {
    fn new(job: &'a Job, outcome: &'a Outcome) -> Self {
        Self {
            year: job.day.year,
            day: job.day.day,
            input: job.input.name(),
            variant: job.plan.variant.as_deref(),
            parse_ns: outcome.parse.as_ref().map(Duration::as_nanos),
            rest_ns: outcome.rest.as_ref().map(Duration::as_nanos),
            parts: outcome.parts.iter().map(PartObject::new).collect(),
            error: outcome.error.as_deref(),
            case: job.input.case().map(|case| CaseObject { line: case.line, text: &case.text }),
        }
    }
}

impl<'a> PartObject<'a> {
    fn new(outcome: &'a PartOutcome) -> Self {
        let mut object = Self {
            part: outcome.part.number(),
            status: outcome.status().name(),
            one_pass: outcome.is_one_pass,
            ..Self::default()
        };
        if let Some(answer) = &outcome.answer {
            object.answer = Some(&answer.text);
            object.letters = answer.letters.as_deref();
        }
        // In CI, `check` takes the answers of a private input away, and leaves their times.
        if outcome.answer.is_some() || !outcome.time.is_zero() {
            object.ns = Some(outcome.time.as_nanos());
        }
        match &outcome.finding {
            Finding::Correct { expected } | Finding::Wrong { expected } if !expected.is_empty() => {
                object.expected = Some(expected);
            }
            Finding::RuledOut { reason } => object.reason = Some(reason),
            Finding::Guessed { guess, .. } => object.guessed = Some(guess),
            Finding::Failed { message } => object.error = message.as_deref(),
            _ => {}
        }
        object
    }
}

impl Figures {
    fn new(timing: Option<&Timing>) -> Self {
        Self {
            min_ns: timing.map(|timing| timing.min.as_nanos()),
            median_ns: timing.map(|timing| timing.median.as_nanos()),
            spread_ns: timing.map(|timing| timing.spread.as_nanos()),
        }
    }
}

impl ChangeObject {
    fn new(change: &Change) -> Self {
        // A whole number is written without `.0`.
        let percent = if change.percent.fract() == 0.0 {
            Some(Number::from(change.percent as i64))
        } else {
            Number::from_f64(change.percent)
        };
        Self { percent, noise: change.trend == Trend::Noise }
    }
}
