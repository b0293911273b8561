//! Shows many runs: each in full, as JSON, or in a row a day. It keeps count for the summary.

use std::collections::BTreeMap;
use std::mem;
use std::time::Duration;

use aoc_wire::{Part, Phase};

use super::format::{self, cut, plain};
use super::output::{self, BAD, BOLD, DIM, UNSURE};
use super::view::{self, Recording, View};
use super::{json, timings};
use crate::run::job::Job;
use crate::run::outcome::{Event, Finding, Outcome, Status};
use crate::store::inputs::Input;
use crate::workspace::calendar::{self, Day};

const TITLE_WIDTH: usize = 18;
const CELLS_WIDTH: usize = 29;
/// Among rows, only the first failures are shown in full.
const MAX_DETAILS: usize = 10;
/// The summary names this many failures by their paths. More are grouped by the input's name.
const MAX_PATHS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Detail,
    Json,
    /// Detail follows only for what failed.
    Rows(Cells),
}

/// What the middle of a row shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Cells {
    Answers,
    Inputs,
    Times,
}

#[derive(Default)]
struct Totals {
    inputs: usize,
    skipped: usize,
    findings: Vec<Finding>,
    time: Duration,
    has_failed: bool,
}

/// The day that is being run.
#[derive(Default)]
struct Row {
    totals: Totals,
    cells: Vec<String>,
    remarks: Vec<String>,
    /// Each with its heading.
    details: Vec<(Option<String>, Recording)>,
}

#[derive(PartialEq)]
struct Failure {
    day: Day,
    /// The path of the input, or the day's crate.
    name: String,
    /// Such as `friend`. It is empty if the failure is not that of one input.
    input: String,
}

/// The cases of one file that have run so far.
struct Cases {
    file: String,
    day: Day,
    outcomes: Vec<Outcome>,
}

pub struct Printer {
    titles: BTreeMap<Day, String>,
    pub layout: Layout,
    row: Row,
    year: Option<(u16, Totals)>,
    all: Totals,
    cases: Option<Cases>,
    details: usize,
    failures: Vec<Failure>,
    unverified: Vec<Day>,
    not_run: Vec<Day>,
}

impl Printer {
    pub fn new(layout: Layout, titles: BTreeMap<Day, String>) -> Self {
        if layout == Layout::Rows(Cells::Times) {
            output::say(format!("{DIM}{:28}{} {:>9}{DIM:#}", "", timings::CELL_HEADINGS, "total"));
        }
        Self {
            titles,
            layout,
            row: Row::default(),
            year: None,
            all: Totals::default(),
            cases: None,
            details: 0,
            failures: Vec::new(),
            unverified: Vec::new(),
            not_run: Vec::new(),
        }
    }

    /// The view for this job's events. Hand it back to [`close`](Self::close).
    pub fn open(&mut self, job: &Job) -> View {
        if self.cases.as_ref().is_some_and(|cases| cases.file != job.input.name()) {
            self.end_cases();
        }
        match self.layout {
            Layout::Detail if job.input.case().is_some() => View::recording(),
            Layout::Detail => {
                output::say(self.heading(job));
                View::everything()
            }
            Layout::Json => View::errors(),
            Layout::Rows(_) => View::recording(),
        }
    }

    pub fn close(&mut self, job: &Job, outcome: &Outcome, view: View) {
        let recording = view.finish();
        match self.layout {
            Layout::Detail if job.input.case().is_some() => {
                if !view::is_as_expected(outcome) {
                    output::say(self.heading(job));
                    recording.replay(&mut View::everything());
                }
                let first = Cases { file: job.input.name(), day: job.day, outcomes: Vec::new() };
                self.cases.get_or_insert(first).outcomes.push(outcome.clone());
            }
            Layout::Detail => {}
            Layout::Json => json::run(job, outcome),
            Layout::Rows(cells) => {
                self.row.cells.push(cells_of(cells, job, outcome));
                self.row.cells.dedup();
                match job.input {
                    Input::Sample(_) => self.remark("sample"),
                    Input::Missing(_) => self.remark("no input"),
                    Input::File(_) | Input::Case(..) | Input::Stdin => {}
                }
                if !outcome.is_success() {
                    self.add_detail(Some(self.heading(job)), recording);
                    if cells == Cells::Inputs {
                        self.remark(&plain(&job.input.short_name()));
                    }
                }
            }
        }
        let totals = &mut self.row.totals;
        totals.inputs += 1;
        totals.findings.extend(outcome.parts.iter().map(|given| given.finding.clone()));
        totals.time += outcome.timing(Phase::Total).map_or(outcome.time(), |total| total.median);
        if !outcome.is_success() {
            self.note_failure(job.day, Some(&job.input));
        }
    }

