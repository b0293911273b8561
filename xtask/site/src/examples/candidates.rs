//! Finds the values that a page states for each text that could be an example.

use aoc_wire::Part;
use aoc_wire::site::Candidate;
use htmd::node::Node;

use super::outline::{Code, Item, outline};
use super::shape::{Likeness, Shape};
use super::{MAX_PART_BYTES, is_same, position_or_push};
use crate::html;

pub fn candidates(
    parts: &[Node],
    input: Option<&str>,
    part: Part,
    saved: &[String],
) -> Vec<Candidate> {
    let input = input.map(Shape::of);
    let new = |text: &str| Candidate { text: text.into(), values: Vec::new() };
    let mut found: Vec<_> = saved.iter().map(|text| new(text)).collect();
    let mut subject = None;
    for (current, article) in Part::BOTH.into_iter().zip(parts) {
        if html::text(article).len() > MAX_PART_BYTES {
            break;
        }
        for item in outline(article, false) {
            let mut index_of = |text: &str| {
                position_or_push(&mut found, |known| is_same(&known.text, text), new(text))
            };
            let paragraph = match item {
                Item::Paragraph(paragraph) => paragraph,
                Item::Block(text) => {
                    if input.as_ref().is_none_or(|input| input.likeness(&text) >= Likeness::Similar)
                    {
                        subject = Some(index_of(&text));
                    }
                    continue;
                }
            };
            let code: Vec<&Code> =
                paragraph.sentences.iter().flat_map(|sentence| &sentence.code).collect();
            let (index, values): (_, Vec<_>) = match &code[..] {
                [first, rest @ ..]
                    if paragraph.is_in_list
                        && input.as_ref().is_some_and(|input| input.allows(&first.text)) =>
                {
                    (
                        Some(index_of(&first.text)),
                        rest.iter().filter_map(|code| code.value()).collect(),
                    )
                }
                _ => (subject, code.iter().filter_map(|code| code.result.as_deref()).collect()),
            };
            if let Some(index) = index
                && current == part
            {
                let values = values.into_iter().filter(|value| value.len() > 1);
                found[index].values.extend(values.map(String::from));
            }
        }
    }
    let others = found.split_off(saved.len());
    found.extend(others.into_iter().filter(|other| !other.values.is_empty()));
    found
}
