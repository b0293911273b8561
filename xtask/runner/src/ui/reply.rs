//! Puts the site's reply to an answer into one line.

use aoc_wire::Part;
use aoc_wire::site::{Reply, Verdict};

use super::format::{countdown, plain};
use super::output::{BAD, GOOD};
use crate::workspace::calendar::Day;

pub fn describe(day: Day, part: Part, answer: &str, reply: &Reply) -> String {
    let answer = plain(answer);
    let mut line = match reply.verdict {
        Verdict::Right => format!("{answer} is {GOOD}right{GOOD:#}."),
        Verdict::Wrong => format!("{answer} is {BAD}wrong{BAD:#}."),
        Verdict::TooHigh => format!("{answer} is {BAD}wrong{BAD:#}: too high."),
        Verdict::TooLow => format!("{answer} is {BAD}wrong{BAD:#}: too low."),
        Verdict::TooSoon => format!("{answer} was not judged: the last answer was too recent."),
        Verdict::WrongLevel => format!(
            "{answer} was not judged: part {part} is solved already, or not open yet. \
             `cargo xtask fetch {}` gets the accepted answers.",
            day.arguments()
        ),
        Verdict::Unknown => format!("{answer} was not judged. The site said: {}", reply.text),
    };
    if reply.someone_else {
        line += " It is right for someone else: is input.txt from this login?";
    }
    if let Some(time) = reply.wait {
        line += &format!(" Wait {}.", countdown(time));
    }
    line
}
