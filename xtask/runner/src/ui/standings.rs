//! Shows a private leaderboard.
//!
//! The name is the last column, so that no script or emoji in it can misalign the others.

use aoc_wire::Part;
use serde::Serialize;

use super::format;
use super::json;
use super::output::{self, DIM, UNSURE};
use crate::calendar::Day;
use crate::store::leaderboard::Member;

pub(crate) fn show_event(members: &[Member]) {
    let days = members.first().map_or(0, |member| member.stars_by_day.len());
    let tens: String =
        (1..=days).map(|day| if day < 10 { " ".into() } else { (day / 10).to_string() }).collect();
    let ones: String = (1..=days).map(|day| (day % 10).to_string()).collect();
    output::say(format!(
        "{DIM}{:19}{tens}\nrank  score stars  {ones}  (* both stars, + one){DIM:#}",
        ""
    ));
    show_rows(members, |member| {
        let Member { rank, score, stars, .. } = member;
        let days: String =
            member.stars_by_day.iter().map(|&count| ['.', '+', '*'][count]).collect();
        (*stars > 0).then(|| format!("{rank:>4} {score:>6} {stars:>5}  {UNSURE}{days}{UNSURE:#}"))
    });
}

pub(crate) fn show_day(members: &[Member], day: Day) {
    output::say(format!("{DIM}{:>11} {:>11} {:>11}  {day}{DIM:#}", "part 1", "part 2", "gap"));
    show_rows(members, |member| {
        let (times, gap) = member.times(day);
        let first = clock(times[Part::One]?);
        let [second, gap] = [times[Part::Two], gap].map(|time| time.map_or("-".into(), clock));
        Some(format!("{first:>11} {second:>11} {gap:>11}"))
    });
}

/// One line of `--json`. The fields are released, so they may only grow.
#[derive(Serialize)]
struct MemberJson<'a> {
    year: u16,
    rank: usize,
    id: u64,
    name: Option<&'a str>,
    score: u64,
    stars: u64,
    days: &'a [usize],
    #[serde(flatten)]
    times: Option<TimesJson>,
}

/// The fields that `--day` adds.
#[derive(Serialize)]
struct TimesJson {
    day: u8,
    part1_seconds: Option<u64>,
    part2_seconds: Option<u64>,
    gap_seconds: Option<u64>,
}

pub(crate) fn show_json(member: &Member, year: u16, day: Option<Day>) {
    let times = day.map(|day| {
        let (times, gap_seconds) = member.times(day);
        TimesJson {
            day: day.day,
            part1_seconds: times[Part::One],
            part2_seconds: times[Part::Two],
            gap_seconds,
        }
    });
    let line = MemberJson {
        year,
        rank: member.rank,
        id: member.id,
        name: member.name.as_deref(),
        score: member.score,
        stars: member.stars,
        days: &member.stars_by_day,
        times,
    };
    json::emit(&line);
}

/// `columns` returns `None` for a member without a star. Those are only counted.
fn show_rows(members: &[Member], columns: impl Fn(&Member) -> Option<String>) {
    let mut without_star = 0;
    for member in members {
        let name = match &member.name {
            Some(name) => format::plain(name),
            None => format!("(anonymous user #{})", member.id),
        };
        match columns(member) {
            Some(columns) => output::say(format!("{columns}  {name}")),
            None => without_star += 1,
        }
    }
    if without_star > 0 {
        let members = format::count(without_star, "member");
        output::say(format!("{DIM}{members} without a star{DIM:#}"));
    }
}

/// Gives a form like `1:05:07` or `5:07`.
fn clock(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
