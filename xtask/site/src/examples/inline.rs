//! The rules for an example that stands in a sentence, as in "suppose the list is `1,2,3`".

use super::outline::{Item, Paragraph, Sentence};
use super::shape::{Likeness, Shape};

/// With no input to compare with, shorter code is taken for a value or a name.
const SHORTEST_EXAMPLE: usize = 5;

pub fn examples<'a>(items: &'a [Item], input: Option<&Shape>) -> Vec<&'a str> {
    let mut examples = Vec::new();
    for item in items {
        if let Item::Paragraph(Paragraph { sentences, is_in_list: false }) = item {
            examples.extend(sentences.iter().filter_map(|sentence| example(sentence, input)));
        }
    }
    // Several may be mere pieces of an input. Only the real one can tell.
    if examples.len() > 1 && input.is_none() { Vec::new() } else { examples }
}

pub fn example<'a>(sentence: &'a Sentence, input: Option<&Shape>) -> Option<&'a str> {
    let Some(input) = input else {
        return long_code(sentence).filter(|_| sentence.says(&["suppose"]));
    };
    let first = sentence.code.first()?;
    let is_offered = sentence.says(&["for example", "suppose", "consider"])
        && (sentence.code.len() == 1 || first.follows(&["is", "are", "were"]));
    let fits = input.is_one_line() && input.likeness(&first.text) == Likeness::Same;
    (is_offered && fits).then_some(&first.text)
}

pub fn long_code(sentence: &Sentence) -> Option<&str> {
    sentence.code.iter().map(|code| code.text.as_str()).find(|text| text.len() >= SHORTEST_EXAMPLE)
}
