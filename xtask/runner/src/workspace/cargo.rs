//! Has Cargo build programs.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};

use super::calendar::Day;
use super::{Workspace, process, restored};

const POLL: Duration = Duration::from_millis(40);

#[derive(Clone, Copy)]
pub enum Profile {
    Release,
    Debug,
    /// Like `Release`, with line tables.
    Profiling,
    /// The quickest to compile.
    Tool,
}

/// The programs that xtask builds on their first use.
#[derive(Clone, Copy)]
pub enum Tool {
    Site,
    Show,
}

/// The programs that have just been built, or found fresh. A failed build's old binary is not here.
#[derive(Default)]
pub struct Programs(Vec<(String, PathBuf)>);

impl Programs {
    pub fn of(&self, day: Day) -> Result<&Path> {
        self.named(&day.package())
    }

    fn named(&self, package: &str) -> Result<&Path> {
        let found = self.0.iter().find(|(name, _)| name == package);
        Ok(&found.with_context(|| format!("{package} does not compile"))?.1)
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
    // A relative `CARGO_TARGET_DIR` is meant from where the user stands.
    if let Some(target) =
        env::var_os("CARGO_TARGET_DIR").and_then(|dir| std::path::absolute(dir).ok())
    {
        cargo.env("CARGO_TARGET_DIR", target);
    }
    cargo.current_dir(&workspace.root).stdin(Stdio::null());
    cargo
}

pub fn build_days(workspace: &Workspace, days: &[Day], profile: Profile) -> Result<Programs> {
    build_days_until(workspace, days, profile, &mut || false)
}

/// Asks `should_stop` many times a second, and builds nothing more once it says so.
pub fn build_days_until(
    workspace: &Workspace,
    days: &[Day],
    profile: Profile,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Programs> {
    restored::touch_sources(workspace, days);
    let packages: Vec<_> = days.iter().map(|day| format!("--package={}", day.package())).collect();
    build(workspace, &packages, profile, should_stop)
}

pub fn build_tool(workspace: &Workspace, tool: Tool) -> Result<PathBuf> {
    let feature = match tool {
        Tool::Site => "site",
        Tool::Show => "show",
    };
    let selection = ["--package=xtask", "--no-default-features", "--features", feature];
    let programs = build(workspace, &selection.map(String::from), Profile::Tool, &mut || false)?;
    Ok(programs.named(&format!("xtask-{feature}"))?.into())
}

/// Builds all that compile. The compiler's messages go straight to standard error.
fn build(
    workspace: &Workspace,
    packages: &[String],
    profile: Profile,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Programs> {
    if packages.is_empty() {
        return Ok(Programs::default());
    }
    let profile = match profile {
        Profile::Release => "release",
        Profile::Debug => "dev",
        Profile::Profiling => "profiling",
        Profile::Tool => "xtask",
    };
    let mut cargo = command(workspace);
    cargo.args(["build", "--keep-going", "--message-format=json-render-diagnostics"]);
    cargo.args(["--profile", profile]);
    cargo.args(packages);
    if !io::stderr().is_terminal() {
        cargo.arg("--quiet");
    }
    let mut cargo = cargo.stdout(Stdio::piped()).spawn().context("cannot run Cargo")?;
    let mut pipe = cargo.stdout.take().context("no pipe")?;
    let (sender, finished) = mpsc::channel();
    thread::spawn(move || {
        let mut messages = Vec::new();
        let _ = pipe.read_to_end(&mut messages);
        sender.send(messages)
    });
    loop {
        match finished.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) if should_stop() => {
                process::end(&mut cargo);
                return Ok(Programs::default());
            }
            Err(RecvTimeoutError::Timeout) => {}
            messages => {
                cargo.wait()?;
                return Ok(programs_in(&String::from_utf8_lossy(&messages?)));
            }
        }
    }
}

fn programs_in(messages: &str) -> Programs {
    let mut programs = Vec::new();
    for line in messages.lines() {
        // Most lines are about libraries, and this build of the JSON parser is not optimised.
        if !line.contains(r#""executable":null"#)
            && let Ok(message) = serde_json::from_str::<serde_json::Value>(line)
            && let Some(name) = message["target"]["name"].as_str()
            && let Some(path) = message["executable"].as_str()
        {
            programs.push((name.into(), path.into()));
        }
    }
    Programs(programs)
}
