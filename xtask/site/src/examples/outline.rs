//! A part of a puzzle as a run of paragraphs and blocks, and what the wording of a sentence says.

use std::mem;

use htmd::node::Node;

use crate::html::{self, Span};
use crate::text;

/// Words before a number that is a limit, as in "at most `100`".
const LIMITS: &[&str] = &["than", "at least", "at most"];

pub enum Item {
    Paragraph(Paragraph),
    Block(String),
}

pub struct Paragraph {
    pub sentences: Vec<Sentence>,
    pub is_in_list: bool,
}

#[derive(Default)]
pub struct Sentence {
    /// The sentence as it is written, with one space between words.
    pub text: String,
    /// In lower case, without punctuation or code, and with a space on each side of every word.
    words: String,
    pub code: Vec<Code>,
    pub is_question: bool,
}

/// A piece of code in a sentence.
#[derive(Default)]
pub struct Code {
    pub text: String,
    /// The word that it emphasises, unless that is a limit.
    pub result: Option<String>,
    /// The sentence up to here, in the form of [`Sentence::words`].
    pub words_before: String,
    /// The next word that is no code.
    pub word_after: String,
    /// Whether it is in brackets, or part of a reason.
    is_aside: bool,
}

/// Which of several examples a sentence names.
#[derive(Clone, Copy)]
pub enum Which {
    First,
    Second,
    Largest,
    Smallest,
    /// One that was shown before, without saying which.
    Earlier,
}

pub fn outline(element: &Node, is_in_list: bool) -> Vec<Item> {
    let mut items = Vec::new();
    let children: Vec<_> = html::children(element).collect();
    let is_inline = |node: &Node| node.find(html::is_block).is_none();
    for nodes in children.chunk_by(|a, b| is_inline(a) && is_inline(b)) {
        let node = &nodes[0];
        if node.tag_name() == Some("pre") {
            items.push(Item::Block(html::text(node)));
        } else if !is_inline(node) {
            items.extend(outline(node, is_in_list || node.tag_name() == Some("li")));
        } else {
            let sentences = sentences(&html::spans(nodes));
            if !sentences.is_empty() {
                items.push(Item::Paragraph(Paragraph { sentences, is_in_list }));
            }
        }
    }
    items
}

fn sentences(spans: &[Span]) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let mut sentence = Sentence::default();
    let mut open_brackets = 0_usize;
    for stretch in spans.chunk_by(|a, b| a.is_code == b.is_code) {
        let text = html::plain(stretch);
        if stretch[0].is_code {
            sentence.text += &text;
            let words_before = format!(" {} ", text::words(&sentence.words));
            let is_aside = open_brackets > 0 || sentence.says(&["because", "since"]);
            let mut code = Code { text, words_before, is_aside, ..Code::default() };
            code.result = result(stretch).filter(|_| !code.follows(LIMITS));
            sentence.code.push(code);
            continue;
        }
        for word in text.split_inclusive(' ') {
            let letters = word.to_lowercase().replace(|it: char| !it.is_alphanumeric(), " ");
            if let Some(code) = sentence.code.last_mut()
                && code.word_after.is_empty()
            {
                code.word_after = letters.trim().into();
            }
            sentence.text += word;
            sentence.words += &letters;
            open_brackets += word.matches('(').count();
            open_brackets = open_brackets.saturating_sub(word.matches(')').count());
            sentence.is_question |= word.contains('?');
            if word.ends_with(' ') && word.trim_end_matches([' ', ')']).ends_with(['.', '!', '?']) {
                sentences.push(mem::take(&mut sentence));
            }
        }
        sentence.words.push(' ');
    }
    sentences.push(sentence);
    sentences.retain(|it| !it.words.trim().is_empty() || !it.code.is_empty());
    for sentence in &mut sentences {
        sentence.text = text::words(&sentence.text);
        sentence.words = format!(" {} ", text::words(&sentence.words));
    }
    sentences
}

/// One emphasised word that is all of the code, or all that follows its last `=`.
fn result(code: &[Span]) -> Option<String> {
    let (last, before) = code.split_last()?;
    let is_result =
        last.is_emphasised && before.last().is_none_or(|span| span.text.trim_end().ends_with('='));
    let value = last.text.rsplit(" = ").next()?.trim();
    let is_word = value.contains(char::is_alphanumeric) && !value.contains(char::is_whitespace);
    (is_result && is_word).then(|| value.into())
}

impl Code {
    pub fn follows(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.words_before.ends_with(&format!(" {phrase} ")))
    }

    /// What it may give as an answer without emphasis: a number, or a word after "is".
    pub fn value(&self) -> Option<&str> {
        let value = self.text.rsplit(" = ").next()?.trim();
        // What a text "becomes" is a step on the way.
        let is_number = value.parse::<i128>().is_ok() && !self.follows(&["becomes"]);
        let is_word = value.len() > 1
            && value.chars().all(char::is_alphanumeric)
            && self.follows(&["is", "are", "be"]);
        ((is_number || is_word) && !self.is_aside && !self.follows(LIMITS)).then_some(value)
    }
}

impl Sentence {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.split_whitespace()
    }

    /// Its last emphasised result.
    pub fn result(&self) -> Option<&str> {
        self.code.iter().rev().find_map(|code| code.result.as_deref())
    }

    pub fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.words.contains(&format!(" {phrase} ")))
    }

    /// Whether "example" comes at most two words after one of these.
    fn qualifies_example(&self, qualifiers: &[&str]) -> bool {
        let words: Vec<_> = self.words().collect();
        (0..words.len()).any(|at| {
            words[at] == "example"
                && !words[..at].ends_with(&["for"])
                && words[at.saturating_sub(3)..at].iter().any(|word| qualifiers.contains(word))
        })
    }

    /// As in "the larger example" or "the same list as above".
    pub fn refers_back(&self) -> Option<Which> {
        let is_definite = self.qualifies_example(&["the"]);
        if is_definite {
            let names: [(&[&str], _); 4] = [
                (&["larger", "largest", "bigger", "longer"], Which::Largest),
                (&["smaller", "smallest", "shorter"], Which::Smallest),
                (&["first", "original"], Which::First),
                (&["second"], Which::Second),
            ];
            if let Some((_, which)) = names.iter().find(|it| self.qualifies_example(it.0)) {
                return Some(*which);
            }
        }
        let is_earlier = is_definite && !self.says(&["following", "below"])
            || self.says(&["above example", "example above", "as above", "same example"]);
        is_earlier.then_some(Which::Earlier)
    }

    /// As in "here is another example".
    pub fn offers_example(&self) -> bool {
        let is_shown = self.says(&["consider", "here is", "here s"]);
        self.refers_back().is_none()
            && (self.qualifies_example(&["a", "an", "another", "following"])
                || is_shown && self.qualifies_example(&["this"]))
    }

    /// Whether it is "For example:" and no more.
    pub fn is_bare(&self) -> bool {
        self.words.trim() == "for example"
    }

    /// As in "here are a few more examples", which are seldom whole inputs.
    pub fn offers_several(&self) -> bool {
        self.says(&["more examples", "other examples", "some examples", "few examples"])
    }

    /// As in "suppose you have the following list".
    pub fn supposes(&self) -> bool {
        self.says(&["suppose", "consider", "given", "the following", "might look"])
    }
}

impl Paragraph {
    pub fn last_sentence(&self) -> &Sentence {
        self.sentences.last().expect("`outline` makes no empty paragraph")
    }

    pub fn says(&self, phrases: &[&str]) -> bool {
        self.sentences.iter().any(|sentence| sentence.says(phrases))
    }
}
