//! Turns the machine's state into the lines at the bottom of the screen. It does no I/O.

use std::time::Duration;

use aoc_wire::{Part, Phase};

use super::machine::{Build, Machine, Offer, Request};
use super::runs::{HeldBack, Progress, Run, RunState};
use crate::run::outcome::{Finding, PartResult, Status};
use crate::store::inputs::Input;
use crate::ui::format::{self, countdown, plain};
use crate::ui::output::{BAD, BOLD, DIM, Size, UNSURE};
use crate::ui::{view, wrap};

/// More examples than this share one row, but for those that fail.
const MAX_EXAMPLE_ROWS: usize = 3;
const MAX_WARNINGS: usize = 3;
const MAX_NAME_WIDTH: usize = 24;

/// The texts that do not depend on the machine's state.
#[derive(Default)]
pub struct Labels {
    pub title: String,
    pub code_path: String,
    pub example_path: String,
    pub where_to_save: String,
    pub has_keys: bool,
    pub uses_site: bool,
}

pub struct Footer {
    pub lines: Vec<String>,
    /// False if the window is too small for the row of the input.
    pub shows_input: bool,
}

pub fn render(machine: &Machine, labels: &Labels, size: Size) -> Footer {
    if let Some(pager) = &machine.pager {
        let lines =
            pager.view(size.rows).iter().map(|line| wrap::cut(line, size.columns)).collect();
        return Footer { lines, shows_input: false };
    }
    let wrap_all = |lines: Vec<String>| -> Vec<String> {
        lines
            .iter()
            .flat_map(|text| text.lines())
            .flat_map(|line| wrap::wrap(line, size.columns))
            .collect()
    };
    let (example_rows, input_row) = rows(machine);
    let input_row = wrap_all(input_row);
    let shows_input = input_row.len() < size.rows;

    // Each section gets the rows that the more important ones have left.
    let mut free = size.rows;
    let mut fit = |mut lines: Vec<String>, most: usize| {
        let room = free.min(most);
        if lines.len() > room && room > 1 {
            lines[room - 1] = wrap::cut(
                &format!("{DIM}… and {} more lines{DIM:#}", lines.len() - room + 1),
                size.columns,
            );
        }
        lines.truncate(room);
        free -= lines.len();
        lines
    };
    let input_row = fit(input_row, size.rows.saturating_sub(1));
    let keys = fit(wrap_all(vec![keys(machine, labels)]), size.rows);
    let notices = fit(wrap_all(notices(machine, labels)), size.rows);
    let example_rows = fit(wrap_all(example_rows), (size.rows / 5).max(2));
    let heading =
        format!("{BOLD}{}{BOLD:#}   {DIM}Watching {}{DIM:#}", labels.title, labels.code_path);
    let heading = fit(wrap_all(vec![heading]), 2);
    // After a run, most of the window is left to the prints.
    let most = if machine.build == Build::Failed { size.rows } else { size.rows / 3 };
    let errors = fit(wrap_all(errors(machine)), most);
    let pictures = fit(pictures(machine, size.columns), size.rows / 2);
    let warnings = fit(warnings(machine, size.columns), size.rows);
    Footer {
        lines: [heading, warnings, errors, pictures, example_rows, input_row, notices, keys]
            .concat(),
        shows_input,
    }
}

/// Why the input, or a part of it, is not run.
pub fn obstacle(machine: &Machine) -> Option<String> {
    match machine.runs.held_back() {
        _ if machine.build == Build::Failed => {
            Some(format!("{} does not compile", machine.day.package()))
        }
        _ if machine.runs.input().is_none() || machine.examples_only => None,
        HeldBack::Nothing => None,
        HeldBack::Part2 => Some("part 2 of the input waits until its examples pass".into()),
        HeldBack::Everything => Some("the input waits until the examples pass".into()),
    }
}

