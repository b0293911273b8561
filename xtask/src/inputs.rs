//! Which texts a day is run on.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::answers::{self, Known};
use crate::calendar::Day;
use crate::files;
use crate::output::{self, DIM};
use crate::workspace::Workspace;

#[derive(Clone)]
pub enum Input {
    File(PathBuf),
    Stdin,
    /// The user's own input, which would be at this path.
    Missing(PathBuf),
}

impl Input {
    /// What `--input` names, or else `input.txt`, or else the sample.
    pub fn choose(workspace: &Workspace, day: Day, named: Option<&PathBuf>) -> Self {
        let (own, sample) = (own(workspace, day), workspace.inputs_folder(day).join("sample.txt"));
        match named {
            Some(path) if path == "-" => Self::Stdin,
            Some(path) => Self::File(path.clone()),
            // A link that leads nowhere is an error to report, not a reason to run the sample.
            None if own.symlink_metadata().is_ok() => Self::File(own),
            None if sample.exists() => {
                output::note(format!("{DIM}Using the sample. {}{DIM:#}", where_to_save(&own, day)));
                Self::File(sample)
            }
            None => Self::Missing(own),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Missing(path) => path.display().to_string(),
            Self::Stdin => "-".into(),
        }
    }

    pub fn answers_file(&self) -> Option<PathBuf> {
        let Self::File(path) = self else { return None };
        Some(answers::file_beside(path)).filter(|beside| beside != path)
    }

    pub fn known(&self) -> Result<Known> {
        self.answers_file().map_or(Ok(Known::default()), |path| Known::read(&path))
    }

    /// The empty file that `new` leaves, to paste an example into.
    pub fn is_unfilled_example(&self) -> bool {
        matches!(self, Self::File(path) if is_example(path) && files::is_blank(path))
    }
}

pub fn own(workspace: &Workspace, day: Day) -> PathBuf {
    workspace.inputs_folder(day).join("input.txt")
}

pub fn where_to_save(own: &Path, day: Day) -> String {
    format!(
        "Save your own input as {}, or run `cargo xtask fetch {}`.",
        own.display(),
        day.arguments()
    )
}

/// Every `NAME.txt` of the day, with `example2` before `example10`.
pub fn all(workspace: &Workspace, day: Day) -> Result<Vec<PathBuf>> {
    let mut paths = files::list(&workspace.inputs_folder(day))?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "txt") && !files::is_hidden(path));
    paths.sort_by_key(|path| {
        (stem(path).replace(|c: char| c.is_ascii_digit(), ""), stem(path).len())
    });
    Ok(paths)
}

pub fn examples(workspace: &Workspace, day: Day) -> Result<Vec<PathBuf>> {
    Ok(all(workspace, day)?.into_iter().filter(|path| is_example(path)).collect())
}

pub fn ensure_some_example(workspace: &Workspace, day: Day) -> Result<Vec<PathBuf>> {
    let (found, path) =
        (examples(workspace, day)?, workspace.inputs_folder(day).join("example.txt"));
    ensure!(!found.is_empty(), "{day} has no example: save one as {}", path.display());
    Ok(found)
}

fn is_example(path: &Path) -> bool {
    stem(path).starts_with("example")
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
