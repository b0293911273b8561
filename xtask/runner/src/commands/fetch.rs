//! `cargo xtask fetch`

use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use aoc_wire::Part;
use aoc_wire::site::Puzzle;

use super::{accept, days, login};
use crate::flags::{Block, Fetch};
use crate::site::Site;
use crate::site::login::Login;
use crate::store::attempts::Attempts;
use crate::store::examples::{Examples, Saved};
use crate::store::inputs::{self, Flaw};
use crate::store::puzzle::PuzzleFile;
use crate::ui::format::{self, plain};
use crate::ui::output::{self, DIM};
use crate::workspace::calendar::{self, Day};
use crate::workspace::{Workspace, files};

/// Allows for a clock that is a little ahead of the site's.
const MARGIN: Duration = Duration::from_secs(1);
/// The clock is read again this often, so a laptop that slept meanwhile is not late.
const POLL: Duration = Duration::from_millis(100);
const BLOCK_LINES_SHOWN: usize = 4;

pub fn execute(workspace: &Workspace, flags: &Fetch) -> Result<bool> {
    let day = days::puzzle(workspace, flags.date)?;
    if !flags.wait {
        days::ensure_unlocked(day)?;
    }
    if flags.block.is_none() && is_complete(workspace, day)? {
        output::say(format!(
            "Kept the input, the text and the answers of {day}: there is no more to fetch."
        ));
        return Ok(true);
    }
    let site = login::connect(workspace, Login::require()?)?;
    count_down(day, &mut || ControlFlow::Continue(()));
    let Fetched { puzzle, .. } = fetch(workspace, day, &site)?;
    match flags.block {
        None => {}
        Some(Block::List) => {
            ensure!(!puzzle.blocks.is_empty(), "the page has no blocks");
            for (number, block) in (1..).zip(&puzzle.blocks) {
                output::say(format!("Block {number}"));
                show_block(block);
            }
            output::say("`--block N` takes one as the example.");
        }
        Some(Block::Take(block)) => {
            show_saved(&Examples { workspace, day, puzzle: &puzzle }.take_block(block)?, &puzzle);
        }
    }
    Ok(true)
}

/// Returns once the day is unlocked, or `steer` says to stop.
pub fn count_down(day: Day, steer: &mut dyn FnMut() -> ControlFlow<()>) {
    let Some(left) = day.time_to_unlock() else { return };
    output::note(format!("{day} unlocks in {}.", format::countdown(left)));
    while let Some(left) = (day.unlock_time() + MARGIN).checked_sub(calendar::now())
        && steer() == ControlFlow::Continue(())
    {
        output::status(&format!("Unlocks in {}", format::countdown(left.saturating_sub(MARGIN))));
        thread::sleep(left.min(POLL));
    }
    output::clear_status();
}

pub struct Fetched {
    puzzle: Puzzle,
    pub has_new_example: bool,
}

/// Saves all that is missing.
pub fn fetch(workspace: &Workspace, day: Day, site: &Site) -> Result<Fetched> {
    let _turn = Site::take_turn(workspace)?;
    fetch_input(workspace, day, site)?;
    output::status("Fetching the puzzle, a few seconds after the last request");
    let input = files::read_text(&inputs::own(workspace, day)).ok().flatten();
    let puzzle = site.puzzle(day, input)?;

    let mut text = PuzzleFile::read(workspace, day)?;
    let new_parts = text.add(&puzzle.parts)?;
    output::say(format!(
        "{} {}",
        if new_parts.is_empty() { "Kept" } else { "Saved" },
        text.path.display()
    ));
    let all =
        Examples { workspace, day, puzzle: &puzzle }.save(&new_parts).unwrap_or_else(|error| {
            output::warning(format!("the examples are not saved: {error:#}"));
            Vec::new()
        });
    for saved in &all {
        show_saved(saved, &puzzle);
    }
    let has_new_example = all.iter().any(|saved| saved.block.is_some() || !saved.cases.is_empty());
    if has_new_example {
        output::say(other_blocks(day));
    }
    record_accepted(workspace, day, &puzzle.answers)?;
    Ok(Fetched { puzzle, has_new_example })
}

