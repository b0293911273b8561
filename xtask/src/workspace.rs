//! Where things are, and which days there are.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use crate::calendar::Day;
use crate::files;

pub struct Workspace {
    pub root: PathBuf,
    /// Where the user stands.
    current: PathBuf,
}

impl Workspace {
    /// Looks upwards at run time, so a workspace that was moved or copied is still itself.
    pub fn find() -> Result<Self> {
        let current = env::current_dir().context("cannot find the current folder")?;
        let root = current.ancestors().find(|folder| folder.join("xtask/Cargo.toml").is_file());
        Ok(Self { root: root.context("this folder is not in the workspace")?.into(), current })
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

    pub fn crate_folder(&self, day: Day) -> PathBuf {
        self.path(Path::new("crates").join(day.package()))
    }

    pub fn inputs_folder(&self, day: Day) -> PathBuf {
        self.path(Path::new("inputs").join(day.year.to_string()).join(format!("{:02}", day.day)))
    }

    /// Keeps two commands from changing one file at once, in which one change would be lost.
    pub fn lock_inputs(&self) -> Result<File> {
        files::lock(&self.path("inputs/.write.lock"))
    }

    /// In the order of the calendar.
    pub fn days(&self) -> Result<Vec<Day>> {
        let folders = files::list(&self.root.join("crates"))?;
        let crates = folders.iter().filter(|folder| folder.join("src").is_dir());
        let mut days: Vec<_> =
            crates.filter_map(|folder| Day::from_package(folder.file_name()?.to_str()?)).collect();
        days.sort();
        Ok(days)
    }

    /// A day, a year or everything. It is never empty.
    pub fn select(&self, year: Option<u16>, day: Option<u8>) -> Result<Vec<Day>> {
        let all = self.days()?;
        let wanted = |found: &Day| {
            year.is_none_or(|year| year == found.year) && day.is_none_or(|day| day == found.day)
        };
        let selected: Vec<_> = all.iter().copied().filter(wanted).collect();
        let (missing, hint) = match (year, day) {
            (Some(year), Some(day)) => (format!("{year} day {day}"), format!("{year} {day}")),
            (Some(year), None) => (format!("day of {year}"), format!("{year} DAY")),
            _ => ("day".into(), "YEAR DAY".into()),
        };
        ensure!(
            !selected.is_empty(),
            "there is no {missing} here; `cargo xtask new {hint}` adds one. The days are:{}",
            by_year(&all)
        );
        Ok(selected)
    }

    /// The crate's description, or else the heading of the fetched puzzle. It may be empty.
    pub fn title(&self, day: Day) -> String {
        let read = |path: PathBuf| files::read_text(&path).ok().flatten();
        let described = || {
            let manifest: DocumentMut =
                read(self.crate_folder(day).join("Cargo.toml"))?.parse().ok()?;
            let description = manifest.get("package")?.get("description")?.as_str()?;
            (!description.is_empty()).then(|| description.to_owned())
        };
        let fetched = || {
            let puzzle = read(self.inputs_folder(day).join("puzzle.md"))?;
            Some(
                puzzle
                    .lines()
                    .next()?
                    .strip_prefix("## Day ")?
                    .split_once(": ")?
                    .1
                    .replace('\\', ""),
            )
        };
        described().or_else(fetched).unwrap_or_default().replace(char::is_control, " ")
    }
}

fn by_year(days: &[Day]) -> String {
    let line = |year: &[Day]| {
        let numbers: Vec<_> = year.iter().map(|day| day.day.to_string()).collect();
        format!("\n  {} {}", year[0].year, numbers.join(", "))
    };
    days.chunk_by(|a, b| a.year == b.year).map(line).collect()
}
