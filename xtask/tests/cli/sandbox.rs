//! A temporary copy of the workspace, without the user's own days, inputs or login.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, io};

use serde_json::Value;
use tempfile::TempDir;

use crate::mock::Mock;

pub struct Sandbox {
    folder: TempDir,
    pub site: Mock,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self { folder: TempDir::new().unwrap(), site: Mock::start() };
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let shipped = "Cargo.toml Cargo.lock rustfmt.toml .cargo xtask crates/aoc-bits crates/aoc-common \
                       crates/aoc-show crates/aoc-site crates/day23-2022 crates/day25-2021";
        let inputs =
            "2021/25/example 2021/25/sample 2022/23/example 2022/23/example2 2022/23/sample";
        let inputs = inputs
            .split(' ')
            .flat_map(|name| ["txt", "toml"].map(|kind| format!("inputs/{name}.{kind}")));
        for path in shipped.split_whitespace().map(String::from).chain(inputs) {
            copy(&root.join(&path), &sandbox.path(&path)).unwrap();
        }
        sandbox
    }

    /// Adds a day whose `solve` has this body. The copies share a target folder, so each test
    /// needs a date of its own.
    pub fn with_day(year: u16, day: u8, body: &str) -> Self {
        let sandbox = Self::new();
        sandbox.add_day(year, day, body);
        sandbox
    }

    pub fn add_day(&self, year: u16, day: u8, body: &str) {
        self.xtask(&format!("new {year} {day}")).succeeds();
        self.write(&format!("crates/day{day:02}-{year}/src/lib.rs"), solution(body));
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    pub fn xtask(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.prepare(env!("CARGO_BIN_EXE_xtask"), arguments)
    }

    pub fn cargo(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.prepare(env!("CARGO"), arguments))
    }

    fn prepare(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        for (name, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let usual = env::home_dir().unwrap_or_default().join(usual);
            command.env(name, env::var_os(name).unwrap_or(usual.into()));
        }
        for name in ["AOC_SESSION", "ADVENT_OF_CODE_SESSION", "AOC_CONTACT", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command.env("HOME", self.path("home")).env("USERPROFILE", self.path("home"));
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("sandboxes"));
        command.env("AOC_BASE_URL", &self.site.url);
        command
    }
}

pub fn solution(body: &str) -> String {
    format!(
        "use aoc_common::prelude::*;\npub fn solve(run: &mut Run) -> Result<()> {{\n{body}\nOk(())\n}}\n"
    )
}

/// Keeps the times of the files, so that Cargo finds their builds fresh.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        let names = fs::read_dir(from)?.map(|entry| entry.unwrap().file_name());
        return names.into_iter().try_for_each(|name| copy(&from.join(&name), &to.join(&name)));
    }
    fs::create_dir_all(to.parent().unwrap())?;
    fs::copy(from, to)?;
    File::options().write(true).open(to)?.set_modified(from.metadata()?.modified()?)
}

/// A command that has ended. Each method asserts what it is named after.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn fails(self) -> Self {
        self.exits(1)
    }

    /// On either stream, however many spaces there are between the words.
    #[track_caller]
    pub fn says(self, phrase: &str) -> Self {
        assert!(self.words().contains(phrase), "no {phrase:?} in\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn never_says(self, phrase: &str) -> Self {
        assert!(!self.words().contains(phrase), "{phrase:?} in\n{}\n{}", self.out, self.err);
        self
    }

    /// Each line of the JSON, as `PART ANSWER STATUS, ...`.
    #[track_caller]
    pub fn gives(self, expected: &[&str]) -> Self {
        let part = |part: &Value| {
            let (answer, status) =
                (part["answer"].as_str().unwrap_or("-"), part["status"].as_str().unwrap());
            format!("{} {answer} {status}", part["part"])
        };
        let line = |line: &Value| {
            line["parts"].as_array().unwrap().iter().map(part).collect::<Vec<_>>().join(", ")
        };
        assert_eq!(self.json().iter().map(line).collect::<Vec<_>>(), expected, "{}", self.err);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    fn words(&self) -> String {
        let words: Vec<_> =
            self.out.split_whitespace().chain(self.err.split_whitespace()).collect();
        words.join(" ").replace('\\', "/")
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self { status: output.status.code(), out, err }
    }
}
