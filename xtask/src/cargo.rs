//! Has Cargo build programs.

use std::collections::HashMap;
use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::calendar::Day;
use crate::workspace::Workspace;

#[derive(Clone, Copy)]
pub enum Profile {
    Release,
    Debug,
    /// The quickest to compile.
    Xtask,
}

/// The programs that have just been built, or found fresh. A failed build's old binary is not here.
pub struct Programs(HashMap<String, PathBuf>);

impl Programs {
    pub fn get(&self, package: &str) -> Result<PathBuf> {
        self.0.get(package).cloned().with_context(|| format!("{package} does not compile"))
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
    let packages: Vec<_> = days.iter().map(|day| day.package()).collect();
    build(workspace, &packages, profile)
}

pub fn build_one(workspace: &Workspace, package: &str, profile: Profile) -> Result<PathBuf> {
    build(workspace, &[package.into()], profile)?.get(package)
}

/// Builds all that compile. The compiler's messages go straight to standard error.
fn build(workspace: &Workspace, packages: &[String], profile: Profile) -> Result<Programs> {
    let profile = match profile {
        Profile::Release => "release",
        Profile::Debug => "dev",
        Profile::Xtask => "xtask",
    };
    let mut cargo = command(workspace);
    cargo.args(["build", "--keep-going", "--message-format=json-render-diagnostics"]);
    cargo.args(["--profile", profile]).args(packages.iter().flat_map(|name| ["--package", name]));
    if !io::stderr().is_terminal() {
        cargo.arg("--quiet");
    }
    let built = cargo.stderr(Stdio::inherit()).output().context("cannot run Cargo")?;
    let program = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        Some((message["target"]["name"].as_str()?.into(), message["executable"].as_str()?.into()))
    };
    // Most lines are about libraries, and this build of the JSON parser is not optimised.
    let messages = String::from_utf8_lossy(&built.stdout);
    let lines = messages.lines().filter(|line| !line.contains(r#""executable":null"#));
    Ok(Programs(lines.filter_map(program).collect()))
}
