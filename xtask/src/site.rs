//! Reaches the site through the `aoc-site` program, one request at a time.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::calendar::Day;
use crate::cargo::{self, Profile};
use crate::workspace::Workspace;
use crate::{files, output};

/// The least time from the end of one request to the start of the next.
const PAUSE: Duration = Duration::from_secs(3);

/// The session cookie. It has no `Debug` or `Display`, so it cannot be printed by accident.
pub struct Login {
    cookie: String,
    source: String,
}

impl Login {
    pub fn find() -> Result<Option<Self>> {
        for name in ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"] {
            let value = env::var_os(name).unwrap_or_default();
            if let Some(login) = Self::read(&value.to_string_lossy(), name.into())? {
                return Ok(Some(login));
            }
        }
        let Some(home) = env::home_dir() else { return Ok(None) };
        let path = home.join(".adventofcode.session");
        Self::read(&files::read_text(&path)?.unwrap_or_default(), path.display().to_string())
    }

    pub fn require() -> Result<Self> {
        Self::find()?.context(
            "there is no login. Log in to adventofcode.com in a browser, copy the value of the cookie \
             `session` from its developer tools, and save it in ~/.adventofcode.session or set AOC_SESSION",
        )
    }

    fn read(text: &str, source: String) -> Result<Option<Self>> {
        let cookie = text.trim().trim_start_matches("session=");
        let fits_a_cookie = |symbol: char| symbol.is_ascii_graphic() && !"\"',;\\".contains(symbol);
        ensure!(
            cookie.chars().all(fits_a_cookie),
            "the login in {source} is not a session cookie, which is one long word with no quotes"
        );
        Ok((!cookie.is_empty()).then(|| Self { cookie: cookie.into(), source }))
    }
}

pub struct Site {
    program: PathBuf,
    login: Login,
    /// Holds the time of the last request, for the sake of later runs.
    stamp: PathBuf,
}

impl Site {
    /// Builds the client if this is its first use.
    pub fn connect(workspace: &Workspace, login: Login) -> Result<Self> {
        let program = cargo::build_one(workspace, "aoc-site", Profile::Xtask)?;
        Ok(Self { program, login, stamp: workspace.path("inputs/.last-request") })
    }

    /// Take this before looking at what is stored, and hold it until the reply is stored too.
    /// Then two commands at once never send the same request.
    pub fn take_turn(workspace: &Workspace) -> Result<File> {
        files::lock(&workspace.path("inputs/.site.lock"))
    }

    pub fn input(&self, day: Day) -> Result<Vec<u8>> {
        self.request(day, json!({ "want": "input" }))
    }

    /// `{"parts": [MARKDOWN], "answers": [TEXT], "example": TEXT}`
    pub fn puzzle(&self, day: Day) -> Result<Value> {
        Ok(serde_json::from_slice(&self.request(day, json!({ "want": "puzzle" }))?)?)
    }

    /// `{"verdict": WORD, "someone_else": BOOL, "wait_seconds": N, "text": TEXT}`
    pub fn verdict(&self, day: Day, part: u8, answer: &str) -> Result<Value> {
        let request = json!({ "want": "verdict", "part": part, "answer": answer });
        Ok(serde_json::from_slice(&self.request(day, request)?)?)
    }

    /// The request goes by a pipe, since other users can see a process's arguments.
    fn request(&self, day: Day, mut request: Value) -> Result<Vec<u8>> {
        request["year"] = day.year.into();
        request["day"] = day.day.into();
        request["cookie"] = self.login.cookie.as_str().into();
        request["cookie_source"] = self.login.source.as_str().into();

        self.pause()?;
        self.stamp_now()?;
        let mut client = Command::new(&self.program);
        client.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut client = client.spawn().context("cannot start aoc-site")?;
        client.stdin.take().context("no pipe")?.write_all(request.to_string().as_bytes())?;
        let reply = client.wait_with_output()?;
        // The reply matters more than a stamp that is a little early.
        let _ = self.stamp_now();
        match String::from_utf8_lossy(&reply.stderr).trim() {
            _ if reply.status.success() => Ok(reply.stdout),
            "" => bail!("aoc-site died ({})", reply.status),
            message => bail!("{message}"),
        }
    }

    fn pause(&self) -> Result<()> {
        let Some(stamp) = files::read_text(&self.stamp)? else { return Ok(()) };
        // A stamp that is damaged, or in the future, costs one whole pause.
        let last = stamp.trim().parse().map_or(since_epoch(), Duration::from_millis);
        let left = PAUSE.saturating_sub(since_epoch().saturating_sub(last));
        output::status("Leaving the site a few seconds between requests");
        thread::sleep(left);
        output::clear_status();
        Ok(())
    }

    fn stamp_now(&self) -> Result<()> {
        files::write(&self.stamp, format!("{}\n", since_epoch().as_millis() + 1))
    }
}

pub fn since_epoch() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub fn ensure_unlocked(day: Day) -> Result<()> {
    let Some(left) = day.time_to_unlock() else { return Ok(()) };
    let (left, arguments) = (output::countdown(left), day.arguments());
    bail!("{day} unlocks in {left}; `cargo xtask fetch {arguments} --wait` counts down to it")
}
