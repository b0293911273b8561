//! `cargo xtask import`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};
use aoc_wire::text;

use crate::flags::Import;
use crate::store::answers_file::AnswersFile;
use crate::store::foreign::Collection;
use crate::store::inputs;
use crate::ui::format::{count, plain};
use crate::ui::output::{self, UNSURE};
use crate::workspace::{Workspace, files};

/// A day refuses any input that is larger.
const MAX_MEBIBYTES: u64 = 64;

pub fn execute(workspace: &Workspace, flags: &Import) -> Result<bool> {
    let Collection { days, mut skipped } = Collection::read(&flags.folder)?;

    // All inputs are compared before any is written, so that two accounts are never mixed.
    let mut usable = Vec::new();
    for found in days {
        let target = inputs::path(workspace, found.day, &flags.name);
        match read_input(&found.input) {
            Ok(bytes) => {
                ensure!(
                    files::is_blank(&target) || holds(&target, &bytes)?,
                    "{} holds another input than {}, which seems to be from a different account. \
                     Nothing was imported; `--as NAME` keeps both accounts",
                    target.display(),
                    found.input.display()
                );
                usable.push((found, bytes, target));
            }
            Err(error) => skipped.push((found.input, error)),
        }
    }

    let (mut copied, mut already_here, mut answers) = (0, 0, 0);
    for (found, bytes, target) in usable {
        if !files::is_blank(&target) {
            already_here += 1;
        } else if let Err(error) = files::write(&target, &bytes) {
            skipped.push((found.input, error.context("it could not be copied")));
            continue;
        } else {
            copied += 1;
        }
        for &part in found.day.parts() {
            let Some(answer) = &found.answers[part] else { continue };
            match AnswersFile::beside(&target).record(workspace, part, answer) {
                Ok(is_new) => answers += usize::from(is_new),
                Err(error) => skipped
                    .push((found.input.clone(), error.context("its answer was not recorded"))),
            }
        }
    }

    show_skipped(&skipped);
    output::say(format!(
        "Copied {} as {}.txt, and {}. {already_here} here already, {} skipped.",
        count(copied, "input"),
        flags.name,
        count(answers, "answer"),
        skipped.len()
    ));
    Ok(copied + already_here > 0)
}

fn read_input(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "it is not a file");
    ensure!(
        path.metadata()?.len() <= MAX_MEBIBYTES << 20,
        "it is larger than the limit of {MAX_MEBIBYTES} MiB"
    );
    let bytes = files::read(path).context("it is unreadable")?.unwrap_or_default();
    if let Some(flaw) = inputs::flaw(&bytes) {
        bail!(flaw.describe());
    }
    Ok(bytes)
}

/// Tools differ in their line ends, and in whether they keep the last one.
fn holds(target: &Path, bytes: &[u8]) -> Result<bool> {
    let old = files::read_text(target)?.unwrap_or_default();
    let new = text::decode(bytes).unwrap_or_default();
    Ok(old.trim_end().lines().eq(new.trim_end().lines()))
}

/// Prints one line for each reason, which is an error's outermost message.
fn show_skipped(skipped: &[(PathBuf, Error)]) {
    let mut by_reason = BTreeMap::new();
    for (path, error) in skipped {
        let (number, ..) = by_reason.entry(error.to_string()).or_insert((0, path, error));
        *number += 1;
    }
    for (number, path, error) in by_reason.into_values() {
        let others = if number > 1 { format!("{number} files, such as ") } else { String::new() };
        let line = plain(&format!("{others}{}: {error:#}", path.display()));
        output::note(format!("{UNSURE}skipped{UNSURE:#} {line}"));
    }
}
