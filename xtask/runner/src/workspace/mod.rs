//! Where things are, which days there are, and Cargo. Nothing here prints.

pub mod calendar;
pub mod cargo;
pub mod choice;
pub mod files;
pub mod manifest;
pub mod process;
mod restored;
pub mod scaffold;
pub mod watch;

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use calendar::Day;

pub struct Workspace {
    pub root: PathBuf,
    /// Where the user stands.
    current: PathBuf,
    /// Holds all that git ignores: `inputs`, unless `AOC_INPUTS` names another folder.
    private: PathBuf,
}

impl Workspace {
    /// Looks upwards at run time, so a workspace that was moved or copied is still itself.
    pub fn find() -> Result<Self> {
        let current = env::current_dir().context("cannot find the current folder")?;
        let root = current.ancestors().find(|folder| folder.join("xtask/Cargo.toml").is_file());
        let root: PathBuf = root.context("this folder is not in the workspace")?.into();
        let private = env::var_os("AOC_INPUTS").filter(|folder| !folder.is_empty());
        Ok(Self { private: root.join(private.unwrap_or("inputs".into())), root, current })
    }

    /// The path of `inside_root` for the user to read: relative, if it lies below them.
    pub fn path(&self, inside_root: impl AsRef<Path>) -> PathBuf {
        let path = self.root.join(inside_root);
        match path.strip_prefix(&self.current) {
            Ok(relative) if relative.as_os_str().is_empty() => ".".into(),
            Ok(relative) => relative.into(),
            Err(_) => path,
        }
    }

    pub fn private_path(&self, inside_private: impl AsRef<Path>) -> PathBuf {
        self.path(self.private.join(inside_private))
    }

    /// What `AOC_INPUTS` names, if that is not there.
    pub fn missing_private_folder(&self) -> Option<&Path> {
        let is_moved = self.private != self.root.join("inputs");
        (is_moved && !self.private.is_dir()).then_some(&self.private)
    }

    pub fn crate_folder(&self, day: Day) -> PathBuf {
        self.path(Path::new("crates").join(day.package()))
    }

    /// Holds the day's examples and samples.
    pub fn public_folder(&self, day: Day) -> PathBuf {
        self.path(Path::new("inputs").join(day.folder()))
    }

    /// Holds the day's other files.
    pub fn private_folder(&self, day: Day) -> PathBuf {
        self.private_path(day.folder())
    }

    /// Keeps two commands from changing one file at once, in which one change would be lost.
    pub fn lock_inputs(&self) -> Result<File> {
        files::lock(&self.private_path(".write.lock"))
    }

    /// In the order of the calendar.
    pub fn days(&self) -> Result<Vec<Day>> {
        let mut days = Vec::new();
        for folder in self.crates()? {
            days.extend(Day::from_package(&files::name(&folder)));
        }
        days.sort();
        Ok(days)
    }

    /// The folders that Cargo takes for members.
    fn crates(&self) -> Result<Vec<PathBuf>> {
        let mut folders = files::list(&self.path("crates"))?;
        let excluded = self.excluded_folders();
        folders.retain(|folder| {
            folder.join("src").is_dir() && !excluded.iter().any(|it| folder.starts_with(it))
        });
        Ok(folders)
    }
}
