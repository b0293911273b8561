//! `cargo xtask import`

use anyhow::{Context, Result, bail, ensure};
use aoc_wire::text;

use crate::flags::Import;
use crate::store::answers_file::AnswersFile;
use crate::store::foreign::{Collection, Found};
use crate::store::inputs;
use crate::ui::format::{count, plain};
use crate::ui::output::{self, UNSURE};
use crate::workspace::{Workspace, files};

#[derive(Default)]
struct Counts {
    inputs: usize,
    answers: usize,
    already_here: usize,
}

pub fn execute(workspace: &Workspace, flags: &Import) -> Result<bool> {
    let Collection { days, mut passed_over } = Collection::read(&flags.folder)?;
    let mut counts = Counts::default();
    for found in days {
        if let Err(error) = copy(workspace, &found, &flags.name, &mut counts) {
            passed_over.push((found.input, format!("{error:#}")));
        }
    }
    for (path, reason) in &passed_over {
        output::note(format!(
            "{UNSURE}passed over{UNSURE:#} {}: {}",
            plain(&path.display().to_string()),
            plain(reason)
        ));
    }
    output::say(format!(
        "Copied {} as {}.txt, and {}. {} here already, {} passed over.",
        count(counts.inputs, "input"),
        flags.name,
        count(counts.answers, "answer"),
        counts.already_here,
        passed_over.len()
    ));
    Ok(counts.inputs + counts.already_here > 0 || passed_over.is_empty())
}

fn copy(workspace: &Workspace, found: &Found, name: &str, counts: &mut Counts) -> Result<()> {
    let bytes = files::read(&found.input)?.context("it leads nowhere")?;
    if let Some(flaw) = inputs::flaw(&bytes) {
        bail!(flaw.describe());
    }
    let target = inputs::path(workspace, found.day, name);
    if files::is_blank(&target) {
        files::write(&target, &bytes)?;
        counts.inputs += 1;
    } else {
        // Tools differ in whether they keep the last line end.
        let (old, new) = (
            files::read_text(&target)?.unwrap_or_default(),
            text::decode(&bytes).unwrap_or_default(),
        );
        ensure!(
            old.trim_end() == new.trim_end(),
            "{} holds another input; `--as NAME` keeps both",
            target.display()
        );
        counts.already_here += 1;
    }
    let (file, mut outcome) = (AnswersFile::beside(&target), Ok(()));
    for &part in found.day.parts() {
        if let Some(answer) = &found.answers[part] {
            let is_new = file.record(workspace, part, answer).context("an answer to it");
            outcome = outcome.and(is_new.map(|is_new| counts.answers += usize::from(is_new)));
        }
    }
    outcome
}