pub fn other_blocks(day: Day) -> String {
    format!("Examples are a guess. For another: cargo xtask fetch {} --block", day.arguments())
}

/// Whether there is no `input.txt` that a day could be run on.
pub fn lacks_input(workspace: &Workspace, day: Day) -> bool {
    files::read(&inputs::own(workspace, day)).is_ok_and(|it| is_no_input(&it.unwrap_or_default()))
}

/// Bytes that are not text may yet be what the site sent, and an input is downloaded only once.
fn is_no_input(bytes: &[u8]) -> bool {
    matches!(inputs::flaw(bytes), Some(Flaw::Blank | Flaw::SitePage))
}

fn is_complete(workspace: &Workspace, day: Day) -> Result<bool> {
    let (text, known) =
        (PuzzleFile::read(workspace, day)?, inputs::own_answers(workspace, day).read()?);
    Ok(!lacks_input(workspace, day)
        && day.parts().iter().all(|&part| text.has(part) && known.lines[part].is_some()))
}

fn fetch_input(workspace: &Workspace, day: Day, site: &Site) -> Result<()> {
    let own = inputs::own(workspace, day);
    let old = files::read(&own)?.unwrap_or_default();
    if !is_no_input(&old) {
        output::say(format!("Kept {}", own.display()));
        return Ok(());
    }
    output::status("Fetching the input");
    let input = site.input(day)?;
    if let Some(flaw @ Flaw::SitePage) = inputs::flaw(&old) {
        let mut aside = own.with_added_extension("bad");
        while aside.exists() {
            aside.add_extension("bad");
        }
        files::write(&aside, &old)?;
        output::say(format!(
            "Set {} aside as {}, since {}",
            own.display(),
            files::name(&aside),
            flaw.describe()
        ));
    }
    files::write(&own, &input)?;
    output::say(format!("Saved {}", own.display()));
    Ok(())
}

/// Stores every answer that it can, before it reports one that differs from the known one.
fn record_accepted(workspace: &Workspace, day: Day, answers: &[String]) -> Result<()> {
    let file = inputs::own_answers(workspace, day);
    let mut outcome = Ok(());
    for (part, answer) in Part::BOTH.into_iter().zip(answers) {
        outcome = outcome.and(accept::store_line(workspace, &file, part, answer));
        let mut guesses = Attempts::read(workspace, day)?;
        if guesses.drop_contrary(part, answer) {
            guesses.save()?;
            output::note(format!(
                "Dropped the earlier verdicts that rule out the site's answer to part {part}."
            ));
        }
    }
    outcome
}

fn show_saved(saved: &Saved, puzzle: &Puzzle) {
    if let Some(block) = saved.block {
        output::say(format!(
            "Saved {}: block {} of {}",
            saved.path.display(),
            block + 1,
            puzzle.blocks.len()
        ));
        show_block(&puzzle.blocks[block]);
    }
    for part in Part::BOTH {
        if let Some(guess) = &saved.guesses[part] {
            output::say(format!(
                "Guessed that part {part} of {} gives {}",
                files::name(&saved.path),
                plain(guess)
            ));
        }
    }
    if !saved.cases.is_empty() {
        let (count, file) = (saved.cases.len(), saved.path.with_extension("toml"));
        output::say(format!("Saved {} in {}", format::count(count, "case"), file.display()));
        let mut lines = String::new();
        for case in &saved.cases {
            let answers = Part::BOTH.map(|part| case.answers[part].as_deref());
            let answers: Vec<_> = answers.into_iter().flatten().collect();
            lines += &format!("{} gives {}\n", format::cut(&case.text, 50), answers.join(" and "));
        }
        show_block(&lines);
    }
}

fn show_block(block: &str) {
    for line in block.lines().take(BLOCK_LINES_SHOWN) {
        output::say(format!("  {DIM}|{DIM:#} {}", format::cut(line, 76)));
    }
    if let Some(more @ 1..) = block.lines().count().checked_sub(BLOCK_LINES_SHOWN) {
        output::say(format!("  {DIM}| and {} more{DIM:#}", format::count(more, "line")));
    }
}
