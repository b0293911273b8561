//! Changes one answer in the text of an answers file, and leaves every other character alone.
//!
//! Each change is read back. If the text then says anything but what was meant, it is an error.

use std::fmt::Write;
use std::ops::Range;

use anyhow::{Result, ensure};
use aoc_wire::Part;
use toml::de::{DeTable, DeValue};

use super::answer::Form;
use super::known::{self, Known};

/// Sets a part's answer in one form, or with `None` removes it.
pub fn set_answer(text: &str, part: Part, form: Form, answer: Option<&str>) -> Result<String> {
    let mut meant = Known::parse(text)?;
    *meant.slot(part, form) = answer.map(String::from);
    let (table, key) = (known::parse_table(text)?, known::key(part, form));
    let (mut same_form, mut under_key) = (None, None);
    for (name, value) in &table {
        if known::part_of_key(name.get_ref()) == Some(part) {
            match known::answer_in(text, &key, value)? {
                Some(old) if Form::of(&old) == form => {
                    same_form = Some((name.span(), value.span()))
                }
                None if *name.get_ref() == key => {
                    same_form = same_form.or(Some((name.span(), value.span())))
                }
                Some(old) if *name.get_ref() == key => {
                    under_key = Some((name.span(), Form::of(&old)))
                }
                _ => {}
            }
        }
    }
    let changed = match (answer, same_form, under_key) {
        (None, None, _) => text.into(),
        (None, Some((name, value)), _) => {
            let line_end = usize::from(text[value.end..].starts_with('\n'));
            replaced(text, name.start..value.end + line_end, "")
        }
        (Some(answer), Some((_, value)), _) => replaced(text, value, &literal(answer)),
        // A picture that was written by hand under the plain key makes room for its letters.
        (Some(_), None, Some((name, other_form))) => {
            set_answer(&replaced(text, name, &known::key(part, other_form)), part, form, answer)?
        }
        (Some(answer), None, None) => with_line(text, end_of_answers(text, &table), &key, answer),
    };
    read_back(changed, &meant)
}

/// Adds the table `[guessed]` if it is missing, and a guess to it if it has none for that part.
pub fn add_guess(text: &str, part: Part, guess: Option<&str>) -> Result<String> {
    let mut meant = Known::parse(text)?;
    let mut changed = text.to_owned();
    if meant.guessed.is_none() {
        changed += if text.is_empty() {
            ""
        } else if text.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        changed +=
            "[guessed] # Read off the page. An answer above this line wins, and is checked.\n";
    }
    meant.guessed.get_or_insert_default();
    let mut place = None;
    if let Some(table) = known::parse_table(&changed)?.get("guessed")
        && let DeValue::Table(guesses) = table.get_ref()
        && !guesses.keys().any(|key| known::part_of_key(key.get_ref()) == Some(part))
    {
        let last = guesses.values().map(|value| value.span().end).max();
        place = Some(after_line(&changed, last.unwrap_or(table.span().start)));
    }
    if let (Some(place), Some(guess)) = (place, guess) {
        changed = with_line(&changed, place, &known::key(part, Form::Line), guess);
        meant.guessed.get_or_insert_default()[part] = Some(guess.into());
    }
    read_back(changed, &meant)
}

/// A number where TOML keeps it as it is, and else a string.
pub fn literal(value: &str) -> String {
    if value.parse::<i64>().is_ok_and(|number| number.to_string() == value) {
        return value.into();
    }
    let quotes = if value.contains('\n') { "\"\"\"" } else { "\"" };
    let mut escaped = String::from(if value.contains('\n') { "\n" } else { "" });
    for symbol in value.chars() {
        let _ = match symbol {
            '"' | '\\' => write!(escaped, "\\{symbol}"),
            _ if symbol.is_control() && symbol != '\n' => {
                write!(escaped, "\\u{:04X}", symbol as u32)
            }
            _ => write!(escaped, "{symbol}"),
        };
    }
    format!("{quotes}{escaped}{quotes}")
}

