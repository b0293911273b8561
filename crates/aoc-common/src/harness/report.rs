//! Tells a person, or xtask, what happens in a run.
//!
//! xtask reads both output streams through one pipe, so that answers keep their place among a
//! day's own prints. A record is [`MARK`], a line of words that ends with a length, and that many
//! bytes of text. `xtask/src/records.rs` is the other end.

use std::io::{self, ErrorKind, Write};
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::Point;

/// No `println!` can forge this, because UTF-8 has no byte 0xFF.
const MARK: &[u8] = b"\xffaoc ";

/// A timed stretch of a run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Parse,
    Part1,
    Part2,
    Both,
    Total,
}

impl Phase {
    /// The parts that this phase answers.
    pub fn parts(self) -> &'static [u8] {
        match self {
            Self::Part1 => &[1],
            Self::Part2 => &[2],
            Self::Both => &[1, 2],
            Self::Parse | Self::Total => &[],
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Parse => "parse",
            Self::Part1 => "part1",
            Self::Part2 => "part2",
            Self::Both => "both",
            Self::Total => "total",
        }
    }
}

#[derive(Clone)]
pub struct Timing {
    pub samples: usize,
    pub min: Duration,
    pub median: Duration,
    /// The interquartile range.
    pub spread: Duration,
}

#[derive(Clone)]
pub enum Event {
    Parsed(Duration),
    Answer { part: u8, phase: Phase, time: Duration, text: String },
    Unsolved { part: u8 },
    Failed { part: u8, message: String },
    Error(String),
    Alive,
    Sampling { peak_bytes: Option<u64> },
    Timing(Phase, Timing),
    Frame { step: usize, moved: Option<usize>, origin: Point, picture: String },
}

impl Event {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Failed { .. } | Self::Error(_))
    }
}

pub struct Reporter {
    for_xtask: bool,
    failed: AtomicBool,
}

impl Reporter {
    pub fn new(for_xtask: bool) -> Self {
        Self { for_xtask, failed: AtomicBool::new(false) }
    }

    /// Ends the process if nobody listens any more, so that a day never outlives xtask.
    pub fn send(&self, event: &Event) {
        self.failed.fetch_or(event.is_failure(), Ordering::Relaxed);
        let sent = if self.for_xtask { write_record(event) } else { write_plainly(event) };
        match sent {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                process::exit(self.failed.load(Ordering::Relaxed).into())
            }
            Err(error) => {
                let _ = writeln!(io::stderr(), "error: cannot write the answers: {error}");
                process::exit(1)
            }
        }
    }

    pub fn exit_status(&self) -> ExitCode {
        if self.failed.load(Ordering::Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

fn write_plainly(event: &Event) -> io::Result<()> {
    match event {
        Event::Answer { text, .. } => writeln!(io::stdout(), "{text}"),
        Event::Unsolved { part } => writeln!(io::stderr(), "part {part} is not solved yet"),
        Event::Failed { part, message } => writeln!(io::stderr(), "error: part {part}: {message}"),
        Event::Error(message) => writeln!(io::stderr(), "error: {message}"),
        _ => Ok(()),
    }
}

fn write_record(event: &Event) -> io::Result<()> {
    let or_dash = |number: Option<u64>| number.map_or("-".into(), |number| number.to_string());
    let (words, text) = match event {
        Event::Parsed(time) => (format!("parsed {}", time.as_nanos()), ""),
        Event::Answer { part, phase, time, text } => {
            (format!("answer {part} {} {}", phase.name(), time.as_nanos()), text.as_str())
        }
        Event::Unsolved { part } => (format!("unsolved {part}"), ""),
        Event::Failed { part, message } => (format!("failed {part}"), message.as_str()),
        Event::Error(message) => ("error".into(), message.as_str()),
        Event::Alive => ("alive".into(), ""),
        Event::Sampling { peak_bytes } => (format!("sampling {}", or_dash(*peak_bytes)), ""),
        Event::Timing(phase, Timing { samples, min, median, spread }) => {
            let [min, median, spread] = [min, median, spread].map(Duration::as_nanos);
            (format!("timing {} {samples} {min} {median} {spread}", phase.name()), "")
        }
        Event::Frame { step, moved, origin, picture } => {
            let moved = or_dash(moved.map(|count| count as u64));
            (format!("frame {step} {moved} {} {}", origin.x, origin.y), picture.as_str())
        }
    };
    // The heartbeat comes from another thread, and must not wait for a lock that the day holds.
    if !matches!(event, Event::Alive) {
        io::stdout().flush()?;
    }
    let header = format!("{words} {}\n", text.len());
    io::stderr().write_all(&[MARK, header.as_bytes(), text.as_bytes()].concat())
}
