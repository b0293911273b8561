//! Compares an answer with what is known about its input. It does no I/O.

use aoc_wire::Part;

use super::letters;
use super::outcome::{Answer, Finding};
use crate::store::attempts::{self, Attempt};
use crate::store::known::Known;

#[derive(Clone, Default)]
pub struct Judge {
    pub known: Known,
    /// The site's verdicts on this very input.
    pub attempts: Vec<Attempt>,
    /// Whether the right answer may not be the known one, as under other parameters. A match
    /// then still counts, but a difference is no failure.
    pub may_differ: bool,
}

/// Why an answer need not be sent to the site.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    Empty,
    UnreadablePicture(String),
    AlreadyRight(String),
    /// With the reason, as in "already judged wrong". `submit --force` overrides it.
    Wrong {
        answer: String,
        reason: String,
    },
}

impl Judge {
    pub fn finding(&self, part: Part, answer: &Answer) -> Finding {
        let finding = against_known(part, answer, &self.known);
        let ruled_out =
            answer.line().and_then(|line| attempts::rule_out(&self.attempts, part, line));
        match (finding, ruled_out) {
            (Finding::Wrong { .. } | Finding::Guessed { matches: false, .. }, _)
                if self.may_differ =>
            {
                Finding::Unknown
            }
            (finding @ Finding::Wrong { .. }, _) => finding,
            // The site's verdict overrides an answer that was accepted by mistake.
            (_, Some(reason)) if !self.may_differ => Finding::RuledOut { reason },
            (finding, _) => finding,
        }
    }

    /// The one check of both `submit` and the key `s`.
    pub fn objection(&self, part: Part, answer: &Answer) -> Option<Objection> {
        let line = match answer.line() {
            None => return Some(Objection::UnreadablePicture(answer.text.clone())),
            Some("") => return Some(Objection::Empty),
            Some(line) => line,
        };
        let lines = &self.known.lines;
        let reason = match (
            attempts::rule_out(&self.attempts, part, line),
            against_known(part, answer, &self.known),
        ) {
            (Some(reason), _) => reason,
            (_, Finding::Correct { .. }) if lines[part].is_some() => {
                return Some(Objection::AlreadyRight(line.into()));
            }
            (_, Finding::Wrong { .. }) => match &lines[part] {
                Some(right) => {
                    format!("wrong by input.toml, where the right answer is known: {right}")
                }
                None => "not the picture in input.toml".into(),
            },
            _ if part == Part::Two && lines[Part::One].as_deref() == Some(line) => {
                "the answer to part 1".into()
            }
            _ => return None,
        };
        Some(Objection::Wrong { answer: line.into(), reason })
    }
}

fn against_known(part: Part, answer: &Answer, known: &Known) -> Finding {
    let (expected, is_right) = match (answer.line(), &known.lines[part], &known.pictures[part]) {
        (Some(line), Some(letters), picture) if answer.is_picture() => {
            let is_right = line.eq_ignore_ascii_case(letters);
            (
                picture.as_ref().filter(|it| is_right && **it == answer.text).unwrap_or(letters),
                is_right,
            )
        }
        (Some(line), Some(expected), _) => (expected, line == expected),
        (_, _, Some(picture)) => (picture, answer.agrees_with(&Answer::new(picture))),
        // The picture may well show a letter that neither font has.
        (None, Some(expected), None) if letters::may_show_unknown(expected, &answer.text) => {
            return Finding::Unknown;
        }
        (None, Some(expected), None) => (expected, false),
        (line, None, None) => {
            let Some(guess) = known.guess(part) else { return Finding::Unknown };
            return Finding::Guessed { guess: guess.into(), matches: line == Some(guess) };
        }
    };
    let expected = expected.clone();
    if is_right { Finding::Correct { expected } } else { Finding::Wrong { expected } }
}

#[cfg(test)]
mod tests {
    use aoc_wire::site::Verdict;

    use super::*;
    use crate::run::letters::tests::draw;

    fn judge(toml: &str) -> Judge {
        Judge { known: Known::parse(toml).unwrap(), ..Judge::default() }
    }

    fn word(answer: &str, judge: &Judge) -> String {
        match judge.finding(Part::One, &Answer::new(answer)) {
            Finding::Correct { .. } => "correct".into(),
            Finding::Wrong { .. } => "wrong".into(),
            Finding::RuledOut { reason } => reason,
            Finding::Guessed { matches, .. } => format!("guess {matches}"),
            _ => "unknown".into(),
        }
    }

