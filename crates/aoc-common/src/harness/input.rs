//! Reads the input, once, into the text that every day sees.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use aoc_wire::Mode;
use aoc_wire::text::{self, MAX_INPUT_BYTES, NotText};

use super::options::Options;
use crate::ParseError;

pub struct Input {
    name: String,
    pub text: String,
}

impl Input {
    pub fn read(options: &Options) -> Result<Self> {
        let path = options.input.as_deref();
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        if options.mode == Mode::Probe {
            return Ok(Self { name, text: String::new() });
        }
        let bytes = read_bytes(path).with_context(|| format!("cannot read {name}"))?;
        Self::decode(name, &bytes)
    }

    pub fn decode(name: String, bytes: &[u8]) -> Result<Self> {
        let text = match text::decode(bytes) {
            Ok(text) => text,
            Err(NotText { lossy }) => {
                let input = Self { name, text: lossy };
                let at = input.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
                let message = "this is not text: save the file as UTF-8";
                bail!(input.describe_error(&ParseError::new(&input.text[at..], message).into()));
            }
        };
        ensure!(!text.trim_start().is_empty(), "{name} is empty");
        ensure!(
            !text::is_site_page(&text),
            "{name} is a log-in or error page from the site, not a puzzle input: \
             log in, and download the input again"
        );
        Ok(Self { name, text })
    }

    pub fn without_last_line_ends(&self) -> &str {
        self.text.trim_end_matches(['\n', '\r'])
    }

    /// The message for `error`, with its line and column in this input if it has them.
    pub fn describe_error(&self, error: &anyhow::Error) -> String {
        let place = error.chain().find_map(|e| e.downcast_ref::<ParseError>()?.locate(&self.text));
        match place {
            Some(at) => format!("{}:{}:{}: {error:#}\n{at}", self.name, at.line(), at.column()),
            None => format!("{error:#}"),
        }
    }
}

fn read_bytes(path: Option<&Path>) -> Result<Vec<u8>> {
    let check = |size| {
        ensure!(
            size <= MAX_INPUT_BYTES,
            "it is larger than the limit of {} MiB",
            MAX_INPUT_BYTES >> 20
        );
        Ok(())
    };
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = match path {
        Some(path) => {
            let file = File::open(path)?;
            let size = file.metadata()?.len();
            check(size)?;
            bytes.try_reserve_exact(size as usize)?;
            Box::new(file)
        }
        None => Box::new(io::stdin()),
    };
    // A pipe has no size to check beforehand.
    check(source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> Result<String, String> {
        Input::decode("in.txt".into(), bytes).map(|input| input.text).map_err(|e| e.to_string())
    }

    #[test]
    fn input_that_is_not_a_puzzle_is_rejected_with_the_reason() {
        let cases: [(&[u8], &str); 5] = [
            (b"", "in.txt is empty"),
            (b"\xef\xbb\xbf \r\n", "in.txt is empty"),
            (b"ab\nc\xe9", "in.txt:2:2: this is not text"),
            (b"Puzzle inputs differ by user.", "page from the site"),
            (b"\n<!DOCTYPE html>\n<html>", "page from the site"),
        ];
        for (bytes, expected) in cases {
            let message = decode(bytes).unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
    }
}
