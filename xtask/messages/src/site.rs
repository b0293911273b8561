//! What xtask asks of the site client, and what comes back.
//!
//! The client reads one [`Request`] from standard input, and writes to standard output what its
//! [`Query`] names. A failure is a message on standard error, and exit status 1 or
//! [`VERDICT_UNKNOWN`].

use std::time::Duration;

use aoc_wire::{ByPart, Part};
use serde::{Deserialize, Serialize};

use crate::serde_part::{self, ByPartDef};

/// The exit status of a client that has failed although the site may have judged its answer.
pub const VERDICT_UNKNOWN: u8 = 3;

/// All that the client needs for one run. It has no `Debug`, so the cookie cannot be printed by accident.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub cookie: String,
    /// The variable or file that the cookie came from, for messages.
    pub cookie_source: String,
    /// The public URL of the tool's code, by which the User-Agent names its maintainer.
    pub repository: Option<String>,
    /// An address that the user has chosen to add to the User-Agent.
    pub contact: Option<String>,
    pub query: Query,
}

/// What is asked of the client.
#[derive(Serialize, Deserialize)]
pub enum Query {
    /// Gives nothing, and fails unless the site knows the cookie.
    Login,
    /// Gives the input, byte for byte.
    Input { year: u16, day: u8 },
    /// Gives a [`Puzzle`]. The user's input shows what an example looks like. It is not sent.
    Puzzle { year: u16, day: u8, input: Option<String> },
    /// Gives a `Vec` of one part's [`Candidate`]s, from the stored [`Puzzle::articles`]. It makes
    /// no request to the site, and needs no cookie.
    Candidates {
        articles: Vec<String>,
        year: u16,
        input: Option<String>,
        #[serde(with = "serde_part")]
        part: Part,
    },
    /// Gives a [`Reply`].
    Verdict {
        year: u16,
        day: u8,
        #[serde(with = "serde_part")]
        part: Part,
        answer: String,
    },
    /// Gives the site's JSON, byte for byte. A `view_key` is sent in place of the cookie, and
    /// is as secret.
    Leaderboard { year: u16, id: u64, view_key: Option<String> },
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Puzzle {
    /// The `<article>` element of each visible part, as the site sent it.
    pub articles: Vec<String>,
    /// Each visible part as Markdown, whose first line is its heading.
    pub parts: Vec<String>,
    /// The answers that the site has accepted, from part 1 on.
    pub answers: Vec<String>,
    /// The text of every preformatted block, diagrams included. Examples that are not in a block
    /// come last.
    pub blocks: Vec<String>,
    /// For each block, the sentence before it as plain text. It is empty if there is none.
    pub leads: Vec<String>,
    /// The blocks that seem to be examples, the main one first.
    pub examples: Vec<Example>,
    /// The examples of one line each that stand in lists, in the page's order.
    pub cases: Vec<Case>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// The example's one line, without a line end.
    pub text: String,
    /// The part that first lists this case.
    #[serde(with = "serde_part")]
    pub part: Part,
    /// The answers that are guessed from the page.
    #[serde(with = "ByPartDef")]
    pub answers: ByPart<Option<String>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// The index of the example's text in [`Puzzle::blocks`].
    pub block: usize,
    /// The answers that are guessed from the page.
    #[serde(with = "ByPartDef")]
    pub answers: ByPart<Option<String>>,
}

/// A text on the page that could be an example, with the values that one part states for it.
/// Values that a day could give by chance, such as 0, are left out.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub text: String,
    /// Whether the text is worth trying as an example although the user has not saved it.
    pub looks_like_input: bool,
    /// The value that is most likely the text's answer, as in [`Example`] and [`Case`].
    pub guess: Option<String>,
    pub emphasised: Vec<String>,
    /// The values without emphasis. From 2020 on, pages emphasise answers, so this is empty.
    pub plain: Vec<String>,
}

/// What the site said to an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub verdict: Verdict,
    /// Whether the answer is right for another account's input.
    pub someone_else: bool,
    pub wait: Option<Duration>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Right,
    Wrong,
    TooHigh,
    TooLow,
    TooSoon,
    WrongLevel,
    Unknown,
}
