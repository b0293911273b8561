//! Saves the examples that were picked from a puzzle's page. What the user wrote always stays.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use aoc_wire::site::{Case, Example, Puzzle};
use aoc_wire::{ByPart, Part};

use super::answer::{self, Form};
use super::answers_file::AnswersFile;
use super::inputs;
use crate::workspace::calendar::Day;
use crate::workspace::{Workspace, files};

/// What one example file has gained.
pub struct Saved {
    pub path: PathBuf,
    /// Its index on the page, if the file's text is new.
    pub block: Option<usize>,
    pub guesses: ByPart<Option<String>>,
    /// The cases of its `.toml` that are new or have a new guess, with those guesses only.
    pub cases: Vec<Case>,
}

pub struct Examples<'a> {
    pub workspace: &'a Workspace,
    pub day: Day,
    pub puzzle: &'a Puzzle,
}

impl Examples<'_> {
    /// Only `new_parts` bring anything, so a guess that the user has deleted does not come back.
    pub fn save(&self, new_parts: &[Part]) -> Result<Vec<Saved>> {
        let is_first = inputs::example_files(self.workspace, self.day)?
            .iter()
            .all(|path| files::is_blank(path));
        let parts = if is_first { &Part::BOTH } else { new_parts };
        let mut saved = Vec::new();
        for (index, example) in self.puzzle.examples.iter().enumerate() {
            let mut file = self.file_with(example.block)?;
            if index == 0 {
                // The user may have taken another block for the main example.
                file = file.or(Some(self.first_path()).filter(|path| self.is_from_the_page(path)));
            }
            let is_for_part2 = index > 0 && example.answers[Part::One].is_none();
            if let Some(path) = file {
                saved.push(Saved {
                    guesses: self.add_guesses(&path, example, parts)?,
                    path,
                    block: None,
                    cases: Vec::new(),
                });
            } else if is_first
                || is_for_part2 && new_parts == [Part::Two] && example.answers[Part::Two].is_some()
            {
                let mut new = self.write(self.free_path(), example.block)?;
                new.guesses = self.add_guesses(&new.path, example, parts)?;
                saved.push(new);
            }
        }
        saved.retain(|it| it.block.is_some() || it.guesses != ByPart::default());
        Ok(saved)
    }

    /// Makes this block the main example. If the user wrote that one or its answers, it is one more.
    pub fn take_block(&self, block: usize) -> Result<Saved> {
        let first = self.first_path();
        let is_a_guess =
            self.is_from_the_page(&first) && !AnswersFile::beside(&first).read()?.has_any();
        self.write(if is_a_guess { first } else { self.free_path() }, block)
    }

    fn write(&self, path: PathBuf, block: usize) -> Result<Saved> {
        let count = self.puzzle.blocks.len();
        let missing = || format!("there is no block {}: the page has {count}", block + 1);
        files::write(&path, self.puzzle.blocks.get(block).with_context(missing)?.as_bytes())?;
        AnswersFile::beside(&path).add_guess(self.workspace, Part::One, None)?;
        Ok(Saved { path, block: Some(block), guesses: ByPart::default(), cases: Vec::new() })
    }

    fn add_guesses(
        &self,
        path: &Path,
        example: &Example,
        parts: &[Part],
    ) -> Result<ByPart<Option<String>>> {
        let (file, mut added) = (AnswersFile::beside(path), ByPart::default());
        for &part in parts {
            let guess = answer::tidy(example.answers[part].as_deref().unwrap_or_default());
            if !guess.is_empty()
                && Form::of(&guess) == Form::Line
                && !file.read()?.has(part)
                && file.add_guess(self.workspace, part, Some(&guess))?
            {
                added[part] = Some(guess);
            }
        }
        Ok(added)
    }

    fn first_path(&self) -> PathBuf {
        inputs::path(self.workspace, self.day, "example")
    }

    fn free_path(&self) -> PathBuf {
        let mut path = self.first_path();
        let mut number = 1;
        while !files::is_blank(&path) {
            number += 1;
            path = inputs::path(self.workspace, self.day, &format!("example{number}"));
        }
        path
    }

    fn file_with(&self, block: usize) -> Result<Option<PathBuf>> {
        let Some(block) = self.puzzle.blocks.get(block) else { return Ok(None) };
        Ok(inputs::example_files(self.workspace, self.day)?
            .into_iter()
            .find(|path| holds(path, block)))
    }

    fn is_from_the_page(&self, path: &Path) -> bool {
        self.puzzle.blocks.iter().any(|block| holds(path, block))
    }
}

fn holds(path: &Path, block: &str) -> bool {
    matches!(files::read_text(path), Ok(Some(text)) if text.trim_end() == block.trim_end())
}