/// After the last answer, or else before the first table and the comment that touches it.
fn end_of_answers(text: &str, table: &DeTable) -> usize {
    let answers = table.values().filter(|value| !value.get_ref().is_table());
    if let Some(end) = answers.map(|value| value.span().end).max() {
        return after_line(text, end);
    }
    let Some(first_table) = table.keys().map(|key| key.span().start).min() else {
        return text.len();
    };
    let above = &text[..first_table];
    above.rfind("\n\n").or(above.rfind('\n')).map_or(0, |line_end| line_end + 1)
}

fn after_line(text: &str, inside: usize) -> usize {
    text[inside..].find('\n').map_or(text.len(), |line_end| inside + line_end + 1)
}

fn with_line(text: &str, place: usize, key: &str, value: &str) -> String {
    let line_end = if place == 0 || text[..place].ends_with('\n') { "" } else { "\n" };
    replaced(text, place..place, &format!("{line_end}{key} = {}\n", literal(value)))
}

fn replaced(text: &str, old: Range<usize>, new: &str) -> String {
    [&text[..old.start], new, &text[old.end..]].concat()
}

fn read_back(text: String, meant: &Known) -> Result<String> {
    ensure!(
        Known::parse(&text).is_ok_and(|read| read == *meant),
        "the change does not fit the file's layout: make it by hand"
    );
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str, answer: &str) -> String {
        set_answer(text, Part::Two, Form::of(answer), Some(answer)).unwrap()
    }

    #[test]
    fn an_answer_finds_its_place_in_any_layout() {
        let cases = [
            ("", "part2 = 7\n"),
            ("# mine", "# mine\npart2 = 7\n"),
            ("part1 = 1 # sure", "part1 = 1 # sure\npart2 = 7\n"),
            ("part2 = '' # soon\n", "part2 = 7 # soon\n"),
            ("part2 = 6\n", "part2 = 7\n"),
            ("[params]\nn = 1", "part2 = 7\n[params]\nn = 1"),
            ("params.n = 1\npart1 = 1\n", "params.n = 1\npart1 = 1\npart2 = 7\n"),
            ("# a\n\n# b\n[guessed]\npart2 = 6\n", "# a\npart2 = 7\n\n# b\n[guessed]\npart2 = 6\n"),
            ("part2 = '''\n#\n#'''", "part2_picture = '''\n#\n#'''\npart2 = 7\n"),
        ];
        for (before, after) in cases {
            assert_eq!(set(before, "7"), after);
        }
    }

    #[test]
    fn any_text_is_read_back_as_it_was() {
        for answer in
            ["007", "1.10", "-0", "a \"b\" \\ ''' # é", "\u{1b}[0m\u{7f}", " \"\n\"\"\"\\"]
        {
            let mut known = Known::parse(&set("", answer)).unwrap();
            assert_eq!(known.slot(Part::Two, Form::of(answer)).as_deref(), Some(answer));
        }
    }

    #[test]
    fn a_removed_answer_leaves_its_comment() {
        let remove = |text| set_answer(text, Part::One, Form::Line, None).unwrap();
        assert_eq!(remove("part1 = 5\npart2 = 6\n"), "part2 = 6\n");
        assert_eq!(remove("part1 = 5 # why\n"), " # why\n");
    }

    #[test]
    fn a_guess_replaces_nothing() {
        let first = add_guess("part1 = 1\n[params]\nn = 1", Part::One, Some("2")).unwrap();
        assert!(first.starts_with("part1 = 1\n[params]\nn = 1\n\n[guessed]"));
        assert_eq!(add_guess(&first, Part::One, Some("3")).unwrap(), first);
        let second = add_guess(&first, Part::Two, Some("x")).unwrap();
        assert_eq!(second, format!("{first}part2 = \"x\"\n"));
        assert!(add_guess("guessed = {}", Part::One, Some("2")).is_err());
    }
}
