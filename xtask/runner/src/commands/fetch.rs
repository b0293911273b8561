//! `cargo xtask fetch`

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use aoc_messages::site::Puzzle;
use aoc_wire::Part;

use super::{days, login};
use crate::calendar::{self, Day};
use crate::flags::DayArgs;
use crate::site::Site;
use crate::site::download::{self, Download};
use crate::site::login::Login;
use crate::store::attempts::Attempts;
use crate::store::examples::Examples;
use crate::store::inputs::{self, Input};
use crate::store::puzzle::{Articles, PuzzleFile};
use crate::ui::download::{print, print_saved};
use crate::ui::format;
use crate::ui::output::{self, BOLD};
use crate::workspace::Workspace;
use crate::workspace::choice::Scope;

/// The clock is read again this often, so a laptop that slept meanwhile is not late.
const POLL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    days: DayArgs,
    /// Count down to the unlock, and fetch then
    #[arg(long)]
    wait: bool,
    /// Take the page's block N as the example. Without N, list the blocks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    block: Option<Option<u16>>,
    /// Fetch what is missing for every day of the workspace
    #[arg(long, conflicts_with_all = ["year", "wait", "block"])]
    all: bool,
}

pub(crate) fn execute(workspace: &Workspace, args: &Args) -> Result<bool> {
    match args.days.scope() {
        _ if args.all => return execute_all(workspace, None),
        Scope::Year(year) if !args.wait && args.block.is_none() => {
            return execute_all(workspace, Some(year));
        }
        _ => {}
    }
    let day = days::puzzle(workspace, args.days.date()?)?;
    if !args.wait {
        days::ensure_unlocked(day)?;
    }
    if args.block.is_none() && is_complete(workspace, day)? {
        output::say(format!(
            "Kept the input, the text and the answers of {day}: there is no more to fetch."
        ));
        return Ok(true);
    }
    let site = login::connect(workspace, Login::require()?)?;
    if let Some(left) = day.time_to_unlock() {
        output::note(format!("{day} unlocks in {}.", format::countdown(left)));
        count_down(day.unlock_time(), calendar::now, thread::sleep);
    }
    let puzzle = fetch(workspace, day, &site)?;
    match args.block {
        None => {}
        Some(None) => {
            ensure!(!puzzle.blocks.is_empty(), "the page has no blocks");
            format::list_blocks(&puzzle).iter().for_each(output::say);
            output::say("`--block N` takes one as the example.");
        }
        Some(Some(number)) => {
            let block = usize::from(number) - 1;
            print_saved(&Examples { workspace, day, puzzle: &puzzle }.take_block(block)?, &puzzle);
        }
    }
    Ok(true)
}

/// Fetches what the days of a year lack, or those of every year. It stops at the first failure.
fn execute_all(workspace: &Workspace, year: Option<u16>) -> Result<bool> {
    let mut due = Vec::new();
    for day in workspace.days_of(year)? {
        let is_unlocked = day.ensure_is_puzzle().is_ok() && day.time_to_unlock().is_none();
        if is_unlocked && !is_complete(workspace, day)? {
            let has_text = Articles::read(workspace, day).unwrap_or_default().has(Part::One);
            due.push((has_text && !inputs::lacks_own(workspace, day), day));
        }
    }
    // A day that lacks only a star is due every time. It goes last, so that a run that follows a
    // failure begins where that one stopped.
    due.sort();
    if !due.is_empty() {
        let site = login::connect(workspace, Login::require()?)?;
        for (number, &(_, day)) in (1..).zip(&due) {
            output::note(format!("{BOLD}{day}{BOLD:#} ({number} of {})", due.len()));
            fetch(workspace, day, &site).with_context(|| format!("stopped at {day}"))?;
        }
    }
    output::say(format!("Fetched {}. There is no more to fetch.", format::count(due.len(), "day")));
    Ok(true)
}

fn count_down(unlock: Duration, now: impl Fn() -> Duration, sleep: impl Fn(Duration)) {
    while let Some(left) = (unlock + calendar::UNLOCK_MARGIN).checked_sub(now()) {
        let shown = format::countdown(left.saturating_sub(calendar::UNLOCK_MARGIN));
        output::status(&format!("Unlocks in {shown}"));
        sleep(left.min(POLL));
    }
    output::clear_status();
}

/// Saves all that is missing, and says what that was.
pub(crate) fn fetch(workspace: &Workspace, day: Day, site: &Site) -> Result<Puzzle> {
    let Download { puzzle, has_new_example } =
        download::save_missing(workspace, day, site, &mut print)?;
    let command = format!("cargo xtask fetch {} --block", day.arguments());
    if has_new_example {
        output::say(format!("Examples are a guess. For another: {command}"));
    } else if !puzzle.blocks.is_empty()
        && inputs::examples(workspace, day)?.iter().all(Input::is_empty_example)
    {
        output::say(format!("No example was found. To pick one of the page's blocks: {command}"));
    }
    Ok(puzzle)
}

fn is_complete(workspace: &Workspace, day: Day) -> Result<bool> {
    let text = PuzzleFile::read(workspace, day)?;
    let known = inputs::own_answers(workspace, day).read()?;
    // If the articles cannot be read, the fetch will report that.
    let articles = Articles::read(workspace, day).unwrap_or_default();
    let has_all_of =
        |&part: &Part| text.has(part) && articles.has(part) && known.answers[part].is_some();
    Ok(!inputs::lacks_own(workspace, day)
        && !Attempts::read(workspace, day)?.needs_page()
        && day.parts().iter().all(has_all_of))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn the_countdown_ends_just_after_the_unlock() {
        let (unlock, clock) = (Duration::from_secs(1), Cell::new(Duration::ZERO));
        // A real sleep also lasts a little longer than it was asked to.
        let sleep = |time| clock.set(clock.get() + time + Duration::from_millis(1));
        count_down(unlock, || clock.get(), sleep);
        let earliest = unlock + calendar::UNLOCK_MARGIN;
        assert!((earliest..earliest + POLL).contains(&clock.get()), "{:?}", clock.get());
    }
}