    /// A few words for the end of the day's row.
    pub fn remark(&mut self, remark: &str) {
        self.row.remarks.push(remark.into());
        self.row.remarks.dedup();
    }

    pub fn skip(&mut self, reason: &str) {
        self.row.totals.skipped += 1;
        if !matches!(self.layout, Layout::Rows(_)) {
            output::note(format!("{UNSURE}skipped:{UNSURE:#} {reason}"));
        }
    }

    /// A failure that is not that of a run.
    pub fn fail(&mut self, day: Day, input: Option<&Input>, error: &anyhow::Error) {
        let mut recording = Recording::default();
        let _ = recording.add(Event::Error(format!("{error:#}")));
        match self.layout {
            Layout::Rows(_) => self.add_detail(None, recording),
            Layout::Detail | Layout::Json => recording.replay(&mut View::errors()),
        }
        self.note_failure(day, input);
    }

    pub fn end_day(&mut self, day: Day) {
        self.end_cases();
        let row = mem::take(&mut self.row);
        if self.year.as_ref().is_some_and(|(year, _)| *year != day.year) {
            self.end_year();
        }
        self.year.get_or_insert((day.year, Totals::default())).1.add(&row.totals);
        self.all.add(&row.totals);
        if row.totals.has(Status::Unverified) {
            self.unverified.push(day);
        } else if row.totals.inputs == 0 && !row.totals.has_failed {
            self.not_run.push(day);
        }
        if matches!(self.layout, Layout::Rows(_)) {
            row.show(day, self.title(day));
        }
    }

    pub fn is_success(&self) -> bool {
        self.failures.is_empty()
    }

    /// A single run that was shown in full needs no summary.
    pub fn summarise_if_several(&mut self) {
        if self.all.inputs + self.all.skipped != 1 || matches!(self.layout, Layout::Rows(_)) {
            self.summarise();
        }
    }

    pub fn summarise(&mut self) {
        // The totals of a single year are the summary's.
        if self.year.as_ref().is_some_and(|(_, year)| {
            year.inputs + year.skipped < self.all.inputs + self.all.skipped
        }) {
            self.end_year();
        }
        let mut lines = vec![format!("{BOLD}{}{BOLD:#}", self.all.describe())];
        for (label, days) in [("Nothing to run", &self.not_run), ("Unverified", &self.unverified)] {
            if !days.is_empty() {
                lines.push(format!(
                    "{UNSURE}{label}:{UNSURE:#} {}",
                    calendar::by_year(days).join("; ")
                ));
            }
        }
        if !self.is_success() {
            lines.push(format!("{BAD}Not right:{BAD:#}{}", list_failures(&self.failures)));
        }
        if self.details > MAX_DETAILS {
            let more = format::count(self.details - MAX_DETAILS, "more failure");
            lines.push(format!("Run one day, or add --verbose, for the details of {more}."));
        }
        let summary = lines.join("\n");
        if self.layout == Layout::Json { output::note(summary) } else { output::say(summary) }
    }

    pub fn heading(&self, job: &Job) -> String {
        let heading = view::heading(job.day, self.title(job.day), &job.input);
        match &job.plan.variant {
            Some(name) => format!("{heading}  variant {}", plain(name)),
            None => heading,
        }
    }

    fn title(&self, day: Day) -> &str {
        self.titles.get(&day).map_or("", String::as_str)
    }

    fn end_year(&mut self) {
        if let (Some((year, totals)), Layout::Rows(_)) = (self.year.take(), self.layout) {
            output::say(format!("{BOLD}{year}{BOLD:#}     {}\n", totals.describe()));
        }
    }

