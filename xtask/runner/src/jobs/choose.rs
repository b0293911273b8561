//! Turns flags into jobs.

use anyhow::{Result, ensure};
use aoc_answers::known::{self, Known};
use aoc_wire::Part;

use crate::calendar::Day;
use crate::flags::Source;
use crate::run::job::Job;
use crate::run::plan::{Plan, Purpose};
use crate::store::inputs::{self, Input};
use crate::workspace::Workspace;

/// The job for a command that runs one input. Of the examples, it takes the first.
pub(crate) fn on_one_input<'a>(
    workspace: &'a Workspace,
    day: Day,
    source: &Source,
    plan: &Plan,
) -> Result<Job<'a>> {
    if let Source::Examples = source {
        let examples = inputs::ensure_some_example(workspace, day)?;
        return Ok(on_examples(workspace, day, &examples, plan).remove(0));
    }
    let input = Input::choose(workspace, day, source.named());
    Ok(Job { workspace, day, input, plan: plan.clone() })
}

/// Among many days, one that lacks the account is skipped.
pub(crate) fn ensure_has_account(workspace: &Workspace, day: Day, source: &Source) -> Result<()> {
    if let Some(name) = source.named().and_then(inputs::account) {
        let path = inputs::path(workspace, day, name);
        ensure!(
            path.symlink_metadata().is_ok(),
            "cannot read {name}: there is no such file, and no {}",
            path.display()
        );
    }
    Ok(())
}

/// An example with one answer is often nonsense to the other part, so only that part runs.
/// `--part` overrules this when no example has that part's answer, so some job always remains.
pub(crate) fn on_examples<'a>(
    workspace: &'a Workspace,
    day: Day,
    examples: &[Input],
    plan: &Plan,
) -> Vec<Job<'a>> {
    let all: Vec<_> = examples.iter().map(|input| input.known().unwrap_or_default()).collect();
    let any_has_answer = |part| all.iter().any(|known| has_answer(known, part));
    let mut jobs = Vec::new();
    for (input, known) in examples.iter().cloned().zip(&all) {
        let mut only = known::only_part(|part| has_answer(known, part));
        // That `fetch` found no answer to part 2 is no reason not to try it on the main example.
        let is_main = jobs.is_empty() && input.case().is_none();
        if is_main && !known.has_any() && !Part::BOTH.into_iter().all(any_has_answer) {
            only = None;
        }
        let is_for_other_part = |asked| only.is_some_and(|only| only != asked);
        if !plan.part.is_some_and(|asked| is_for_other_part(asked) && any_has_answer(asked)) {
            let plan = Plan { part: plan.part.or(only), ..plan.clone() };
            jobs.push(Job { workspace, day, input, plan });
        }
    }
    jobs
}

/// Decides by the day's stars which examples run, and with which parts.
///
/// The first part without a star always gets an example to try. While watching, a part that has
/// its star runs only the examples with a known answer. `--part` overrules both rules.
pub(crate) fn select_examples<'a>(jobs: Vec<Job<'a>>, plan: &Plan) -> Vec<Job<'a>> {
    let Some(&Job { workspace, day, .. }) = jobs.first().filter(|_| plan.part.is_none()) else {
        return jobs;
    };
    let own = inputs::own_answers(workspace, day).read().unwrap_or_default();
    let is_done = |part| own.has(part) || !day.parts().contains(&part);
    let all: Vec<_> = jobs.iter().map(|job| job.input.known()).collect();
    let open = Part::BOTH.into_iter().find(|&part| !is_done(part));
    let mut untried =
        open.filter(|&part| !all.iter().flatten().any(|known| has_answer(known, part)));
    let mut kept = Vec::new();
    for (mut job, known) in jobs.into_iter().zip(all) {
        // A file that cannot be read is left for the run to report.
        if let Some(known) = known.ok().filter(|_| !job.input.is_empty_example()) {
            let tried = untried.take();
            let runs = |part| match plan.purpose {
                Purpose::Watch if is_done(part) => known.has(part),
                _ => tried == Some(part) || job.plan.reports(part),
            };
            if !Part::BOTH.into_iter().any(runs) {
                continue;
            }
            job.plan.part = known::only_part(runs);
        }
        kept.push(job);
    }
    kept
}

fn has_answer(known: &Known, part: Part) -> bool {
    known.has(part) || known.guess(part).is_some()
}

/// If no day has the account, its name must be a typo.
pub(crate) fn ensure_some_day_has(
    workspace: &Workspace,
    days: &[Day],
    source: &Source,
) -> Result<()> {
    let has_it = days.iter().find(|&&day| ensure_has_account(workspace, day, source).is_ok());
    ensure_has_account(workspace, *has_it.unwrap_or(&days[0]), source)
}
