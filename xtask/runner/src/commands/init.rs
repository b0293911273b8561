//! `cargo xtask init`

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::flags::Init;
use crate::ui::format::quoted;
use crate::ui::output::{self, BOLD};
use crate::workspace::upstream::{self, Upstream};
use crate::workspace::{Workspace, calendar, cargo, files, skeleton};

pub fn execute(workspace: &Workspace, flags: &Init) -> Result<bool> {
    let folder = &flags.folder;
    Destination::check(folder)?;
    upstream::git(&workspace.root, &["--version"])?;
    let upstream = Upstream::find(workspace, flags.from.as_deref())?;
    let url = &upstream.url;

    output::note(format!("Fetching the tool from {url}"));
    let (lock, commit) = resolve(workspace, &upstream)?;
    // Checked again, as the fetch takes a while and `undo` must remove only what is written here.
    let destination = Destination::check(folder)?;
    if let Err(error) = write(folder, url, &lock) {
        destination.undo();
        return Err(error);
    }

    if let Some(running) = upstream.commit.filter(|running| *running != commit) {
        output::warning(format!(
            "that repository does not have the commit that you ran, {running:.7}, so its latest \
             is used. To keep changes of your own to the tool or the library, use `--from .`"
        ));
    }
    if upstream.is_dirty {
        output::warning("your uncommitted changes to the tool or the library are not included");
    }
    if url.starts_with("file:") {
        output::warning(
            "that is a local folder: the new workspace needs it, and will not build on another \
             machine until you put a public URL into its Cargo.toml",
        );
    }
    let year = calendar::latest_event_at(calendar::now());
    output::say(format!("Created {}, with the tool at commit {commit:.7}.", folder.display()));
    output::say(format!("{BOLD}Next:{BOLD:#}"));
    output::say(format!("  cd {}", quoted(&folder.to_string_lossy())));
    output::say(format!("  cargo xtask solve {year} 1"));
    Ok(true)
}

/// Has Cargo make the lock file, and returns its contents and the commit that it locks.
///
/// This is the slow step, and the one that is likely to fail, so it works in a temporary folder.
fn resolve(workspace: &Workspace, upstream: &Upstream) -> Result<(Vec<u8>, String)> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let (manifest, lock) = (scratch.path().join("Cargo.toml"), scratch.path().join("Cargo.lock"));
    skeleton::write(scratch.path(), &upstream.url)?;
    // Starting from this workspace's lock file keeps the tested versions of other people's crates.
    if let Some(tested) = files::read(&workspace.root.join("Cargo.lock"))? {
        files::write(&lock, &tested)?;
    }
    let update = |arguments: &[&str]| {
        let mut cargo = cargo::command(workspace);
        cargo.args(["update", "--quiet", "--manifest-path"]).arg(&manifest).args(arguments);
        cargo.output().context("cannot run Cargo")
    };
    let output = update(&["--workspace"])?;
    ensure!(
        output.status.success(),
        "cannot get the tool from {}, so nothing was created. `--from URL` names another \
         repository. Cargo says:\n{}",
        upstream.url,
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    if let Some(commit) = &upstream.commit {
        // If the repository lacks this commit, Cargo fails and the lock stays at the latest one.
        update(&["aoc-runner", "--precise", commit])?;
    }
    let (_, commit) = upstream::locked_source(scratch.path())
        .context("Cargo did not lock the tool to a commit")?;
    Ok((files::read(&lock)?.unwrap_or_default(), commit))
}

fn write(folder: &Path, url: &str, lock: &[u8]) -> Result<()> {
    skeleton::write(folder, url)?;
    files::write(&folder.join("Cargo.lock"), lock)?;
    let inputs = folder.join("inputs");
    fs::create_dir(&inputs).with_context(|| files::cannot_write(&inputs))?;
    upstream::git(folder, &["init", "--quiet"]).map(drop)
}

/// A folder in which a workspace may be made, and what was there before.
struct Destination {
    folder: PathBuf,
    /// The folder itself, or else its nearest parent that existed.
    existing: PathBuf,
    had_repository: bool,
}

impl Destination {
    fn check(given: &Path) -> Result<Self> {
        let (name, folder) = (given.display(), path::absolute(given)?);
        let existing = folder.ancestors().find(|it| it.symlink_metadata().is_ok());
        let existing = existing.with_context(|| format!("cannot find {name}"))?.to_owned();
        ensure!(existing.is_dir(), "{} is not a folder", existing.display());
        ensure!(
            !folder.strip_prefix(&existing)?.components().any(|it| it == Component::ParentDir),
            "{name} has `..` after a folder that does not exist"
        );
        // A fresh clone of an empty repository counts as empty.
        ensure!(
            files::list(&folder)?.iter().all(|entry| entry.ends_with(".git")),
            "{name} is not empty: name a new or empty folder"
        );
        if let Some(outer) =
            dunce::canonicalize(&existing)?.ancestors().find(|it| it.join("Cargo.toml").exists())
        {
            bail!(
                "{name} is inside the Cargo workspace in {}: name a folder outside it",
                outer.display()
            );
        }
        Ok(Self { had_repository: folder.join(".git").exists(), folder, existing })
    }

    /// Removes what was written.
    fn undo(&self) {
        for entry in files::list(&self.folder).unwrap_or_default() {
            if !(self.had_repository && entry.ends_with(".git")) {
                let _ = fs::remove_file(&entry).or_else(|_| fs::remove_dir_all(&entry));
            }
        }
        for created in self.folder.ancestors().take_while(|it| *it != self.existing) {
            let _ = fs::remove_dir(created);
        }
    }
}
