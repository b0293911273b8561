//! What the question at the end of a part says about its answer.

use super::outline::{Code, Paragraph, Sentence};

/// Shorter words, and these, do not show what a question is about.
const SHORTEST_KEYWORD: usize = 5;
const COMMON_WORDS: [&str; 8] =
    ["after", "could", "input", "puzzle", "should", "there", "which", "would"];

#[derive(Default)]
pub struct Question<'a> {
    quoted: Vec<&'a str>,
    keywords: Vec<&'a str>,
    wants_number: bool,
}

impl<'a> Question<'a> {
    pub fn new(paragraph: &'a Paragraph) -> Self {
        let sentences = || paragraph.sentences.iter();
        let words = sentences().filter(|it| it.is_question).flat_map(Sentence::words);
        let is_keyword =
            |word: &&str| word.len() >= SHORTEST_KEYWORD && !COMMON_WORDS.contains(word);
        Self {
            quoted: sentences().flat_map(|it| &it.code).map(|code| code.text.as_str()).collect(),
            keywords: words.filter(is_keyword).collect(),
            wants_number: paragraph.says(&["how many", "how much", "sum", "total", "multiply"]),
        }
    }

    /// A count must be a number.
    pub fn allows(&self, answer: &str) -> bool {
        !self.wants_number || answer.parse::<i128>().is_ok()
    }

    /// What the question itself quotes is no answer to it.
    pub fn quotes(&self, value: &str) -> bool {
        self.quoted.contains(&value)
    }

    /// A value without emphasis that the sentence gives in the question's own words, as in "the
    /// password is `abc`" or "it takes `11` steps".
    pub fn stated_answer<'s>(&self, sentence: &'s Sentence) -> Option<&'s str> {
        let is_stated = |code: &&Code| {
            let is_on_topic = code.words_before.split(' ').any(|it| self.keywords.contains(&it));
            is_on_topic && code.follows(&["is", "are", "be", "of"])
                || self.keywords.contains(&code.word_after.as_str())
        };
        let value = sentence.code.iter().filter(is_stated).filter_map(Code::value).next_back();
        value.filter(|value| self.allows(value) && !self.quotes(value))
    }
}
