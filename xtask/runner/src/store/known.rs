//! What the TOML file beside an input says: its answers, and its parameters.

use anyhow::{Context, Result, bail, ensure};
use aoc_wire::{ByPart, Part};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::answer::{self, Form};

const QUOTES: &str =
    "Add quotes around text, and around a number with a leading zero or past 64 bits";

/// A value for one of a day's parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Known {
    pub lines: ByPart<Option<String>>,
    pub pictures: ByPart<Option<String>>,
    /// What `fetch` read off the page. The table also marks the example itself as a guess.
    pub guessed: Option<ByPart<Option<String>>>,
    pub params: Vec<Setting>,
}

impl Known {
    pub fn parse(text: &str) -> Result<Self> {
        let mut known = Self::default();
        for (key, value) in &parse_table(text)? {
            match key.get_ref().as_ref() {
                "params" => known.params = params(value)?,
                "guessed" => known.guessed = Some(guessed(text, value)?),
                key => {
                    let unknown =
                        || format!("unknown key `{key}`: expected part1, part2 or [params]");
                    let part = part_of_key(key).with_context(unknown)?;
                    if let Some(answer) = answer_in(text, key, value)? {
                        let form = Form::of(&answer);
                        *known.slot(part, form) = Some(answer);
                    }
                }
            }
        }
        Ok(known)
    }

    pub fn slot(&mut self, part: Part, form: Form) -> &mut Option<String> {
        match form {
            Form::Line => &mut self.lines[part],
            Form::Picture => &mut self.pictures[part],
        }
    }

    pub fn has(&self, part: Part) -> bool {
        self.lines[part].is_some() || self.pictures[part].is_some()
    }

    pub fn has_any(&self) -> bool {
        self.has(Part::One) || self.has(Part::Two)
    }

    /// A known answer wins over the guess.
    pub fn guess(&self, part: Part) -> Option<&str> {
        self.guessed.as_ref()?[part].as_deref().filter(|_| !self.has(part))
    }

    /// Whether this part is certainly meant to run on this input. For an example that `fetch`
    /// guessed, the user confirms that by writing down its answer.
    pub fn is_confirmed(&self, part: Part) -> bool {
        self.guessed.is_none() || self.has(part)
    }
}

/// The part for which `holds`, if there is just one.
pub fn only_part(holds: impl Fn(Part) -> bool) -> Option<Part> {
    match Part::BOTH.map(holds) {
        [true, false] => Some(Part::One),
        [false, true] => Some(Part::Two),
        _ => None,
    }
}

pub(super) fn key(part: Part, form: Form) -> String {
    match form {
        Form::Line => format!("part{part}"),
        Form::Picture => format!("part{part}_picture"),
    }
}

pub(super) fn part_of_key(key: &str) -> Option<Part> {
    match key {
        "part1" | "part1_picture" => Some(Part::One),
        "part2" | "part2_picture" => Some(Part::Two),
        _ => None,
    }
}

pub(super) fn parse_table(text: &str) -> Result<DeTable<'_>> {
    match DeTable::parse(text) {
        Ok(table) => Ok(table.into_inner()),
        Err(error) if error.message().contains("duplicate") => {
            bail!("{error}Your answers go above the first `[table]`, once each")
        }
        Err(error) => bail!("{error}{QUOTES}"),
    }
}

/// `None` for an empty answer, which is a blank to fill in.
pub(super) fn answer_in(text: &str, key: &str, value: &Spanned<DeValue>) -> Result<Option<String>> {
    let answer = match value.get_ref() {
        // As a number, `1.10` would lose its last digit.
        DeValue::Float(_) => text[value.span()].into(),
        other => answer::tidy(&as_text(key, other)?),
    };
    Ok(Some(answer).filter(|answer| !answer.is_empty()))
}

fn params(table: &Spanned<DeValue>) -> Result<Vec<Setting>> {
    let mut params = Vec::new();
    for (name, value) in table.get_ref().as_table().context("write `[params]`")? {
        let name = name.get_ref().to_string();
        ensure!(
            name != "part1" && name != "part2",
            "the answers must come before the line `[params]`"
        );
        params.push(Setting { value: as_text(&name, value.get_ref())?, name });
    }
    Ok(params)
}

fn guessed(text: &str, table: &Spanned<DeValue>) -> Result<ByPart<Option<String>>> {
    let mut guessed = ByPart::default();
    for (key, value) in table.get_ref().as_table().context("write `[guessed]`")? {
        let key = key.get_ref().as_ref();
        let unknown = || format!("unknown key `{key}` under [guessed]: expected part1 or part2");
        guessed[part_of_key(key).with_context(unknown)?] = answer_in(text, key, value)?;
    }
    Ok(guessed)
}

fn as_text(key: &str, value: &DeValue) -> Result<String> {
    Ok(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
            Ok(number) => number.to_string(),
            Err(_) => bail!("`{key}` is too large. {QUOTES}"),
        },
        DeValue::Float(number) => number.as_str().parse::<f64>()?.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        _ => bail!("`{key}` must be a number, or text in quotes"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_what_was_written() {
        let cases = [
            ("1_000", Some("1000")),
            ("-5", Some("-5")),
            ("1.10", Some("1.10")),
            ("12e3", Some("12e3")),
            ("' a b '", Some("a b")),
            ("''", None),
            ("' '", None),
        ];
        for (written, expected) in cases {
            let known = Known::parse(&format!("part1 = {written} # mine")).unwrap();
            assert_eq!(known.lines[Part::One].as_deref(), expected);
        }
    }

    #[test]
    fn a_known_answer_wins_over_a_guess() {
        let known = Known::parse("part1 = 1\n[guessed]\npart1 = 2\npart2 = 3").unwrap();
        assert_eq!(Part::BOTH.map(|part| known.guess(part)), [None, Some("3")]);
        assert_eq!(Part::BOTH.map(|part| known.is_confirmed(part)), [true, false]);
    }

    #[test]
    fn slips_of_the_hand_are_named() {
        let cases = [
            ("part_1 = 5", "unknown key `part_1`"),
            ("part1 = [5]", "`part1` must be a number"),
            ("[params]\nsize = 7\npart1 = 5", "before the line `[params]`"),
            ("[guessed]\nsize = 7", "unknown key `size` under [guessed]"),
            ("[guessed]\npart1 = 7\npart1 = 8", "above the first `[table]`"),
            ("part1 = 01", "Add quotes"),
            ("part1 = ABC", "Add quotes"),
            ("part1 = 9223372036854775808", "Add quotes"),
        ];
        for (toml, expected) in cases {
            assert!(Known::parse(toml).unwrap_err().to_string().contains(expected), "{toml}");
        }
    }
}
