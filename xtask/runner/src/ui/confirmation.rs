//! Says which tests a star has left, or why it has left none and what to do next.

use std::time::Duration;

use aoc_wire::Part;

use super::format::{count, cut, plain, time};
use crate::calendar::Day;

/// At most this many examples get a line that says why they are no test.
const MAX_REJECTED_SHOWN: usize = 3;
/// A wrong answer can be of any length, so messages cut it to this many characters.
const ANSWER_WIDTH: usize = 60;
const CAUSE_WIDTH: usize = 100;
/// The least time limit that is suggested for an example that has timed out.
const LONGER_TIMEOUT: Duration = Duration::from_secs(60);

/// What came of running right code on the examples of a part.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Confirmation {
    /// The day that the commands in a message name.
    pub day: Day,
    /// Whether only the examples with a guess were tried.
    pub only_guesses: bool,
    /// The file name of each new test. The cases of one file share it.
    pub tests: Vec<String>,
    /// Whether the part has any test now, new or old.
    pub has_test: bool,
    pub overruled: Vec<Overruled>,
    pub rejected: Vec<Rejected>,
    /// Why the part has no test, if `rejected` does not say.
    pub no_example: NoExample,
    pub error: Option<String>,
    /// Whether the caller has stopped the trial.
    pub was_stopped: bool,
}

/// A new test whose answer is not the one that was guessed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Overruled {
    pub name: String,
    pub guess: String,
    pub answer: String,
}

