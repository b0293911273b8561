//! The file beside an input that holds its known answers and its parameters.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{DocumentMut, Item, Value};

use crate::workspace::Workspace;
use crate::{files, output};

/// What is known about one input.
#[derive(Clone, Default)]
pub struct Known {
    /// For each part, the answer as the site takes it.
    lines: [Option<String>; 2],
    /// For each part, the answer as the day draws it.
    pictures: [Option<String>; 2],
    pub params: Vec<(String, String)>,
}

impl Known {
    /// Nothing is known if there is no such file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_document(&read_document(path)?).with_context(|| files::cannot_read(path))
    }

    fn from_document(document: &DocumentMut) -> Result<Self> {
        let mut known = Self::default();
        for (key, item) in document.iter() {
            let index = match key {
                "part1" | "part1_picture" => 0,
                "part2" | "part2_picture" => 1,
                "params" => {
                    for (name, item) in item.as_table_like().context("write `[params]`")?.iter() {
                        known.params.push((name.into(), as_text(name, item)?));
                    }
                    continue;
                }
                _ => bail!("unknown key `{key}`: expected part1, part2 or [params]"),
            };
            let answer = tidy(&as_text(key, item)?);
            let kind = if is_picture(&answer) { &mut known.pictures } else { &mut known.lines };
            kind[index] = Some(answer);
        }
        let misplaced = known.params.iter().find(|(name, _)| name == "part1" || name == "part2");
        ensure!(misplaced.is_none(), "the answers must come before the line `[params]`");
        Ok(known)
    }

    pub fn has(&self, part: u8) -> bool {
        self.line(part).or(self.picture(part)).is_some()
    }

    /// The part, if just one has an answer.
    pub fn only_part(&self) -> Option<u8> {
        [1, 2].into_iter().find(|&part| self.has(part) && !self.has(3 - part))
    }

    pub fn line(&self, part: u8) -> Option<&str> {
        self.lines[usize::from(part - 1)].as_deref()
    }

    fn picture(&self, part: u8) -> Option<&str> {
        self.pictures[usize::from(part - 1)].as_deref()
    }

    /// What `answer` should be. A picture cannot be held against the letters that it spells.
    pub fn expected(&self, part: u8, answer: &str) -> Option<&str> {
        let (line, picture) = (self.line(part), self.picture(part));
        if is_picture(answer) {
            picture.or(line.filter(|line| !line.chars().any(char::is_alphabetic)))
        } else {
            line.or(picture)
        }
    }
}

/// Stores every tidy answer that it can, before it reports one that differs from the known one.
pub fn record_all(workspace: &Workspace, path: &Path, answers: &[(u8, &str)]) -> Result<()> {
    let _lock = workspace.lock_inputs()?;
    answers.iter().map(|&(part, answer)| record(path, part, answer)).fold(Ok(()), Result::and)
}

/// Keeps the rest of the file, comments included.
fn record(path: &Path, part: u8, answer: &str) -> Result<()> {
    let known = Known::read(path)?;
    let old = if is_picture(answer) { known.expected(part, answer) } else { known.line(part) };
    if let Some(old) = old {
        ensure!(
            old == answer,
            "{} already has {old:?} for part {part}, not {answer:?}; to replace it, delete it there",
            path.display()
        );
        return Ok(());
    }
    let mut document = read_document(path)?;
    if document.is_empty() {
        // The comments of a file without keys belong above the first, not below it.
        let comments = document.trailing().clone();
        document.decor_mut().set_prefix(comments);
        document.set_trailing("");
    }
    let (line_key, picture_key) = (format!("part{part}"), format!("part{part}_picture"));
    // A picture that was written by hand under the plain key makes room for its letters.
    if !is_picture(answer)
        && let Some(picture) = document.remove(&line_key)
    {
        document[&picture_key] = picture;
    }
    let number = answer.parse::<i64>().ok().filter(|number| number.to_string() == answer);
    document[if is_picture(answer) { &picture_key } else { &line_key }] =
        number.map_or(toml_edit::value(answer), toml_edit::value);
    files::write(path, document.to_string())?;
    output::note(format!("Recorded part {part} in {}", path.display()));
    Ok(())
}

pub fn file_beside(input: &Path) -> PathBuf {
    input.with_extension("toml")
}

/// Without the white space that an editor or a stray line end would change.
pub fn tidy(answer: &str) -> String {
    let lines: Vec<_> = answer.lines().map(str::trim_end).collect();
    let text = lines.join("\n");
    let text = text.trim_matches('\n');
    if is_picture(text) { text } else { text.trim_start() }.into()
}

pub fn is_picture(answer: &str) -> bool {
    answer.contains('\n')
}

fn read_document(path: &Path) -> Result<DocumentMut> {
    files::read_text(path)?.unwrap_or_default().parse().with_context(|| files::cannot_read(path))
}

fn as_text(key: &str, item: &Item) -> Result<String> {
    Ok(match item.as_value() {
        Some(Value::String(text)) => text.value().clone(),
        Some(Value::Integer(number)) => number.value().to_string(),
        Some(Value::Float(number)) => number.value().to_string(),
        Some(Value::Boolean(flag)) => flag.value().to_string(),
        _ => bail!("`{key}` must be a number, or text in quotes"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn known(toml: &str) -> Result<Known, String> {
        Known::from_document(&toml.parse().unwrap()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_picture_is_compared_with_a_picture() {
        let both = known("part1 = 'AB'\npart1_picture = '''\n # \n##\n'''\npart2 = 'CD'").unwrap();
        assert_eq!(both.expected(1, "#\n#"), Some(" #\n##"));
        assert_eq!(both.expected(1, "XY"), Some("AB"));
        assert_eq!(both.expected(2, "#\n#"), None);
        assert_eq!(known("part1 = 1_000").unwrap().expected(1, "#\n#"), Some("1000"));
    }

    #[test]
    fn slips_of_the_hand_are_named() {
        let cases = [
            ("part_1 = 5", "unknown key `part_1`"),
            ("part1 = [5]", "`part1` must be a number"),
            ("[params]\nsize = 7\npart1 = 5", "before the line `[params]`"),
        ];
        for (toml, expected) in cases {
            assert!(known(toml).err().unwrap().contains(expected), "{toml}");
        }
    }
}
