//! `cargo xtask bench`

use anyhow::{Result, ensure};
use clap::{ArgMatches, Command, arg};
use serde_json::{Value, json};

use crate::baseline::{Baseline, Change};
use crate::cargo::{self, Profile};
use crate::inputs::{self, Input};
use crate::output::{self, BOLD, DIM, time};
use crate::records::Timing;
use crate::solve::{Job, Outcome, Status};
use crate::workspace::Workspace;
use crate::{arguments, present};

pub fn command() -> Command {
    arguments::command(
        "bench",
        "Time a day, a year or everything, many times over",
        "2021 25 --save",
    )
    .args(arguments::selection())
    .args([
        arguments::input(),
        arguments::set(),
        arg!(--save "Keep these times as the baseline that later runs are compared with")
            .conflicts_with("set"),
        arg!(--markdown "Print a table for a README").conflicts_with("json"),
        arguments::json(),
    ])
}

pub fn execute(workspace: &Workspace, matches: &ArgMatches) -> Result<bool> {
    let days = arguments::selected_days(workspace, matches)?;
    arguments::require_file_for(matches, &["save"]);
    let (json, markdown) = (matches.get_flag("json"), matches.get_flag("markdown"));
    let settings = arguments::settings(matches);
    let programs = cargo::build_days(workspace, &days, Profile::Release)?;
    let (mut success, mut rows) = (true, Vec::new());
    for day in days {
        let input = Input::choose(workspace, day, matches.get_one("input"));
        let job = Job { bench: true, settings: &settings, ..Job::new(day, input) };
        let heading = present::heading(workspace, &job);
        if json || markdown {
            output::note(heading)
        } else {
            output::say(heading)
        }
        let outcome = job.solve(&programs, &mut present::show_errors)?;
        success &= outcome.is_success();
        let total = outcome.timings.last().filter(|_| outcome.is_success());
        let compare = |total| compare_and_save(workspace, &job, total, matches.get_flag("save"));
        let change = total.map_or(Ok(None), compare).unwrap_or_else(|error| {
            output::error(format!("{error:#}"));
            success = false;
            None
        });
        if outcome.is_success() && total.is_none() {
            output::note("  not solved yet");
        }
        match total {
            _ if json => output::emit(as_json(&job, &outcome, total, change)),
            Some(total) if markdown => rows.push(as_row(workspace, &job, &outcome, total)),
            Some(total) => describe(&outcome, total, change),
            None => {}
        }
    }
    if markdown {
        output::emit("| Day | Title | Input | Median | Minimum | Spread | Peak memory |");
        output::emit("|---|---|---|--:|--:|--:|--:|");
        rows.iter().for_each(output::emit);
    }
    Ok(success)
}

fn compare_and_save(
    workspace: &Workspace,
    job: &Job,
    total: &Timing,
    save: bool,
) -> Result<Option<Change>> {
    // A pipe cannot be read a second time, and other parameters make another benchmark.
    let (Input::File(path), []) = (&job.input, job.settings) else { return Ok(None) };
    if !path.is_file() {
        ensure!(!save, "--save needs an input that is an ordinary file");
        return Ok(None);
    }
    let baseline = Baseline::of(workspace, job.day, path)?;
    let change = baseline.compare(total)?;
    if save {
        let saved = baseline.save(workspace, &inputs::stem(path), total)?;
        output::note(format!("Saved the baseline in {}.", saved.display()));
    }
    Ok(change)
}

fn describe(outcome: &Outcome, total: &Timing, change: Option<Change>) {
    output::say(format!(
        "  {DIM}{:6} {:>10} {:>10} {:>10}{DIM:#}",
        "", "median", "minimum", "spread"
    ));
    for timing in &outcome.timings {
        let name = timing.phase.replace("part", "part ");
        let style = if timing == total { BOLD } else { Default::default() };
        let [median, min, spread] = [timing.median, timing.min, timing.spread].map(time);
        output::say(format!("  {style}{name:6} {median:>10} {min:>10} {spread:>10}{style:#}"));
    }
    let plural = if total.samples == 1 { "" } else { "s" };
    let answered = outcome.parts.iter().filter(|part| part.answer.is_some());
    let answers = if answered.clone().all(|it| it.status == Status::Correct) {
        "correct"
    } else {
        "unverified"
    };
    let memory = memory(outcome);
    output::say(format!(
        "  {} sample{plural}, peak memory {memory}, answers {answers}",
        total.samples
    ));
    if let Some(change) = change {
        output::say(format!("  against the baseline: {BOLD}{change}{BOLD:#}"));
    }
}

fn memory(outcome: &Outcome) -> String {
    outcome
        .peak_bytes
        .map_or("unknown".into(), |bytes| format!("{:.1} MiB", bytes as f64 / 1_048_576.0))
}

fn as_row(workspace: &Workspace, job: &Job, outcome: &Outcome, total: &Timing) -> String {
    let title = escape_markdown(&workspace.title(job.day));
    let input = escape_markdown(&inputs::stem(job.input.name().as_ref()));
    let [median, min, spread] = [total.median, total.min, total.spread].map(time);
    format!(
        "| {} | {title} | {input} | {median} | {min} | {spread} | {} |",
        job.day,
        memory(outcome)
    )
}

fn escape_markdown(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        _ if "\\|`*_[]<>&~$".contains(symbol) => format!("\\{symbol}"),
        _ if symbol.is_control() => " ".into(),
        _ => symbol.into(),
    };
    text.chars().map(escape).collect()
}

/// The object of `run`, with the figures added. They are null if the day failed.
fn as_json(job: &Job, outcome: &Outcome, total: Option<&Timing>, change: Option<Change>) -> Value {
    let mut object = present::as_json(job, outcome);
    object["samples"] = total.map_or(0, |total| total.samples).into();
    object["min_ns"] = total.map(|total| total.min).into();
    object["median_ns"] = total.map(|total| total.median).into();
    object["spread_ns"] = total.map(|total| total.spread).into();
    object["peak_bytes"] = outcome.peak_bytes.into();
    object["change"] =
        change.map(|it| json!({ "percent": it.percent, "noise": it.is_noise })).into();
    let phase = |timing: &Timing| {
        let Timing { phase, min, median, spread, .. } = timing;
        json!({ "phase": phase, "min_ns": min, "median_ns": median, "spread_ns": spread })
    };
    object["phases"] =
        outcome.timings.iter().filter(|&timing| Some(timing) != total).map(phase).collect();
    object
}