/// The input's run, unless it is hidden or has not started.
fn shown_input(machine: &Machine) -> Option<&Run> {
    let is_hidden = machine.examples_only || machine.runs.held_back() == HeldBack::Everything;
    machine.runs.input().filter(|run| !is_hidden && !matches!(run.state, RunState::Queued))
}

pub fn shown_runs(machine: &Machine) -> impl Iterator<Item = &Run> {
    machine.runs.examples().chain(shown_input(machine))
}

/// Those of the examples, and that of the input.
fn rows(machine: &Machine) -> (Vec<String>, Vec<String>) {
    let examples: Vec<_> = machine.runs.examples().collect();
    let (mut rows, mut passed) = (Vec::new(), Vec::new());
    for &run in &examples {
        let needs_attention = has_failure(run) || Part::BOTH.iter().any(|&part| differs(run, part));
        match run.state {
            RunState::Queued => {}
            RunState::Running(ref progress) if progress.elapsed < Duration::from_millis(300) => {}
            RunState::Finished
                if !needs_attention
                    && (examples.len() > MAX_EXAMPLE_ROWS || run.source.input.case().is_some()) =>
            {
                passed.push(run)
            }
            _ => rows.push((view::short_name(&run.source.input), cells(run, &Part::BOTH))),
        }
    }
    if !passed.is_empty() {
        let noun = if passed.iter().all(|run| run.source.input.case().is_some()) {
            "case"
        } else {
            "example"
        };
        rows.insert(0, (format::count(passed.len(), noun), shared_cells(&passed)));
    }
    let parts =
        if machine.runs.held_back() == HeldBack::Part2 { &[Part::One][..] } else { &Part::BOTH };
    let input =
        shown_input(machine).map(|run| (view::short_name(&run.source.input), cells(run, parts)));

    let width = rows
        .iter()
        .chain(&input)
        .map(|(name, _)| name.chars().count())
        .max()
        .unwrap_or(0)
        .min(MAX_NAME_WIDTH);
    let line = |(name, cells): (String, Vec<String>)| {
        format!("{:width$}  {}", format::cut(&name, MAX_NAME_WIDTH), cells.join(wrap::GAP))
    };
    (rows.into_iter().map(line).collect(), input.into_iter().map(line).collect())
}

fn cells(run: &Run, parts: &[Part]) -> Vec<String> {
    let mut cells = Vec::new();
    for given in parts.iter().filter_map(|&part| run.outcome.part(part)) {
        let (part, verdict) = (given.part, view::verdict(given));
        cells.push(match &given.result {
            PartResult::Answered { answer, .. } if run.is_example() => {
                format!(
                    "part {part}: {BOLD}{}{BOLD:#} {verdict}",
                    format::cut(&view::one_line(answer), 40)
                )
            }
            PartResult::Answered { answer, time, .. } => {
                format!(
                    "part {part}: {BOLD}{}{BOLD:#} {verdict} {DIM}({}){DIM:#}",
                    view::one_line(answer),
                    format::time(*time)
                )
            }
            _ => format!("part {part}: {verdict}"),
        });
    }
    if let RunState::Running(progress) = &run.state {
        cells.push(progress_cell(progress));
    } else if run.outcome.error.is_some()
        && run.outcome.parts.iter().all(|it| !it.status().is_failure())
    {
        cells.push(format!("{BAD}failed{BAD:#}"));
    }
    cells
}

fn progress_cell(progress: &Progress) -> String {
    let mut cell = String::from(match progress.phase {
        Some(Phase::Parse) => "parsing: running",
        Some(Phase::Part1) => "part 1: running",
        Some(Phase::Part2) => "part 2: running",
        Some(Phase::Both) => "both parts: running",
        _ => "running",
    });
    if progress.elapsed.as_secs() > 0 {
        cell += &format!(" for {} s", progress.elapsed.as_secs());
        cell.extend(progress.memory.map(|bytes| format!(", {} MiB", bytes >> 20)));
    }
    cell
}

