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
    save_input(workspace, day, site, report)?;
    report(Report::Status("Fetching the puzzle, a few seconds after the last request"));
    let input = files::read_text(&inputs::own(workspace, day)).ok().flatten();
    let puzzle = site.puzzle(day, input)?;

    let mut text = PuzzleFile::read(workspace, day)?;
    let new_parts = text.add(&puzzle.parts)?;
    let verb = if new_parts.is_empty() { "Kept" } else { "Saved" };
    report(Report::Done(format!("{verb} {}", text.path.display())));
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
    save_accepted_answers(workspace, day, &puzzle.answers, report)?;
    Ok(Download { puzzle, has_new_example })
}

fn save_input(
    workspace: &Workspace,
    day: Day,
    site: &Site,
    report: &mut dyn FnMut(Report),
) -> Result<()> {
    let own = inputs::own(workspace, day);
    let old = files::read(&own)?.unwrap_or_default();
    if !inputs::lacks_own(workspace, day) {
        report(Report::Done(format!("Kept {}", own.display())));
        return Ok(());
    }
    report(Report::Status("Fetching the input"));
    let input = site.input(day)?;
    if let Some(flaw @ Flaw::SitePage) = inputs::flaw(&old) {
        let mut aside = own.with_added_extension("bad");
        while aside.exists() {
            aside.add_extension("bad");
        }
        files::write(&aside, &old)?;
        let (own, aside) = (own.display(), files::name(&aside));
        report(Report::Done(format!("Set {own} aside as {aside}, since {}", flaw.describe())));
    }
    files::write(&own, &input)?;
    report(Report::Done(format!("Saved {}", own.display())));
    Ok(())
}

/// Stores every answer that it can, before it reports one that differs from the known one.
fn save_accepted_answers(
    workspace: &Workspace,
    day: Day,
    answers: &[String],
    report: &mut dyn FnMut(Report),
) -> Result<()> {
    let file = inputs::own_answers(workspace, day);
    let mut result = Ok(());
    for (part, answer) in Part::BOTH.into_iter().zip(answers) {
        match file.record(workspace, part, &answer::tidy(answer)) {
            Ok(true) => {
                report(Report::Note(format!("Recorded part {part} in {}", file.path.display())))
            }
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
