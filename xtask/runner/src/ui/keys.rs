//! Reads the keyboard, through the `aoc-show` program.
//!
//! That program has the terminal's settings, and puts them back when its pipe from us closes. So
//! the terminal is left as it was found, even if xtask is killed.

use std::io::Read;
use std::path::Path;
use std::process::{self, Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use anyhow::{Context, Result, ensure};
use aoc_wire::viewer::{self, READY, Task};

use super::output;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Submit,
    RunAgain,
    Puzzle,
    Quit,
}

pub struct Keys {
    _reader: Reader,
    pressed: Receiver<Key>,
}

impl Keys {
    pub fn start(program: &Path) -> Result<Self> {
        let (reader, mut pipe) = Reader::start(program, Task::Keys)?;
        let (sender, pressed) = mpsc::channel();
        thread::spawn(move || {
            let (mut byte, mut is_quitting) = ([0], false);
            while pipe.read_exact(&mut byte).is_ok() {
                let key = match viewer::Key::from_byte(byte[0]) {
                    Some(viewer::Key::Char('s' | 'S')) => Key::Submit,
                    Some(viewer::Key::Char('r' | 'R')) => Key::RunAgain,
                    Some(viewer::Key::Char('p' | 'P')) => Key::Puzzle,
                    Some(viewer::Key::Char('q' | 'Q') | viewer::Key::Interrupt) => Key::Quit,
                    _ => continue,
                };
                // A request to the site is seen through, so that its verdict is stored.
                if is_quitting && byte[0] == viewer::Key::Interrupt.to_byte() {
                    output::note("");
                    process::exit(130);
                } else if key == Key::Quit {
                    output::status("Quitting. Ctrl-C does not wait for the site's reply");
                    is_quitting = true;
                }
                let _ = sender.send(key);
            }
        });
        Ok(Self { _reader: reader, pressed })
    }

    /// The oldest key that has not been taken. A terminal that has gone quits.
    pub fn take(&self) -> Option<Key> {
        match self.pressed.try_recv() {
            Ok(key) => Some(key),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Key::Quit),
        }
    }
}

/// Asks for a line, which is not echoed.
pub fn ask_secretly(program: &Path, question: &str) -> Result<String> {
    let (mut reader, mut pipe) = Reader::start(program, Task::Secret)?;
    output::prompt(question);
    let mut line = String::new();
    pipe.read_to_string(&mut line)?;
    output::note("");
    ensure!(reader.0.wait()?.success(), "interrupted");
    Ok(line)
}

struct Reader(Child);

impl Reader {
    fn start(program: &Path, task: Task) -> Result<(Self, ChildStdout)> {
        let mut command = Command::new(program);
        command.arg(task.name()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut reader = Self(command.spawn().context("cannot start aoc-show")?);
        let mut pipe = reader.0.stdout.take().context("no pipe")?;
        let mut first = [0];
        ensure!(
            pipe.read_exact(&mut first).is_ok() && first == [READY],
            "cannot read the keyboard"
        );
        Ok((reader, pipe))
    }
}

impl Drop for Reader {
    /// Waiting closes its pipe first.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
