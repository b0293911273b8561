//! Reading and writing, with errors that name the file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The `version` of the JSON files under `inputs/`.
const FORMAT_VERSION: u64 = 1;

/// `None` if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    let Some(bytes) = unless_missing(fs::read(path), path)? else { return Ok(None) };
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "cannot read {}: it is not UTF-8 or UTF-16 text", path.display());
    Ok(Some(text.replace("\r\n", "\n")))
}

/// An object with only its `version`, if there is no such file.
pub fn read_json(path: &Path) -> Result<Value> {
    let Some(text) = read_text(path)? else {
        return Ok(serde_json::json!({ "version": FORMAT_VERSION }));
    };
    let stored: Value = serde_json::from_str(&text).with_context(|| cannot_read(path))?;
    ensure!(
        stored["version"] == FORMAT_VERSION,
        "{}: its format version is {}, and this xtask knows {FORMAT_VERSION}",
        cannot_read(path),
        stored["version"]
    );
    Ok(stored)
}

/// The entries of a folder in order, or none if there is no such folder.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = unless_missing(paths, folder)?.unwrap_or_default();
    paths.sort();
    Ok(paths)
}

/// Whether there is no such file, or one with only white space in it.
pub fn is_blank(path: &Path) -> bool {
    read_text(path).is_ok_and(|text| text.is_none_or(|text| text.trim().is_empty()))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Writes all or nothing, through a temporary file and a rename.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        // A link is followed, so that the file it leads to is the one that changes.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().context("it is not a file")?;
        fs::create_dir_all(folder)?;
        let mut temporary =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&path) {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        temporary.write_all(contents.as_ref())?;
        temporary.as_file().sync_all()?;
        temporary.persist(&path)?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Waits until no other xtask holds this file, and holds it until the result is dropped.
pub fn lock(path: &Path) -> Result<File> {
    let lock = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.lock().map(|()| file)
    };
    lock().with_context(|| format!("cannot lock {}", path.display()))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn unless_missing<T>(read: io::Result<T>, path: &Path) -> Result<Option<T>> {
    match read {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| cannot_read(path)),
    }
}
