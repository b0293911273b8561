//! `cargo xtask submit`

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{ArgMatches, Command, arg};

use crate::answers::{self, Known};
use crate::calendar::Day;
use crate::cargo::{self, Profile};
use crate::guesses::Guesses;
use crate::inputs::{self, Input};
use crate::output::{self, BAD, GOOD};
use crate::site::{self, Login, Site};
use crate::solve::Job;
use crate::workspace::Workspace;
use crate::{arguments, present};

pub fn command() -> Command {
    arguments::command("submit", "Send an answer to the site", "2023 1 2")
        .args(arguments::one_day())
        .args([
            arg!(<PART> "1 or 2").value_parser(arguments::part_parser()),
            arg!([ANSWER] "By default, what the day computes from input.txt")
                .allow_negative_numbers(true),
        ])
}

pub fn execute(workspace: &Workspace, matches: &ArgMatches) -> Result<bool> {
    let day = arguments::named_puzzle(matches)?;
    let part = matches.get_one("PART").copied().unwrap_or(1);
    ensure!(part == 1 || day.has_part2(), "{day} has no second puzzle: that star is a gift");
    site::ensure_unlocked(day)?;
    let answer = match matches.get_one::<String>("ANSWER") {
        Some(answer) => answers::tidy(answer),
        None => compute(workspace, day, part)?,
    };
    ensure!(!answer.is_empty(), "not sent: the answer is empty");
    ensure!(
        !answers::is_picture(&answer),
        "not sent: the answer is a picture.\n{answer}\nSend its letters: cargo xtask submit {} {part} LETTERS",
        day.arguments()
    );

    let _turn = Site::take_turn(workspace)?;
    let answers_file = answers::file_beside(&inputs::own(workspace, day));
    if let Some(right) = Known::read(&answers_file)?.line(part) {
        ensure!(
            right == answer,
            "not sent: {answer} is wrong, since the right answer is known: {right}"
        );
        output::say(format!(
            "{answer} is {GOOD}right{GOOD:#}, as was already known. Nothing was sent."
        ));
        return Ok(true);
    }
    let mut guesses = Guesses::read(workspace, day)?;
    guesses.ensure_worth_sending(part, &answer).context("not sent")?;
    let site = Site::connect(workspace, Login::require()?)?;
    let reply = site.verdict(day, part, &answer).context("no verdict, so nothing is recorded")?;

    let verdict = reply["verdict"].as_str().unwrap_or_default();
    let wait = reply["wait_seconds"].as_u64();
    let is_judged = matches!(verdict, "right" | "wrong" | "too-high" | "too-low");
    // The verdict is shown first, so that it is not lost if it cannot be stored.
    output::say(describe(&reply, day, part, &answer));
    if verdict == "right" {
        answers::record_all(workspace, &answers_file, &[(part, &answer)])?;
    }
    if is_judged {
        guesses.add(part, &answer, verdict);
    }
    wait.into_iter().for_each(|seconds| guesses.wait(seconds));
    if is_judged || wait.is_some() {
        guesses.save()?;
    }
    Ok(verdict == "right")
}

fn compute(workspace: &Workspace, day: Day, part: u8) -> Result<String> {
    workspace.select(Some(day.year), Some(day.day))?;
    let own = inputs::own(workspace, day);
    ensure!(own.exists(), "not sent: {day} has no input. {}", inputs::where_to_save(&own, day));
    let programs = cargo::build_days(workspace, &[day], Profile::Release)?;
    let job = Job { part: Some(part), ..Job::new(day, Input::File(own)) };
    let outcome = job.solve(&programs, &mut present::show_errors)?;
    let failed = outcome.error.is_some() || outcome.parts.iter().any(|part| part.error.is_some());
    match outcome.parts.into_iter().find_map(|part| part.answer) {
        _ if failed => bail!("not sent: part {part} failed"),
        Some(answer) => Ok(answer),
        None => bail!("not sent: part {part} is not solved yet"),
    }
}

fn describe(reply: &serde_json::Value, day: Day, part: u8, answer: &str) -> String {
    let fetch = format!("`cargo xtask fetch {}`", day.arguments());
    let mut line = match reply["verdict"].as_str().unwrap_or_default() {
        "right" if part == 1 && day.has_part2() => {
            format!("{answer} is {GOOD}right{GOOD:#}. {fetch} gets part 2.")
        }
        "right" => format!("{answer} is {GOOD}right{GOOD:#}."),
        "wrong" => format!("{answer} is {BAD}wrong{BAD:#}."),
        "too-high" => format!("{answer} is {BAD}wrong{BAD:#}: too high."),
        "too-low" => format!("{answer} is {BAD}wrong{BAD:#}: too low."),
        "too-soon" => format!("{answer} was not judged: the last answer was too recent."),
        "wrong-level" => format!(
            "{answer} was not judged: part {part} is solved already, or not open yet. {fetch} gets the accepted answers."
        ),
        _ => format!(
            "{answer} was not judged. The site said: {}",
            reply["text"].as_str().unwrap_or_default()
        ),
    };
    if reply["someone_else"] == true {
        line += " It is right for someone else: is input.txt from this login?";
    }
    if let Some(seconds) = reply["wait_seconds"].as_u64() {
        line += &format!(" Wait {}.", output::countdown(Duration::from_secs(seconds)));
    }
    line
}
