//! Notices changes to the files that a day's run is based on.
//!
//! It looks at paths, not at open files, so saving by renaming is a change like any other. For a
//! few dozen files, polling is as prompt as notifications and has nothing to compile.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use crate::calendar::Day;
use crate::workspace::Workspace;
use crate::{answers, files};

const POLL: Duration = Duration::from_millis(40);
/// Lets an editor finish a save that takes several operations.
const SETTLE: Duration = Duration::from_millis(15);

type Snapshot = Vec<(PathBuf, SystemTime, u64)>;

pub struct Watched {
    roots: Vec<PathBuf>,
    seen: Snapshot,
}

impl Watched {
    pub fn now(workspace: &Workspace, day: Day, named_input: Option<&PathBuf>) -> Self {
        let shared = ["Cargo.toml", "crates/aoc-common", "crates/aoc-bits"];
        let mut roots = shared.map(|path| workspace.path(path)).to_vec();
        roots.extend([workspace.crate_folder(day), workspace.inputs_folder(day)]);
        roots.extend(named_input.into_iter().flat_map(|it| [it.clone(), answers::file_beside(it)]));
        Self { seen: snapshot(&roots), roots }
    }

    pub fn has_changed(&self) -> bool {
        snapshot(&self.roots) != self.seen
    }

    pub fn wait_for_change(&self) {
        while !self.has_changed() {
            thread::sleep(POLL);
        }
        thread::sleep(SETTLE);
    }
}

fn snapshot(roots: &[PathBuf]) -> Snapshot {
    let mut seen = Snapshot::new();
    roots.iter().for_each(|root| visit(root, &mut seen));
    seen
}

fn visit(path: &Path, seen: &mut Snapshot) {
    let Ok(metadata) = path.metadata() else { return };
    if metadata.is_dir() {
        let entries = files::list(path).unwrap_or_default();
        entries.iter().filter(|path| matters(path)).for_each(|path| visit(path, seen));
    } else if let Ok(modified) = metadata.modified() {
        seen.push((path.into(), modified, metadata.len()));
    }
}

/// Swap files and backups do not.
fn matters(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_source = [".rs", ".toml", ".txt"].iter().any(|ending| name.ends_with(ending));
    !files::is_hidden(path) && (is_source || path.is_dir() && !path.is_symlink())
}