/// An example that was tried, and has not become a test.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rejected {
    pub name: String,
    /// The name of the TOML file with its answers and parameters.
    pub answers_file: String,
    pub has_guess: bool,
    /// The parameters that the day has read, and that the example does not set.
    pub default_params: Vec<String>,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Problem {
    Differs {
        answer: String,
        guess: String,
    },
    /// The example has no guess, and the page does not state this answer for it.
    NotStated {
        answer: String,
    },
    /// Two runs gave different answers.
    Varies {
        first: String,
        later: String,
    },
    TimedOut(Duration),
    /// The examples before this one have used up the time.
    NotTried,
    /// The example sets this parameter, and the day has not read it.
    UnreadParam(String),
    /// The answer is a picture that spells no letters.
    Picture,
    NoAnswer {
        /// The error, if the day has failed.
        cause: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum NoExample {
    #[default]
    NoneOnPage,
    NoPage,
    /// The page has an example, but the user has deleted its copy.
    Deleted,
    OnlyGuessesTried,
}

/// Like [`explain`], but silent if the trial was stopped, or was of the guesses alone and has made
/// no test. `solve` starts and stops such trials unasked.
pub(crate) fn describe(part: Part, confirmation: &Confirmation) -> String {
    if confirmation.was_stopped || confirmation.only_guesses && confirmation.tests.is_empty() {
        return String::new();
    }
    explain(part, confirmation)
}

/// Returns a line for each piece of news, or an empty text if there is none.
pub(crate) fn explain(part: Part, confirmation: &Confirmation) -> String {
    let mut lines = Vec::new();
    if !confirmation.tests.is_empty() {
        let tests = count(confirmation.tests.len(), "new test");
        lines.push(format!("Part {part} has {tests}: {}.", list(&confirmation.tests)));
    }
    for Overruled { name, guess, answer } in &confirmation.overruled {
        lines.push(format!(
            "The guess {guess} for {name} is overruled: the code gives {answer}, which the page \
             also emphasises for it."
        ));
    }

    // An example without a guess may not be meant for this part, so it is the last resort.
    let mut rejected: Vec<_> = confirmation.rejected.iter().filter(|one| one.has_guess).collect();
    let has_other_reason = confirmation.no_example != NoExample::NoneOnPage;
    if rejected.is_empty() && !confirmation.has_test && !has_other_reason {
        rejected.extend(confirmation.rejected.iter().min_by_key(|one| one.is_unremarkable()));
    }
    let commands = Commands::new(confirmation.day);
    for (index, example) in rejected.iter().take(MAX_REJECTED_SHOWN).enumerate() {
        let is_reason = index == 0 && !confirmation.has_test;
        let opening = if is_reason { "has no test" } else { "leaves an example out" };
        let next_step = example.next_step(part, &commands);
        lines.push(format!("Part {part} {opening}: {}. {next_step}", example.reason()));
    }
    if rejected.len() > MAX_REJECTED_SHOWN {
        let more = count(rejected.len() - MAX_REJECTED_SHOWN, "more example");
        lines.push(format!("Part {part} leaves {more} out."));
    }

    if let Some(error) = &confirmation.error {
        lines.push(format!("The examples of part {part} were not all tried: {error}"));
    } else if rejected.is_empty() && !confirmation.has_test {
        let reason = confirmation.no_example.describe(&commands);
        lines.push(format!("Part {part} has no test: {reason}"));
    }
    lines.join("\n")
}

/// The commands that the messages suggest.
struct Commands {
    add_tests: String,
    fetch: String,
    run_examples: String,
}

impl Commands {
    fn new(day: Day) -> Self {
        let date = day.arguments();
        Self {
            add_tests: format!("cargo xtask check {date} --add-tests"),
            fetch: format!("cargo xtask fetch {date}"),
            run_examples: format!("cargo xtask run {date} --example"),
        }
    }
}

impl Rejected {
    pub(crate) fn reason(&self) -> String {
        let name = &self.name;
        let short = |answer| cut(answer, ANSWER_WIDTH);
        plain(&match &self.problem {
            Problem::Differs { answer, guess } => {
                format!("{name} gives {}, which differs from its guess, {guess}", short(answer))
            }
            Problem::NotStated { answer } => {
                format!(
                    "{name} gives {}, which was not found on the page as its answer",
                    short(answer)
                )
            }
            Problem::Varies { first, later } => {
                format!("{name} gave {first} in one run and {} in another", short(later))
            }
            Problem::TimedOut(limit) => format!("{name} timed out after {}", time(*limit)),
            Problem::NotTried => format!("the time ran out before {name} was tried"),
            Problem::UnreadParam(param) => {
                format!("{name} sets the parameter `{param}`, which the day has not read")
            }
            Problem::Picture => format!("{name} gives a picture that spells no letters"),
            Problem::NoAnswer { cause: None } => format!("the day gives no answer for {name}"),
            Problem::NoAnswer { cause: Some(cause) } => {
                format!("the day fails on {name} ({})", cut(cause, CAUSE_WIDTH))
            }
        })
    }

    fn next_step(&self, part: Part, commands: &Commands) -> String {
        let Commands { add_tests, run_examples, .. } = commands;
        let file = plain(&self.answers_file);
        let with_timeout = |limit: Duration| {
            let seconds = limit.saturating_mul(2).max(LONGER_TIMEOUT).as_secs();
            format!("`{add_tests} --timeout {seconds}` gives it more time.")
        };
        match &self.problem {
            Problem::Varies { .. } => format!(
                "The order of a HashMap can cause that. Make the answer the same each time, and \
                 run `{add_tests}`."
            ),
            Problem::UnreadParam(_) => format!("Correct {file}, and run `{add_tests}`."),
            Problem::NotTried => with_timeout(Duration::ZERO),
            Problem::Picture => {
                format!("If it is right, write it as part{part}_picture in {file}.")
            }
            Problem::TimedOut(limit) if self.default_params.is_empty() => with_timeout(*limit),
            Problem::TimedOut(limit) => format!(
                "Unless it needs {} under [params] in {file}, {}",
                list(&self.default_params),
                with_timeout(*limit)
            ),
            _ if !self.default_params.is_empty() => format!(
                "It may need {} under [params] in {file}. Add that, and run `{add_tests}`.",
                list(&self.default_params)
            ),
            Problem::NoAnswer { .. } => format!("`{run_examples}` shows the run."),
            Problem::Differs { .. } | Problem::NotStated { .. } => {
                format!("Look up its answer in the puzzle, and write it as part{part} in {file}.")
            }
        }
    }

    /// Whether the problem is what any example shows when it is meant for the other part.
    fn is_unremarkable(&self) -> bool {
        matches!(self.problem, Problem::NotStated { .. } | Problem::NoAnswer { .. })
    }
}

impl NoExample {
    fn describe(self, commands: &Commands) -> String {
        let Commands { add_tests, fetch, .. } = commands;
        match self {
            Self::NoneOnPage => "no example was found on the page whose stated answer the code \
                                 gives. You can write a case of your own in example.toml."
                .into(),
            Self::NoPage => {
                format!("its page is not stored. Run `{fetch}`, and then `{add_tests}`.")
            }
            Self::Deleted => format!(
                "an example of the page was deleted, and so was not tried. `{fetch} --block` \
                 lists the page's blocks."
            ),
            Self::OnlyGuessesTried => {
                format!("no example has a guess for it. `{add_tests}` searches the page.")
            }
        }
    }
}

fn list(names: &[String]) -> String {
    let mut names = names.to_vec();
    names.dedup();
    plain(&names.join(", "))
}

#[cfg(test)]
impl Confirmation {
    pub(crate) fn of_one_test(name: &str) -> Self {
        Self { tests: vec![name.into()], has_test: true, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rejected(problem: Problem, has_guess: bool) -> Rejected {
        Rejected {
            name: "example.txt".into(),
            answers_file: "example.toml".into(),
            has_guess,
            default_params: Vec::new(),
            problem,
        }
    }

    fn described(rejected: Vec<Rejected>, has_test: bool) -> String {
        let day = Day { year: 2020, day: 1 };
        describe(Part::One, &Confirmation { day, rejected, has_test, ..Confirmation::default() })
    }

    #[test]
    fn running_out_of_time_is_not_called_a_difference() {
        let timed_out = rejected(Problem::TimedOut(Duration::from_secs(40)), true);
        assert_eq!(
            described(vec![timed_out], false),
            "Part 1 has no test: example.txt timed out after 40.0 s. \
             `cargo xtask check 2020 1 --add-tests --timeout 80` gives it more time."
        );
    }

    #[test]
    fn a_parameter_that_is_not_set_is_the_next_step() {
        let mut failed = rejected(Problem::NoAnswer { cause: None }, true);
        failed.default_params.push("size".into());
        assert!(described(vec![failed], false).contains("It may need size under [params]"));
    }

    #[test]
    fn an_example_without_a_guess_is_named_only_if_the_part_has_no_test() {
        let examples = vec![
            rejected(Problem::NoAnswer { cause: None }, false),
            rejected(Problem::Picture, false),
        ];
        assert_eq!(described(examples.clone(), true), "");
        assert!(described(examples, false).contains("has no test: example.txt gives a picture"));
    }

    #[test]
    fn many_examples_take_few_lines() {
        let text = described(vec![rejected(Problem::NoAnswer { cause: None }, true); 9], true);
        assert_eq!(text.lines().count(), MAX_REJECTED_SHOWN + 1);
        assert!(text.ends_with("Part 1 leaves 6 more examples out."), "{text}");
    }
}
