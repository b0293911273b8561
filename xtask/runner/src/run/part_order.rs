//! Decides whether part 1 runs before part 2. Every command runs its jobs through here.
//!
//! Part 2 may go on from state that part 1 has changed. So on a real input part 1 always runs
//! first, unless the user has asked for part 2 alone. An example that has only part 2's answer may
//! be nonsense to part 1, so that example is right if it passes either way.

use std::ops::ControlFlow;
use std::time::Duration;

use aoc_answers::known::Known;
use aoc_wire::Part;

use super::job::{self, Callback, Job, Parts};
use super::outcome::{Event, Finding, Outcome, Status};
use super::plan::{Plan, Purpose};
use crate::cargo::programs::Programs;

/// How long an example may at first run one way, before it is tried the other way. Part 1 may loop
/// for ever on it, and so may part 2 without part 1.
const FIRST_TRY_TIMEOUT: Duration = Duration::from_secs(10);
/// What part 2 may take alone, beyond twice its time after part 1.
const ALONE_MARGIN: Duration = Duration::from_secs(1);

const CHANGES_DATA: &str = "part 2 is right alone, but not after part 1. So part 1 changes data \
                            that part 2 reads: give part 1 a copy, with `.clone()`";

const SLOW_AFTER_PART1: &str = "this example was tried after part 1 as well, and ran out of time. \
                                If part 2 needs part 1's work, give it longer with `--timeout`";

impl Job<'_> {
    /// Runs the day, and judges its answers. Whatever goes wrong is in the outcome.
    pub(crate) fn run(&self, programs: &Programs, on_event: Callback) -> Outcome {
        let parts = match self.plan.part {
            None => Parts::AsPlanned,
            Some(Part::One) => return self.run_and_time(programs, Parts::AsPlanned, on_event),
            Some(Part::Two) if self.plan.is_part_named => {
                return self.run_and_time(programs, Parts::AsPlanned, on_event);
            }
            Some(Part::Two) => {
                let known = self.input.known().unwrap_or_default();
                if self.input.is_example() && !known.has(Part::One) {
                    return self.run_either_way(programs, &known, on_event);
                }
                Parts::TwoAfterOne
            }
        };
        let outcome = self.run_and_time(programs, parts, on_event);
        if self.is_part2_right_only_alone(programs, &outcome, on_event) {
            let _ = on_event(Event::Warning(CHANGES_DATA.into()));
        }
        outcome
    }

    /// Runs part 2 of an example one way, and the other way too if that does not pass.
    fn run_either_way(&self, programs: &Programs, known: &Known, on_event: Callback) -> Outcome {
        let has_expected = known.has(Part::Two) || known.guess(Part::Two).is_some();
        // With nothing to compare, the answer to show is the one that a real input would get.
        let (first_way, second_way) = if has_expected {
            (Parts::AsPlanned, Parts::TwoAfterOne)
        } else {
            (Parts::TwoAfterOne, Parts::AsPlanned)
        };
        // In `watch`, an example without a known answer has a short timeout, as the input waits for it.
        let is_in_a_hurry = self.plan.purpose == Purpose::Watch && !known.has(Part::Two);
        let may_take_any_time = self.plan.limits.time.is_none() && !is_in_a_hurry;

        let mut limit =
            job::mock_time_limit().unwrap_or(FIRST_TRY_TIMEOUT).max(2 * self.plan.time_on_input);
        let outcome = loop {
            let mut job = self.clone();
            job.plan.limits.time.get_or_insert(limit);
            let first = job.run_and_time(programs, first_way, &mut |event| match event {
                // These are reported below, once it is clear which run counts.
                Event::Part(_) | Event::Error(_) => ControlFlow::Continue(()),
                event => on_event(event),
            });
            let is_slow_guess = is_in_a_hurry && has_expected && first.timed_out;
            if first.was_stopped || passes(&first) || is_slow_guess {
                break first;
            }
            let second = job.run_unseen(programs, second_way, on_event);
            if second.was_stopped || passes(&second) {
                break second;
            }
            if first.timed_out && may_take_any_time {
                limit *= 4;
                continue;
            }
            if second.timed_out && !first.timed_out && known.has(Part::Two) {
                let _ = on_event(Event::Warning(SLOW_AFTER_PART1.into()));
            }
            break first;
        };
        for given in &outcome.parts {
            let _ = on_event(Event::Part(given.clone()));
        }
        if let Some(error) = &outcome.error {
            let _ = on_event(Event::Error(error.clone()));
        }
        outcome
    }

    fn is_part2_right_only_alone(
        &self,
        programs: &Programs,
        outcome: &Outcome,
        on_event: Callback,
    ) -> bool {
        let Some(given) = outcome.part(Part::Two) else { return false };
        let is_wrong =
            matches!(given.finding, Finding::Wrong { .. }) || given.finding.differs_from_guess();
        if !is_wrong
            || given.is_one_pass
            || outcome.was_stopped
            || !self.input.can_be_read_again()
            || self.plan.purpose == Purpose::Trial
        {
            return false;
        }
        let mut plan = Plan { part: Some(Part::Two), purpose: Purpose::Trial, ..self.plan.clone() };
        let limit = job::mock_time_limit().unwrap_or(ALONE_MARGIN + 2 * outcome.time());
        plan.limits.time = Some(plan.limits.time.map_or(limit, |users| users.min(limit)));
        let alone = Job { plan, ..self.clone() }.run_unseen(programs, Parts::AsPlanned, on_event);
        alone.part(Part::Two).is_some_and(|given| {
            matches!(
                given.finding,
                Finding::Correct { .. } | Finding::Guessed { matches: true, .. }
            )
        })
    }
}

/// Whether nothing speaks against part 2's result. A part that is not solved yet needs no second run.
fn passes(outcome: &Outcome) -> bool {
    outcome
        .part(Part::Two)
        .is_none_or(|given| given.status() < Status::Failed && !given.finding.differs_from_guess())
}
