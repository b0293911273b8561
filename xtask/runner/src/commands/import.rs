//! `cargo xtask import`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use aoc_wire::text;

use crate::store::answers_file::AnswersFile;
use crate::store::foreign::{self, Collection};
use crate::store::inputs;
use crate::store::known::Known;
use crate::ui::format::{count, plain};
use crate::ui::output::{self, UNSURE};
use crate::workspace::{Workspace, files};

pub fn execute(
    workspace: &Workspace,
    source: &Path,
    year: Option<u16>,
    name: &str,
) -> Result<bool> {
    let Collection { inputs, mut skipped } = Collection::find(source, year)?;

    // All inputs are compared before any is written, so that two accounts are never mixed.
    let mut usable = Vec::new();
    for (day, source) in inputs {
        let target = inputs::path(workspace, day, name);
        match read_input(&source) {
            Err(error) => skipped.push((source, error)),
            Ok(bytes) if files::is_blank(&target) || holds(&target, &bytes)? => {
                usable.push((day, source, bytes, target));
            }
            Ok(_) => bail!(
                "{} holds another input than {}, which seems to be from a different account. \
                 Nothing was imported; `--as NAME` keeps both accounts",
                target.display(),
                source.display()
            ),
        }
    }

    let (mut copied, mut already_here, mut answers) = (0, 0, 0);
    for (day, source, bytes, target) in usable {
        let mut skip = |error: Error, reason| skipped.push((source.clone(), error.context(reason)));
        match copy(&bytes, &target) {
            Ok(true) => copied += 1,
            Ok(false) => already_here += 1,
            Err(error) => {
                skip(error, "it could not be copied");
                continue;
            }
        }
        let known = foreign::answers(&source).unwrap_or_else(|error| {
            skip(error, "its answers are unreadable");
            Known::default()
        });
        for &part in day.parts() {
            for answer in [&known.lines[part], &known.pictures[part]].into_iter().flatten() {
                match AnswersFile::beside(&target).record(workspace, part, answer) {
                    Ok(is_new) => answers += usize::from(is_new),
                    Err(error) => skip(error, "its answer was not recorded"),
                }
            }
        }
        if !known.params.is_empty() {
            skip(anyhow!("copy its `[params]` yourself"), "parameters are not imported");
        }
    }

    show_skipped(&skipped);
    output::say(format!(
        "Copied {} as {name}.txt, and {}. {already_here} here already, {} skipped.",
        count(copied, "input"),
        count(answers, "answer"),
        skipped.len()
    ));
    Ok(copied + already_here > 0)
}

fn read_input(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "it is not a file");
    let bytes = files::read(path).context("it is unreadable")?.unwrap_or_default();
    if let Some(flaw) = inputs::flaw(&bytes) {
        bail!(flaw.describe());
    }
    Ok(bytes)
}

/// Returns `false` if the input is there already. Two layouts in one folder may differ on a day.
fn copy(bytes: &[u8], target: &Path) -> Result<bool> {
    if files::is_blank(target) {
        return files::write(target, bytes).map(|()| true);
    }
    ensure!(holds(target, bytes)?, "{} holds another input", target.display());
    Ok(false)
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