    #[test]
    fn a_line_is_compared_as_text() {
        let cases = [
            ("part1 = 7", " 7\n", "correct"),
            ("part1 = 7", "07", "wrong"),
            ("part1 = 'ab'", "AB", "wrong"),
            ("part2 = 7", "7", "unknown"),
            ("[guessed]\npart1 = 7", "7", "guess true"),
            ("[guessed]\npart1 = 7", "8", "guess false"),
            ("part1 = 8\n[guessed]\npart1 = 7", "7", "wrong"),
        ];
        for (toml, answer, expected) in cases {
            assert_eq!(word(answer, &judge(toml)), expected, "{toml}: {answer}");
        }
    }

    #[test]
    fn a_picture_is_compared_with_letters_and_pictures() {
        let (hi, noise) = (draw("HI"), draw("HI").replacen('.', "#", 1));
        let stored = |picture: &str| format!("part1_picture = '''\n{picture}'''\n");
        let cases = [
            ("part1 = 'HI'".into(), hi.clone(), "correct"),
            ("part1 = 'HO'".into(), hi.clone(), "wrong"),
            ("part1 = 'HQ'".into(), hi.clone(), "wrong"),
            ("part1 = 'HI'".into(), noise.clone(), "wrong"),
            ("part1 = 'HI'".into(), "..\n..".into(), "wrong"),
            ("part1 = 1000".into(), noise.clone(), "wrong"),
            ("part1 = 'HQ'".into(), noise.clone(), "unknown"),
            ("part1 = 'CABDFE'".into(), "C\nA\nB\nD\nF\nE".into(), "wrong"),
            ("part1 = 'CABDFE'".into(), "1\n0\n1\n1\n0\n1".into(), "wrong"),
            ("part1 = 'CABDFE'".into(), noise.clone(), "wrong"),
            ("part1 = 'd,'".into(), noise.clone(), "wrong"),
            // Only the tall font has an X.
            ("part1 = 'HX'".into(), noise.clone(), "unknown"),
            (stored(&hi), hi.replace('#', "█"), "correct"),
            (stored(&hi), "HI".into(), "correct"),
            (stored(&hi), noise.clone(), "wrong"),
            (stored(&noise) + "part1 = 'HI'", noise.clone(), "correct"),
            (stored(&hi) + "part1 = 'HO'", hi.clone(), "wrong"),
        ];
        for (toml, answer, expected) in cases {
            assert_eq!(word(&answer, &judge(&toml)), expected, "{toml}\n{answer}");
        }
    }

    #[test]
    fn the_sites_verdicts_rule_answers_out() {
        let attempt =
            |part, answer: &str, verdict| Attempt { part, answer: answer.into(), verdict };
        let attempts = vec![
            attempt(Part::One, "500", Verdict::TooHigh),
            attempt(Part::One, "-5", Verdict::TooLow),
            attempt(Part::One, "HI", Verdict::Wrong),
            attempt(Part::Two, "7", Verdict::Wrong),
        ];
        let mut judge = Judge { attempts, ..judge("") };
        assert_eq!(word("500", &judge), "already judged too high");
        assert_eq!(word("600", &judge), "too high, since 500 already was");
        assert_eq!(word("-6", &judge), "too low, since -5 already was");
        assert_eq!(word(&draw("HI"), &judge), "already judged wrong");
        assert_eq!(word("7", &judge), "unknown");
        judge.known = Known::parse("part1 = 500").unwrap();
        assert_eq!(word("500", &judge), "already judged too high");
    }

    #[test]
    fn only_an_answer_that_may_earn_a_star_is_sent() {
        let (hi, ho) = (draw("HI"), draw("HO"));
        let picture = format!("part2_picture = '''\n{hi}'''");
        let cases = [
            ("", "7", "None"),
            ("", " ", "Empty"),
            ("", "#.\n.#", "UnreadablePicture"),
            ("part2 = 7", "7", "AlreadyRight"),
            ("part2 = 7", "8", "the right answer is known: 7"),
            ("part1 = 7", "7", "the answer to part 1"),
            (&picture, &hi, "None"),
            (&picture, &ho, "not the picture"),
            (&picture, "7", "not the picture"),
        ];
        for (toml, answer, expected) in cases {
            let objection = judge(toml).objection(Part::Two, &Answer::new(answer));
            assert!(format!("{objection:?}").contains(expected), "{toml}: {objection:?}");
        }
    }

    #[test]
    fn under_other_parameters_only_a_match_counts() {
        let judge = Judge { may_differ: true, ..judge("part1 = 7") };
        assert_eq!([word("7", &judge), word("8", &judge)], ["correct", "unknown"]);
    }
}
