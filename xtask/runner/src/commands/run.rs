//! `cargo xtask run`

use anyhow::{Result, ensure};

use super::{accept, days, jobs};
use crate::flags::{Run, Source};
use crate::run::job::Job;
use crate::run::outcome::{Event, Flow, Outcome};
use crate::store::inputs::{self, Input};
use crate::ui::flood::Flood;
use crate::ui::output;
use crate::ui::sheet::{Cells, Layout, Sheet};
use crate::ui::view::View;
use crate::workspace::Workspace;
use crate::workspace::calendar::Day;
use crate::workspace::cargo::{self, Programs};
use crate::workspace::choice::Scope;

pub fn execute(workspace: &Workspace, flags: &Run) -> Result<bool> {
    let days = days::all_in(workspace, flags.scope)?;
    let is_one_day = matches!(flags.scope, Scope::One(_));
    if !is_one_day {
        jobs::ensure_some_day_has(workspace, &days, &flags.source)?;
    }
    let programs = cargo::build_days(workspace, &days, flags.profile)?;
    let cells = if let Source::Examples = flags.source { Cells::Inputs } else { Cells::Answers };
    let mut sheet = Sheet::new(workspace, days::layout(flags.scope, flags.output, cells));
    let mut has_variant = false;
    for day in days {
        let jobs = match jobs_of(workspace, day, flags) {
            Ok(jobs) => jobs,
            Err(error) if is_one_day => return Err(error),
            Err(error) => {
                sheet.skip(&format!("{error:#}"));
                Vec::new()
            }
        };
        for job in jobs {
            if jobs::skip_if_unfilled(&job, &mut sheet) {
                continue;
            } else if !is_one_day && lacks_variant(&job, &programs) {
                sheet.skip(&format!("{day} has no such variant"));
                continue;
            }
            has_variant = true;
            let outcome = on_sheet(&job, &programs, &mut sheet);
            if flags.accept
                && let Err(error) = accept::record(&job, &outcome, &programs)
            {
                sheet.fail(job.input.name(), &error);
            }
        }
        sheet.end_day(day);
    }
    ensure!(has_variant || flags.plan.variant.is_none(), "no day has that variant");
    sheet.summarise_if_several();
    Ok(sheet.is_success())
}

/// Runs a job, and shows only its prints and its errors.
pub fn off_sheet(job: &Job, programs: &Programs) -> Outcome {
    let mut view = View::errors();
    let outcome = job.run(programs, &mut |event| view.show(event));
    view.finish();
    outcome
}

/// Runs a job where the user can follow it.
pub fn on_sheet(job: &Job, programs: &Programs, sheet: &mut Sheet) -> Outcome {
    steered(job, programs, sheet, None, &mut |_| Flow::Go)
}

/// Like [`on_sheet`]. `flood` takes the prints, and `steer` sees each event and may stop the run.
pub fn steered(
    job: &Job,
    programs: &Programs,
    sheet: &mut Sheet,
    flood: Option<Flood>,
    steer: &mut dyn FnMut(&Event) -> Flow,
) -> Outcome {
    let is_row = matches!(sheet.layout, Layout::Rows(_));
    if is_row {
        output::status(&format!("Running {}", job.day));
    } else {
        jobs::note_if_sample(job);
    }
    let mut view = sheet.open(job);
    view.flood = flood;
    let outcome = job.run(programs, &mut |event| match (steer(&event), view.show(event)) {
        (Flow::Go, Flow::Go) => Flow::Go,
        _ => Flow::Stop,
    });
    sheet.close(job, &outcome, view);
    if matches!(job.input, Input::Missing(_)) && outcome.is_success() && !is_row {
        output::note(inputs::where_to_save(job.workspace, job.day));
    }
    outcome
}

fn jobs_of<'a>(workspace: &'a Workspace, day: Day, flags: &Run) -> Result<Vec<Job<'a>>> {
    if !matches!(flags.scope, Scope::One(_)) {
        jobs::ensure_has_account(workspace, day, &flags.source)?;
    }
    Ok(match flags.source {
        Source::Examples => jobs::on_examples(
            workspace,
            day,
            &inputs::ensure_some_example(workspace, day)?,
            &flags.plan,
        ),
        _ => vec![jobs::on_one_input(workspace, day, &flags.source, &flags.plan)?],
    })
}

/// A day that cannot tell is left for the run to report.
fn lacks_variant(job: &Job, programs: &Programs) -> bool {
    let Some(name) = &job.plan.variant else { return false };
    job.input.file().is_none() || job.variants(programs).is_ok_and(|names| !names.contains(name))
}
