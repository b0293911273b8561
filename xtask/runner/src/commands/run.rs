//! `cargo xtask run`

use anyhow::{Result, ensure};
use aoc_wire::Part;

use super::accept::Accept;
use super::{days, solve};
use crate::calendar::Day;
use crate::cargo::programs::Programs;
use crate::flags::{BuildArgs, DayArgs, InputArgs, LimitArgs, OutputArgs, Source};
use crate::jobs::{build, choose, print};
use crate::run::job::Job;
use crate::run::plan::{Plan, Purpose};
use crate::store::inputs;
use crate::ui::printer::{Cells, Layout};
use crate::workspace::Workspace;
use crate::workspace::choice::Scope;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    days: DayArgs,
    #[command(flatten)]
    input: InputArgs,
    /// Solve only part 1 or part 2
    #[arg(long)]
    part: Option<Part>,
    /// Use another of the day's solutions
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    build: BuildArgs,
    /// Run again after each change: the examples, then the input
    #[arg(long)]
    watch: bool,
    /// Record these answers as right
    #[arg(long, conflicts_with_all = ["watch", "set", "variant"])]
    accept: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn execute(workspace: &Workspace, args: &Args) -> Result<bool> {
    let source = args.input.source();
    let plan = Plan {
        variant: args.variant.clone(),
        limits: args.limits.limits(),
        ..args.input.plan(args.part)
    };
    if args.watch {
        args.input.refuse_stdin("--watch")?;
        let plan = Plan { purpose: Purpose::Watch, ..plan };
        return solve::watch(
            workspace,
            args.days.date()?,
            source,
            plan,
            args.build.profile(),
            args.output.output(),
        );
    }
    if args.accept {
        args.input.refuse_stdin("--accept")?;
    }
    let scope = args.days.scope_for(&source)?;
    let days = days::all_in(workspace, scope)?;
    let is_one_day = matches!(scope, Scope::One(_));
    if !is_one_day {
        choose::ensure_some_day_has(workspace, &days, &source)?;
    }
    let programs = build::days(workspace, &days, args.build.profile())?;
    let cells = if let Source::Examples = source { Cells::Inputs } else { Cells::Answers };
    let mut printer =
        print::printer(workspace, &days, days::layout(scope, args.output.output(), cells));
    let mut has_variant = false;
    for day in days {
        let jobs = match jobs_of(workspace, day, args, scope, &plan) {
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
        if args.accept {
            Accept { programs: &programs, is_one_day }.record(&runs, &mut printer);
        }
        printer.end_day(day);
    }
    ensure!(has_variant || plan.variant.is_none(), "no day has that variant");
    printer.summarise_if_several();
    Ok(printer.is_success())
}

fn jobs_of<'a>(
    workspace: &'a Workspace,
    day: Day,
    args: &Args,
    scope: Scope,
    plan: &Plan,
) -> Result<Vec<Job<'a>>> {
    let source = args.input.source();
    if !matches!(scope, Scope::One(_)) {
        choose::ensure_has_account(workspace, day, &source)?;
    }
    Ok(match source {
        Source::Examples => {
            let examples = inputs::ensure_some_example(workspace, day)?;
            let jobs = choose::on_examples(workspace, day, &examples, plan);
            // `--accept` must not record a part that is only being tried.
            if args.accept { jobs } else { choose::select_examples(jobs, plan) }
        }
        _ => vec![choose::on_one_input(workspace, day, &source, plan)?],
    })
}

/// Whether the day has no variant of the name in the plan. If the day cannot be asked, the run
/// itself will report why.
fn lacks_variant(job: &Job, programs: &Programs) -> bool {
    let Some(name) = &job.plan.variant else { return false };
    job.input.file().is_none() || job.variants(programs).is_ok_and(|names| !names.contains(name))
}
