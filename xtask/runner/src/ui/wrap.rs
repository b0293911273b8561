//! Fits a line with colours into a width.

use std::iter;

/// Separates the items of a line. [`wrap`] breaks here rather than at a single space.
pub const GAP: &str = "   ";
const RESET: &str = "\x1b[0m";

/// Breaks a line between words, and inside a word only if that is wider than the window.
pub fn wrap(line: &str, width: usize) -> Vec<String> {
    let symbols = symbols(line);
    let (mut rest, mut lines, mut styles) = (&symbols[..], Vec::new(), String::new());
    loop {
        let mut end = fitting(rest, width.max(1));
        if end < rest.len() {
            let indent = rest.iter().take_while(|&&symbol| symbol == " ").count();
            let spaces_at =
                |at: usize| rest[at..].iter().take_while(|&&symbol| symbol == " ").count();
            let breaks =
                (indent + 1..=end).rev().filter(|&at| rest[at - 1] != " " && spaces_at(at) > 0);
            let gap = breaks.clone().find(|&at| at > end / 3 && spaces_at(at) == GAP.len());
            end = gap.or(breaks.max()).unwrap_or(end);
        }
        // A style that is still open goes on in the next line.
        let reset = if symbols.iter().any(|symbol| is_style(symbol)) { RESET } else { "" };
        lines.push(format!("{styles}{}{reset}", rest[..end].concat()));
        styles.extend(rest[..end].iter().filter(|symbol| is_style(symbol)).copied());
        rest = &rest[end..];
        rest = &rest[rest.iter().take_while(|&&symbol| symbol == " ").count()..];
        if rest.iter().all(|symbol| is_style(symbol)) {
            return lines;
        }
    }
}

/// Ends a line that is too wide with `…`.
pub fn cut(line: &str, width: usize) -> String {
    let symbols = symbols(line);
    if fitting(&symbols, width) == symbols.len() {
        return symbols.concat();
    }
    format!("{}…{RESET}", symbols[..fitting(&symbols, width.saturating_sub(1))].concat())
}

/// How many symbols fit. Each character counts as one column.
fn fitting(symbols: &[&str], width: usize) -> usize {
    let mut visible = (0..symbols.len()).filter(|&at| !is_style(symbols[at]));
    visible.nth(width).unwrap_or(symbols.len())
}

fn is_style(symbol: &str) -> bool {
    symbol.starts_with('\x1b')
}

/// The characters and the style sequences. Any other control character would move the cursor.
fn symbols(mut line: &str) -> Vec<&str> {
    let next = move || {
        let first = line.chars().next()?;
        let after_numbers = line
            .strip_prefix("\x1b[")
            .map(|rest| rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';'));
        let (symbol, rest) = match after_numbers.and_then(|rest| rest.strip_prefix('m')) {
            Some(rest) => line.split_at(line.len() - rest.len()),
            None if first == '\t' => (" ", &line[1..]),
            None if first.is_control() => ("\u{fffd}", &line[first.len_utf8()..]),
            None => line.split_at(first.len_utf8()),
        };
        line = rest;
        Some(symbol)
    };
    iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_breaks_at_a_gap_or_else_between_words() {
        assert_eq!(wrap("r rerun   q quit now", 17), ["r rerun", "q quit now"]);
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("  123456789", 6), ["  1234", "56789"]);
        assert_eq!(wrap("", 5), [""]);
        assert_eq!(wrap("a\x1b[2Jb", 9), ["a\u{fffd}[2Jb"]);
    }

    #[test]
    fn styles_take_no_room_and_end_with_their_line() {
        assert_eq!(wrap("\x1b[1mab cd\x1b[0m", 2), ["\x1b[1mab\x1b[0m", "\x1b[1mcd\x1b[0m\x1b[0m"]);
        assert_eq!(cut("\x1b[1mabcd", 3), "\x1b[1mab…\x1b[0m");
        assert_eq!(cut("\x1b[1mabc\x1b[0m", 3), "\x1b[1mabc\x1b[0m");
    }
}
