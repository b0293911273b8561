//! The rules for examples in blocks, and for their answers.
//!
//! A part is read from top to bottom, keeping track of which example the text is about. That
//! example's answer is the last result that is emphasised while it is the subject. Where the
//! subject is in doubt, nothing is guessed.

use std::collections::BTreeSet;

use aoc_wire::{ByPart, Part};

use super::inline;
use super::outline::{Item, Paragraph, Sentence, Which};
use super::question::Question;
use super::shape::{self, Likeness, Shape};

pub struct Candidate {
    pub text: String,
    symbols: BTreeSet<char>,
    pub answers: ByPart<Option<String>>,
    /// Whether the text that leads to it speaks of the puzzle input.
    is_announced: bool,
    /// Once the text has emphasised an answer, one without emphasis no longer counts.
    has_emphasised_answer: ByPart<bool>,
}

#[derive(Clone, Copy)]
enum Subject {
    Nothing,
    /// The candidate at this index.
    Example(usize),
    /// A block that may be a new example, or only illustrate a rule after the one at this index.
    AsideFrom(usize),
}

pub struct Reader<'a> {
    input: Option<&'a Shape>,
    /// Whether only a plain introduction makes a block an example.
    is_cautious: bool,
    pub candidates: Vec<Candidate>,
    subject: Subject,
}

impl<'a> Reader<'a> {
    pub fn new(input: Option<&'a Shape>, is_cautious: bool) -> Self {
        Self { input, is_cautious, candidates: Vec::new(), subject: Subject::Nothing }
    }

    /// Only adds to what an earlier part gave, so part 1's guesses do not depend on part 2.
    pub fn read(&mut self, part: Part, items: &[Item], question: &Question) {
        let settled = self.candidates.len();
        self.subject = settled.checked_sub(1).map_or(Subject::Nothing, Subject::Example);
        let has_introduced_block = items.windows(2).any(|pair| match pair {
            [Item::Paragraph(lead), Item::Block(text)] => {
                self.introduction(part, lead).is_some() && self.looks(Likeness::Similar, text)
            }
            _ => false,
        });
        let needs_fallback = part == Part::One && !self.is_cautious && !has_introduced_block;
        let in_sentences =
            if needs_fallback { inline::examples(items, self.input) } else { Vec::new() };

        for (index, item) in items.iter().enumerate() {
            let paragraph = match item {
                Item::Paragraph(paragraph) => paragraph,
                Item::Block(text) => {
                    if let Some(again) = self.position(text) {
                        self.subject = Subject::Example(again);
                    } else if needs_fallback
                        && in_sentences.is_empty()
                        && self.candidates.is_empty()
                        && self.looks(Likeness::Same, text)
                    {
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
                    && (self.looks(Likeness::Similar, text) || self.is_like_a_candidate(text))
                {
                    self.introduce(part, text, paragraph, sentence);
                } else if let Some(text) = inline::example(sentence, self.input)
                    && in_sentences.contains(&text)
                    && self.position(text).is_none()
                {
                    self.add(&format!("{text}\n"), false);
                }
                self.read_answer(part, sentence, question, paragraph.is_in_list);
            }
        }
        self.drop_unanswered(part, settled);
    }

    /// Any text passes if there is no input.
    fn looks(&self, likeness: Likeness, text: &str) -> bool {
        self.input.is_none_or(|input| input.likeness(text) >= likeness)
    }

    fn is_like_a_candidate(&self, text: &str) -> bool {
        let symbols = symbols(text);
        self.candidates.iter().any(|it| are_alike(&it.symbols, &symbols))
    }

    /// The index of the sentence with which a paragraph presents the block after it as an example.
    fn introduction(&self, part: Part, lead: &Paragraph) -> Option<usize> {
        let at = lead.sentences.iter().rposition(|sentence| {
            sentence.says(&["for example"])
                || part == Part::One && sentence.says(&["might look"])
                || sentence.offers_example()
        })?;
        let sentence = &lead.sentences[at];
        let has_own_input = inline::long_code(sentence)
            .is_some_and(|it| self.looks(Likeness::Same, it))
            && sentence.says(&["suppose", "if"]);
        // After a word about an earlier example, only a clear offer starts a new one.
        let context = if sentence.offers_example() || sentence.is_bare() { at } else { 0 };
        let is_about_earlier =
            lead.sentences[context..].iter().any(|it| it.refers_back().is_some());
        let is_plain =
            sentence.supposes() || sentence.offers_example() || lead.says(&["puzzle input"]);
        let is_last = at + 1 == lead.sentences.len();
        let is_sure = if self.is_cautious { is_plain && is_last } else { is_plain || is_last };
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
        let is_alike = self.is_like_a_candidate(text);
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
            self.start_aside();
        }
    }

    fn start_aside(&mut self) {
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

    /// A later result overrules an earlier one, even if it is no answer itself. A list works
    /// through the steps, so its results are no answers.
    fn read_answer(
        &mut self,
        part: Part,
        sentence: &Sentence,
        question: &Question,
        is_in_list: bool,
    ) {
        let (Subject::Example(index) | Subject::AsideFrom(index)) = self.subject else { return };
        let is_on_subject = matches!(self.subject, Subject::Example(_));
        let example = &mut self.candidates[index];
        if let Some(result) = sentence.result() {
            let is_answer = !is_in_list && question.allows(result) && !question.quotes(result);
            example.answers[part] = (is_answer && is_on_subject).then(|| result.into());
            example.has_emphasised_answer[part] |= is_answer;
        } else if let Some(answer) = question.stated_answer(sentence)
            && is_on_subject
            && !is_in_list
            && !self.is_cautious
            && !example.has_emphasised_answer[part]
            && answer != example.text.trim()
        {
            example.answers[part] = Some(answer.into());
        }
    }

    fn position(&self, text: &str) -> Option<usize> {
        self.candidates.iter().position(|it| it.text.trim_end() == text.trim_end())
    }

    fn add(&mut self, text: &str, is_announced: bool) {
        if text.trim().is_empty() || is_trace(text) {
            return self.start_aside();
        }
        self.subject = Subject::Example(self.candidates.len());
        let answers = ByPart::default();
        self.candidates.push(Candidate {
            text: text.into(),
            symbols: symbols(text),
            answers,
            is_announced,
            has_emphasised_answer: ByPart::default(),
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

/// The kinds of symbol that a text uses.
fn symbols(text: &str) -> BTreeSet<char> {
    text.chars().filter(|&symbol| symbol != '\n').map(shape::kind).collect()
}

fn are_alike(a: &BTreeSet<char>, b: &BTreeSet<char>) -> bool {
    2 * a.intersection(b).count() >= a.union(b).count()
}

/// Whether a block shows the steps of a run, and so is no input.
fn is_trace(block: &str) -> bool {
    block.lines().any(|line| line.starts_with("After "))
}
