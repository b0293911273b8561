//! Tries a part's examples in turn, first the saved ones and then the page's, and stores the tests.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use aoc_answers::known::{Case, Known};
use aoc_messages::site::Candidate;
use aoc_wire::Part;

use super::rules::{self, Agreement, Evidence};
use super::trial::{Example, KeepGoing, Run, Trial, file_name};
use crate::store::answers_edit;
use crate::store::answers_file::AnswersFile;
use crate::store::examples::{self, Added, is_same_text};
use crate::store::inputs::{self, Input};
use crate::system::files;
use crate::ui::confirmation::{Confirmation, NoExample, Overruled, Problem, Rejected};

/// The search ends once the runs that missed their guess have taken this many time limits in all.
const MAX_TIMEOUTS: u32 = 4;

/// The state of the search for one part's tests.
pub(super) struct Search<'a> {
    trial: &'a Trial<'a>,
    keep_going: KeepGoing<'a>,
    time_left: Duration,
    pub result: Confirmation,
}

impl<'a> Search<'a> {
    pub(super) fn new(trial: &'a Trial<'a>, keep_going: KeepGoing<'a>) -> Self {
        let result = Confirmation {
            day: trial.day,
            only_guesses: trial.only_guesses,
            ..Confirmation::default()
        };
        Self {
            trial,
            keep_going,
            time_left: trial.time_limit().saturating_mul(MAX_TIMEOUTS),
            result,
        }
    }

    pub(super) fn first_missed_guess(&mut self) -> Result<Option<Rejected>> {
        for example in self.trial.saved_examples()? {
            let Some(guess) = example.known.guess(self.trial.part) else { continue };
            let run = self.run_if_time_is_left(&example)?;
            let problem = match &run.answer {
                Ok(answer) if answer == guess => continue,
                Ok(answer) => Problem::Differs { answer: answer.clone(), guess: guess.into() },
                // An example that is merely slow says nothing against the code.
                Err(Problem::TimedOut(_) | Problem::NotTried) => continue,
                Err(problem) => problem.clone(),
            };
            return Ok(Some(self.rejected(&example, &run, problem)));
        }
        Ok(None)
    }

    pub(super) fn make_tests(&mut self) -> Result<()> {
        let part = self.trial.part;
        let mut tried = Vec::new();
        for example in self.trial.saved_examples()? {
            if example.known.has(part) {
                self.result.has_test = true;
            } else if example.known.guess(part).is_some() || !self.trial.only_guesses {
                let run = self.run_if_time_is_left(&example)?;
                tried.push((example, run));
            }
        }

        // The guesses come first, because reading the page may need a build of the client.
        let (as_guessed, others): (Vec<_>, Vec<_>) =
            tried.into_iter().partition(|(example, run)| {
                run.answer.as_deref().is_ok_and(|answer| example.known.guess(part) == Some(answer))
            });
        self.settle(&as_guessed, &[])?;
        if self.result.has_test && others.is_empty() {
            return Ok(());
        }

        let candidates = if self.trial.only_guesses { None } else { self.trial.read_page()? };
        self.settle(&others, candidates.as_deref().unwrap_or_default())?;
        let Some(candidates) = candidates else {
            self.result.no_example = if self.trial.only_guesses {
                NoExample::OnlyGuessesTried
            } else {
                NoExample::NoPage
            };
            return Ok(());
        };
        if !self.result.has_test {
            self.try_unsaved_texts(&candidates)?;
        }
        self.remove_misplaced_guesses(&candidates)
    }

    /// Makes a test of each of these saved examples, or notes why it is none.
    fn settle(&mut self, tried: &[(Example, Run)], candidates: &[Candidate]) -> Result<()> {
        let mut tests = Vec::new();
        for (example, run) in tried {
            match self.judge(example, run, candidate_for(&example.text, candidates))? {
                Ok(answer) => tests.push((example.input.clone(), answer)),
                Err(problem) => self.result.rejected.push(self.rejected(example, run, problem)),
            }
        }
        self.record(&tests)
    }

    /// Returns the answer with which the example may become a test, or else why it may not.
    fn judge(
        &mut self,
        example: &Example,
        run: &Run,
        page: Option<&Candidate>,
    ) -> Result<Result<String, Problem>> {
        let part = self.trial.part;
        let answer = match &run.answer {
            Ok(answer) => answer.clone(),
            Err(problem) => return Ok(Err(problem.clone())),
        };
        let guess = example.known.guess(part);
        let part1 = example.known.answers[Part::One].as_deref().or(example.known.guess(Part::One));
        let earlier_answer = part1.filter(|_| part == Part::Two);
        let agreement = Evidence { guess, page, earlier_answer }.compare(&answer);
        if agreement == Agreement::Disagrees {
            return Ok(Err(match guess {
                Some(guess) => Problem::Differs { answer, guess: guess.into() },
                None => Problem::NotStated { answer },
            }));
        }

        for _ in 1..rules::RUNS {
            match self.run(example)?.answer {
                Ok(again) if again == answer => {}
                Ok(again) => return Ok(Err(Problem::Varies { first: answer, later: again })),
                Err(problem) => return Ok(Err(problem)),
            }
        }
        if let Agreement::Overrules(guess) = agreement {
            self.result.overruled.push(Overruled {
                name: example.name.clone(),
                guess: guess.into(),
                answer: answer.clone(),
            });
        }
        Ok(Ok(answer))
    }

