//! Makes Cargo notice a source file that was replaced by an older one, as by `mv lib.rs.good lib.rs`.
//!
//! Cargo rebuilds only for a file that is newer than its last build, and would run the old code.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use super::calendar::Day;
use super::{Workspace, files, manifest};

/// Times are in nanoseconds since 1970.
struct Sighting {
    /// When the file was first seen like this, which was just before a build.
    seen: u128,
    modified: u128,
    path: PathBuf,
}

/// Gives the present time to each source whose time has changed, but not past its last sighting.
pub fn touch_sources(workspace: &Workspace, days: &[Day]) {
    let log = workspace.root.join("target/sources.txt");
    let text = files::read_text(&log).ok().flatten().unwrap_or_default();
    let mut sightings: Vec<_> = text.lines().filter_map(Sighting::parse).collect();

    let mut is_changed = false;
    for path in workspace.crates_used_by(days).iter().flat_map(|folder| manifest::sources(folder)) {
        let Ok(path) = std::path::absolute(path) else { continue };
        let Ok(modified) = path.metadata().and_then(|it| it.modified()) else { continue };
        let (now, mut modified) = (SystemTime::now(), nanoseconds(modified));
        if let Some(index) = sightings.iter().position(|it| it.path.as_os_str() == path.as_os_str())
        {
            if sightings[index].modified == modified {
                continue;
            }
            let touch = || File::options().write(true).open(&path)?.set_modified(now);
            if modified < sightings.swap_remove(index).seen && touch().is_ok() {
                modified = path.metadata().and_then(|it| it.modified()).map_or(0, nanoseconds);
            }
        }
        sightings.push(Sighting { seen: nanoseconds(now), modified, path });
        is_changed = true;
    }
    if is_changed {
        let mut text = String::new();
        for Sighting { seen, modified, path } in sightings {
            let _ = writeln!(text, "{seen} {modified} {}", path.display());
        }
        // This is a cache, and not worth the wait for a safe write after each edit.
        let _ = fs::create_dir_all(log.with_file_name("")).and_then(|()| fs::write(&log, text));
    }
}

impl Sighting {
    fn parse(line: &str) -> Option<Self> {
        let (seen, rest) = line.split_once(' ')?;
        let (modified, path) = rest.split_once(' ')?;
        Some(Self { seen: seen.parse().ok()?, modified: modified.parse().ok()?, path: path.into() })
    }
}

fn nanoseconds(time: SystemTime) -> u128 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos()
}
