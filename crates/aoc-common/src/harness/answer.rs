//! What a part may return.

use std::fmt::{self, Display};

use anyhow::{Context, Result};

const NO_ANSWER: &str = "found no answer (the part returned `None`)";

/// The result of a part that is still to be written. It is not counted as a failure.
///
/// ```
/// use aoc_common::prelude::*;
///
/// fn part2(_numbers: &[i64]) -> Result<i64> {
///     unsolved()
/// }
/// assert_eq!(part2(&[]).unwrap_err().to_string(), "not solved yet");
/// ```
pub fn unsolved<T>() -> Result<T> {
    Err(unsolved_error())
}

/// Stands for a part whose star was earned on paper or at the keyboard. `check` passes it.
///
/// ```
/// use aoc_common::prelude::*;
///
/// fn solve(run: &mut Run) -> Result<()> {
///     let length = run.read(ok)?.len();
///     run.part1(|| length);
///     run.part2(by_hand);
///     Ok(())
/// }
/// assert_eq!(Example::new(solve, "abc").part1().unwrap(), "3");
/// ```
pub fn by_hand() -> Result<String> {
    Err(NoAnswer::ByHand.into())
}

/// `Ok`, for a closure whose error type the compiler cannot work out.
///
/// ```
/// use aoc_common::prelude::*;
///
/// fn solve(run: &mut Run) -> Result<()> {
///     let words = run.read(|text| ok(text.split(',').collect_vec()))?;
///     run.part1(|| ok(words[0].parse::<i64>()? * 2));
///     Ok(())
/// }
/// assert_eq!(answers(solve, "21,x").unwrap(), ["42"]);
/// ```
pub fn ok<T>(value: T) -> Result<T> {
    Ok(value)
}

/// This is not generic, so an edit of a day does not recompile it.
#[inline(never)]
fn unsolved_error() -> anyhow::Error {
    NoAnswer::Unsolved.into()
}

/// The errors that are no failures.
#[derive(Debug)]
pub enum NoAnswer {
    Unsolved,
    ByHand,
}

impl Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Unsolved => "not solved yet",
            Self::ByHand => "solved by hand",
        })
    }
}

impl std::error::Error for NoAnswer {}

/// What a part may return: anything displayable, as it is or in an `Option` or a `Result`.
///
/// `None` and `Err` are failures, except for [`unsolved`] and [`by_hand`]. The compiler infers
/// `Kind`, which is there only because the implementations would otherwise overlap.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the answer of a part",
    note = "return something that implements `Display`, or an `Option` or a `Result` of it"
)]
pub trait Answer<Kind> {
    #[doc(hidden)]
    fn into_text(self) -> Result<String>;
}

/// What one pass may return for both parts: a pair of [`Answer`]s, as it is or in an `Option` or
/// a `Result`.
pub trait Answers<Kind> {
    #[doc(hidden)]
    fn into_texts(self) -> Result<[Result<String>; 2]>;
}

impl<T: Display> Answer<()> for T {
    fn into_text(self) -> Result<String> {
        Ok(self.to_string())
    }
}

impl<T: Display> Answer<Option<()>> for Option<T> {
    fn into_text(self) -> Result<String> {
        self.context(NO_ANSWER)?.into_text()
    }
}

impl<Kind, T: Answer<Kind>, E: Into<anyhow::Error>> Answer<Result<Kind>> for Result<T, E> {
    fn into_text(self) -> Result<String> {
        self.map_err(Into::into)?.into_text()
    }
}

impl<KindA, KindB, A: Answer<KindA>, B: Answer<KindB>> Answers<(KindA, KindB)> for (A, B) {
    fn into_texts(self) -> Result<[Result<String>; 2]> {
        Ok([self.0.into_text(), self.1.into_text()])
    }
}

impl<Kind, T: Answers<Kind>> Answers<Option<Kind>> for Option<T> {
    fn into_texts(self) -> Result<[Result<String>; 2]> {
        self.context(NO_ANSWER)?.into_texts()
    }
}

impl<Kind, T: Answers<Kind>, E: Into<anyhow::Error>> Answers<Result<Kind>> for Result<T, E> {
    fn into_texts(self) -> Result<[Result<String>; 2]> {
        self.map_err(Into::into)?.into_texts()
    }
}