/// For each part, how many of these runs have each verdict.
fn shared_cells(runs: &[&Run]) -> Vec<String> {
    let mut cells = Vec::new();
    for part in Part::BOTH {
        let mut counts: Vec<(String, usize)> = Vec::new();
        for verdict in runs.iter().filter_map(|run| run.outcome.part(part)).map(view::verdict) {
            match counts.iter_mut().find(|(counted, _)| *counted == verdict) {
                Some((_, count)) => *count += 1,
                None => counts.push((verdict, 1)),
            }
        }
        match &counts[..] {
            [] => {}
            [(verdict, count)] if *count == runs.len() => {
                cells.push(format!("part {part}: {verdict}"))
            }
            _ => {
                let counts: Vec<_> =
                    counts.iter().map(|(verdict, count)| format!("{verdict} ({count})")).collect();
                cells.push(format!("part {part}: {}", counts.join(", ")));
            }
        }
    }
    cells
}

/// The compiler's errors from the first on, or else the first failure of a run.
fn errors(machine: &Machine) -> Vec<String> {
    if machine.build == Build::Failed {
        let errors = machine.diagnostics.iter().filter(|diagnostic| diagnostic.is_error);
        return errors.map(|error| format!("{}\n\n", error.rendered)).collect();
    }
    let mut runs: Vec<_> = shown_runs(machine).collect();
    // A guessed example that fails may just be no example, so it comes last.
    runs.sort_by_key(|run| {
        !Part::BOTH.iter().any(|&part| run.source.evidence.known.is_confirmed(part))
    });
    let first = runs.into_iter().find_map(failure);
    Vec::from_iter(first.map(|message| split_backtrace(&message).0.into()))
}

/// The answers that are drawn and not known to be right, with the input's first.
fn pictures(machine: &Machine, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for run in shown_input(machine).into_iter().chain(machine.runs.examples()) {
        for given in run.outcome.parts.iter().filter(|given| given.status() != Status::Correct) {
            if let Some(answer) = given.answer().filter(|answer| answer.is_picture()) {
                lines.extend(
                    answer.text.lines().map(|line| wrap::cut(&format!("  {line}"), columns)),
                );
            }
        }
    }
    lines
}

/// A backtrace is too long for the footer, and goes with the prints.
pub fn split_backtrace(message: &str) -> (&str, &str) {
    message.split_at(message.find("stack backtrace:").unwrap_or(message.len()))
}

fn failure(run: &Run) -> Option<String> {
    let name = view::short_name(&run.source.input);
    for given in &run.outcome.parts {
        if let PartResult::Failed { message: Some(message) } = &given.result
            && run.outcome.unread_params.is_empty()
        {
            return Some(format!("{BAD}error:{BAD:#} {name}, part {}: {message}", given.part));
        }
    }
    run.outcome.error.as_ref().map(|message| format!("{BAD}error:{BAD:#} {name}: {message}"))
}