    /// Tries the texts of the page that `fetch` did not take for examples.
    fn try_unsaved_texts(&mut self, candidates: &[Candidate]) -> Result<()> {
        let &Trial { workspace, day, .. } = self.trial;
        let saved = self.trial.saved_examples()?;
        let added = Added::read(workspace, day)?;
        let main_file = AnswersFile::beside(&inputs::path(workspace, day, "example"));
        // Examples need the same parameters, so a new one takes those of the main example.
        let known = Known { params: main_file.read()?.params, ..Known::default() };
        // Where a page shows the user's own input, that must still stay out of git.
        let own_input = examples::text_of(&Input::File(inputs::own(workspace, day)));

        let mut answers_of_blocks = Vec::new();
        for candidate in candidates.iter().filter(|candidate| candidate.looks_like_input) {
            let text = &candidate.text;
            let is_saved = saved.iter().any(|example| is_same_text(&example.text, text));
            if is_saved || is_same_text(&own_input, text) {
                continue;
            }
            if added.has_text(text) {
                self.result.no_example = NoExample::Deleted;
                continue;
            }
            let case = Case { index: 0, line: 0, text: text.clone(), known: known.clone() };
            let example = Example {
                input: Input::Case(main_file.path.clone(), Box::new(case)),
                name: "a text on the page".into(),
                text: text.clone(),
                known: known.clone(),
            };
            let run = self.run_if_time_is_left(&example)?;
            // A later block with the same answer is most likely a later state of the same example.
            if run.answer.as_ref().is_ok_and(|answer| answers_of_blocks.contains(answer)) {
                continue;
            }
            match self.judge(&example, &run, Some(candidate))? {
                Ok(answer) => {
                    let input = examples::add(workspace, day, text, &known.params)?;
                    if input.case().is_none() {
                        answers_of_blocks.push(answer.clone());
                    }
                    self.record(&[(input, answer)])?;
                }
                Err(problem @ (Problem::TimedOut(_) | Problem::Varies { .. })) => {
                    self.result.rejected.push(self.rejected(&example, &run, problem));
                }
                // Most texts of a page are no examples, so this is not worth a message.
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Removes each guess that has turned out to be the answer of another example.
    fn remove_misplaced_guesses(&mut self, candidates: &[Candidate]) -> Result<()> {
        let part = self.trial.part;
        let saved = self.trial.saved_examples()?;
        for example in &saved {
            let Some(guess) = example.known.guess(part) else { continue };
            let is_true_owner = |other: &Example| {
                // Two examples may well have the same answer, but then each has its own guess.
                let page = candidate_for(&other.text, candidates);
                other.known.answers[part].as_deref() == Some(guess)
                    && page.is_some_and(|page| page.guess.as_deref() != Some(guess))
            };
            if saved.iter().any(is_true_owner)
                && let Some(file) = example.input.answers_file()
            {
                let case = example.input.case().map(|case| case.index);
                let remove = |text: &str| answers_edit::remove_guess(text, case, part);
                file.change(self.trial.workspace, &remove)?;
                self.result.rejected.retain(|rejected| rejected.name != example.name);
            }
        }
        Ok(())
    }

    fn run_if_time_is_left(&mut self, example: &Example) -> Result<Run> {
        if self.time_left.is_zero() {
            return Ok(Run { answer: Err(Problem::NotTried), default_params: Vec::new() });
        }
        let started = Instant::now();
        let run = self.run(example)?;
        let guess = example.known.guess(self.trial.part);
        if !run.answer.as_deref().is_ok_and(|answer| guess == Some(answer)) {
            self.time_left = self.time_left.saturating_sub(started.elapsed());
        }
        Ok(run)
    }

    /// A run that the caller stops is an error, which ends the search.
    fn run(&mut self, example: &Example) -> Result<Run> {
        let run = self.trial.run(example, self.keep_going)?;
        self.result.was_stopped = run.is_none();
        run.context("the trial was stopped")
    }

    fn rejected(&self, example: &Example, run: &Run, problem: Problem) -> Rejected {
        let file = example.input.answers_file();
        Rejected {
            name: example.name.clone(),
            answers_file: file.map(|file| files::name(&file.path)).unwrap_or_default(),
            has_guess: example.known.guess(self.trial.part).is_some(),
            default_params: run.default_params.clone(),
            problem,
        }
    }

    /// The cases of one file are written together, as a write for each would take quadratic time.
    fn record(&mut self, tests: &[(Input, String)]) -> Result<()> {
        for same_file in tests.chunk_by(|(one, _), (next, _)| one.name() == next.name()) {
            let (first, _) = &same_file[0];
            let Some(file) = first.answers_file() else { continue };
            let mut answers = Vec::new();
            for (input, answer) in same_file {
                answers.push(input.new_answer(self.trial.part, answer));
            }
            file.record_all(self.trial.workspace, &answers)?;
            self.result.tests.extend(vec![file_name(first); same_file.len()]);
            self.result.has_test = true;
        }
        Ok(())
    }
}

fn candidate_for<'a>(text: &str, candidates: &'a [Candidate]) -> Option<&'a Candidate> {
    candidates.iter().find(|candidate| is_same_text(&candidate.text, text))
}
