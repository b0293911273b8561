//! `cargo xtask bench`

use anyhow::{Result, ensure};
use aoc_wire::Phase;

use super::days;
use crate::flags::{Bench, Output};
use crate::jobs::{build, choose, print};
use crate::run::job::{Job, Plan};
use crate::run::outcome::Outcome;
use crate::store::baseline::{Baseline, Change};
use crate::store::puzzle;
use crate::ui::printer::{Cells, Layout, Printer};
use crate::ui::{json, markdown, output, timings, view};
use crate::workspace::Workspace;
use crate::workspace::cargo::Profile;
use crate::workspace::choice::Scope;
use crate::workspace::programs::Programs;

pub fn execute(workspace: &Workspace, flags: &Bench) -> Result<bool> {
    let days = days::all_in(workspace, flags.scope)?;
    let mut jobs = Vec::new();
    if let Scope::One(_) = flags.scope {
        jobs.push(choose::on_one_input(workspace, days[0], &flags.source, &flags.plan)?);
    } else {
        choose::ensure_some_day_has(workspace, &days, &flags.source)?;
        for &day in &days {
            let found = choose::ensure_has_account(workspace, day, &flags.source);
            match found
                .and_then(|()| choose::on_one_input(workspace, day, &flags.source, &flags.plan))
            {
                Ok(job) => jobs.push(job),
                Err(error) => output::warning(format!("{error:#}")),
            }
        }
    }
    let programs = build::days(workspace, &days, Profile::Release)?;
    let layout = days::layout(flags.scope, flags.output, Cells::Times);
    if matches!(layout, Layout::Rows(_)) && !flags.variants {
        return Ok(in_rows(&jobs, &programs, flags, print::printer(workspace, &days, layout)));
    }
    let (mut success, mut table) = (true, vec![markdown::BENCH_HEADINGS.to_owned()]);
    for job in &jobs {
        let title = puzzle::title(workspace, job.day);
        let heading = view::heading(job.day, &title, &job.input);
        print::note_if_sample(job);
        if matches!(flags.output, Output::Json | Output::Markdown) {
            output::note(heading)
        } else {
            output::say(heading)
        }
        let timed = if flags.variants {
            with_variants(job, &programs, flags)
        } else {
            let outcome = print::run_silently(job, &programs);
            table.push(markdown::bench_row(job, &title, &outcome));
            in_full(job, &outcome, flags)
        };
        success &= timed.unwrap_or_else(|error| {
            output::error(format!("{error:#}"));
            false
        });
    }
    if flags.output == Output::Markdown {
        output::emit(table.join("\n"));
    }
    Ok(success)
}

fn in_rows(jobs: &[Job], programs: &Programs, flags: &Bench, mut printer: Printer) -> bool {
    for job in jobs {
        let outcome = print::run_and_print(job, programs, &mut printer);
        match compare_and_save(job, &outcome, flags.save) {
            Ok(Some(change)) => printer.remark(&timings::describe(&change)),
            Ok(None) => {}
            Err(error) => printer.fail(job.day, Some(&job.input), &error),
        }
        if flags.save && outcome.timing(Phase::Total).is_some() {
            printer.remark("saved");
        }
        printer.end_day(job.day);
    }
    printer.summarise();
    printer.is_success()
}

fn in_full(job: &Job, outcome: &Outcome, flags: &Bench) -> Result<bool> {
    let compared = compare_and_save(job, outcome, flags.save);
    let change = compared.as_ref().ok().and_then(Option::as_ref);
    match (flags.output, outcome.timing(Phase::Total)) {
        (Output::Json, _) => json::bench(job, outcome, change),
        (Output::Text | Output::Verbose, Some(total)) => timings::show(outcome, total, change),
        _ => {}
    }
    compared?;
    match outcome.timing(Phase::Total) {
        Some(_) if flags.save => output::note("Saved as the baseline."),
        None if outcome.is_success() => output::note("  not solved yet"),
        _ => {}
    }
    Ok(outcome.is_success())
}

fn with_variants(job: &Job, programs: &Programs, flags: &Bench) -> Result<bool> {
    job.ensure_has_input()?;
    let names = job.variants(programs)?;
    if names.is_empty() {
        output::note(
            "  no variants; `run.variant(\"name\").part1(|| ..)` in the day's `solve` adds one",
        );
        return Ok(true);
    }
    let time = |variant: Option<String>| {
        let job = Job { plan: Plan { variant, ..job.plan.clone() }, ..job.clone() };
        let outcome = print::run_silently(&job, programs);
        if flags.output == Output::Json {
            json::bench(&job, &outcome, None);
        }
        outcome
    };
    let usual = time(None);
    let variants: Vec<_> = names.into_iter().map(|name| (name.clone(), time(Some(name)))).collect();
    if flags.output != Output::Json {
        timings::show_variants(&usual, &variants);
    }
    ensure_agreement(&usual, &variants)?;
    Ok(usual.is_success())
}

/// Each answer is held against the first solution that gave one for its part.
fn ensure_agreement(usual: &Outcome, variants: &[(String, Outcome)]) -> Result<()> {
    let mut all = vec![("the usual solution".to_owned(), usual)];
    all.extend(variants.iter().map(|(name, outcome)| (format!("variant `{name}`"), outcome)));
    for (name, outcome) in &all[1..] {
        for given in &outcome.parts {
            let first = all
                .iter()
                .find_map(|(name, other)| Some((name, other.part(given.part)?.answer.as_ref()?)));
            if let (Some(answer), Some((other_name, other))) = (given.answer.as_ref(), first) {
                let (part, shown, other_shown) =
                    (given.part, view::one_line(answer), view::one_line(other));
                ensure!(
                    answer.agrees_with(other),
                    "part {part} differs: {name} gives {shown}, and {other_name} {other_shown}"
                );
            }
        }
        ensure!(outcome.is_success(), "{name} has failed");
    }
    Ok(())
}

fn compare_and_save(job: &Job, outcome: &Outcome, save: bool) -> Result<Option<Change>> {
    let Some(total) = outcome.timing(Phase::Total) else { return Ok(None) };
    // A pipe cannot be read a second time. Other parameters, or one part, make another benchmark.
    let is_comparable = job.plan.params.is_empty() && job.plan.part.is_none();
    let Some(path) = job.input.file().filter(|path| path.is_file() && is_comparable) else {
        ensure!(!save, "--save needs an input that is an ordinary file, and both parts");
        return Ok(None);
    };
    let baseline = Baseline::of(job.workspace, job.day, path)?;
    let change = baseline.total()?.map(|saved| Change::between(&saved, total));
    if save {
        baseline.save(job.workspace, &job.input.short_name(), total)?;
    }
    Ok(change)
}
