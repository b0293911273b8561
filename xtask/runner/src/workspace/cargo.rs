//! Has Cargo build programs.

use std::collections::HashMap;
use std::env;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};

use super::calendar::Day;
use super::cargo_messages::{ArtifactKind, Diagnostic, Messages};
use super::freshness::{self, FreshnessCheck};
use super::process::{self, ProcessGroup};
use super::snapshot::Snapshot;
use super::{Workspace, files};

/// One build finds what is stale, and the next replaces it. The others are for edits meanwhile.
const MAX_BUILDS: usize = 5;
const CANCEL_POLL: Duration = Duration::from_millis(40);

#[derive(Clone, Copy)]
pub enum Profile {
    Release,
    Debug,
    /// Like `Release`, with line tables.
    Profiling,
    /// The quickest to compile.
    Tool,
}

impl Profile {
    fn argument(self) -> &'static str {
        match self {
            Self::Release => "--profile=release",
            Self::Debug => "--profile=dev",
            Self::Profiling => "--profile=profiling",
            Self::Tool => "--profile=xtask",
        }
    }
}

/// The programs that xtask builds on their first use.
#[derive(Clone, Copy)]
pub enum Tool {
    Site,
    Show,
}

/// The days that compile, each as its source stands. A failed build's old program is not here.
#[derive(Default)]
pub struct Programs {
    by_package: HashMap<String, Program>,
    /// All local files that they were compiled from.
    pub sources: Snapshot,
    /// Filled only by [`build_day_silently`].
    pub diagnostics: Vec<Diagnostic>,
}

struct Program {
    path: PathBuf,
    identity: Option<(SystemTime, u64)>,
}

impl Programs {
    pub fn failed(cause: Diagnostic) -> Self {
        Self { diagnostics: vec![cause], ..Self::default() }
    }

    pub fn of(&self, day: Day) -> Result<&Path> {
        let package = day.package();
        let program =
            self.by_package.get(&package).with_context(|| format!("{package} does not compile"))?;
        ensure!(
            freshness::identity(&program.path) == program.identity,
            "another build has replaced the program of {package}: run it again"
        );
        Ok(&program.path)
    }
}

/// Cargo, without the variables that `cargo xtask` set, which would cause needless rebuilds.
pub fn command(workspace: &Workspace) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    for (name, _) in env::vars_os() {
        let name = name.to_string_lossy();
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&*name);
        }
    }
    // A relative `CARGO_TARGET_DIR` is meant from the user's current folder.
    if let Some(target) =
        env::var_os("CARGO_TARGET_DIR").and_then(|dir| std::path::absolute(dir).ok())
    {
        cargo.env("CARGO_TARGET_DIR", target);
    }
    cargo.current_dir(&workspace.root).stdin(Stdio::null());
    cargo
}

/// Builds all that compile. The compiler's messages go straight to standard error.
pub fn build_days(workspace: &Workspace, days: &[Day], profile: Profile) -> Result<Programs> {
    build_until_fresh(workspace, days, profile, &run_and_print)
}

/// Collects the compiler's messages, and gives up once `cancel` is set.
pub fn build_day_silently(
    workspace: &Workspace,
    day: Day,
    profile: Profile,
    cancel: &AtomicBool,
) -> Result<Programs> {
    build_until_fresh(workspace, &[day], profile, &|cargo| run_silently(cargo, cancel))
}

pub fn build_tool(workspace: &Workspace, tool: Tool) -> Result<PathBuf> {
    let feature = match tool {
        Tool::Site => "site",
        Tool::Show => "show",
    };
    let mut cargo = command(workspace);
    cargo.args(["build", Profile::Tool.argument(), "--package=xtask"]);
    cargo.args(["--no-default-features", "--features", feature]);
    let name = format!("xtask-{feature}");
    let program =
        run_and_print(cargo)?.artifacts.into_iter().find(|artifact| artifact.name == name);
    Ok(program.with_context(|| format!("{name} does not compile"))?.path)
}

fn build_until_fresh(
    workspace: &Workspace,
    days: &[Day],
    profile: Profile,
    run: &dyn Fn(Command) -> Result<Messages>,
) -> Result<Programs> {
    if days.is_empty() {
        return Ok(Programs::default());
    }
    // Between a build and its records, another xtask would take that build for a stale one. Those
    // that share a target folder also share the folder of this program.
    let _lock = files::lock(&process::own_program().with_file_name(".build.lock"));
    for _ in 0..MAX_BUILDS {
        let mut build = command(workspace);
        build.args(["build", "--keep-going", profile.argument()]);
        build.args(days.iter().map(|day| format!("--package={}", day.package())));
        let check = FreshnessCheck::before_build(workspace, days);
        let Messages { artifacts, diagnostics } = run(build)?;
        let freshness = check.after_build(&artifacts)?;
        if freshness.stale_packages.is_empty() {
            let mut by_package = HashMap::new();
            for artifact in artifacts.into_iter().filter(|it| it.kind == ArtifactKind::Program) {
                let identity = freshness::identity(&artifact.path);
                by_package.insert(artifact.name, Program { path: artifact.path, identity });
            }
            return Ok(Programs { by_package, sources: freshness.sources, diagnostics });
        }
        let mut clean = command(workspace);
        clean.args(["clean", "--quiet", profile.argument()]);
        clean.args(freshness.stale_packages.iter().map(|id| format!("--package={id}")));
        let cleaned = clean.output().context("cannot run Cargo")?;
        let cause = String::from_utf8_lossy(&cleaned.stderr);
        ensure!(cleaned.status.success(), "cannot remove a stale build: {}", cause.trim());
    }
    bail!("the source files keep changing during the build")
}

fn run_and_print(mut cargo: Command) -> Result<Messages> {
    cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    if !io::stderr().is_terminal() {
        cargo.arg("--quiet");
    }
    let output = cargo.output().context("cannot run Cargo")?;
    Ok(Messages::parse(&String::from_utf8_lossy(&output.stdout)))
}

fn run_silently(mut cargo: Command, cancel: &AtomicBool) -> Result<Messages> {
    let (mut reader, writer) = io::pipe()?;
    cargo.args(["--message-format=json-diagnostic-rendered-ansi", "--quiet"]);
    cargo.stdout(writer.try_clone()?).stderr(writer);
    let mut group = ProcessGroup::spawn(cargo).context("cannot run Cargo")?;
    let (sender, finished) = std::sync::mpsc::channel();
    thread::spawn(move || {
        let mut output = Vec::new();
        let _ = reader.read_to_end(&mut output);
        sender.send(output)
    });
    let output = loop {
        match finished.recv_timeout(CANCEL_POLL) {
            Ok(output) => break String::from_utf8_lossy(&output).into_owned(),
            Err(_) => ensure!(!cancel.load(Ordering::Relaxed), "the build was cancelled"),
        }
    };
    let mut messages = Messages::parse(&output);
    if !group.leader.wait()?.success() && !messages.diagnostics.iter().any(|it| it.is_error) {
        // Cargo's own errors, such as one in a manifest, are plain text.
        let lines: Vec<_> = output.lines().filter(|line| !line.starts_with('{')).collect();
        messages.diagnostics.push(Diagnostic {
            is_error: true,
            rendered: lines.join("\n"),
            ..Diagnostic::default()
        });
    }
    Ok(messages)
}
