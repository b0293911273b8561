//! Alternative solutions of a day's parts.

use aoc_wire::Phase;

use super::run::{both_parts, one_part};
use super::{Answer, Answers, Run};

/// A named solution beside the usual one, from [`Run::variant`].
#[must_use = "give it a part, as in `.part1(|| ..)`"]
pub struct Variant<'run, 'text> {
    pub(super) run: &'run mut Run<'text>,
    pub(super) name: &'static str,
}

impl Variant<'_, '_> {
    /// As [`Run::part1`].
    pub fn part1<Kind, A: Answer<Kind>>(self, solve: impl FnOnce() -> A) {
        self.run.solve_phase(Some(self.name), Phase::Part1, one_part(solve));
    }

    /// As [`Run::part2`].
    pub fn part2<Kind, A: Answer<Kind>>(self, solve: impl FnOnce() -> A) {
        self.run.solve_phase(Some(self.name), Phase::Part2, one_part(solve));
    }

    /// As [`Run::both`].
    pub fn both<Kind, A: Answers<Kind>>(self, solve: impl FnOnce() -> A) {
        self.run.solve_phase(Some(self.name), Phase::Both, both_parts(solve));
    }
}
