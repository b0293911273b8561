//! Reads a puzzle's page.

use anyhow::{Result, ensure};
use aoc_wire::site::Puzzle;

use crate::html::{self, Element, Tag};
use crate::{examples, markdown};

pub fn read(page: &Element, year: u16, url: &str) -> Result<Puzzle> {
    let mut parts = Vec::new();
    let mut answers = Vec::new();
    for main in page.find(Tag::Main) {
        parts.extend(main.find(Tag::Part));
        answers.extend(accepted_answers(main));
    }
    ensure!(!parts.is_empty(), "the page at {url} holds no puzzle");
    let (blocks, examples) = examples::guess(&parts, year);
    let parts = parts.iter().map(|part| markdown::render(part, url)).collect();
    Ok(Puzzle { parts, answers, blocks, examples, cases: Vec::new() })
}

fn accepted_answers(parent: &Element) -> Vec<String> {
    let mut answers = Vec::new();
    for element in parent.elements() {
        match element.tag {
            Tag::Part | Tag::Article => {}
            Tag::Paragraph if element.words().starts_with("Your puzzle answer was") => {
                let from_code = element.spans().skip_while(|span| !span.style.is_code);
                let answer = html::plain(from_code.take_while(|span| span.style.is_code));
                if !answer.is_empty() {
                    answers.push(answer.trim().into());
                }
            }
            _ => answers.extend(accepted_answers(element)),
        }
    }
    answers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::html::Page;

    #[test]
    fn accepted_answers_stand_outside_the_parts() {
        let answer = |text| format!("<p>Your puzzle answer was <code>{text}</code>.</p>");
        let part = format!("<article class=day-desc>{}</article>", answer("quoted"));
        let html = format!("<main>{part}{}{part}{}</main>", answer("17"), answer("a&amp;b"));
        let puzzle = read(&Page::parse(&html).root, 2020, "").unwrap();
        assert_eq!(puzzle.parts.len(), 2);
        assert_eq!(puzzle.answers, ["17", "a&b"]);
    }
}
