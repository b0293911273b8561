//! Finds inputs and answers in the folders of other tools. It only reads.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use aoc_wire::{ByPart, Part};

use super::answer;
use crate::workspace::calendar::Day;
use crate::workspace::{files, manifest};

pub struct Found {
    pub day: Day,
    pub input: PathBuf,
    pub answers: ByPart<Option<String>>,
}

#[derive(Default)]
pub struct Collection {
    pub days: Vec<Found>,
    /// Each with the reason.
    pub skipped: Vec<(PathBuf, Error)>,
}

impl Collection {
    pub fn read(folder: &Path) -> Result<Self> {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        let mut collection = Self::default();
        collection.add_aocd(folder)?;
        collection.add_fspoettel(folder, &folder.join("data"))?;
        collection.add_fspoettel(folder, &folder.join("src"))?;
        collection.add_cargo_aoc(folder)?;
        ensure!(
            !collection.days.is_empty(),
            "{} holds no inputs in a known layout: aocd's YEAR_DD_input.txt, \
             fspoettel's data/inputs/DD.txt or cargo-aoc's input/YEAR/dayD.txt",
            folder.display()
        );
        collection.days.sort_by_key(|found| found.day);
        Ok(collection)
    }

    /// `ACCOUNT/YEAR_DD_input.txt`, with `YEAR_DDa_answer.txt` and `YEAR_DDb_answer.txt`.
    fn add_aocd(&mut self, cache: &Path) -> Result<()> {
        let mut accounts = vec![cache.to_owned()];
        if aocd_inputs(cache).is_empty() {
            accounts = files::list(cache)?;
            accounts.retain(|account| !aocd_inputs(account).is_empty());
        }
        if accounts.len() > 1 {
            let folders: Vec<_> = accounts.iter().map(|it| it.display().to_string()).collect();
            bail!(
                "there are several accounts. Import your own, and each other with `--as NAME`:\n  {}",
                folders.join("\n  ")
            );
        }
        for (day, input) in accounts.iter().flat_map(|account| aocd_inputs(account)) {
            let mut answers = ByPart::default();
            for (part, letter) in [(Part::One, 'a'), (Part::Two, 'b')] {
                let name = format!("{}_{:02}{letter}_answer.txt", day.year, day.day);
                answers[part] = self.text_of(&input.with_file_name(name));
            }
            self.add(day, input, answers);
        }
        for path in accounts.iter().flat_map(|account| visible_files(account)) {
            if ["_post.json", "_bad_answers.txt"]
                .iter()
                .any(|end| files::name(&path).ends_with(end))
            {
                self.skip(path, "past submissions are not imported, only the right answers");
            }
        }
        Ok(())
    }

    /// `data/inputs/DD.txt`, with the answers in `data/puzzles/DD.md` and the year in Cargo's configuration.
    /// Older versions of that template have `src` in place of `data`.
    fn add_fspoettel(&mut self, project: &Path, data: &Path) -> Result<()> {
        for input in visible_files(&data.join("inputs")) {
            let Some(day) = number_in(&input, "", ".txt") else {
                self.skip(input, "its name is not a day");
                continue;
            };
            let year = fspoettel_year(project)?;
            let puzzle = self
                .text_of(&data.join("puzzles").join(format!("{day:02}.md")))
                .unwrap_or_default();
            let mut accepted = puzzle.split("Your puzzle answer was `").skip(1);
            let mut next = || Some(accepted.next()?.split_once('`')?.0.to_owned());
            self.add(Day { year, day }, input, ByPart([next(), next()]));
        }
        if !visible_files(&data.join("examples")).is_empty() {
            self.skip(data.join("examples"), "examples are not imported");
        }
        Ok(())
    }

    /// `input/YEAR/dayD.txt`
    fn add_cargo_aoc(&mut self, project: &Path) -> Result<()> {
        for folder in visible_files(&project.join("input")) {
            let Ok(year) = files::name(&folder).parse() else { continue };
            for input in files::list(&folder)? {
                match number_in(&input, "day", ".txt") {
                    Some(day) => self.add(Day { year, day }, input, ByPart::default()),
                    None => self.skip(input, "its name is not a day"),
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, day: Day, input: PathBuf, answers: ByPart<Option<String>>) {
        match day.ensure_is_puzzle() {
            Ok(()) => self.days.push(Found { day, input, answers }),
            Err(error) => self.skipped.push((input, error.context("its date is not a puzzle"))),
        }
    }

    fn text_of(&mut self, path: &Path) -> Option<String> {
        match files::read_text(path) {
            Ok(text) => Some(answer::tidy(&text?)).filter(|text| !text.is_empty()),
            Err(error) => {
                self.skipped.push((path.into(), error.context("it is unreadable")));
                None
            }
        }
    }

    fn skip(&mut self, path: PathBuf, reason: &'static str) {
        self.skipped.push((path, anyhow!(reason)));
    }
}

fn fspoettel_year(project: &Path) -> Result<u16> {
    let [old, new] = ["config", "config.toml"].map(|name| project.join(".cargo").join(name));
    let config = if old.is_file() { old } else { new };
    let year = manifest::text_at(&config, &["env", "AOC_YEAR"])
        .or_else(|| manifest::text_at(&config, &["env", "AOC_YEAR", "value"]));
    year.and_then(|year| year.parse().ok()).with_context(|| {
        format!("the year is unknown: {} has no AOC_YEAR under [env]", config.display())
    })
}

fn aocd_inputs(account: &Path) -> Vec<(Day, PathBuf)> {
    let with_day = |path: PathBuf| {
        let name = files::name(&path);
        let (year, day) = name.strip_suffix("_input.txt")?.split_once('_')?;
        Some((Day { year: year.parse().ok()?, day: day.parse().ok()? }, path))
    };
    visible_files(account).into_iter().filter_map(with_day).collect()
}

fn visible_files(folder: &Path) -> Vec<PathBuf> {
    let mut paths = files::list(folder).unwrap_or_default();
    paths.retain(|path| !files::name(path).starts_with('.'));
    paths
}

fn number_in(path: &Path, before: &str, after: &str) -> Option<u8> {
    files::name(path).strip_prefix(before)?.strip_suffix(after)?.parse().ok()
}
