//! Cuts text into the fields of a pattern. [`scan`](super::scan()) states the rules.

use super::tokens::is_minus;
use crate::ParseError;

const HOLE: &str = "{}";

/// Fills `fields` with the slices of `text` that stand where `pattern` has holes.
pub fn cut<'a>(text: &'a str, pattern: &str, fields: &mut [&'a str]) -> Result<(), ParseError> {
    let literals: Vec<&str> = pattern.trim().split(HOLE).collect();
    let (holes, wanted) = (literals.len() - 1, fields.len());
    if holes != wanted {
        let message =
            format!("the pattern {pattern:?} has {holes} of `{HOLE}`, for {wanted} values");
        return Err(ParseError::new(text, message));
    }
    let mut rest = strip(text.trim(), literals[0]).map_err(|at| expected(literals[0], at))?;
    for (index, field) in fields.iter_mut().enumerate() {
        let is_last = index + 1 == holes;
        (*field, rest) = take_field(rest.trim_start(), literals[index + 1], is_last)?;
    }
    Ok(())
}

/// The field at the start of `text`, and what follows the `literal` that ends it.
fn take_field<'a>(
    text: &'a str,
    literal: &str,
    is_last: bool,
) -> Result<(&'a str, &'a str), ParseError> {
    if literal.is_empty() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let length = if is_last { text.len() } else { text.ceil_char_boundary(digits.max(1)) };
        return Ok(text.split_at(length));
    }
    // In `-3--5`, the first `-` is a sign and not the separator of `{}-{}`.
    let is_negative = text.strip_prefix(is_minus).is_some_and(starts_with_digit);
    let mut surplus = None;
    let mut after_space = false;
    for (end, symbol) in text.char_indices().chain([(text.len(), '\0')]) {
        // Trying at each space of a long run would take quadratic time.
        let within_spaces = after_space && symbol.is_whitespace();
        after_space = symbol.is_whitespace();
        if within_spaces || (end == 0 && is_negative) {
            continue;
        }
        match strip(&text[end..], literal) {
            Ok(rest) if is_last && !rest.is_empty() => surplus = Some(rest),
            Ok(rest) => return Ok((text[..end].trim_end(), rest)),
            Err(_) => {}
        }
    }
    Err(match surplus {
        Some(rest) => ParseError::new(rest, format!("expected nothing more after {literal:?}")),
        None => ParseError::new(text, format!("expected a value and then {literal:?}")),
    })
}

/// What follows `literal` at the start of `text`, or else the text from where they differ.
fn strip<'a>(mut text: &'a str, literal: &str) -> Result<&'a str, &'a str> {
    let mut after_space = false;
    for symbol in literal.chars() {
        if !symbol.is_whitespace() {
            text = text.strip_prefix(symbol).ok_or(text)?;
        } else if text.starts_with(char::is_whitespace) {
            text = text.trim_start();
        } else if !after_space {
            // The space of `items: {}` is gone from a text whose last field is empty.
            let was_trimmed = text.is_empty() && !literal.trim().is_empty();
            if !was_trimmed {
                return Err(text);
            }
        }
        after_space = symbol.is_whitespace();
    }
    Ok(text)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|symbol: char| symbol.is_ascii_digit())
}

fn expected(literal: &str, at: &str) -> ParseError {
    ParseError::new(at, format!("expected the text to start with {literal:?}"))
}
