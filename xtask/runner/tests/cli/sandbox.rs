//! A temporary workspace. It has none of the user's days, inputs, template or login.
//!
//! Most tests need only the puppet, and get a fake Cargo that hands it out. Those with the real
//! Cargo share one target folder, so each that writes a day's code needs a date of its own.

use std::env;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{self, Command};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use tempfile::TempDir;

use crate::mock::Mock;
use crate::ran::Ran;

/// The folder of the puppet that every sandbox has: 2020 day 1. See `fixtures/puppet`.
pub const FOLDER: &str = "inputs/2020/01";
pub const INPUT: &str = "inputs/2020/01/input.txt";
pub const ANSWERS: &str = "inputs/2020/01/input.toml";
pub const GUESSES: &str = "inputs/2020/01/guesses.json";

/// The pause between two requests to the mock, which is 0 unless a test sets it.
pub const PAUSE_MS: &str = "AOC_MOCK_PAUSE_MS";

/// The tool's own time limit for an example. It is ten minutes, unless a test of a time-out sets it.
pub const TIME_LIMIT_MS: &str = "AOC_MOCK_TIME_LIMIT_MS";

const RUNNER: &str = env!("CARGO_BIN_EXE_aoc-runner");
/// The variable that names the folder with `aoc-site` and `aoc-show`.
const REAL_TOOLS: &str = "REAL_TOOLS";

pub struct Sandbox {
    root: PathBuf,
    cargo: &'static Path,
    /// A folder with a hard link to the runner. The runner keeps its build lock beside its program,
    /// so a sandbox that has this folder never waits for the builds of other tests.
    own_runner: Option<TempDir>,
    pub site: Mock,
}

impl Sandbox {
    pub fn new() -> Self {
        let mut sandbox = Self::with_files(fake_cargo());
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::hard_link(RUNNER, runner_in(&folder)).unwrap();
        sandbox.own_runner = Some(folder);
        sandbox
    }

    pub fn with_real_cargo() -> Self {
        let sandbox = Self::with_files(real_cargo());
        for name in ["Cargo.lock", "rustfmt.toml", "xtask/answers", "xtask/wire"] {
            copy(&real(name), &sandbox.path(name));
        }
        for name in harness_crates() {
            copy(&real("crates").join(&name), &sandbox.path("crates").join(&name));
        }
        sandbox.copy_fixture("puppet", "crates/fixture-puppet");
        sandbox
    }

    fn with_files(cargo: &'static Path) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name =
            format!("xtask-test-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let root = env::temp_dir().join(name);
        let sandbox = Self { root, cargo, own_runner: None, site: Mock::start() };
        sandbox.write("Cargo.toml", workspace_manifest());
        copy(&real("xtask/runner/skeleton/xtask/template"), &sandbox.path("xtask/template"));
        let manifest = sandbox.path("xtask/template/crate/Cargo.toml");
        fs::rename(manifest.with_added_extension("in"), manifest).unwrap();
        sandbox.copy_fixture("xtask", "xtask");
        sandbox.add_puppet(2020, 1);
        sandbox
    }

    /// With this script as the input of 2020 day 1.
    pub fn with_input(script: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write(INPUT, script);
        sandbox
    }

    pub fn add_puppet(&self, year: u16, day: u8) {
        let dependencies =
            "aoc-common.workspace = true\nfixture-puppet.path = '../fixture-puppet'\n";
        let main = include_str!("../fixtures/puppet/src/bin/puppet.rs");
        self.add_crate(&format!("crates/day{day:02}-{year}"), dependencies, main);
    }

    /// Adds a day from the template, and gives its `solve` this body.
    pub fn add_day(&self, year: u16, day: u8, body: &str) {
        self.xtask(&format!("new {year} {day}")).succeeds();
        self.write(&format!("crates/day{day:02}-{year}/src/lib.rs"), solution(body));
    }

    /// Its files are as old as this test program, so Cargo finds another test's build of them fresh.
    fn add_crate(&self, folder: &str, dependencies: &str, main: &str) {
        let name = folder.trim_start_matches("crates/");
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n\n[dependencies]\n{dependencies}"
        );
        let time = env::current_exe().unwrap().metadata().unwrap().modified().unwrap();
        for (file, text) in [("Cargo.toml", manifest.as_str()), ("src/main.rs", main)] {
            self.write(&format!("{folder}/{file}"), text);
            set_time(&self.path(folder).join(file), time);
        }
    }

