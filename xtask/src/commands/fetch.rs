//! `cargo xtask fetch`

use std::path::Path;
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use clap::{ArgMatches, Command, arg};
use serde_json::Value;

use crate::calendar::Day;
use crate::site::{self, Login, Site};
use crate::workspace::Workspace;
use crate::{answers, arguments, files, inputs, output};

/// Allows for a clock that is a little ahead of the site's.
const MARGIN: Duration = Duration::from_secs(1);
const EXAMPLE_LINES_SHOWN: usize = 12;

pub fn command() -> Command {
    let about = "Download the input, the puzzle's text and the answers already accepted";
    arguments::command("fetch", about, "2023 1 --wait")
        .args(arguments::one_day())
        .arg(arg!(--wait "Count down to the unlock, and fetch then"))
}

pub fn execute(workspace: &Workspace, matches: &ArgMatches) -> Result<bool> {
    let (day, wait) = (arguments::named_puzzle(matches)?, matches.get_flag("wait"));
    if !wait {
        site::ensure_unlocked(day)?;
    }
    fetch(workspace, day, Login::require()?).map(|()| true)
}

/// Waits for the unlock, if that is still to come.
pub fn fetch(workspace: &Workspace, day: Day, login: Login) -> Result<()> {
    let site = Site::connect(workspace, login)?;
    if let Some(left) = day.time_to_unlock() {
        output::note(format!("{day} unlocks in {}.", output::countdown(left)));
        count_down_to(day.unlock_time() + MARGIN);
    }
    let _turn = Site::take_turn(workspace)?;
    let own = inputs::own(workspace, day);
    if files::is_blank(&own) {
        save(&own, site.input(day)?)?;
    } else {
        output::say(format!("Kept {}", own.display()));
    }

    let (puzzle, folder) = (site.puzzle(day)?, workspace.inputs_folder(day));
    add_parts(&folder.join("puzzle.md"), &texts(&puzzle["parts"]))?;
    if let Some(example) = puzzle["example"].as_str()
        && inputs::examples(workspace, day)?.iter().all(|path| files::is_blank(path))
    {
        save(&folder.join("example.txt"), example)?;
        output::say("It is a guess: the puzzle's first block, which is not always an example.");
        example
            .lines()
            .take(EXAMPLE_LINES_SHOWN)
            .for_each(|line| output::say(format!("  | {line}")));
    }
    let accepted: Vec<_> = (1..=2).zip(texts(&puzzle["answers"])).collect();
    answers::record_all(workspace, &answers::file_beside(&own), &accepted)
}

/// Looks at the clock every second, so a laptop that slept meanwhile is not late.
fn count_down_to(time: SystemTime) {
    while let Ok(left) = time.duration_since(SystemTime::now()) {
        output::status(format!("Fetching in {}", output::countdown(left)));
        thread::sleep(left.min(Duration::from_secs(1)));
    }
    output::clear_status();
}

/// Appends the parts whose headings are missing, so that the user's notes in the file stay.
fn add_parts(path: &Path, parts: &[&str]) -> Result<()> {
    let old = files::read_text(path)?.unwrap_or_default();
    let mut text = old.clone();
    for part in parts {
        if !old.lines().any(|line| Some(line) == part.lines().next()) {
            let gap = if text.is_empty() { "" } else { "\n" };
            text = format!("{text}{gap}{part}");
        }
    }
    if text == old {
        output::say(format!("Kept {}", path.display()));
        return Ok(());
    }
    save(path, text)
}

fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    files::write(path, contents)?;
    output::say(format!("Saved {}", path.display()));
    Ok(())
}

fn texts(array: &Value) -> Vec<&str> {
    array.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_countdown_does_not_end_early() {
        let time = SystemTime::now() + Duration::from_millis(30);
        count_down_to(time);
        assert!(SystemTime::now() >= time);
    }
}
