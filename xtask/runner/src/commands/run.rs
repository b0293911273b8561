//! `cargo xtask run`

use anyhow::{Result, ensure};

use super::{accept, days};
use crate::flags::{Run, Source};
use crate::jobs::{build, choose, print};
use crate::run::job::{Job, Purpose};
use crate::store::inputs;
use crate::ui::printer::{Cells, Layout};
use crate::workspace::Workspace;
use crate::workspace::calendar::Day;
use crate::workspace::choice::Scope;
use crate::workspace::programs::Programs;

pub fn execute(workspace: &Workspace, flags: &Run) -> Result<bool> {
    let days = days::all_in(workspace, flags.scope)?;
    let is_one_day = matches!(flags.scope, Scope::One(_));
    if !is_one_day {
        choose::ensure_some_day_has(workspace, &days, &flags.source)?;
    }
    let programs = build::days(workspace, &days, flags.profile)?;
    let cells = if let Source::Examples = flags.source { Cells::Inputs } else { Cells::Answers };
    let mut printer =
        print::printer(workspace, &days, days::layout(flags.scope, flags.output, cells));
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
        let mut runs = Vec::new();
        for mut job in jobs {
            if let Layout::Rows(_) = printer.layout {
                job.plan.purpose = Purpose::RunForRow;
            }
            if print::skip_if_empty(&job, &mut printer) {
                continue;
            } else if !is_one_day && lacks_variant(&job, &programs) {
                printer.skip(&format!("{day} has no such variant"));
                continue;
            }
            has_variant = true;
            let outcome = print::run_and_print(&job, &programs, &mut printer);
            runs.push((job, outcome));
        }
        if flags.accept {
            accept::record(&runs, &programs, &mut printer);
        }
        printer.end_day(day);
    }
    ensure!(has_variant || flags.plan.variant.is_none(), "no day has that variant");
    printer.summarise_if_several();
    Ok(printer.is_success())
}

fn jobs_of<'a>(workspace: &'a Workspace, day: Day, flags: &Run) -> Result<Vec<Job<'a>>> {
    if !matches!(flags.scope, Scope::One(_)) {
        choose::ensure_has_account(workspace, day, &flags.source)?;
    }
    Ok(match flags.source {
        Source::Examples => {
            let examples = inputs::ensure_some_example(workspace, day)?;
            let jobs = choose::on_examples(workspace, day, &examples, &flags.plan);
            // `--accept` must not record a part that is only being tried.
            if flags.accept { jobs } else { choose::follow_stars(jobs, &flags.plan) }
        }
        _ => vec![choose::on_one_input(workspace, day, &flags.source, &flags.plan)?],
    })
}

/// A day that cannot tell is left for the run to report.
fn lacks_variant(job: &Job, programs: &Programs) -> bool {
    let Some(name) = &job.plan.variant else { return false };
    job.input.file().is_none() || job.variants(programs).is_ok_and(|names| !names.contains(name))
}
