//! Notices changes to the files that a day's run is based on.
//!
//! It looks at paths, not at open files, so saving by renaming is a change like any other. For a
//! few dozen files, polling is as prompt as notifications and has nothing to compile.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::calendar::Day;
use super::{Workspace, files, manifest};

/// A file as it was seen.
#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    modified: SystemTime,
    length: u64,
}

pub struct Watched<'a> {
    workspace: &'a Workspace,
    day: Day,
    /// Lists the inputs that a run reads, which may come and go.
    inputs: Box<dyn Fn() -> Vec<PathBuf> + 'a>,
    crates: Vec<PathBuf>,
    /// What the compiler read, which includes the files of `include_str!`.
    compiled: Vec<PathBuf>,
    seen: Vec<Stamp>,
}

impl<'a> Watched<'a> {
    pub fn new(
        workspace: &'a Workspace,
        day: Day,
        inputs: Box<dyn Fn() -> Vec<PathBuf> + 'a>,
    ) -> Self {
        let crates = workspace.crates_used_by(&[day]);
        let mut watched =
            Self { workspace, day, inputs, crates, compiled: Vec::new(), seen: Vec::new() };
        watched.seen = watched.look();
        watched
    }

    /// A file that has changed since the last call.
    pub fn take_change(&mut self) -> Option<PathBuf> {
        let now = self.look();
        let new = now.iter().find(|stamp| !self.seen.contains(stamp));
        let changed =
            new.or_else(|| self.seen.iter().find(|stamp| !now.contains(stamp)))?.path.clone();
        // The change may have been to a list of dependencies.
        self.crates = self.workspace.crates_used_by(&[self.day]);
        self.seen = self.look();
        Some(changed)
    }

    /// Also watches the files that Cargo lists beside the program.
    pub fn add_sources_of(&mut self, program: &Path) {
        let listing =
            files::read_text(&program.with_extension("d")).ok().flatten().unwrap_or_default();
        let (_, listed) = listing.split_once(": ").unwrap_or_default();
        for path in listed.replace("\\ ", "\0").split_whitespace() {
            let path = self.workspace.path(path.replace('\0', " "));
            if !self.seen.iter().any(|stamp| stamp.path == path) && !self.compiled.contains(&path) {
                self.seen.extend(stamp(&path));
                self.compiled.push(path);
            }
        }
    }

    fn look(&self) -> Vec<Stamp> {
        let mut paths = (self.inputs)();
        paths.push(self.workspace.path("Cargo.toml"));
        for folder in &self.crates {
            paths.extend(manifest::sources(folder));
        }
        paths.iter().chain(&self.compiled).filter_map(|path| stamp(path)).collect()
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some(Stamp { path: path.into(), modified: metadata.modified().ok()?, length: metadata.len() })
}
