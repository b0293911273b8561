//! `cargo xtask leaderboard`

use anyhow::{Result, bail};

use super::{days, login};
use crate::flags::{self, Output};
use crate::site::Site;
use crate::site::login::Login;
use crate::store::leaderboard::Leaderboard;
use crate::ui::format::countdown;
use crate::ui::output::{self, DIM};
use crate::ui::{json, standings};
use crate::workspace::Workspace;
use crate::workspace::calendar::{self, Day};

pub fn execute(workspace: &Workspace, flags: &flags::Leaderboard) -> Result<bool> {
    let (year, id) = (flags.year.unwrap_or(calendar::latest_event_at(calendar::now())), flags.id);
    if flags.year.is_none() {
        output::note(format!("{DIM}Taking {year}, the latest event.{DIM:#}"));
    }
    calendar::ensure_is_event(year)?;
    days::ensure_unlocked(Day { year, day: 1 })?;

    let _turn = Site::take_turn(workspace)?;
    let mut board = Leaderboard::read(workspace, year, id)?;
    let wait = board.time_to_next_request();
    if wait.is_none() {
        let site = login::connect(workspace, Login::require()?)?;
        board.note_request()?;
        board.save(&site.leaderboard(year, id, None)?)?;
    }
    let next = wait.map(|wait| format!("The site allows the next request in {}.", countdown(wait)));
    let Some((members, age)) = board.standings()? else {
        bail!("the last request for this leaderboard failed. {}", next.unwrap_or_default());
    };
    if let Some(next) = next {
        output::note(format!("{DIM}As it stood {} ago. {next}{DIM:#}", countdown(age)));
    }
    if flags.output == Output::Json {
        for member in &members {
            json::member(year, member);
        }
    } else {
        standings::show(&members);
    }
    Ok(true)
}
