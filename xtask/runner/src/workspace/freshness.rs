//! Decides by contents whether what Cargo has built matches the source files.
//!
//! Cargo goes by modification times. It misses an older file that was moved over a newer one, and
//! takes the build of another workspace that shares the target folder for its own. So xtask keeps
//! a record beside each library and program that it has had compiled: which file that was, and the
//! contents of all that the compiler read. What Cargo calls fresh must still match its record.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::calendar::Day;
use super::cargo_messages::{Artifact, ArtifactKind};
use super::snapshot::{FileStamp, Snapshot};
use super::{Workspace, files, manifest};

/// Made just before a build, to check that build afterwards.
pub struct FreshnessCheck<'a> {
    root: &'a Path,
    started: SystemTime,
    stamps_at_start: HashMap<PathBuf, Option<FileStamp>>,
    /// Cargo compares these by their contents itself.
    manifests: Snapshot,
}

#[derive(Default)]
pub struct Freshness {
    /// What the artifacts were compiled from.
    pub sources: Snapshot,
    /// The IDs of the packages that must be compiled again.
    pub stale_packages: Vec<String>,
}

impl<'a> FreshnessCheck<'a> {
    pub fn before_build(workspace: &'a Workspace, days: &[Day]) -> Self {
        let mut stamps_at_start = HashMap::new();
        let root = &workspace.root;
        let mut manifests = vec![root.join("Cargo.toml"), root.join(".cargo/config.toml")];
        // Only the answer of a single day is ever sent, and with many days this walk would be slow.
        if let [_] = days {
            for folder in workspace.crates_used_by(days) {
                let folder = std::path::absolute(&folder).unwrap_or(folder);
                manifests.push(folder.join("Cargo.toml"));
                for path in manifest::sources(&folder) {
                    stamps_at_start.insert(path.clone(), FileStamp::of(&path));
                }
            }
        }
        Self {
            root,
            started: SystemTime::now(),
            stamps_at_start,
            manifests: Snapshot::of(manifests),
        }
    }

    /// Records the artifacts that have just been compiled, and checks the others.
    pub fn after_build(self, artifacts: &[Artifact]) -> Result<Freshness> {
        let mut freshness = Freshness::default();
        let mut read_by_libraries = HashSet::new();
        for kind in [ArtifactKind::Library, ArtifactKind::Program] {
            for artifact in artifacts.iter().filter(|artifact| artifact.kind == kind) {
                let sources = if artifact.was_compiled {
                    self.write_record(artifact, &read_by_libraries)?
                } else {
                    self.read_record(artifact).filter(|sources| sources.first_change().is_none())
                };
                match sources {
                    Some(sources) => freshness.sources.files.extend(sources.files),
                    None => freshness.stale_packages.push(artifact.package_id.clone()),
                }
            }
            if artifacts.iter().any(|artifact| artifact.was_compiled) {
                read_by_libraries = freshness.sources.paths().cloned().collect();
            }
        }
        if !freshness.stale_packages.is_empty() {
            // What a build script reads is listed only for the programs, so any of them may be the cause.
            let scripts = artifacts.iter().filter(|it| it.kind == ArtifactKind::BuildScript);
            freshness.stale_packages.extend(scripts.map(|script| script.package_id.clone()));
        }
        freshness.sources.files.extend(self.manifests.files);
        freshness.sources.files.extend(Snapshot::of([self.root.join("Cargo.lock")]).files);
        Ok(freshness)
    }

    /// `None` if a source changed during the build, since the compiler may have read either version.
    fn write_record(
        &self,
        artifact: &Artifact,
        read_by_libraries: &HashSet<PathBuf>,
    ) -> Result<Option<Snapshot>> {
        let listing = artifact.dep_info_path();
        let listing = fs::read_to_string(&listing).with_context(|| files::cannot_read(&listing))?;
        let paths = files_in_dep_info(&listing).into_iter().map(|path| self.root.join(path));
        // A program's list includes the files of its libraries, which have records of their own.
        let sources = Snapshot::of(paths.filter(|path| !read_by_libraries.contains(path)));
        if sources.paths().any(|path| self.changed_during_build(path)) {
            return Ok(None);
        }
        // A day that knows its folder cannot be shared with a copy of the workspace.
        let knows_its_folder = listing.contains("# env-dep:CARGO_MANIFEST_");
        let mut record = self.record_header(artifact, knows_its_folder);
        record.extend(sources.to_bytes(self.root));
        // A record that is cut short only costs a build, so it needs no atomic write.
        let path = record_path(artifact);
        fs::write(&path, record).with_context(|| files::cannot_write(&path))?;
        Ok(Some(sources))
    }

    /// `None` unless there is a record, and it is about this very file.
    fn read_record(&self, artifact: &Artifact) -> Option<Snapshot> {
        let record = fs::read(record_path(artifact)).ok()?;
        let after_header = |knows_its_folder| {
            record.strip_prefix(&*self.record_header(artifact, knows_its_folder))
        };
        Snapshot::from_bytes(after_header(false).or_else(|| after_header(true))?, self.root)
    }

    fn record_header(&self, artifact: &Artifact, knows_its_folder: bool) -> Vec<u8> {
        let root = if knows_its_folder { self.root } else { Path::new("") };
        format!("{:?} {}\n", identity(&artifact.path), root.display()).into_bytes()
    }

    fn changed_during_build(&self, path: &Path) -> bool {
        let stamp = FileStamp::of(path);
        match self.stamps_at_start.get(path) {
            Some(at_start) => *at_start != stamp,
            // A build script writes its output during the build, and in time for the compiler.
            None if is_build_script_output(path) => false,
            None => {
                stamp.is_some_and(|it| (self.started..=SystemTime::now()).contains(&it.changed))
            }
        }
    }
}

/// Tells one build of a file from another. Cargo links or copies it, which keeps just these two.
pub fn identity(artifact: &Path) -> Option<(SystemTime, u64)> {
    FileStamp::of(artifact).map(|stamp| (stamp.modified, stamp.length))
}

fn record_path(artifact: &Artifact) -> PathBuf {
    artifact.path.with_added_extension("sources")
}

/// Whether it is in an `OUT_DIR`, which is a folder named `out` inside the target folder.
pub fn is_build_script_output(path: &Path) -> bool {
    path.ancestors().any(|folder| folder.ends_with("out"))
        && path.ancestors().any(|folder| folder.join(".cargo-lock").exists())
}

/// The first line of a `.d` file is a rule for Make: `OUTPUT: SOURCE SOURCE ...`.
fn files_in_dep_info(listing: &str) -> Vec<String> {
    let rule = listing.lines().next().unwrap_or_default();
    let (_, sources) = rule.split_once(": ").unwrap_or_default();
    let sources = sources.replace("\\ ", "\0");
    sources.split(' ').filter(|path| !path.is_empty()).map(|path| path.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dep_info_may_have_spaces_and_drive_letters() {
        let listing = "C:\\my\\ days\\a.d: C:\\my\\ days\\lib.rs src/../é.txt\n\nother: more\n";
        assert_eq!(files_in_dep_info(listing), ["C:\\my days\\lib.rs", "src/../é.txt"]);
        assert!(files_in_dep_info("").is_empty());
    }
}
