//! Compares an answer with what is known about its input. It does no I/O.

use aoc_wire::Part;

use super::letters;
use super::outcome::{Answer, Finding};
use crate::store::attempts::{self, Attempt};
use crate::store::known::Known;

#[derive(Clone, Default)]
pub struct Evidence {
    pub known: Known,
    /// The site's verdicts on this very input.
    pub attempts: Vec<Attempt>,
    /// Whether the right answer may not be the known one, as under other parameters. A match
    /// then still counts, but a difference is no failure.
    pub may_differ: bool,
}

pub fn judge(part: Part, answer: &Answer, evidence: &Evidence) -> Finding {
    let finding = against_known(part, answer, &evidence.known);
    let ruled_out =
        answer.line().and_then(|line| attempts::rule_out(&evidence.attempts, part, line));
    match (finding, ruled_out) {
        (Finding::Wrong { .. } | Finding::Guessed { matches: false, .. }, _)
            if evidence.may_differ =>
        {
            Finding::Unknown
        }
        (finding @ Finding::Wrong { .. }, _) => finding,
        // The site's verdict overrides an answer that was accepted by mistake.
        (_, Some(reason)) if !evidence.may_differ => Finding::RuledOut { reason },
        (finding, _) => finding,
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

    fn evidence(toml: &str) -> Evidence {
        Evidence { known: Known::parse(toml).unwrap(), ..Evidence::default() }
    }

    fn word(answer: &str, evidence: &Evidence) -> String {
        match judge(Part::One, &Answer::new(answer), evidence) {
            Finding::Correct { .. } => "correct".into(),
            Finding::Wrong { .. } => "wrong".into(),
            Finding::RuledOut { reason } => reason,
            Finding::Guessed { matches, .. } => format!("guess {matches}"),
            Finding::Unknown => "unknown".into(),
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
            assert_eq!(word(answer, &evidence(toml)), expected, "{toml}: {answer}");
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
            assert_eq!(word(&answer, &evidence(&toml)), expected, "{toml}\n{answer}");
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
        let mut evidence = Evidence { attempts, ..evidence("") };
        assert_eq!(word("500", &evidence), "already judged too high");
        assert_eq!(word("600", &evidence), "too high, since 500 already was");
        assert_eq!(word("-6", &evidence), "too low, since -5 already was");
        assert_eq!(word(&draw("HI"), &evidence), "already judged wrong");
        assert_eq!(word("7", &evidence), "unknown");
        evidence.known = Known::parse("part1 = 500").unwrap();
        assert_eq!(word("500", &evidence), "already judged too high");
    }

    #[test]
    fn under_other_parameters_only_a_match_counts() {
        let evidence = Evidence { may_differ: true, ..evidence("part1 = 7") };
        assert_eq!([word("7", &evidence), word("8", &evidence)], ["correct", "unknown"]);
    }
}
