//! Downloads a day's input and page, and saves what is missing.

use anyhow::Result;
use aoc_wire::Part;
use aoc_wire::site::Puzzle;

use super::Site;
use crate::store::answer;
use crate::store::attempts::Attempts;
use crate::store::examples::{Examples, Saved};
use crate::store::inputs::{self, Flaw};
use crate::store::puzzle::PuzzleFile;
use crate::workspace::calendar::Day;
use crate::workspace::{Workspace, files};

/// Nothing tells which account an input belongs to, unless it has just been downloaded.
const WHOSE_ANSWER: &str = ". It is the logged-in account's: delete it if input.txt is another's";

pub struct Download {
    pub puzzle: Puzzle,
    pub has_new_example: bool,
}

/// What a download tells its caller as it goes.
pub enum Report<'a> {
    /// What it is waiting for.
    Status(&'static str),
    Done(String),
    Example(&'a Saved, &'a Puzzle),
    Note(String),
    Warning(String),
}

pub fn save_missing(
    workspace: &Workspace,
    day: Day,
    site: &Site,
    report: &mut dyn FnMut(Report),
) -> Result<Download> {
    let _lock = Site::lock(workspace)?;
    let verb = |is_new| if is_new { "Saved" } else { "Kept" };
    let own = inputs::own(workspace, day);
    let is_downloaded = save_input(workspace, day, site, report)?;
    report(Report::Done(format!("{} {}", verb(is_downloaded), own.display())));
    report(Report::Status("Fetching the puzzle, a few seconds after the last request"));
    let input = files::read_text(&own).ok().flatten();
    let puzzle = site.puzzle(day, input)?;

    let mut text = PuzzleFile::read(workspace, day)?;
    let new_parts = text.add(&puzzle.parts)?;
    report(Report::Done(format!("{} {}", verb(!new_parts.is_empty()), text.path.display())));
    let examples =
        Examples { workspace, day, puzzle: &puzzle }.save(&new_parts).unwrap_or_else(|error| {
            report(Report::Warning(format!("the examples are not saved: {error:#}")));
            Vec::new()
        });
    for saved in &examples {
        report(Report::Example(saved, &puzzle));
    }
    let has_new_example =
        examples.iter().any(|saved| saved.block.is_some() || !saved.cases.is_empty());
    save_accepted_answers(workspace, day, &puzzle.answers, is_downloaded, report)?;
    Ok(Download { puzzle, has_new_example })
}

/// Returns `false` if the user has an input, which stays.
fn save_input(
    workspace: &Workspace,
    day: Day,
    site: &Site,
    report: &mut dyn FnMut(Report),
) -> Result<bool> {
    if !inputs::lacks_own(workspace, day) {
        return Ok(false);
    }
    report(Report::Status("Fetching the input"));
    let input = site.input(day)?;
    // The user may have saved one during the download.
    if !inputs::lacks_own(workspace, day) {
        return Ok(false);
    }
    let own = inputs::own(workspace, day);
    let old = files::read(&own)?.unwrap_or_default();
    if let Some(flaw @ Flaw::SitePage) = inputs::flaw(&old) {
        let mut aside = own.with_added_extension("bad");
        while aside.exists() {
            aside.add_extension("bad");
        }
        files::write(&aside, &old)?;
        let (own, aside) = (own.display(), files::name(&aside));
        report(Report::Done(format!("Set {own} aside as {aside}, since {}", flaw.describe())));
    }
    files::write(&own, &input).map(|()| true)
}

/// Stores every answer that it can, before it reports one that differs from the known one.
fn save_accepted_answers(
    workspace: &Workspace,
    day: Day,
    answers: &[String],
    is_input_downloaded: bool,
    report: &mut dyn FnMut(Report),
) -> Result<()> {
    let file = inputs::own_answers(workspace, day);
    let (path, doubt) = (file.path.display(), if is_input_downloaded { "" } else { WHOSE_ANSWER });
    let mut result = Ok(());
    for (part, answer) in Part::BOTH.into_iter().zip(answers) {
        match file.record(workspace, part, &answer::tidy(answer)) {
            Ok(true) => report(Report::Note(format!("Recorded part {part} in {path}{doubt}"))),
            Ok(false) => {}
            Err(error) => result = result.and(Err(error)),
        }
        let mut attempts = Attempts::read(workspace, day)?;
        if attempts.drop_contrary(part, answer) {
            attempts.save()?;
            report(Report::Note(format!(
                "Dropped the earlier verdicts that rule out the site's answer to part {part}."
            )));
        }
    }
    result
}
