//! The programs of the days that compile. A day that cannot be built harms no other.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Result, bail, ensure};

use super::builder::{Build, Builder, crates_of};
use super::freshness::{Checked, Identity};
use super::messages::{ArtifactKind, Diagnostic};
use super::snapshot::Snapshot;
use super::{OnProgress, Profile, Progress};
use crate::calendar::Day;
use crate::cargo;
use crate::system::{files, process};
use crate::workspace::{Workspace, manifest};

/// The days that compile, each as its source stands. A failed build's old program is not here.
#[derive(Default)]
pub(crate) struct Programs {
    by_package: HashMap<String, (PathBuf, Identity)>,
    /// The days that have no program for another reason than an error in their code, with that reason.
    failures: Vec<(Day, String)>,
    /// All local files that they were compiled from.
    pub sources: Snapshot,
    pub diagnostics: Vec<Diagnostic>,
    pub has_debug_info: bool,
}

impl Programs {
    /// Builds all of these days that compile.
    pub(crate) fn build(
        workspace: &Workspace,
        days: &[Day],
        profile: Profile,
        on_progress: OnProgress,
    ) -> Result<Self> {
        let mut programs =
            Self { has_debug_info: matches!(profile, Profile::Debug), ..Self::default() };
        if days.is_empty() {
            return Ok(programs);
        }
        let _lock = wait_for_other_builds(on_progress)?;
        let builder = Builder { workspace, profile, on_progress };
        let build = builder.build_until_fresh(days)?;
        programs.add_what_builds(&builder, days, build)?;
        Ok(programs)
    }

    /// One day's manifest can make Cargo refuse to build any day, as with a wrong name or too new a
    /// `rust-version`. The days are then built in halves, until the one to blame is alone.
    fn add_what_builds(&mut self, builder: &Builder, days: &[Day], build: Build) -> Result<()> {
        let Builder { workspace, .. } = builder;
        if let Some(day) = build.day_with_misnamed_program(days) {
            self.failures.push((day, misnamed(workspace, day)));
            // Its program may have been written over that of the day whose name it has.
            let others: Vec<Day> = days.iter().copied().filter(|&other| other != day).collect();
            if !others.is_empty() {
                self.add_what_builds(builder, &others, builder.build_until_fresh(&others)?)?;
            }
            return Ok(());
        }
        match (build.refusal(), days) {
            (Some(_), &[day]) if has_other_name(workspace, day) => {
                self.failures.push((day, misnamed(workspace, day)));
                return Ok(());
            }
            (Some(refusal), [_, _, ..]) => {
                let (first_days, last_days) = days.split_at(days.len() / 2);
                let first = builder.build_until_fresh(first_days)?;
                let last = builder.build_until_fresh(last_days)?;
                // The same refusal for both halves is about the whole workspace.
                if first.refusal() != Some(refusal) || last.refusal() != Some(refusal) {
                    self.add_what_builds(builder, first_days, first)?;
                    return self.add_what_builds(builder, last_days, last);
                }
            }
            _ => {}
        }
        self.add(workspace, days, build);
        Ok(())
    }

    fn add(&mut self, workspace: &Workspace, days: &[Day], build: Build) {
        let succeeded = build.succeeded();
        self.diagnostics.extend(build.diagnostics);
        self.sources.extend(build.manifests);
        for Checked { artifact, record } in build.checked {
            match record {
                Ok(record) => {
                    self.sources.extend(record.sources);
                    if artifact.kind == ArtifactKind::Program {
                        self.by_package.insert(artifact.name, (artifact.path, record.identity));
                    }
                }
                Err(cause) => {
                    for &day in days {
                        let crates = crates_of(workspace, day);
                        if crates.iter().any(|folder| files::is_same(folder, &artifact.folder)) {
                            let file = workspace.path(&cause);
                            let reason = format!(
                                "{} keeps changing while {} is built",
                                file.display(),
                                day.package()
                            );
                            self.failures.push((day, reason));
                        }
                    }
                }
            }
        }
        for &day in days {
            if succeeded && !self.by_package.contains_key(&day.package()) {
                self.failures.push((day, misnamed(workspace, day)));
            }
        }
    }

    pub(crate) fn of(&self, day: Day) -> Result<&Path> {
        let package = day.package();
        if let Some((_, reason)) = self.failures.iter().find(|(failed, _)| *failed == day) {
            bail!("{reason}");
        }
        let Some((path, identity)) = self.by_package.get(&package) else {
            bail!("{package} does not compile")
        };
        ensure!(
            identity.matches(path),
            "another build has replaced the program of {package}: run it again"
        );
        Ok(path)
    }
}

fn has_other_name(workspace: &Workspace, day: Day) -> bool {
    let name =
        manifest::text_at(&workspace.crate_folder(day).join("Cargo.toml"), &["package", "name"]);
    name.is_some_and(|name| name != day.package())
}

fn misnamed(workspace: &Workspace, day: Day) -> String {
    let name = day.package();
    format!(
        "a day's package and its program must be named like its folder. In {}, set `name = \"{name}\"` \
         under `[package]` and under any `[[bin]]`. Its src/main.rs then calls `{}::solve`",
        workspace.crate_folder(day).join("Cargo.toml").display(),
        name.replace('-', "_")
    )
}

/// Another xtask would take a build whose record is not yet written for a stale one. Those that
/// share a target folder also share the folder of this program.
fn wait_for_other_builds(on_progress: OnProgress) -> Result<Option<File>> {
    let Ok(lock) = files::open_lock(&process::own_program().with_file_name(".build.lock")) else {
        return Ok(None);
    };
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        ensure!(on_progress(Progress::Waiting).is_continue(), "the build was cancelled");
        thread::sleep(cargo::POLL);
    }
    Ok(Some(lock))
}

#[cfg(test)]
mod tests;
