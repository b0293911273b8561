//! Shows the outcomes of runs, to a person or as JSON.

use anyhow::Result;
use serde_json::{Value, json};

use crate::answers;
use crate::cargo::Programs;
use crate::output::{self, BAD, BOLD, DIM, GOOD, UNSURE};
use crate::solve::{Job, Outcome, Part, Progress, Status};
use crate::workspace::Workspace;

/// Runs jobs where the user can follow them, and keeps count for a summary.
pub struct Presenter<'a> {
    workspace: &'a Workspace,
    json: bool,
    inputs: usize,
    skipped: usize,
    statuses: Vec<Status>,
    nanoseconds: u64,
    failures: Vec<String>,
}

impl<'a> Presenter<'a> {
    pub fn new(workspace: &'a Workspace, json: bool) -> Self {
        let (statuses, failures) = (Vec::new(), Vec::new());
        Self { workspace, json, inputs: 0, skipped: 0, statuses, nanoseconds: 0, failures }
    }

    pub fn run(&mut self, job: &Job, programs: &Programs) -> Result<Outcome> {
        if job.input.is_unfilled_example() {
            self.skip(format!("{} is empty: paste the example into it", job.input.name()));
            return Ok(Outcome::default());
        }
        let outcome = if self.json {
            let outcome = job.solve(programs, &mut show_errors)?;
            output::emit(as_json(job, &outcome));
            outcome
        } else {
            output::say(heading(self.workspace, job));
            job.solve(programs, &mut show)?
        };
        self.inputs += 1;
        self.statuses.extend(outcome.parts.iter().map(|part| part.status));
        let own_times = outcome.parts.iter().filter(|part| !shares_time(part, &outcome));
        let times = own_times.map(|part| part.nanoseconds).chain([outcome.parse_nanoseconds]);
        self.nanoseconds += times.flatten().sum::<u64>();
        if !outcome.is_success() {
            self.failures.push(job.input.name());
        }
        Ok(outcome)
    }

    pub fn skip(&mut self, reason: String) {
        self.skipped += 1;
        output::note(format!("{UNSURE}skipped:{UNSURE:#} {reason}"));
    }

    /// A failure that is not that of a run.
    pub fn fail(&mut self, name: String, error: &anyhow::Error) {
        output::error(format!("{error:#}"));
        self.failures.push(name);
    }

    pub fn is_success(&self) -> bool {
        self.failures.is_empty()
    }

    pub fn summarise(&self) {
        let all =
            [Status::Correct, Status::Wrong, Status::Unverified, Status::Unsolved, Status::Failed];
        let count = |status| self.statuses.iter().filter(|&&other| other == status).count();
        let counts = all.map(|status| (count(status), name(status)));
        let counts = counts.into_iter().chain([(self.skipped, "skipped")]);
        let counts: Vec<_> = counts
            .filter(|&(count, _)| count > 0)
            .map(|(count, name)| format!("{count} {name}"))
            .collect();
        let counts = if counts.is_empty() { "no answers".into() } else { counts.join(", ") };
        let (inputs, time) = (self.inputs, output::time(self.nanoseconds));
        let plural = if inputs == 1 { "" } else { "s" };
        let mut summary = format!("{BOLD}{inputs} input{plural} in {time}: {counts}{BOLD:#}");
        if !self.is_success() {
            summary += &format!("\n{BAD}Not right:{BAD:#} {}", self.failures.join(", "));
        }
        if self.json { output::note(summary) } else { output::say(summary) }
    }
}

pub fn heading(workspace: &Workspace, job: &Job) -> String {
    let title = workspace.title(job.day);
    let colon = if title.is_empty() { "" } else { ": " };
    format!("{BOLD}{}{colon}{title}{BOLD:#}  {DIM}{}{DIM:#}", job.day, job.input.name())
}

/// For when standard output is not for people.
pub fn show_errors(progress: Progress) {
    match progress {
        Progress::Error(message) => output::error(message),
        Progress::Part(Part { number, error: Some(message), .. }) => {
            output::error(format!("part {number}: {message}"));
        }
        Progress::Part(Part {
            number,
            status: Status::Wrong,
            answer: Some(answer),
            expected: Some(expected),
            ..
        }) => {
            output::error(format!("part {number} is wrong: {answer:?}, expected {expected:?}"));
        }
        _ => {}
    }
}

fn show(progress: Progress) {
    match progress {
        Progress::Parsed(time) => {
            output::say(format!("  {DIM}parse   {:16} {:>9}{DIM:#}", "", output::time(time)));
        }
        Progress::Part(part) => {
            output::say(describe(part));
            if part.status == Status::Failed {
                show_errors(progress);
            }
        }
        Progress::Error(_) => show_errors(progress),
    }
}

fn describe(part: &Part) -> String {
    let Part { number, status, .. } = *part;
    let (Some(answer), Some(nanoseconds)) = (&part.answer, part.nanoseconds) else {
        let (style, words) =
            if status == Status::Unsolved { (DIM, "not solved yet") } else { (BAD, "failed") };
        return format!("  part {number}  {style}{words}{style:#}");
    };
    let below =
        |picture: &str| picture.lines().map(|line| format!("\n    {line}")).collect::<String>();
    let (inline, picture) =
        if answers::is_picture(answer) { ("", below(answer)) } else { (&**answer, String::new()) };
    let (beside, under) = match part.expected.as_deref().filter(|_| status == Status::Wrong) {
        Some(expected) if answers::is_picture(expected) => {
            (String::new(), format!("\n  expected{}", below(expected)))
        }
        Some(expected) => (format!(", expected {expected}"), String::new()),
        None => Default::default(),
    };
    let style = match status {
        Status::Correct => GOOD,
        Status::Wrong => BAD,
        _ => UNSURE,
    };
    let time = output::time(nanoseconds);
    let shared =
        if part.one_pass { format!("  {DIM}(one pass for both){DIM:#}") } else { String::new() };
    let verdict = format!("{style}{}{beside}{style:#}{shared}", name(status));
    format!("  part {number}  {BOLD}{inline:16}{BOLD:#} {time:>9}  {verdict}{picture}{under}")
}

fn shares_time(part: &Part, outcome: &Outcome) -> bool {
    outcome.parts.iter().any(|other| other.one_pass && other.number < part.number)
}

fn name(status: Status) -> &'static str {
    match status {
        Status::Correct => "correct",
        Status::Wrong => "wrong",
        Status::Unverified => "unverified",
        Status::Unsolved => "unsolved",
        Status::Failed => "failed",
    }
}

pub fn as_json(job: &Job, outcome: &Outcome) -> Value {
    let part = |part: &Part| {
        json!({
            "part": part.number,
            "answer": part.answer,
            "ns": part.nanoseconds,
            "status": name(part.status),
            "expected": part.expected,
            "one_pass": part.one_pass,
            "error": part.error,
        })
    };
    json!({
        "year": job.day.year,
        "day": job.day.day,
        "input": job.input.name(),
        "parse_ns": outcome.parse_nanoseconds,
        "parts": outcome.parts.iter().map(part).collect::<Vec<_>>(),
        "error": outcome.error,
    })
}
