//! `run --accept`, which records the answers of a run as right.
//!
//! For one named day that is the user's word. For many days nobody has looked at each answer, so a
//! doubtful one is skipped, and only an example that gives its guess becomes a test.

use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};
use aoc_answers::answer::Answer;
use aoc_answers::known;
use aoc_wire::{ByPart, Part};

use crate::cargo::programs::Programs;
use crate::jobs::confirm::{self, Trial};
use crate::jobs::print;
use crate::run::job::Job;
use crate::run::outcome::{Finding, Outcome, PartOutcome};
use crate::run::plan::{Plan, Purpose};
use crate::store::inputs;
use crate::store::new_answer::NewAnswer;
use crate::ui::output::{self, UNSURE};
use crate::ui::printer::Printer;
use crate::ui::view;

pub(crate) struct Accept<'a> {
    pub programs: &'a Programs,
    /// Whether the user has named one day, and not a year or everything.
    pub is_one_day: bool,
}

impl Accept<'_> {
    /// Records every answer of one day's runs that it can, and reports those that it must not.
    pub(crate) fn record(&self, runs: &[(Job, Outcome)], printer: &mut Printer) {
        if !self.is_one_day && runs.iter().all(|(job, _)| job.input.is_example()) {
            return self.confirm_guesses(runs);
        }
        // The cases of one file are written together, as a write for each takes quadratic time.
        for same_file in runs.chunk_by(|(one, _), (next, _)| one.input.name() == next.input.name())
        {
            let mut answers = Vec::new();
            for (job, outcome) in same_file {
                if let Err(error) = self.collect(job, outcome, &mut answers) {
                    printer.fail(job.day, Some(&job.input), &error);
                }
            }
            let (job, outcome) = &same_file[0];
            if let Err(error) = store(job, &answers) {
                printer.fail(job.day, Some(&job.input), &error);
            } else if job.is_on_own_input() && outcome.error.is_none() {
                for given in &outcome.parts {
                    let is_new = answers.iter().any(|new| new.part == given.part);
                    if is_new || matches!(given.finding, Finding::Correct { .. }) {
                        self.make_tests(job, outcome, given.part);
                    }
                }
            }
        }
    }

    /// To record an example's answer is to make a test, so among many days its guess must agree.
    fn confirm_guesses(&self, runs: &[(Job, Outcome)]) {
        for part in Part::BOTH {
            let answered = runs.iter().filter(|(_, outcome)| answer_of(outcome, part).is_some());
            if let Some((job, outcome)) = answered.max_by_key(|(_, outcome)| outcome.time()) {
                self.make_tests(job, outcome, part);
            }
        }
    }

    fn make_tests(&self, job: &Job, outcome: &Outcome, part: Part) {
        let trial = Trial::after(job, outcome, part, self.programs);
        if self.is_one_day {
            print::confirm_examples(&trial);
        } else {
            print::confirm_among_days(&Trial { only_guesses: true, ..trial });
        }
    }

    /// Adds the answers that may be recorded. The error says why the others may not.
    fn collect(&self, job: &Job, outcome: &Outcome, answers: &mut Vec<NewAnswer>) -> Result<()> {
        if outcome.parts.iter().all(|part| part.answer.is_none()) {
            return Ok(());
        }
        ensure!(
            outcome.error.is_none(),
            "nothing is accepted from a run that failed; --part takes one part alone"
        );
        let file = job.input.answers_file().context("this input has no file for its answers")?;
        let failed_example = self.failed_examples(job)?;
        let in_file = job.input.known()?;

        let mut refusals = Vec::new();
        for given in &outcome.parts {
            let part = given.part;
            let Some(answer) = &given.answer else { continue };
            let shown = answer.text_to_submit().unwrap_or(&answer.text);
            let not_accepted = format!("part {part} is not accepted");
            match (&given.finding, &failed_example[part]) {
                (Finding::Correct { .. }, _) if file.shared.is_none() && in_file.has(part) => {}
                // An answer that is known, but not in the file, comes from the site's verdicts.
                (Finding::Wrong { expected }, _) if !in_file.has(part) => refusals.push(format!(
                    "{not_accepted}: by guesses.json, the site called {expected:?} right"
                )),
                (Finding::Wrong { expected }, _) => refusals.push(format!(
                    "{} already has {expected:?} for part {part}, not {shown:?}; to replace it, \
                     delete it there",
                    file.path.display()
                )),
                (Finding::RuledOut { reason }, _) => {
                    refusals.push(format!("{not_accepted}: {shown} is {reason}"));
                }
                (_, Some(example)) => {
                    refusals.push(format!("{not_accepted}, since it fails {example}"));
                }
                _ if shown.is_empty() => {
                    refusals.push(format!("{not_accepted}: its answer is empty"));
                }
                _ => match self.doubt(job, outcome, given)? {
                    Some(doubt) => output::note(format!(
                        "{UNSURE}skipped:{UNSURE:#} {} part {part} is not accepted, as {doubt}. \
                         If it is right, give the day's date, `{}`, with --accept.",
                        job.day,
                        job.day.arguments()
                    )),
                    None => {
                        for text in answer.letters.iter().chain([&answer.text]) {
                            answers.push(job.input.new_answer(part, text));
                        }
                    }
                },
            }
        }
        if !refusals.is_empty() {
            bail!(refusals.join("\n"));
        }
        Ok(())
    }

    /// Why a part may be unfinished, unless the user or a known answer vouches for it.
    fn doubt(&self, job: &Job, outcome: &Outcome, given: &PartOutcome) -> Result<Option<String>> {
        if self.is_one_day || matches!(given.finding, Finding::Correct { .. }) {
            return Ok(None);
        }
        if given.part == Part::Two
            && let Some(answer) = &given.answer
            && let Some(first) = answer_to_part1(job, outcome)?
            && answer.agrees_with(&first)
        {
            return Ok(Some("its answer is the same as part 1's".into()));
        }
        let trial = Trial::after(job, outcome, given.part, self.programs);
        let missed = confirm::first_missed_guess(&trial)?;
        Ok(missed.map(|example| example.reason()))
    }

    /// For each part, an example whose known answer the day does not give.
    fn failed_examples(&self, job: &Job) -> Result<ByPart<Option<String>>> {
        let mut failed = ByPart::default();
        if job.input.is_example() {
            return Ok(failed);
        }
        for input in inputs::examples(job.workspace, job.day)? {
            let known = input.known()?;
            let counts = |part| known.has(part) && job.plan.reports(part);
            if !Part::BOTH.into_iter().any(counts) || input.is_empty_example() {
                continue;
            }
            let part = known::only_part(counts);
            let failed_parts = |purpose| {
                let plan = Plan { part, purpose, ..job.plan.clone() };
                let example = Job { input: input.clone(), plan, ..*job };
                let mut parts =
                    example.run(self.programs, &mut |_| ControlFlow::Continue(())).parts;
                parts.retain(|given| given.status().is_failure() && counts(given.part));
                parts
            };
            // A trial overwrites no file that the input's run has written. But a day may need the
            // files in the current folder, so only a failure there counts.
            if !failed_parts(Purpose::Trial).is_empty() {
                for given in failed_parts(job.plan.purpose) {
                    failed[given.part] = Some(view::input_name(&input));
                }
            }
        }
        Ok(failed)
    }
}

fn answer_of(outcome: &Outcome, part: Part) -> Option<&Answer> {
    outcome.part(part)?.answer.as_ref()
}

/// The answer of this run, or else the known one.
fn answer_to_part1(job: &Job, outcome: &Outcome) -> Result<Option<Answer>> {
    if let Some(answer) = answer_of(outcome, Part::One) {
        return Ok(Some(answer.clone()));
    }
    let known = if job.is_on_own_input() {
        inputs::own_answers(job.workspace, job.day).read()?
    } else {
        job.input.known()?
    };
    Ok(known.answers[Part::One].as_deref().map(Answer::new))
}

fn store(job: &Job, answers: &[NewAnswer]) -> Result<()> {
    let Some(file) = job.input.answers_file().filter(|_| !answers.is_empty()) else {
        return Ok(());
    };
    file.record_all(job.workspace, answers)?;
    for part in Part::BOTH {
        if answers.iter().any(|new| new.part == part) {
            output::note(format!("Recorded part {part} in {}", file.path.display()));
        }
    }
    Ok(())
}