    pub fn copy_fixture(&self, name: &str, to: &str) {
        copy(&real("xtask/runner/tests/fixtures").join(name), &self.path(to));
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    /// By a rename, as editors do, so that a watcher sees one change.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(".saving"), contents).unwrap();
        fs::rename(self.path(".saving"), self.path(path)).unwrap();
    }

    /// Writes `NAME.txt` and `NAME.toml` for 2020 day 1.
    pub fn write_input(&self, name: &str, script: &str, answers: &str) {
        self.write(&format!("{FOLDER}/{name}.toml"), answers);
        self.write(&format!("{FOLDER}/{name}.txt"), script);
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    /// Returns once no process holds a lock on this file.
    pub fn wait_for_lock(&self, path: &str) {
        File::open(self.path(path)).unwrap().lock().unwrap();
    }

    pub fn target() -> PathBuf {
        path::absolute(env!("CARGO_TARGET_TMPDIR")).unwrap().join("sandboxes")
    }

    pub fn xtask(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn command(&self, arguments: &str) -> Command {
        let runner = self.own_runner.as_ref().map_or(RUNNER.into(), runner_in);
        self.prepare(&path::absolute(runner).unwrap(), arguments)
    }

    /// Runs Cargo in the workspace that is in this folder of the sandbox.
    pub fn cargo_in(&self, folder: &str, arguments: &str) -> Ran {
        Ran::of(self.prepare(real_cargo(), arguments).current_dir(self.path(folder)))
    }

    pub fn cargo(&self, arguments: &str) -> Ran {
        self.cargo_in("", arguments)
    }

    /// A command for any program, with the sandbox's folder and environment.
    pub fn prepare(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.root);
        for (name, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let usual = env::home_dir().unwrap_or_default().join(usual);
            command.env(name, env::var_os(name).unwrap_or(usual.into()));
        }
        for (name, _) in env::vars_os() {
            if ["AOC_", "ADVENT_OF_CODE_", "CLICOLOR", "XDG_CONFIG"]
                .iter()
                .any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                command.env_remove(name);
            }
        }
        command.env_remove("CI").env("REAL_RUNNER", path::absolute(RUNNER).unwrap());
        for name in ["HOME", "USERPROFILE", "APPDATA"] {
            command.env(name, self.path("home"));
        }
        // No test depends on how fast a day is, so they are built for the shortest compile time.
        command.envs([
            ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
            ("CARGO_PROFILE_RELEASE_INCREMENTAL", "false"),
            ("CARGO_PROFILE_RELEASE_STRIP", "true"),
            ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
            ("CARGO_PROFILE_DEV_CODEGEN_UNITS", "1"),
            ("CARGO_PROFILE_PROFILING_DEBUG", "false"),
            ("CARGO_PROFILE_DEV_DEBUG", "false"),
            ("CARGO_PROFILE_DEV_INCREMENTAL", "false"),
            ("CARGO_NET_OFFLINE", "true"),
            ("NO_COLOR", "1"),
            (PAUSE_MS, "0"),
            ("AOC_MOCK_SAMPLING_MS", "50"),
            (TIME_LIMIT_MS, "600000"),
        ]);
        command.env("CARGO_TARGET_DIR", Self::target()).env("CARGO", self.cargo);
        command.env("AOC_BASE_URL", &self.site.url).env(REAL_TOOLS, real_tools());
        command
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.root);
    }
}

