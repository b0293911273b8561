//! Guesses which blocks of a puzzle are example inputs, and what answers they give.

mod outline;
mod reader;
#[cfg(test)]
mod tests;

use aoc_wire::Part;
use aoc_wire::site::Example;

use htmd::node::Node;

use crate::html;
use outline::{Item, outline};
use reader::{Candidate, Reader};

/// Far more than any puzzle has. Guessing takes quadratic time at worst.
const MAX_PART_BYTES: usize = 100_000;

/// The text of every block, and the examples among them with the main one first. An example that
/// stands in a sentence becomes a block, after all the others.
pub fn guess(parts: &[Node], year: u16) -> (Vec<String>, Vec<Example>) {
    let outlines: Vec<_> = parts.iter().map(|part| outline(part, false)).collect();
    let mut reader = Reader::new(year);
    for ((part, items), element) in Part::BOTH.into_iter().zip(&outlines).zip(parts) {
        if html::text(element).len() <= MAX_PART_BYTES {
            reader.read(part, items);
        }
    }
    let mut blocks: Vec<_> = outlines.iter().flat_map(|it| blocks(it)).map(String::from).collect();
    let mut examples = Vec::new();
    for Candidate { text, answers, .. } in reader.candidates {
        let block = blocks.iter().position(|block| *block == text).unwrap_or(blocks.len());
        if block == blocks.len() {
            blocks.push(text);
        }
        examples.push(Example { block, answers });
    }
    (blocks, examples)
}

fn blocks(items: &[Item]) -> impl Iterator<Item = &str> {
    items.iter().filter_map(|item| match item {
        Item::Block(text) => Some(text.as_str()),
        Item::Paragraph(_) => None,
    })
}
