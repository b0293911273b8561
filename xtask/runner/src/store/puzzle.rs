//! The two copies of a day's puzzle, and its title.
//!
//! `puzzle.md` is for the user to read and to write notes in. `puzzle.html` has the site's articles
//! as they came, and is the only one in which examples and answers are looked for.

use std::path::{Path, PathBuf};

use anyhow::Result;
use aoc_wire::Part;

use crate::calendar::Day;
use crate::system::files;
use crate::workspace::{Workspace, manifest};

const ARTICLES_FILE: &str = "puzzle.html";
const ARTICLE_END: &str = "</article>";

/// A day's `puzzle.md`.
pub(crate) struct PuzzleFile {
    pub path: PathBuf,
    /// Empty if there is no such file.
    pub text: String,
}

impl PuzzleFile {
    pub(crate) fn read(workspace: &Workspace, day: Day) -> Result<Self> {
        let path = workspace.private_folder(day).join("puzzle.md");
        Ok(Self { text: files::read_text(&path)?.unwrap_or_default(), path })
    }

    pub(crate) fn has(&self, part: Part) -> bool {
        let heading = match part {
            Part::One => "## Day ",
            Part::Two => "## Part Two",
        };
        self.text.lines().any(|line| line.starts_with(heading))
    }

    /// Appends the parts whose headings are missing, so that the user's notes in the file stay.
    /// Returns those parts.
    pub(crate) fn add(&mut self, parts: &[String]) -> Result<Vec<Part>> {
        let mut added = Vec::new();
        for (part, markdown) in Part::BOTH.into_iter().zip(parts) {
            if !self.text.lines().any(|line| Some(line) == markdown.lines().next()) {
                let gap = if self.text.is_empty() { "" } else { "\n" };
                self.text = format!("{}{gap}{markdown}", self.text);
                added.push(part);
            }
        }
        if !added.is_empty() {
            files::write_text(&self.path, &self.text)?;
        }
        Ok(added)
    }

    fn title(&self) -> Option<String> {
        let heading = self.text.lines().find_map(|line| line.strip_prefix("## Day "))?;
        Some(heading.split_once(": ")?.1.replace('\\', ""))
    }
}

/// A day's `puzzle.html`.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Articles {
    /// The `<article>` element of each part that has been fetched, from part 1 on.
    pub html: Vec<String>,
}

impl Articles {
    pub(crate) fn read(workspace: &Workspace, day: Day) -> Result<Self> {
        Self::read_file(&workspace.private_folder(day).join(ARTICLES_FILE))
    }

    fn read_file(path: &Path) -> Result<Self> {
        Ok(Self::parse(&files::read_text(path)?.unwrap_or_default()))
    }

    /// An article that is cut off does not count, so the next fetch brings it again.
    fn parse(text: &str) -> Self {
        let whole = text.split_inclusive(ARTICLE_END).filter(|piece| piece.ends_with(ARTICLE_END));
        Self { html: whole.map(|article| article.trim_start().into()).collect() }
    }

    /// Stores the articles of a page, if it has more of them than are stored.
    pub(crate) fn save(workspace: &Workspace, day: Day, html: &[String]) -> Result<()> {
        let path = workspace.private_folder(day).join(ARTICLES_FILE);
        if html.len() > Self::read_file(&path)?.html.len() {
            files::write(&path, (html.join("\n") + "\n").as_bytes())?;
        }
        Ok(())
    }

    pub(crate) fn has(&self, part: Part) -> bool {
        self.of(part).is_some()
    }

    /// Whether this part's article has the value as code or with emphasis. That is only a hint.
    pub(crate) fn states(&self, part: Part, value: &str) -> bool {
        let Some(article) = self.of(part) else { return false };
        let value = value.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        ["code", "em"].iter().any(|tag| article.contains(&format!("<{tag}>{value}</{tag}>")))
    }

    fn of(&self, part: Part) -> Option<&String> {
        self.html.get(usize::from(part.number()) - 1)
    }
}

/// The crate's description, or else the heading of the fetched puzzle. It may be empty.
pub(crate) fn title(workspace: &Workspace, day: Day) -> String {
    let manifest = workspace.crate_folder(day).join("Cargo.toml");
    let title = manifest::description(&manifest);
    let title = title.or_else(|| PuzzleFile::read(workspace, day).ok()?.title());
    title.unwrap_or_default().replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_looked_for_in_the_article_of_its_own_part() {
        let articles = Articles::parse(
            "<article>It has <code><em>17</em></code> socks, in 3 drawers.</article>\n\
             <article><code>8</code> or <code>a&lt;b</code></article>\n",
        );
        let in_part1 = ["17", "7", "3", "8"].map(|value| articles.states(Part::One, value));
        assert_eq!(in_part1, [true, false, false, false]);
        assert!(articles.states(Part::Two, "8") && articles.states(Part::Two, "a<b"));
    }

    #[test]
    fn an_article_that_is_cut_off_is_missing() {
        let articles = Articles::parse("<article>One</article>\n<article>Tw");
        assert!(articles.has(Part::One) && !articles.has(Part::Two));
    }
}
