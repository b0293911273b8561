//! The day contract: what a day's `solve` function can ask of the harness.

use std::fmt::Display;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};

use super::answer::Unsolved;
use super::frames::{self, Frame};
use super::options::{Mode, Options};
use super::report::{Event, Phase};
use super::{Answer, Answers, Input, Solve};

/// One run of a day on one input. It times what it is given, and reports each answer at once.
///
/// Read the parameters first, then parse, then give the parts. A day without a part 2 leaves
/// that call out.
///
/// ```
/// use aoc_common::prelude::*;
///
/// fn parse(text: &str) -> Result<Vec<&str>> {
///     Ok(text.split_whitespace().collect())
/// }
///
/// fn solve(run: &mut Run) -> Result<()> {
///     let length = run.param("length", 5)?;
///     let words = run.parse(parse)?;
///     run.part1(|| words.iter().filter(|word| word.len() == length).count());
///     run.part2(|| words.iter().max());
///     Ok(())
/// }
/// ```
pub struct Run<'a> {
    input: &'a Input,
    options: &'a Options,
    report: &'a mut dyn FnMut(Event),
    params: Vec<&'static str>,
    /// Whether the frames that were asked for could be given.
    shown: Option<Result<()>>,
}

impl<'a> Run<'a> {
    /// The value of a named parameter: from `--set`, from the input's `[params]`, or `default`.
    pub fn param<T: FromStr<Err: Display>>(&mut self, name: &'static str, default: T) -> Result<T> {
        Ok(self.optional_param(name)?.unwrap_or(default))
    }

    /// Like [`param`](Self::param), for a default that depends on the input.
    pub fn optional_param<T: FromStr<Err: Display>>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>> {
        self.params.push(name);
        let given = self.options.params.iter().rfind(|(given, _)| given == name);
        let read = |value: &str| {
            value.parse().map_err(|error| anyhow!("bad value {value:?} for `{name}`: {error}"))
        };
        given.map(|(_, value)| read(value)).transpose()
    }

    /// Gives the input's text to `parse`. The result may borrow the text.
    ///
    /// Lines end in `\n` however the file was saved, and nothing is trimmed.
    pub fn parse<T, E: Into<anyhow::Error>>(
        &mut self,
        parse: impl FnOnce(&'a str) -> Result<T, E>,
    ) -> Result<T> {
        self.reject_unknown_params()?;
        let (parsed, time) = timed(|| parse(black_box(&self.input.text)));
        let parsed = parsed.map_err(Into::into)?;
        (self.report)(Event::Parsed(time));
        Ok(parsed)
    }

    /// Solves part 1. Its failure or panic does not stop part 2.
    pub fn part1<Kind, A: Answer<Kind>>(&mut self, solve: impl FnOnce() -> A) {
        self.one_part(Phase::Part1, solve);
    }

    /// Solves part 2.
    pub fn part2<Kind, A: Answer<Kind>>(&mut self, solve: impl FnOnce() -> A) {
        self.one_part(Phase::Part2, solve);
    }

    /// Solves both parts in one pass, which returns a pair.
    pub fn both<Kind, A: Answers<Kind>>(&mut self, solve: impl FnOnce() -> A) {
        self.solve_phase(
            Phase::Both,
            Box::new(|| {
                let (answers, time) = timed(solve);
                Ok((answers.into_texts()?.into(), time))
            }),
        );
    }

    /// Offers the states of a simulation, from the first, to `cargo xtask show`.
    ///
    /// No other command calls `frames`, and `show` may call it twice.
    ///
    /// ```
    /// use aoc_common::prelude::*;
    ///
    /// fn solve(run: &mut Run) -> Result<()> {
    ///     let length = run.parse(parse::int::<usize>)?;
    ///     run.frames(|| (0..length).map(|step| Frame::new(".".repeat(step) + "#")));
    ///     Ok(())
    /// }
    /// ```
    pub fn frames<T: Display, I: IntoIterator<Item = Frame<T>>>(&mut self, frames: impl Fn() -> I) {
        if let Mode::Frames(selection) = self.options.mode {
            let frames = || frames().into_iter();
            self.shown = Some(frames::send(frames, selection, self.options.last_step, self.report));
        }
    }

    pub(super) fn execute(
        solve: Solve,
        input: &'a Input,
        options: &'a Options,
        report: &'a mut dyn FnMut(Event),
    ) -> Result<()> {
        let mut run = Self { input, options, report, params: Vec::new(), shown: None };
        catch_panic(|| solve(&mut run)).map_err(|error| anyhow!(input.explain(&error)))?;
        match options.mode {
            Mode::Frames(_) => run.shown.unwrap_or_else(|| Err(anyhow!(frames::HOW_TO_JOIN))),
            _ => Ok(()),
        }
    }

    fn one_part<Kind, A: Answer<Kind>>(&mut self, phase: Phase, solve: impl FnOnce() -> A) {
        self.solve_phase(
            phase,
            Box::new(|| {
                let (answer, time) = timed(solve);
                Ok((vec![answer.into_text()], time))
            }),
        );
    }

    /// Not generic, so that it is not compiled again after each edit of a day.
    fn solve_phase(&mut self, phase: Phase, solve: Box<dyn FnOnce() -> Result<Solved> + '_>) {
        let wanted = |part: &u8| self.options.part.is_none_or(|only| only == *part);
        if matches!(self.options.mode, Mode::Frames(_)) || !phase.parts().iter().any(wanted) {
            return;
        }
        let solved = catch_panic(solve);
        for (index, &part) in phase.parts().iter().enumerate().filter(|(_, part)| wanted(part)) {
            let answer = solved.as_ref().and_then(|(all, time)| Ok((all[index].as_ref()?, *time)));
            (self.report)(match answer {
                Ok((text, time)) => Event::Answer { part, phase, time, text: text.clone() },
                Err(error) if error.is::<Unsolved>() => Event::Unsolved { part },
                Err(error) => Event::Failed { part, message: self.input.explain(error) },
            });
        }
    }

    fn reject_unknown_params(&self) -> Result<()> {
        for (name, _) in &self.options.params {
            ensure!(
                self.params.contains(&name.as_str()),
                "this day has no parameter `{name}`; before `run.parse` it reads {}",
                if self.params.is_empty() { "none".into() } else { self.params.join(", ") }
            );
        }
        Ok(())
    }
}

/// The answers of one phase, and its time.
type Solved = (Vec<Result<String>>, Duration);

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed())
}

fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        Err(anyhow!("panicked: {}", message.unwrap_or("with no message")))
    })
}
