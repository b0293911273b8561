//! Reads a puzzle's page.

use anyhow::{Result, ensure};
use aoc_wire::ByPart;
use aoc_wire::site::{Example, Puzzle};
use scraper::Html;

use crate::{html, markdown};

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
    let blocks: Vec<_> = html::select(page, "main article.day-desc pre").map(html::text).collect();
    let first = blocks.first().map(|_| Example { block: 0, answers: ByPart::default() });
    Ok(Puzzle { parts, answers, blocks, examples: first.into_iter().collect() })
}
