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

#[test]
fn examples() -> Result<()> {
    aoc_common::check_examples(solve, env!("CARGO_MANIFEST_DIR"))
}
