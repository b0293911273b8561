//! Reads a puzzle's page.

use anyhow::{Result, ensure};
use scraper::Html;
use serde::Serialize;

use crate::{html, markdown};

#[derive(Serialize)]
pub struct Puzzle {
    /// Each visible part as Markdown, whose first line is its heading.
    parts: Vec<String>,
    /// Those that the site has accepted, from part 1 on.
    answers: Vec<String>,
    /// The first block, which may as well be a diagram.
    example: Option<String>,
}

pub fn read(page: &Html, url: &str) -> Result<Puzzle> {
    let articles = html::select(page, "main article.day-desc");
    let parts: Vec<_> = articles.map(|article| markdown::render(article, url)).collect();
    ensure!(!parts.is_empty(), "the page at {url} holds no puzzle");
    let answers = html::select(page, "main p:not(article p)")
        .filter(|paragraph| html::words(*paragraph).starts_with("Your puzzle answer was"))
        .filter_map(|paragraph| {
            paragraph.descendent_elements().find(|it| it.value().name() == "code")
        })
        .map(|code| html::text(code).trim().to_owned())
        .collect();
    let example = html::select(page, "main article.day-desc pre").next().map(html::text);
    Ok(Puzzle { parts, answers, example })
}
