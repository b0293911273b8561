//! Keeps the folder of private files out of the workspace's git repository.
//!
//! The rules go into a `.gitignore` in that folder itself. There they still hold after the folder
//! is renamed, and after git has checked out an older commit.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::git::{self, Git};
use crate::system::files;

/// The first line of our rules. Once a file has this line, the rules below it are the user's to edit.
const HEADING: &str =
    "# Added by cargo xtask: Advent of Code asks that inputs and puzzle texts are not published.\n";
const IGNORE_EVERYTHING: &str = "*\n";
/// The rules for `inputs`, to which exceptions for [`PUBLIC_NAMES`] are added.
const IGNORE_PRIVATE_FILES: &str =
    "/*/*/*\n/*/leaderboard-*.json\n/.*.lock\n/.last-request\n.xtask-writing-*\n";

const PUBLIC_NAMES: [&str; 4] = ["example*.txt", "example*.toml", "sample*.txt", "sample*.toml"];
/// If git ignores these files in a day's folder, it is taken to ignore all private files.
const PRIVATE_NAMES: [&str; 6] =
    ["input.txt", "input.toml", "friend.txt", "puzzle.md", "guesses.json", "any-other-file"];

/// Makes the private folder safe to write to. Both paths are absolute.
pub(crate) fn protect(root: &Path, folder: &Path) -> Result<()> {
    let folder = real_path(folder);
    let is_inputs = folder == real_path(&root.join("inputs"));
    let root = real_path(root);
    ensure_checked_out(&folder)?;

    let repository = git::repository_around(&folder);
    if repository.is_some() && repository != git::repository_around(&root) {
        // The folder belongs to the user's private repository, which is meant to commit its files.
        return remove_our_rules(&folder);
    }
    if is_inputs {
        return if repository.is_some() { ignore_private_files(&folder) } else { Ok(()) };
    }
    // A workspace that is in no repository yet may get one at any time.
    if repository.is_some() || folder.starts_with(&root) {
        ensure!(
            !root.starts_with(&folder),
            "AOC_INPUTS names {}, which holds the workspace itself, so git cannot ignore it. \
             Name a folder for the private files alone, such as `private`",
            folder.display()
        );
        add_rules(&folder, IGNORE_EVERYTHING)?;
    }
    Ok(())
}

/// A submodule that has not been checked out, and so is an empty folder.
pub(crate) struct MissingSubmodule {
    /// The top of the repository that has the submodule.
    pub repository: PathBuf,
    /// The submodule's path in that repository.
    pub path: String,
}

impl MissingSubmodule {
    /// The one that this absolute path lies in, if any.
    pub(crate) fn around(folder: &Path) -> Option<Self> {
        let folder = real_path(folder);
        // A submodule that is checked out would itself be the nearest repository.
        let repository = git::repository_around(&folder)?;
        if !repository.join(".gitmodules").exists() {
            return None;
        }
        let submodules = Git::at_top(repository).submodules().ok()?;
        let path = submodules.into_iter().find(|path| folder.starts_with(repository.join(path)))?;
        Some(Self { repository: repository.into(), path })
    }
}

/// Git refuses to check a submodule out into a folder that has any file in it, even a lock.
fn ensure_checked_out(folder: &Path) -> Result<()> {
    let Some(submodule) = MissingSubmodule::around(folder) else { return Ok(()) };
    let is_empty = files::list(&submodule.repository.join(&submodule.path))?.is_empty();
    bail!(
        "the private files belong in `{}`, a git submodule that is not checked out. {} \
         `git submodule update --init --checkout`",
        submodule.path,
        if is_empty { "Run" } else { "Move all files out of it, hidden ones too, and run" }
    )
}

/// For `inputs`, which also holds the examples. Usually the workspace's `.gitignore` covers it.
fn ignore_private_files(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
    let probe = |name: &str| format!("2015/01/{}", name.replace('*', ""));
    let probes: Vec<String> = PRIVATE_NAMES.into_iter().chain(PUBLIC_NAMES).map(probe).collect();
    let mut arguments = vec!["check-ignore", "--no-index"];
    arguments.extend(probes.iter().map(String::as_str));
    // If git cannot tell, rules that may be needless are better than none.
    let ignored = Git::in_folder(folder).run(&arguments).unwrap_or_default();
    let is_ignored = |name: &str| ignored.lines().any(|line| line == probe(name));
    if PRIVATE_NAMES.into_iter().all(is_ignored) {
        return Ok(());
    }

    let mut rules = String::from(IGNORE_PRIVATE_FILES);
    for name in PUBLIC_NAMES {
        // An exception here would overrule a user who has chosen to ignore the examples too.
        if !is_ignored(name) {
            rules += &format!("!/*/*/{name}\n");
        }
    }
    add_rules(folder, &rules)
}

fn add_rules(folder: &Path, rules: &str) -> Result<()> {
    let path = folder.join(".gitignore");
    if files::read_text(&path)?.is_some_and(|text| text.contains(HEADING)) {
        return Ok(());
    }
    append_lines(&path, &format!("{HEADING}{rules}"))
}

fn remove_our_rules(folder: &Path) -> Result<()> {
    let path = folder.join(".gitignore");
    let text = files::read_text(&path)?.unwrap_or_default();
    let rest = text.replace(&format!("{HEADING}{IGNORE_EVERYTHING}"), "");
    if rest == text {
        Ok(())
    } else if rest.is_empty() {
        fs::remove_file(&path).with_context(|| files::cannot_write(&path))
    } else {
        files::write_text(&path, &rest)
    }
}

/// Adds to the end of one of git's ignore files, which need not exist.
pub(crate) fn append_lines(path: &Path, lines: &str) -> Result<()> {
    let mut text = files::read_text(path)?.unwrap_or_default();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    files::write_text(path, &(text + lines))
}

/// Resolves symbolic links as far as the path exists, since git goes by where a file really is.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    for start in path.ancestors() {
        if let Ok(mut real) = dunce::canonicalize(start) {
            real.extend(path.components().skip(start.components().count()));
            return real;
        }
    }
    path.into()
}
