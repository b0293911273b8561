//! Cuts a day's prints to their start and their end, and keeps them whole in a file.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use super::format;
use super::output::{self, DIM};

/// From the start, and again from the end.
const LINES: usize = 10;
const BYTES: usize = 800;
/// A day that prints for ever must not fill the disk.
const FILE_BYTES: usize = 64 << 20;

pub struct Flood {
    path: PathBuf,
    file: Option<File>,
    total: usize,
    lines_shown: usize,
    bytes_shown: usize,
    /// The newest of the prints that are held back, and how many those are in all.
    end: Vec<u8>,
    bytes_held: usize,
}

impl Flood {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            file: None,
            total: 0,
            lines_shown: 0,
            bytes_shown: 0,
            end: Vec::new(),
            bytes_held: 0,
        }
    }

    pub fn take(&mut self, mut bytes: &[u8]) {
        self.write_to_file(bytes);
        while self.lines_shown < LINES && self.bytes_held == 0 && !bytes.is_empty() {
            let length =
                bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |at| at + 1);
            if self.bytes_shown + length > BYTES {
                break;
            }
            let (line, rest) = bytes.split_at(length);
            output::pass_on(line);
            self.lines_shown += usize::from(line.ends_with(b"\n"));
            self.bytes_shown += length;
            bytes = rest;
        }
        self.bytes_held += bytes.len();
        self.end.extend_from_slice(bytes);
        self.end.drain(..self.end.len().saturating_sub(BYTES));
    }

    /// The newest line that is held back.
    pub fn last_line(&self) -> Option<String> {
        String::from_utf8_lossy(&self.end).lines().next_back().map(format::plain)
    }

    /// Shows the end of what was held back.
    pub fn show_end(&mut self) {
        let end = String::from_utf8_lossy(&self.end).into_owned();
        let lines: Vec<_> = end.split_inclusive('\n').collect();
        let is_mid_line = self.bytes_held > self.end.len() && lines.len() > 1;
        let first = lines.len().saturating_sub(LINES).max(usize::from(is_mid_line));
        if first > 0 || self.bytes_held > self.end.len() {
            let kept = match (&self.file, self.path.display()) {
                (None, path) => format!("{path} cannot be written"),
                (Some(_), path) if self.total > FILE_BYTES => {
                    format!("the first {} MiB are in {path}", FILE_BYTES >> 20)
                }
                (Some(_), path) => format!("all are in {path}"),
            };
            output::note(format!("{DIM}… prints are cut here; {kept}{DIM:#}"));
        }
        for line in &lines[first..] {
            output::pass_on(line.as_bytes());
        }
        self.end.clear();
        self.bytes_held = 0;
    }

    fn write_to_file(&mut self, bytes: &[u8]) {
        if self.total == 0 {
            let _ = fs::create_dir_all(self.path.with_file_name(""));
            self.file = File::create(&self.path).ok();
        }
        if self.total < FILE_BYTES
            && self.file.as_mut().is_some_and(|file| file.write_all(bytes).is_err())
        {
            self.file = None;
        }
        self.total += bytes.len();
    }
}
