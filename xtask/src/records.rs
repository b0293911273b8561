//! Reads a day's output, in which the harness's records lie among the day's own prints.

use std::io::{self, BufRead};

use aoc_wire::stream::{Item, Reader};
use aoc_wire::{Phase, Record as Sent};

/// Times are in nanoseconds.
#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    Print(Vec<u8>),
    Parsed(u64),
    Answer { part: u8, one_pass: bool, time: u64, text: String },
    Unsolved { part: u8 },
    Failed { part: u8, message: String },
    Error(String),
    Alive,
    Sampling { peak_bytes: Option<u64> },
    Timing(Timing),
    Frame(Frame),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    pub phase: String,
    pub samples: u64,
    pub min: u64,
    pub median: u64,
    pub spread: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// `STEP MOVED X Y`, which only the viewer needs to understand.
    pub caption: String,
    pub picture: String,
}

/// The next record, or `None` at the end.
pub fn read(source: &mut Reader<impl BufRead>) -> io::Result<Option<Record>> {
    let ns = |time: std::time::Duration| time.as_nanos() as u64;
    let record = match source.read()? {
        None => return Ok(None),
        Some(Item::Print(bytes)) => return Ok(Some(Record::Print(bytes))),
        Some(Item::Record(record)) => record,
    };
    Ok(Some(match record {
        Sent::Parsed { time } => Record::Parsed(ns(time)),
        Sent::Answer { part, phase, time, text } => Record::Answer {
            part: part.number(),
            one_pass: phase == Phase::Both,
            time: ns(time),
            text,
        },
        Sent::Unsolved { part } => Record::Unsolved { part: part.number() },
        Sent::Failed { part, message } => Record::Failed { part: part.number(), message },
        Sent::Error { message } => Record::Error(message),
        Sent::Sampling { peak_bytes } => Record::Sampling { peak_bytes },
        Sent::Timing { timing: it } if it.phase != Phase::Rest => Record::Timing(Timing {
            phase: it.phase.name().into(),
            samples: it.samples as u64,
            min: ns(it.min),
            median: ns(it.median),
            spread: ns(it.spread),
        }),
        Sent::Frame { frame: it } => {
            let moved = it.moved.map_or("-".into(), |count| count.to_string());
            Record::Frame(Frame {
                caption: format!("{} {moved} {} {}", it.step, it.x, it.y),
                picture: it.picture,
            })
        }
        _ => Record::Alive,
    }))
}