fn warnings(machine: &Machine, columns: usize) -> Vec<String> {
    if machine.build != Build::Ready {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for warning in machine.diagnostics.iter().take(MAX_WARNINGS) {
        lines.push(wrap::cut(&format!("{UNSURE}warning:{UNSURE:#} {}", warning.summary), columns));
    }
    if let Some(more @ 1..) = machine.diagnostics.len().checked_sub(MAX_WARNINGS) {
        lines.push(wrap::cut(
            &format!("{DIM}and {}{DIM:#}", format::count(more, "more warning")),
            columns,
        ));
    }
    lines
}

fn notices(machine: &Machine, labels: &Labels) -> Vec<String> {
    let mut lines = Vec::new();
    for run in shown_runs(machine) {
        if let RunState::Running(Progress { last_print: Some(line), .. }) = &run.state {
            lines.push(format!("{DIM}last print:{DIM:#} {}", format::cut(&plain(line), 60)));
        }
    }
    if let Build::Running { .. } = machine.build {
        lines.push(format!("{DIM}Building…{DIM:#}"));
    }
    lines.extend(machine.notices.iter().cloned());
    if machine.is_idle()
        && machine.runs.examples().next().is_none()
        && machine.build == Build::Ready
        && !machine.site.has_stars
    {
        let pick = match labels.has_keys && machine.site.has_login {
            true => "b picks one from the page".into(),
            false => format!(
                "`cargo xtask fetch {} --block` picks one from the page",
                machine.day.arguments()
            ),
        };
        lines.push(format!(
            "{DIM}There is no example. {pick}, or paste one into {}.{DIM:#}",
            labels.example_path
        ));
    }
    if let Some(run) = shown_input(machine)
        && matches!(run.source.input, Input::Missing(_) | Input::Sample(_))
        && run.outcome.error.is_none()
    {
        lines.push(format!("{DIM}{}{DIM:#}", labels.where_to_save));
    }
    if labels.uses_site && !machine.site.has_login {
        lines.push(format!("{DIM}There is no login.{DIM:#}"));
    }
    let answer = |offer: &Offer| view::one_line(&offer.answer);
    let wait = countdown(machine.wait_left().unwrap_or_default());
    match &machine.request {
        Request::Locked => lines.push(format!(
            "Unlocks in {}",
            countdown(machine.day.unlock_time().saturating_sub(machine.now))
        )),
        Request::Fetching { .. } => {
            lines.push("Fetching, a few seconds after the last request…".into())
        }
        Request::Confirming(offer) => {
            lines.push(format!(
                "{UNSURE}An example differs from its guess. A second s sends {} anyway.{UNSURE:#}",
                answer(offer)
            ));
        }
        Request::Waiting(offer) => lines
            .push(format!("Sending {} in {wait}. Any key or change cancels that.", answer(offer))),
        Request::Sending(offer) => lines.push(format!("Sending {}…", answer(offer))),
        Request::Idle if machine.wait_left().is_some() && machine.site.open_part.is_some() => {
            lines.push(format!("The site asks for a wait: {wait} left. An s sends when it ends."));
        }
        Request::Idle => {}
    }
    if let Some(obstacle) = obstacle(machine) {
        lines.push(format!("{BAD}{obstacle}{BAD:#}"));
    } else if machine.site.has_stars && machine.is_idle() && !shown_runs(machine).any(has_failure) {
        lines.push(format!(
            "{UNSURE}{} The day has its stars.{UNSURE:#}",
            "*".repeat(machine.day.parts().len())
        ));
    }
    lines
}

fn keys(machine: &Machine, labels: &Labels) -> String {
    if machine.exit.is_some() {
        return "Waiting for the site's reply. Ctrl-C does not wait.".into();
    } else if !labels.has_keys {
        return format!("{DIM}Ctrl-C ends it.{DIM:#}");
    }
    let mut keys = Vec::new();
    if let (Ok(offer), Request::Idle | Request::Confirming(_)) = (machine.offer(), &machine.request)
        && !machine.is_known_to_be_wrong(&offer)
    {
        keys.push(format!("{BOLD}s submit part {}{BOLD:#}", offer.part));
    }
    let examples = if machine.examples_only { "e input too" } else { "e examples" };
    keys.extend(
        ["r rerun", examples, "b blocks", "p puzzle", "n next", "q quit"].map(String::from),
    );
    keys.join(wrap::GAP)
}

fn has_failure(run: &Run) -> bool {
    Part::BOTH.into_iter().any(|part| run.fails(part))
}

fn differs(run: &Run, part: Part) -> bool {
    let result = run.outcome.part(part).map(|given| &given.result);
    matches!(
        result,
        Some(PartResult::Answered { finding: Finding::Guessed { matches: false, .. }, .. })
    )
}
