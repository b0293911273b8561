//! The rules for guessing.
//!
//! A part is read from top to bottom, keeping track of which example the text is about. That
//! example's answer is the last result that is emphasised while it is the subject. Where the
//! subject is in doubt, nothing is guessed.

use std::collections::BTreeSet;

use aoc_wire::{ByPart, Part};

use super::outline::{Item, Paragraph, Sentence, Which};

/// Before this year most examples are in lists, and most blocks are diagrams.
const FIRST_YEAR_OF_BLOCKS: u16 = 2020;
/// Shorter code in a sentence is a value or a name, and no input.
const SHORTEST_INLINE_INPUT: usize = 5;

pub struct Candidate {
    pub text: String,
    symbols: BTreeSet<char>,
    pub answers: ByPart<Option<String>>,
    /// Whether the text that leads to it speaks of the puzzle input.
    is_announced: bool,
}

#[derive(Clone, Copy)]
enum Subject {
    Nothing,
    /// The candidate at this index.
    Example(usize),
    /// A block that may be a new example, or only illustrate a rule after the one at this index.
    AsideFrom(usize),
}

pub struct Reader {
    is_early: bool,
    pub candidates: Vec<Candidate>,
    subject: Subject,
}

impl Reader {
    pub fn new(year: u16) -> Self {
        Self {
            is_early: year < FIRST_YEAR_OF_BLOCKS,
            candidates: Vec::new(),
            subject: Subject::Nothing,
        }
    }

    /// Only adds to what an earlier part gave, so part 1's guesses do not depend on part 2.
    pub fn read(&mut self, part: Part, items: &[Item]) {
        let settled = self.candidates.len();
        self.subject = settled.checked_sub(1).map_or(Subject::Nothing, Subject::Example);
        // The last paragraph asks the question, about the real input.
        let (question, items) = match items.split_last() {
            Some((Item::Paragraph(question), rest)) => (Some(question), rest),
            _ => (None, items),
        };
        let has_introduced_block = items.windows(2).any(|pair| match pair {
            [Item::Paragraph(lead), Item::Block(_)] => self.introduction(part, lead).is_some(),
            _ => false,
        });
        let needs_fallback = part == Part::One && !self.is_early && !has_introduced_block;
        let inline = only_supposed_input(items).filter(|_| needs_fallback);

        for (index, item) in items.iter().enumerate() {
            let paragraph = match item {
                Item::Paragraph(paragraph) => paragraph,
                Item::Block(text) => {
                    if let Some(again) = self.position(text) {
                        self.subject = Subject::Example(again);
                    } else if needs_fallback && inline.is_none() && self.candidates.is_empty() {
                        self.add(text, false);
                    }
                    continue;
                }
            };
            let introduction = self.introduction(part, paragraph);
            for (at, sentence) in paragraph.sentences.iter().enumerate() {
                self.follow(sentence);
                if let Some(Item::Block(text)) = items.get(index + 1)
                    && introduction == Some(at)
                {
                    self.introduce(part, text, paragraph, sentence);
                } else if self.candidates.is_empty()
                    && let Some(input) = inline.filter(|it| supposed_input(sentence) == Some(it))
                {
                    self.add(&format!("{input}\n"), false);
                }
                if let Some(result) = &sentence.result {
                    // A list works through the steps, so its results are not the answer.
                    let is_answer = !paragraph.is_in_list && can_answer(result, question);
                    self.record(part, is_answer.then(|| result.clone()));
                }
            }
        }
        self.drop_unanswered(part, settled);
    }

    /// The index of the sentence with which a paragraph presents the block after it as an example.
    fn introduction(&self, part: Part, lead: &Paragraph) -> Option<usize> {
        let at = lead.sentences.iter().rposition(|sentence| {
            sentence.says(&["for example"])
                || part == Part::One && sentence.says(&["might look"])
                || sentence.offers_example()
        })?;
        let sentence = &lead.sentences[at];
        let has_own_input = long_code(sentence).is_some() && sentence.says(&["suppose", "if"]);
        // After a word about an earlier example, only a clear offer starts a new one.
        let context = if sentence.offers_example() || sentence.is_bare() { at } else { 0 };
        let is_about_earlier =
            lead.sentences[context..].iter().any(|it| it.refers_back().is_some());
        let is_plain =
            sentence.supposes() || sentence.offers_example() || lead.says(&["puzzle input"]);
        let is_last = at + 1 == lead.sentences.len();
        let is_sure = if self.is_early { is_plain && is_last } else { is_plain || is_last };
        (is_sure && !has_own_input && !is_about_earlier && !lead.is_in_list).then_some(at)
    }

