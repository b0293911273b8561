//! What a command said, and assertions about it.

use std::process::{Command, Output};

use serde_json::Value;

/// A command that has ended. Each method asserts what it is named after.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn fails(self) -> Self {
        self.exits(1)
    }

    /// On either stream, however many spaces there are between the words.
    #[track_caller]
    pub fn says(self, phrase: &str) -> Self {
        assert!(self.words().contains(phrase), "no {phrase:?} in\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn never_says(self, phrase: &str) -> Self {
        assert!(!self.words().contains(phrase), "{phrase:?} in\n{}\n{}", self.out, self.err);
        self
    }

    /// Each line of the JSON, as `PART ANSWER STATUS, ...`.
    #[track_caller]
    pub fn gives(self, expected: &[&str]) -> Self {
        let part = |part: &Value| {
            let (answer, status) =
                (part["answer"].as_str().unwrap_or("-"), part["status"].as_str().unwrap());
            format!("{} {answer} {status}", part["part"])
        };
        let line = |line: &Value| {
            line["parts"].as_array().unwrap().iter().map(part).collect::<Vec<_>>().join(", ")
        };
        assert_eq!(self.json().iter().map(line).collect::<Vec<_>>(), expected, "{}", self.err);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    fn words(&self) -> String {
        let words: Vec<_> =
            self.out.split_whitespace().chain(self.err.split_whitespace()).collect();
        words.join(" ").replace('\\', "/")
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self { status: output.status.code(), out, err }
    }
}
