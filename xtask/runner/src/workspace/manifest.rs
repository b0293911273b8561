//! What the crates' `Cargo.toml` files say. One that cannot be read says nothing: Cargo reports it.

use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use super::calendar::Day;
use super::{Workspace, files};

/// The text under these keys, such as `["package", "name"]`, unless it is empty.
pub fn text_at(file: &Path, keys: &[&str]) -> Option<String> {
    let text = files::read_text(file).ok()??;
    let document = parse(&text)?;
    let found = value_at(&document, keys)?.as_str()?;
    (!found.is_empty()).then(|| found.to_owned())
}

/// A crate's manifest and its Rust files.
pub fn sources(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in files::list(folder).unwrap_or_default() {
        let name = files::name(&path);
        if name.starts_with('.') || name == "target" {
            continue;
        } else if name.ends_with(".rs") || name == "Cargo.toml" {
            found.push(path);
        } else if path.is_dir() && (name == "src" || !path.is_symlink()) {
            found.extend(sources(&path));
        }
    }
    found
}

impl Workspace {
    /// The days' folders, and those of all crates that they reach by path, each once.
    pub fn crates_used_by(&self, days: &[Day]) -> Vec<PathBuf> {
        let mut folders: Vec<_> = days.iter().map(|&day| self.crate_folder(day)).collect();
        let Ok(Some(text)) = files::read_text(&self.root.join("Cargo.toml")) else {
            return folders;
        };
        let Some(root) = parse(&text) else { return folders };
        let mut done = 0;
        while let Some(folder) = folders.get(done) {
            for dependency in self.path_dependencies(folder, &root).unwrap_or_default() {
                if !folders.contains(&dependency) {
                    folders.push(dependency);
                }
            }
            done += 1;
        }
        folders
    }

    /// A crate that has the day's name, but lies in another folder.
    pub fn crate_with_same_name(&self, day: Day) -> Option<PathBuf> {
        self.crates().ok()?.into_iter().find(|folder| {
            *folder != self.crate_folder(day)
                && text_at(&folder.join("Cargo.toml"), &["package", "name"]) == Some(day.package())
        })
    }

    fn path_dependencies(&self, folder: &Path, root: &DeValue) -> Option<Vec<PathBuf>> {
        let text = files::read_text(&folder.join("Cargo.toml")).ok()??;
        let manifest = parse(&text)?;
        let mut sections = vec![&manifest];
        sections.extend(entries(&manifest, "target").into_iter().map(|(_, section)| section));

        let mut found = Vec::new();
        for section in sections {
            let kinds = ["dependencies", "build-dependencies"].map(|kind| entries(section, kind));
            for (name, dependency) in kinds.concat() {
                let (base, path) = match value_at(dependency, &["workspace"]) {
                    Some(_) => {
                        (&*self.root, value_at(root, &["workspace", "dependencies", name, "path"]))
                    }
                    None => (folder, value_at(dependency, &["path"])),
                };
                if let Some(path) = path.and_then(DeValue::as_str)
                    && let Ok(path) = base.join(path).canonicalize()
                {
                    found.push(self.path(path));
                }
            }
        }
        Some(found)
    }
}

fn parse(text: &str) -> Option<DeValue<'_>> {
    Some(DeValue::Table(DeTable::parse(text).ok()?.into_inner()))
}

fn value_at<'a>(mut value: &'a DeValue<'a>, keys: &[&str]) -> Option<&'a DeValue<'a>> {
    for key in keys {
        value = value.get(*key)?.get_ref();
    }
    Some(value)
}

fn entries<'a>(value: &'a DeValue<'a>, table: &str) -> Vec<(&'a str, &'a DeValue<'a>)> {
    let Some(DeValue::Table(table)) = value_at(value, &[table]) else { return Vec::new() };
    table.iter().map(|(key, value)| (key.get_ref().as_ref(), value.get_ref())).collect()
}