    fn introduce(&mut self, part: Part, text: &str, lead: &Paragraph, sentence: &Sentence) {
        let is_announced = lead.says(&["puzzle input"]);
        if let Some(again) = self.position(text) {
            self.subject = Subject::Example(again);
            return;
        }
        let Some(last) = self.candidates.last() else {
            // If part 1 has no example in a block, a block of part 2 is likely a diagram.
            if part == Part::One || sentence.supposes() {
                self.add(text, is_announced);
            }
            return;
        };
        let symbols = symbols(text);
        let is_alike = self.candidates.iter().any(|it| are_alike(&it.symbols, &symbols));
        let may_replace = part == Part::One && !last.is_announced && last.answers[part].is_none();
        let is_new = match part {
            Part::One => text.len() > last.text.len(),
            Part::Two => sentence.is_bare() || sentence.supposes(),
        };
        let is_example = is_alike && (is_new || sentence.offers_example())
            || may_replace && (is_announced || sentence.offers_example());
        if is_example {
            self.add(text, is_announced);
        } else if is_alike {
            self.step_aside();
        }
    }

    fn step_aside(&mut self) {
        if let Subject::Example(index) = self.subject {
            self.subject = Subject::AsideFrom(index);
        }
    }

    /// Changes the subject, if the sentence does.
    fn follow(&mut self, sentence: &Sentence) {
        if sentence.offers_several() {
            if let Subject::Example(index) = self.subject
                && self.candidates[index].answers != ByPart::default()
            {
                self.subject = Subject::Nothing;
            }
            return;
        }
        let mut indices = 0..self.candidates.len();
        let size = |index: &usize| self.candidates[*index].text.len();
        let named = match (sentence.refers_back(), self.subject) {
            (Some(Which::First), _) => indices.next(),
            (Some(Which::Second), _) => indices.nth(1),
            (Some(Which::Largest), _) => indices.max_by_key(size),
            (Some(Which::Smallest), _) => indices.min_by_key(size),
            (Some(Which::Earlier), Subject::AsideFrom(index)) => Some(index),
            (Some(Which::Earlier), Subject::Nothing) => indices.last(),
            _ => None,
        };
        if let Some(index) = named {
            self.subject = Subject::Example(index);
        }
    }

    /// A later result overrules an earlier one, even if it is no answer itself.
    fn record(&mut self, part: Part, answer: Option<String>) {
        match self.subject {
            Subject::Example(index) => self.candidates[index].answers[part] = answer,
            Subject::AsideFrom(index) => self.candidates[index].answers[part] = None,
            Subject::Nothing => {}
        }
    }

    fn position(&self, text: &str) -> Option<usize> {
        self.candidates.iter().position(|it| it.text.trim_end() == text.trim_end())
    }

    fn add(&mut self, text: &str, is_announced: bool) {
        if text.trim().is_empty() || is_trace(text) {
            return self.step_aside();
        }
        self.subject = Subject::Example(self.candidates.len());
        let answers = ByPart::default();
        self.candidates.push(Candidate {
            text: text.into(),
            symbols: symbols(text),
            answers,
            is_announced,
        });
    }

    /// Keeps the `settled` examples of the part before, and of the new ones those with an answer.
    /// If that leaves none, the first is still worth having.
    fn drop_unanswered(&mut self, part: Part, settled: usize) {
        let mut new = self.candidates.split_off(settled);
        if settled == 0 && new.iter().all(|it| it.answers[part].is_none()) {
            new.truncate(1);
        } else {
            new.retain(|it| it.answers[part].is_some());
        }
        self.candidates.extend(new);
    }
}

/// If several are supposed, each is a piece of an input.
fn only_supposed_input(items: &[Item]) -> Option<&str> {
    let mut inputs = Vec::new();
    for item in items {
        if let Item::Paragraph(paragraph) = item {
            inputs.extend(paragraph.sentences.iter().filter_map(supposed_input));
        }
    }
    if let [input] = inputs[..] { Some(input) } else { None }
}

/// As in "suppose that the list is `1,2,3`".
fn supposed_input(sentence: &Sentence) -> Option<&str> {
    long_code(sentence).filter(|_| sentence.says(&["suppose"]))
}

fn long_code(sentence: &Sentence) -> Option<&str> {
    sentence.code.iter().find(|code| code.len() >= SHORTEST_INLINE_INPUT).map(String::as_str)
}

/// What the question itself quotes is no answer to it, and a count is a number.
fn can_answer(result: &str, question: Option<&Paragraph>) -> bool {
    let Some(question) = question else { return true };
    let is_quoted = question.sentences.iter().flat_map(|it| &it.code).any(|code| code == result);
    let wants_number = question.says(&["how many", "how much", "sum", "total", "multiply"]);
    !is_quoted && (!wants_number || result.parse::<i128>().is_ok())
}

/// The kinds of symbol that a text uses.
fn symbols(text: &str) -> BTreeSet<char> {
    let kind = |symbol| match symbol {
        '0'..='9' => '0',
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        _ => symbol,
    };
    text.chars().filter(|&symbol| symbol != '\n').map(kind).collect()
}

fn are_alike(a: &BTreeSet<char>, b: &BTreeSet<char>) -> bool {
    2 * a.intersection(b).count() >= a.union(b).count()
}

/// Whether a block shows the steps of a run, and so is no input.
fn is_trace(block: &str) -> bool {
    block.lines().any(|line| line.starts_with("After "))
}
