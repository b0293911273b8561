//! `cargo xtask run`

use std::ops::ControlFlow;

use anyhow::{Result, ensure};

use super::{accept, days, jobs};
use crate::flags::{Run, Source};
use crate::run::job::{Job, Purpose};
use crate::run::outcome::{Event, Outcome};
use crate::store::inputs::{self, Input};
use crate::store::puzzle;
use crate::ui::output;
use crate::ui::printer::{Cells, Layout, Printer};
use crate::ui::view::{self, View};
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
    let mut printer = printer(workspace, &days, days::layout(flags.scope, flags.output, cells));
    let mut has_variant = false;
    for day in days {
        let jobs = match jobs_of(workspace, day, flags) {
            Ok(jobs) => jobs,
            Err(error) if is_one_day => return Err(error),
            Err(error) => {
                printer.skip(&format!("{error:#}"));
                Vec::new()
            }
        };
        for mut job in jobs {
            if let Layout::Rows(_) = printer.layout {
                job.plan.purpose = Purpose::RunForRow;
            }
            if jobs::skip_if_empty(&job, &mut printer) {
                continue;
            } else if !is_one_day && lacks_variant(&job, &programs) {
                printer.skip(&format!("{day} has no such variant"));
                continue;
            }
            has_variant = true;
            let outcome = run_and_print(&job, &programs, &mut printer);
            if flags.accept
                && let Err(error) = accept::record(&job, &outcome, &programs)
            {
                printer.fail(day, Some(&job.input), &error);
            }
        }
        printer.end_day(day);
    }
    ensure!(has_variant || flags.plan.variant.is_none(), "no day has that variant");
    printer.summarise_if_several();
    Ok(printer.is_success())
}

/// A printer that knows the titles of these days.
pub fn printer(workspace: &Workspace, days: &[Day], layout: Layout) -> Printer {
    let titled = if layout == Layout::Json { &[] } else { days };
    Printer::new(layout, titled.iter().map(|&day| (day, puzzle::title(workspace, day))).collect())
}

/// Runs a job, and shows only its prints and its errors.
pub fn run_silently(job: &Job, programs: &Programs) -> Outcome {
    let mut view = View::errors();
    let outcome = job.run(programs, &mut |event| view.show(event));
    view.finish();
    outcome
}

/// Runs a job, and prints its results as they arrive.
pub fn run_and_print(job: &Job, programs: &Programs, printer: &mut Printer) -> Outcome {
    run_with_callback(job, programs, printer, &mut |_| ControlFlow::Continue(()))
}

/// Like [`run_and_print`]. `callback` sees each event and may stop the run.
pub fn run_with_callback(
    job: &Job,
    programs: &Programs,
    printer: &mut Printer,
    callback: &mut dyn FnMut(&Event) -> ControlFlow<()>,
) -> Outcome {
    let is_row = matches!(printer.layout, Layout::Rows(_));
    if is_row {
        output::status(&format!("Running {}", job.day));
    } else if job.input.case().is_some() {
        output::status(&format!("Running {}", view::input_name(&job.input)));
    } else {
        jobs::note_if_sample(job);
    }
    let mut view = printer.open(job);
    let outcome = job.run(programs, &mut |event| match (callback(&event), view.show(event)) {
        (ControlFlow::Continue(()), ControlFlow::Continue(())) => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    printer.close(job, &outcome, view);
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
