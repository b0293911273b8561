//! Has Cargo build some days, again and again until what it has built matches the source files.

use std::collections::HashSet;
use std::fs;
use std::path::{self, PathBuf};

use anyhow::Result;

use super::freshness::{Checked, FreshnessCheck};
use super::messages::{Artifact, ArtifactKind, Diagnostic, Message};
use super::snapshot::Snapshot;
use super::{OnProgress, Profile};
use crate::calendar::Day;
use crate::cargo;
use crate::system::files;
use crate::workspace::Workspace;

/// One build finds what is stale, and two may be needed to replace it. The others are for edits
/// meanwhile.
const MAX_BUILDS: usize = 6;

pub(super) struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub profile: Profile,
    pub on_progress: OnProgress<'a>,
}

/// The result of the last run of Cargo.
#[derive(Default)]
pub(super) struct Build {
    pub checked: Vec<Checked>,
    pub diagnostics: Vec<Diagnostic>,
    /// Cargo's own files, which are in no artifact's record.
    pub manifests: Snapshot,
}

impl Builder<'_> {
    pub(super) fn build_until_fresh(&self, days: &[Day]) -> Result<Build> {
        let &Self { workspace, profile, on_progress } = self;
        let root = &workspace.root;
        // Only the answer of a single day is ever sent, and with many days this would be slow.
        let crates = if let [day] = days { crates_of(workspace, *day) } else { Vec::new() };
        let mut build = Build::default();
        let mut removed = HashSet::new();
        for _ in 0..MAX_BUILDS {
            discard_stale(workspace, &build.checked, profile, &mut removed);
            // Cargo compares these by their contents itself.
            let manifests = crates.iter().chain([root]).map(|folder| folder.join("Cargo.toml"));
            build.manifests = Snapshot::of(manifests.chain([root.join(".cargo/config.toml")]));

            let mut command = cargo::command(workspace);
            command.args(["build", "--keep-going", profile.argument()]);
            command.args(days.iter().map(|day| format!("--package={}", day.package())));
            let mut check = FreshnessCheck::before_build(root, &crates);
            build.diagnostics = cargo::build(command, on_progress, &mut |message| match message {
                Message::Artifact(artifact) if artifact.is_local() => check.add_artifact(artifact),
                Message::ScriptRun(run) => check.add_script_run(run),
                _ => {}
            })?;
            build.checked = check.after_build(build.succeeded());
            let is_fresh = build.checked.iter().all(|checked| checked.record.is_ok());
            if is_fresh || build.day_with_misnamed_program(days).is_some() {
                break;
            }
        }
        build.manifests.extend(Snapshot::of([root.join("Cargo.lock")]));
        Ok(build)
    }
}

impl Build {
    pub(super) fn succeeded(&self) -> bool {
        !self.diagnostics.iter().any(|diagnostic| diagnostic.is_error)
    }

    /// Cargo's own error, if it has failed before it compiled anything.
    pub(super) fn refusal(&self) -> Option<&str> {
        match &self.diagnostics[..] {
            [only] if only.is_from_cargo() && self.checked.is_empty() => Some(&only.rendered),
            _ => None,
        }
    }

    /// One of these days whose program is named after another day, as in a copied crate.
    pub(super) fn day_with_misnamed_program(&self, days: &[Day]) -> Option<Day> {
        for Checked { artifact, .. } in &self.checked {
            if artifact.kind == ArtifactKind::Program
                && let Some(named_day) = Day::from_package(&artifact.name)
                && let Some(day) = Day::from_package(&files::name(&artifact.folder))
                && day != named_day
                && days.contains(&day)
            {
                return Some(day);
            }
        }
        None
    }
}

pub(super) fn crates_of(workspace: &Workspace, day: Day) -> Vec<PathBuf> {
    workspace.crates_used_by(&[day]).into_iter().flat_map(path::absolute).collect()
}

/// Makes Cargo compile again what it wrongly calls fresh. Removing the artifact is tried first,
/// since that keeps the incremental caches.
fn discard_stale(
    workspace: &Workspace,
    checked: &[Checked],
    profile: Profile,
    removed: &mut HashSet<PathBuf>,
) {
    // If a file was saved during the build, Cargo will most likely notice that itself.
    let is_stale = |checked: &&Checked| checked.record.is_err() && !checked.artifact.was_compiled;
    let stale: HashSet<_> =
        checked.iter().filter(is_stale).map(|checked| &checked.artifact.package_id).collect();
    let mut to_clean = Vec::new();
    for Checked { artifact, .. } in checked {
        let must_clean = match artifact.kind {
            // A script's inputs are in the records of other packages too, and only a clean reruns it.
            ArtifactKind::BuildScript => !stale.is_empty(),
            _ if !stale.contains(&artifact.package_id) => false,
            _ => !removed.insert(artifact.path.clone()) || fs::remove_file(&artifact.path).is_err(),
        };
        if must_clean {
            to_clean.push(format!("--package={}", artifact.package_id));
        }
    }
    if to_clean.is_empty() {
        return;
    }
    // `cargo clean` may ignore `build.target`, so it is repeated for the platform that a program's
    // folder would then be named after. The next build shows whether either has worked.
    let mut artifacts = checked.iter().map(|checked| &checked.artifact);
    let program = artifacts.find(|artifact| artifact.kind == ArtifactKind::Program);
    let platform = program.and_then(|Artifact { path, .. }| path.ancestors().nth(2));
    for target in [None, platform.map(|folder| format!("--target={}", files::name(folder)))] {
        let mut clean = cargo::command(workspace);
        let _ = clean.args(["clean", profile.argument()]).args(&to_clean).args(target).output();
    }
}