pub fn solution(body: &str) -> String {
    format!(
        "use aoc_common::prelude::*;\npub fn solve(run: &mut Run) -> Result<()> {{\n{body}\nOk(())\n}}\n"
    )
}

pub fn real(path: &str) -> PathBuf {
    let runner = path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap();
    runner.ancestors().nth(2).unwrap().join(path)
}

/// The real one, without the members that `cargo new` has listed for the user's own crates.
fn workspace_manifest() -> String {
    let manifest = fs::read_to_string(real("Cargo.toml")).unwrap();
    let (before, rest) = manifest.split_once("\nmembers = [").unwrap();
    let (members, after) = rest.split_once(']').unwrap();
    let patterns: Vec<_> = members.split(',').filter(|member| member.contains('*')).collect();
    format!("{before}\nmembers = [{}, 'xtask']{after}", patterns.join(","))
}

/// `aoc-common`, and the crates that it names, which may include the user's own.
fn harness_crates() -> Vec<String> {
    let all: Vec<_> =
        fs::read_dir(real("crates")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    let mut needed = vec!["aoc-common".to_owned()];
    let mut done = 0;
    while let Some(name) = needed.get(done) {
        let manifest =
            fs::read_to_string(real("crates").join(name).join("Cargo.toml")).unwrap_or_default();
        for name in all.iter().map(|name| name.to_string_lossy().into_owned()) {
            if manifest.contains(&name) && !needed.contains(&name) {
                needed.push(name);
            }
        }
        done += 1;
    }
    needed
}

fn runner_in(folder: &TempDir) -> PathBuf {
    folder.path().join("xtask").with_extension(env::consts::EXE_EXTENSION)
}

/// The Cargo that runs these tests, which need not be the one that has compiled them.
pub fn real_cargo() -> &'static Path {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    PROGRAM.get_or_init(|| env::var_os("CARGO").unwrap_or(env!("CARGO").into()).into())
}

/// Builds the fake Cargo, and beside it the puppet.
fn fake_cargo() -> &'static Path {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    PROGRAM.get_or_init(|| {
        let build = "build --release --package fixture-puppet --message-format=json";
        let messages = Sandbox::with_real_cargo().cargo(build).succeeds().json();
        let built = messages.iter().find(|message| message["target"]["name"] == "fake-cargo");
        built.unwrap()["executable"].as_str().unwrap().into()
    })
}

/// The folder with the real `aoc-site` and `aoc-show`. After a whole `cargo test` they are fresh.
/// Whoever has built them in another way, as for another target, names the folder in [`REAL_TOOLS`].
fn real_tools() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        if let Some(folder) = env::var_os(REAL_TOOLS) {
            return folder.into();
        }
        let mut cargo = Command::new(real_cargo());
        // With `--workspace`, their dependencies have the same features as in a whole `cargo test`.
        cargo.args(["test", "--no-run", "--workspace", "--message-format=json"]);
        cargo.args(["--test=client", "--test=terminal"]);
        for (name, _) in env::vars_os() {
            if ["CARGO_PKG_", "CARGO_MANIFEST_"]
                .iter()
                .any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                cargo.env_remove(name);
            }
        }
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        let messages =
            Ran::of(cargo.current_dir(real("")).env("CARGO_TARGET_DIR", target)).succeeds().json();
        let is_client = |message: &&serde_json::Value| {
            message["target"]["name"] == "aoc-site" && message["profile"]["test"] == false
        };
        let program = messages.iter().find(is_client).unwrap()["executable"].as_str().unwrap();
        Path::new(program).with_file_name("")
    })
}

/// Keeps the times of the files, so that Cargo finds their builds fresh.
fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for entry in fs::read_dir(from).unwrap() {
            let name = entry.unwrap().file_name();
            copy(&from.join(&name), &to.join(&name));
        }
    } else if from.is_file() {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::write(to, fs::read(from).unwrap()).unwrap();
        set_time(to, from.metadata().unwrap().modified().unwrap());
    }
}

fn set_time(path: &Path, time: SystemTime) {
    File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}
