//! Finding things in a page.

use itertools::Itertools;
use scraper::{ElementRef, Html, Selector};

/// The elements that match a CSS selector, which is a literal in the caller.
pub fn select<'a>(
    page: &'a Html,
    css: &'static str,
) -> impl Iterator<Item = ElementRef<'a>> + use<'a> {
    let selector = Selector::parse(css).expect("the selector is valid");
    page.select(&selector).collect_vec().into_iter()
}

/// An element's text, without control characters that would command a terminal.
pub fn text(element: ElementRef) -> String {
    printable(&element.text().collect::<String>())
}

pub fn printable(text: &str) -> String {
    text.replace(|symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t'), "")
}

/// An element's text, with one space between words.
pub fn words(element: ElementRef) -> String {
    text(element).split_whitespace().join(" ")
}

/// Short enough for a message.
pub fn excerpt(text: &str) -> String {
    text.char_indices().nth(300).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}
