//! The JSON files that xtask keeps. Each has a format version, and keeps fields that it does not know.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use jzon::{JsonValue, object};

use crate::workspace::files;

const FORMAT_VERSION: u64 = 1;

/// An object with only its `version`, if there is no such file.
pub fn read(path: &Path) -> Result<JsonValue> {
    let Some(text) = files::read_text(path)? else {
        return Ok(object! { version: FORMAT_VERSION });
    };
    let stored = jzon::parse(&text).with_context(|| files::cannot_read(path))?;
    ensure!(
        stored["version"] == FORMAT_VERSION,
        "{}: its format version is {}, and this xtask knows {FORMAT_VERSION}",
        files::cannot_read(path),
        stored["version"].dump()
    );
    Ok(stored)
}

pub fn write(path: &Path, stored: &JsonValue) -> Result<()> {
    files::write(path, format!("{}\n", stored.pretty(2)).as_bytes())
}

pub fn damaged(path: &Path, field: &str) -> String {
    format!("{}: `{field}` is damaged", files::cannot_read(path))
}

pub fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

pub fn time(nanoseconds: &JsonValue) -> Option<Duration> {
    nanoseconds.as_u64().map(Duration::from_nanos)
}
