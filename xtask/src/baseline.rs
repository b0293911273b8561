//! The saved times that later benchmarks are compared with.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::calendar::Day;
use crate::files;
use crate::records::Timing;
use crate::workspace::Workspace;

/// The place of one input's times in its day's `baseline.json`.
pub struct Baseline {
    path: PathBuf,
    /// A hash of the input, so that only times for the same text are ever compared.
    key: String,
}

pub struct Change {
    pub percent: f64,
    /// Whether the difference is within the spread of either run.
    pub is_noise: bool,
}

impl Baseline {
    pub fn of(workspace: &Workspace, day: Day, input: &Path) -> Result<Self> {
        let bytes = fs::read(input).with_context(|| files::cannot_read(input))?;
        let path = workspace.inputs_folder(day).join("baseline.json");
        Ok(Self { path, key: format!("{:016x}", fnv1a(&bytes)) })
    }

    /// `None` if nothing has been saved for this input.
    pub fn compare(&self, total: &Timing) -> Result<Option<Change>> {
        let stored = self.read()?;
        let Some(saved) = stored["inputs"].get(&self.key) else { return Ok(None) };
        let figures = saved["median_ns"].as_u64().zip(saved["spread_ns"].as_u64());
        let (median, spread) =
            figures.context("a time is missing").with_context(|| files::cannot_read(&self.path))?;
        Ok(Some(Change::between(median, spread, total)))
    }

    pub fn save(&self, workspace: &Workspace, name: &str, total: &Timing) -> Result<&Path> {
        let _lock = workspace.lock_inputs()?;
        let mut stored = self.read()?;
        stored["inputs"][&self.key] = json!({
            "name": name,
            "samples": total.samples,
            "min_ns": total.min,
            "median_ns": total.median,
            "spread_ns": total.spread,
        });
        files::write(&self.path, format!("{stored:#}\n"))?;
        Ok(&self.path)
    }

    fn read(&self) -> Result<Value> {
        let stored = files::read_json(&self.path)?;
        let is_sound = stored.get("inputs").is_none_or(Value::is_object);
        ensure!(is_sound, "{}: `inputs` is not an object", files::cannot_read(&self.path));
        Ok(stored)
    }
}

impl Change {
    fn between(median: u64, spread: u64, now: &Timing) -> Self {
        Self {
            percent: (now.median as f64 / median.max(1) as f64 - 1.0) * 100.0,
            is_noise: now.median.abs_diff(median) <= spread.max(now.spread),
        }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let verdict = match self {
            Self { is_noise: true, .. } => "noise",
            Self { percent: ..0.0, .. } => "faster",
            _ => "slower",
        };
        write!(f, "{:+.1}% ({verdict})", self.percent)
    }
}

/// The standard library's hash may change between releases, and this one is stored.
fn fnv1a(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_within_the_spread_is_noise() {
        let change = |median, spread| {
            let now = Timing { phase: "total".into(), samples: 9, min: 1, median, spread };
            Change::between(1000, 50, &now).to_string()
        };
        assert_eq!(change(1050, 0), "+5.0% (noise)");
        assert_eq!(change(1051, 0), "+5.1% (slower)");
        assert_eq!(change(900, 100), "-10.0% (noise)");
        assert_eq!(change(900, 99), "-10.0% (faster)");
    }

    #[test]
    fn the_stored_hash_is_fnv_1a() {
        assert_eq!(fnv1a(b"a"), 0xaf63_dc4c_8601_ec8c);
    }
}
