//! Reads the input, once, into the text that every day sees.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::options::{Mode, Options};
use crate::ParseError;

const MAX_BYTES: u64 = 64 << 20;

/// How the pages begin that get saved in place of an input, in lower case.
const SITE_PAGES: [&str; 7] = [
    "puzzle inputs differ by user",
    "please don't repeatedly request this endpoint",
    "404 not found",
    "500 internal server error",
    "internal server error",
    "<!doctype html",
    "<html",
];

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
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let input = Self { name, text: text.replace("\r\n", "\n") };
        let Self { name, text } = &input;
        if malformed {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            let error = ParseError::new(&text[at..], "this is not text: save the file as UTF-8");
            bail!(input.explain(&error.into()));
        }
        let start = text.trim_start().chars().take(64).collect::<String>().to_lowercase();
        ensure!(!start.is_empty(), "{name} is empty");
        ensure!(
            !SITE_PAGES.iter().any(|page| start.starts_with(page)),
            "{name} is a log-in or error page from the site, not a puzzle input: \
             delete it, log in, and download the input again"
        );
        Ok(input)
    }

    /// The message for `error`, with the place in this input if it has one.
    pub fn explain(&self, error: &anyhow::Error) -> String {
        let place = error.chain().find_map(|e| e.downcast_ref::<ParseError>()?.locate(&self.text));
        match place {
            Some(at) => format!("{}:{}:{}: {error:#}\n{at}", self.name, at.line(), at.column()),
            None => format!("{error:#}"),
        }
    }
}

fn read_bytes(path: Option<&Path>) -> Result<Vec<u8>> {
    let check = |size| {
        ensure!(size <= MAX_BYTES, "it is larger than the limit of {} MiB", MAX_BYTES >> 20);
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
    check(source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> Result<String, String> {
        Input::decode("in.txt".into(), bytes).map(|input| input.text).map_err(|e| e.to_string())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let units = || "\u{feff} é \r\nb\r\n".encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        for bytes in [" é \nb\n".as_bytes(), "\u{feff} é \r\nb\r\n".as_bytes(), &little, &big] {
            assert_eq!(decode(bytes).unwrap(), " é \nb\n");
        }
    }

    #[test]
    fn what_is_no_input_is_named() {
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
