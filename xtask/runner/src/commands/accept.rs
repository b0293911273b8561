//! `run --accept`

use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};
use aoc_wire::{ByPart, Part};

use crate::jobs::choose;
use crate::run::job::{Job, Plan};
use crate::run::outcome::{Answer, Finding, Outcome, PartOutcome};
use crate::store::answers_file::AnswersFile;
use crate::store::{inputs, known};
use crate::ui::{output, view};
use crate::workspace::Workspace;
use crate::workspace::programs::Programs;

/// Records every answer that it can, before it reports those that it must not.
pub fn record(job: &Job, outcome: &Outcome, programs: &Programs) -> Result<()> {
    if outcome.parts.iter().all(|part| part.answer.is_none()) {
        return Ok(());
    }
    ensure!(
        outcome.error.is_none(),
        "nothing is accepted from a run that failed; --part takes one part alone"
    );
    let file = job.input.answers_file().context("this input has no file for its answers")?;
    let failed_example =
        if job.input.is_example() { ByPart::default() } else { try_examples(job, programs)? };
    // An answer that is known, but not in the file, comes from the site's verdicts.
    let in_file = job.input.known()?;
    let mut refusals = Vec::new();
    for given in &outcome.parts {
        let PartOutcome { part, answer: Some(answer), finding, .. } = given else { continue };
        let part = *part;
        let shown = answer.line().unwrap_or(&answer.text);
        match (finding, &failed_example[part]) {
            (Finding::Correct { .. }, _) if file.shared.is_none() && in_file.has(part) => {}
            (Finding::Wrong { expected }, _) if !in_file.has(part) => refusals.push(format!(
                "part {part} is not accepted: by guesses.json, the site called {expected:?} right"
            )),
            (Finding::Wrong { expected }, _) => refusals.push(format!(
                "{} already has {expected:?} for part {part}, not {shown:?}; to replace it, delete it there",
                file.path.display()
            )),
            (Finding::RuledOut { reason }, _) => refusals.push(format!("part {part} is not accepted: {shown} is {reason}")),
            (_, Some(example)) => refusals.push(format!("part {part} is not accepted, since it fails {example}")),
            (_, None) if shown.is_empty() => refusals.push(format!("part {part} is not accepted: its answer is empty")),
            (_, None) => store(job.workspace, &file, part, answer)?,
        }
    }
    if !refusals.is_empty() {
        bail!(refusals.join("\n"));
    }
    Ok(())
}

fn store(workspace: &Workspace, file: &AnswersFile, part: Part, answer: &Answer) -> Result<()> {
    let mut is_new = false;
    for form in [answer.letters.as_ref(), Some(&answer.text)].into_iter().flatten() {
        is_new |= file.record(workspace, part, form)?;
    }
    if is_new {
        output::note(format!("Recorded part {part} in {}", file.path.display()));
    }
    Ok(())
}

/// For each part, an example whose known answer the day does not give. A guess counts for nothing.
fn try_examples(job: &Job, programs: &Programs) -> Result<ByPart<Option<String>>> {
    let mut failed = ByPart::default();
    let examples = inputs::examples(job.workspace, job.day)?;
    for mut example in choose::on_examples(job.workspace, job.day, &examples, &job.plan) {
        let known = example.input.known()?;
        let counts = |part| known.has(part) && job.plan.part.is_none_or(|only| only == part);
        if !Part::BOTH.into_iter().any(counts) || example.input.is_empty_example() {
            continue;
        }
        example.plan = Plan { part: known::only_part(counts), ..example.plan };
        for part in example.run(programs, &mut |_| ControlFlow::Continue(())).parts {
            if part.status().is_failure() && counts(part.part) {
                failed[part.part] = Some(view::input_name(&example.input));
            }
        }
    }
    Ok(failed)
}
