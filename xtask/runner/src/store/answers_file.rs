//! Finds, reads and changes the file that holds an input's known answers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use aoc_wire::Part;

use super::answer::Form;
use super::known::Known;
use super::splice;
use crate::workspace::{Workspace, files};

pub struct AnswersFile {
    /// Where answers are written, and read once it is there.
    pub path: PathBuf,
    /// A file of format 1 that may belong to another input: `day.toml`, beside `day.1` and `day.2`.
    pub shared: Option<PathBuf>,
}

impl AnswersFile {
    /// `NAME.toml` for `NAME.txt`. Any other ending is part of the name.
    pub fn beside(input: &Path) -> Self {
        let short = input.with_extension("toml");
        if input.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("txt")) {
            return Self { path: short, shared: None };
        }
        let path = input.with_added_extension("toml");
        if path.exists() || short == input || !short.is_file() {
            return Self { path, shared: None };
        }
        let folder = input.parent().filter(|folder| folder != &"").unwrap_or(Path::new("."));
        let mut sharers = files::list(folder).unwrap_or_default();
        sharers.retain(|it| it.is_file() && it.file_stem() == input.file_stem());
        // The input and the file itself are two.
        if sharers.len() > 2 {
            Self { path, shared: Some(short) }
        } else {
            Self { path: short, shared: None }
        }
    }

    /// Nothing is known if there is no such file.
    pub fn read(&self) -> Result<Known> {
        let path = self.shared.as_ref().unwrap_or(&self.path);
        let text = files::read_text(path)?.unwrap_or_default();
        Known::parse(&text).with_context(|| files::cannot_read(path))
    }

    /// Stores a tidy answer, unless another is known. Says whether it is new.
    pub fn record(&self, workspace: &Workspace, part: Part, answer: &str) -> Result<bool> {
        let form = Form::of(answer);
        self.change(workspace, &|text| match Known::parse(text)?.slot(part, form) {
            Some(old) if old != answer => bail!(
                "it already has {old:?} for part {part}, not {answer:?}; to replace it, delete it there"
            ),
            Some(_) => Ok(text.into()),
            None => splice::set_answer(text, part, form, Some(answer)),
        })
    }

    pub fn forget(&self, workspace: &Workspace, part: Part, form: Form) -> Result<bool> {
        self.change(workspace, &|text| splice::set_answer(text, part, form, None))
    }

    /// Marks the input as picked by `fetch`. Says whether anything is new.
    pub fn add_guess(
        &self,
        workspace: &Workspace,
        part: Part,
        guess: Option<&str>,
    ) -> Result<bool> {
        self.change(workspace, &|text| splice::add_guess(text, part, guess))
    }

    fn change(&self, workspace: &Workspace, edit: &dyn Fn(&str) -> Result<String>) -> Result<bool> {
        let _lock = workspace.lock_inputs()?;
        let old = match files::read_text(&self.path)? {
            Some(text) => text,
            None => self.inherited_params()?,
        };
        Known::parse(&old).with_context(|| files::cannot_read(&self.path))?;
        let new = edit(&old).with_context(|| format!("cannot change {}", self.path.display()))?;
        if new != old {
            files::write(&self.path, new.as_bytes())?;
        }
        Ok(new != old)
    }

    /// An input that leaves a shared file keeps the parameters that it was run with.
    fn inherited_params(&self) -> Result<String> {
        let mut text = String::new();
        for setting in self.read()?.params {
            if text.is_empty() {
                text += "[params]\n";
            }
            let [name, value] = [setting.name, setting.value].map(|it| splice::literal(&it));
            text += &format!("{name} = {value}\n");
        }
        Ok(text)
    }
}