    pub fn end_cases(&mut self) {
        if let Some(Cases { file, day, outcomes }) = self.cases.take() {
            output::say(view::heading(day, self.title(day), &Input::File(file.into())));
            let findings =
                outcomes.iter().flat_map(|outcome| &outcome.parts).map(|given| &given.finding);
            output::say(format!(
                "  {}: {}",
                format::count(outcomes.len(), "case"),
                view::tally(findings)
            ));
        }
    }

    fn add_detail(&mut self, heading: Option<String>, recording: Recording) {
        self.details += 1;
        if self.details <= MAX_DETAILS {
            self.row.details.push((heading, recording));
        }
    }

    fn note_failure(&mut self, day: Day, input: Option<&Input>) {
        self.row.totals.has_failed = true;
        let name = input.map_or(day.package(), view::input_name);
        let failure =
            Failure { day, name, input: input.map(Input::short_name).unwrap_or_default() };
        if !self.failures.contains(&failure) {
            self.failures.push(failure);
        }
    }
}

impl Row {
    fn show(self, Day { year, day }: Day, title: &str) {
        let Self { totals, cells, remarks, details } = self;
        let worst_first = [
            Status::Wrong,
            Status::Failed,
            Status::Unverified,
            Status::Unsolved,
            Status::ByHand,
            Status::Correct,
        ];
        let is_present =
            |status: &Status| totals.has(*status) || *status == Status::Failed && totals.has_failed;
        let (style, word) = match worst_first.into_iter().find(is_present) {
            Some(status) => (view::style(status), status.name()),
            None => (DIM, "skipped"),
        };
        let title = cut(&plain(title), TITLE_WIDTH);
        // An answer is never cut, but a list of inputs may be.
        let cells =
            if cells.len() > 1 { cut(&cells.join(", "), CELLS_WIDTH) } else { cells.concat() };
        let time = if totals.time.is_zero() { String::new() } else { format::time(totals.time) };
        let mut line = format!(
            "{year} {day:>2}  {title:TITLE_WIDTH$} {cells:CELLS_WIDTH$} {time:>9}  {style}{word}{style:#}"
        );
        if !remarks.is_empty() {
            line += &format!("  {DIM}{}{DIM:#}", remarks.join(", "));
        }
        output::say(line);
        for (heading, recording) in details {
            if let Some(heading) = heading {
                output::say(heading);
            }
            recording.replay(&mut View::everything());
        }
    }
}

impl Totals {
    fn add(&mut self, other: &Self) {
        self.inputs += other.inputs;
        self.skipped += other.skipped;
        self.findings.extend_from_slice(&other.findings);
        self.time += other.time;
    }

    fn has(&self, status: Status) -> bool {
        self.findings.iter().any(|finding| finding.status() == status)
    }

    fn describe(&self) -> String {
        let mut counts = view::tally(&self.findings);
        if self.skipped > 0 {
            counts += &format!(", {} skipped", self.skipped);
        }
        let time = if self.time.is_zero() {
            String::new()
        } else {
            format!(" in {}", format::time(self.time))
        };
        format!("{}{time}: {counts}", format::count(self.inputs, "input"))
    }
}

fn list_failures(failures: &[Failure]) -> String {
    if failures.len() <= MAX_PATHS {
        let names: Vec<_> = failures.iter().map(|failure| failure.name.as_str()).collect();
        return format!(" {}", names.join(", "));
    }
    let mut days_by_input: BTreeMap<&str, Vec<Day>> = BTreeMap::new();
    for Failure { day, input, .. } in failures {
        days_by_input.entry(input).or_default().push(*day);
    }
    let mut lines = String::new();
    for (input, mut days) in days_by_input {
        days.dedup();
        let colon = if input.is_empty() { "" } else { ": " };
        lines += &format!("\n  {}{colon}{}", plain(input), calendar::by_year(&days).join("; "));
    }
    lines
}

fn cells_of(cells: Cells, job: &Job, outcome: &Outcome) -> String {
    match cells {
        Cells::Inputs => plain(&job.input.short_name()),
        Cells::Times => timings::cells(outcome),
        Cells::Answers => {
            let answer = |part| outcome.part(part)?.answer.as_ref().map(view::one_line);
            let [first, second] = Part::BOTH.map(|part| answer(part).unwrap_or_default());
            format!("{first:14} {second}")
        }
    }
}
