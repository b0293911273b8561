//! Advent of Code {{year}}, day {{day}}.

use aoc_common::prelude::*;

pub fn solve(run: &mut Run) -> Result<()> {
    let input = run.read(parse)?;
    run.part1(|| part1(&input));
    run.part2(|| part2(&input));
    Ok(())
}

pub fn parse(text: &str) -> Result<Vec<&str>> {
    Ok(text.lines().collect())
}

pub fn part1(_input: &[&str]) -> Result<i64> {
    unsolved()
}

pub fn part2(_input: &[&str]) -> Result<i64> {
    unsolved()
}

#[cfg(test)]
mod tests {
    use indoc::indoc;

    use super::*;

    const EXAMPLE: &str = indoc! {"
    "};

    #[test]
    #[ignore = "fill in EXAMPLE and its answers, then delete this line"]
    fn example() -> Result<()> {
        let answers = answers(solve, EXAMPLE)?;
        assert_eq!(answers[0], "0"); // part1
        assert_eq!(answers[1], "0"); // part2
        Ok(())
    }
}
