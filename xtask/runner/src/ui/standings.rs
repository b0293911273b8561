//! Shows a private leaderboard.

use super::format;
use super::output::{self, DIM, UNSURE};
use crate::store::leaderboard::Member;

/// The name comes last, so that no script or emoji in it can move a column.
pub fn show(members: &[Member]) {
    let days = members.first().map_or(0, |member| member.stars_by_day.len());
    let tens: String =
        (1..=days).map(|day| if day < 10 { " ".into() } else { (day / 10).to_string() }).collect();
    let ones: String = (1..=days).map(|day| (day % 10).to_string()).collect();
    output::say(format!(
        "{DIM}{:19}{tens}\nrank  score stars  {ones}  (* both stars, + one){DIM:#}",
        ""
    ));
    for member in members {
        let stars: String =
            member.stars_by_day.iter().map(|&count| ['.', '+', '*'][count]).collect();
        let name = match &member.name {
            Some(name) => format::plain(name),
            None => format!("(anonymous user #{})", member.id),
        };
        output::say(format!(
            "{:>4} {:>6} {:>5}  {UNSURE}{stars}{UNSURE:#}  {name}",
            member.rank, member.score, member.stars
        ));
    }
}
