//! A whole day as one call, for its unit tests.

use std::sync::OnceLock;

use anyhow::{Result, bail};
use aoc_wire::{ByPart, Record};

use super::{Input, Options, Run, on_large_stack};

/// Runs a day on `text`, and gives the answers of its solved parts, in order.
///
/// A part that fails or panics is an error. One that is [`unsolved`](crate::unsolved) is left out.
///
/// ```
/// use aoc_common::prelude::*;
///
/// fn solve(run: &mut Run) -> Result<()> {
///     let days = run.param("days", 80)?;
///     let rate = run.read(parse::int::<i64>)?;
///     run.part1(|| rate * days);
///     run.part2(unsolved::<i64>);
///     Ok(())
/// }
/// assert_eq!(answers(solve, "3\n").unwrap(), ["240"]);
/// assert_eq!(answers_with(solve, "3\n", &[("days", "18")]).unwrap(), ["54"]);
/// assert!(answers(solve, "three").unwrap_err().to_string().starts_with("<text>:1:1"));
/// ```
pub fn answers(solve: fn(&mut Run) -> Result<()>, text: &str) -> Result<Vec<String>> {
    answers_with(solve, text, &[])
}

/// Like [`answers`], with some of the day's parameters set, each as a name and a value.
pub fn answers_with(
    solve: fn(&mut Run) -> Result<()>,
    text: &str,
    params: &[(&str, &str)],
) -> Result<Vec<String>> {
    let input = Input::decode("<text>".into(), text.as_bytes())?;
    let params = params.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let options = Options { params, ..Options::default() };
    let reported = OnceLock::new();
    let work = || {
        let mut records = Vec::new();
        Run::execute(solve, &input, &options, &mut |record| records.push(record))?;
        reported.get_or_init(|| records);
        Ok(())
    };
    on_large_stack(&work, &|| {})?;

    let mut answers = ByPart::default();
    for record in reported.into_inner().unwrap_or_default() {
        match record {
            Record::Answer { part, text, .. } => answers[part] = Some(text),
            Record::Failed { part, message } => bail!("part {part}: {message}"),
            _ => {}
        }
    }
    Ok(answers.0.into_iter().flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ok, unsolved};

    #[test]
    fn read_sees_one_text_however_the_file_ends() {
        fn solve(run: &mut Run) -> Result<()> {
            let (read, parsed) = (run.read(ok)?, run.parse(ok)?);
            run.both(|| Some((format!("{read:?}"), parsed.len())));
            Ok(())
        }
        for (text, length) in [(" a\nb ", "5"), (" a\nb \n", "6"), (" a\r\nb \r\n\r\n\n", "8")] {
            assert_eq!(answers(solve, text).unwrap(), [r#"" a\nb ""#, length]);
        }
    }

    #[test]
    fn a_part_that_is_given_twice_must_agree() {
        fn solve(run: &mut Run) -> Result<()> {
            let second = run.read(ok)?;
            run.both(|| (5, unsolved::<u8>()));
            run.part1(|| second);
            run.part1(unsolved::<u8>);
            run.part2(|| 7);
            Ok(())
        }
        assert_eq!(answers(solve, "5").unwrap(), ["5", "7"]);
        let message = answers(solve, "6").unwrap_err().to_string();
        assert!(message.contains(r#"as "5" and as "6""#) && message.contains("run.variant"));
    }

    #[test]
    fn a_parameter_can_be_read_at_any_time_but_must_be_read() {
        fn solve(run: &mut Run) -> Result<()> {
            run.parse(ok)?;
            run.part1(|| 1);
            let size = run.param("size", 0)?;
            run.part2(|| size);
            Ok(())
        }
        assert_eq!(answers_with(solve, "x", &[("size", "7")]).unwrap(), ["1", "7"]);
        let error = answers_with(solve, "x", &[("sise", "7")]).unwrap_err();
        assert_eq!(error.to_string(), "this day has no parameter `sise`; it reads size");
    }

    #[test]
    fn none_from_one_pass_is_a_failure() {
        fn solve(run: &mut Run) -> Result<()> {
            run.both(|| None::<(u8, u8)>);
            Ok(())
        }
        assert!(answers(solve, "x").unwrap_err().to_string().contains("found no answer"));
    }
}
