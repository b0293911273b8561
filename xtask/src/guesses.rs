//! The answers that the site has judged, and the wait that it has asked for.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use crate::calendar::Day;
use crate::workspace::Workspace;
use crate::{files, output, site};

/// A day's `guesses.json`. Fields that this version does not know are kept.
pub struct Guesses {
    path: PathBuf,
    stored: Value,
}

impl Guesses {
    pub fn read(workspace: &Workspace, day: Day) -> Result<Self> {
        let path = workspace.inputs_folder(day).join("guesses.json");
        let stored = files::read_json(&path)?;
        let is_guess = |it: &Value| {
            it["part"].is_u64() && it["answer"].is_string() && it["verdict"].is_string()
        };
        let are_guesses = |all: &Value| all.as_array().is_some_and(|all| all.iter().all(is_guess));
        ensure!(
            stored.get("guesses").is_none_or(are_guesses)
                && stored.get("wait_until").is_none_or(Value::is_u64),
            "{}: `guesses` or `wait_until` is damaged",
            files::cannot_read(&path)
        );
        Ok(Self { path, stored })
    }

    /// An error says why the site need not be asked.
    pub fn ensure_worth_sending(&self, part: u8, answer: &str) -> Result<()> {
        let judged = |verdicts: &'static [&str]| {
            let matches = move |it: &&Value| {
                it["part"] == part && verdicts.iter().any(|&word| it["verdict"] == word)
            };
            self.all().iter().filter(matches).filter_map(|guess| guess["answer"].as_str())
        };
        let was_wrong = judged(&["wrong", "too-high", "too-low"]).any(|old| old == answer);
        ensure!(!was_wrong, "{answer} was already judged wrong");
        if let Ok(number) = answer.parse::<i128>() {
            let bounds = |verdict| judged(verdict).filter_map(|old| old.parse::<i128>().ok());
            if let Some(bound) = bounds(&["too-high"]).min().filter(|&bound| number >= bound) {
                bail!("{answer} is too high, since {bound} already was");
            }
            if let Some(bound) = bounds(&["too-low"]).max().filter(|&bound| number <= bound) {
                bail!("{answer} is too low, since {bound} already was");
            }
        }
        let until = Duration::from_secs(self.stored["wait_until"].as_u64().unwrap_or(0));
        let left = until.saturating_sub(site::since_epoch());
        ensure!(
            left.is_zero(),
            "the site asked for a wait, of which {} are left",
            output::countdown(left)
        );
        Ok(())
    }

    pub fn add(&mut self, part: u8, answer: &str, verdict: &str) {
        let time = site::since_epoch().as_secs();
        let guess = json!({ "part": part, "answer": answer, "verdict": verdict, "time": time });
        self.stored["guesses"] = self.all().iter().cloned().chain([guess]).collect();
    }

    pub fn wait(&mut self, seconds: u64) {
        self.stored["wait_until"] =
            seconds.saturating_add(site::since_epoch().as_secs() + 1).into();
    }

    pub fn save(&self) -> Result<()> {
        files::write(&self.path, format!("{:#}\n", self.stored))
    }

    fn all(&self) -> &[Value] {
        self.stored["guesses"].as_array().map_or(&[], Vec::as_slice)
    }
}
