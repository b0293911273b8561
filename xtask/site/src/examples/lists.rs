//! The rules for a list whose items are examples, as in "`1122` produces `3`".

use super::outline::{Item, Paragraph};
use super::question::Question;
use super::shape::{Likeness, Shape};

pub struct Listed {
    pub text: String,
    pub answer: Option<String>,
}

/// The examples of the part's last such list. Earlier lists explain the steps towards the answer.
pub fn read(items: &[Item], input: &Shape, question: &Question, has_block: bool) -> Vec<Listed> {
    let mut found = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let Item::Paragraph(lead @ Paragraph { is_in_list: false, .. }) = item else { continue };
        let Some(last) = lead.sentences.last() else { continue };
        let offers_more = lead.sentences.iter().any(|it| it.offers_several());
        // A list after "suppose the input is `x`" works through that one input.
        let offers_examples = last.says(&["example", "examples", "here are"])
            && last.code.is_empty()
            && !last.says(&["suppose"]);
        // Beside a whole example, a list of single lines explains what a line means.
        let explains_lines = has_block && !input.is_one_line();
        if offers_more || (offers_examples || !found.is_empty()) && !explains_lines {
            found = read_list(&items[index + 1..], input, question).unwrap_or(found);
        }
    }
    found
}

/// Reads the list at the start of `items`, if most of its items begin with a possible input.
fn read_list(items: &[Item], input: &Shape, question: &Question) -> Option<Vec<Listed>> {
    let mut examples = Vec::new();
    let (mut item_count, mut example_count) = (0, 0);
    for (index, item) in items.iter().enumerate() {
        let paragraph = match item {
            Item::Paragraph(paragraph) if paragraph.is_in_list => paragraph,
            Item::Block(_) if index > 0 => continue,
            _ => break,
        };
        let (texts, skip) = match items.get(index + 1) {
            Some(Item::Block(text)) => (vec![text.trim_end_matches('\n')], 0),
            _ => {
                let texts = leading_code(paragraph);
                let count = texts.len();
                (texts, count)
            }
        };
        item_count += 1;
        if !texts.is_empty() && texts.iter().all(|text| input.allows(text)) {
            example_count += 1;
            let answer = answer(paragraph, skip, question);
            let listed = |text: &str| Listed { text: text.into(), answer: answer.clone() };
            examples.extend(texts.into_iter().map(listed));
        }
    }
    // One item may be too short to show all kinds of character, but together they must.
    let together: String = examples.iter().flat_map(|it| it.text.lines()).collect();
    let fits = |it: &Listed| {
        if Shape::of(&it.text).is_one_line() {
            input.allows_one_line()
        } else {
            !input.is_one_line()
        }
    };
    let is_alike = input.likeness(&together) == Likeness::Same && examples.iter().all(fits);
    let is_mostly_examples = item_count > 1 && 2 * example_count > item_count;
    (is_alike && is_mostly_examples && !are_steps(&examples)).then_some(examples)
}

/// Whether each item starts from the result of the one before, as the steps of one example do.
fn are_steps(items: &[Listed]) -> bool {
    let continues = |pair: &[Listed]| pair[0].answer.as_deref() == Some(pair[1].text.trim());
    // With just two items, that may be chance.
    items.len() > 2 && items.windows(2).all(continues)
}

/// The item's first code, and any that is joined to it, as in "`a` and `b` both give `0`".
fn leading_code(item: &Paragraph) -> Vec<&str> {
    let Some((first, rest)) = item.sentences[0].code.split_first() else { return Vec::new() };
    let with_and = format!("{}and ", first.words_before);
    let joined = rest.iter().take_while(|code| code.words_before.trim() == with_and.trim());
    [first].into_iter().chain(joined).map(|code| code.text.as_str()).collect()
}

/// The item's emphasised result, or else its last value. The first `skip` pieces of code are inputs.
fn answer(item: &Paragraph, skip: usize, question: &Question) -> Option<String> {
    let after_inputs = || item.sentences.iter().flat_map(|it| &it.code).skip(skip);
    let result = after_inputs().filter_map(|code| code.result.as_deref()).last();
    let answer = result.or(after_inputs().filter_map(|code| code.value()).last());
    answer.filter(|answer| question.allows(answer)).map(String::from)
}
