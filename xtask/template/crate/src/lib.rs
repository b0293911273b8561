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
        let example = Example::new(solve, EXAMPLE);
        assert_eq!(example.part1()?, "0");
        assert_eq!(example.part2()?, "0");
        Ok(())
    }
}
