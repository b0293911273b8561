//! Reads a day's output, in which the harness's records lie among the day's own prints.
//!
//! `crates/aoc-common/src/harness/report.rs` is the other end, and describes the format.

use std::io::{self, BufRead, Read};

const MARK: &[u8] = b"\xffaoc ";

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
pub fn read(source: &mut impl BufRead) -> io::Result<Option<Record>> {
    let ready = source.fill_buf()?;
    let printed = ready.iter().position(|&byte| byte == MARK[0]).unwrap_or(ready.len());
    if ready.is_empty() {
        return Ok(None);
    } else if printed > 0 {
        let print = ready[..printed].to_vec();
        source.consume(printed);
        return Ok(Some(Record::Print(print)));
    }
    // A day may write any bytes, so what turns out not to be a record is a print too.
    let mut seen = Vec::new();
    for &expected in MARK {
        if source.fill_buf()?.first() != Some(&expected) {
            return Ok(Some(Record::Print(seen)));
        }
        source.consume(1);
        seen.push(expected);
    }
    source.read_until(b'\n', &mut seen)?;
    let header = String::from_utf8_lossy(&seen[MARK.len()..]).into_owned();
    let (words, length) = header.trim_end().rsplit_once(' ').unwrap_or_default();
    let (mut text, length) = (Vec::new(), length.parse().unwrap_or(0));
    source.take(length).read_to_end(&mut text)?;
    let whole = text.len() as u64 == length;
    let record = decode(words, String::from_utf8_lossy(&text).into_owned()).filter(|_| whole);
    Ok(Some(record.unwrap_or_else(|| Record::Print([seen, text].concat()))))
}

fn decode(words: &str, text: String) -> Option<Record> {
    Some(match *words.split(' ').collect::<Vec<_>>() {
        ["parsed", time] => Record::Parsed(time.parse().ok()?),
        ["answer", part, phase, time] => {
            let (part, time) = (part.parse().ok()?, time.parse().ok()?);
            Record::Answer { part, one_pass: phase == "both", time, text }
        }
        ["unsolved", part] => Record::Unsolved { part: part.parse().ok()? },
        ["failed", part] => Record::Failed { part: part.parse().ok()?, message: text },
        ["error"] => Record::Error(text),
        ["alive"] => Record::Alive,
        ["sampling", peak_bytes] => Record::Sampling { peak_bytes: peak_bytes.parse().ok() },
        ["timing", phase, samples, min, median, spread] => Record::Timing(Timing {
            phase: phase.into(),
            samples: samples.parse().ok()?,
            min: min.parse().ok()?,
            median: median.parse().ok()?,
            spread: spread.parse().ok()?,
        }),
        ["frame", ref caption @ ..] => {
            Record::Frame(Frame { caption: caption.join(" "), picture: text })
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_are_found_among_any_bytes_however_they_arrive() {
        let stream = b"half a line\xff\xffaoc answer 2 both 70 3\na\nb\xffa\xffaoc error 9\ncut";
        for capacity in [1, 3, 100] {
            let mut source = io::BufReader::with_capacity(capacity, &stream[..]);
            let (mut printed, mut records) = (Vec::new(), Vec::new());
            while let Some(record) = read(&mut source).unwrap() {
                match record {
                    Record::Print(bytes) => printed.extend(bytes),
                    record => records.push(record),
                }
            }
            let answer = Record::Answer { part: 2, one_pass: true, time: 70, text: "a\nb".into() };
            assert_eq!(records, [answer]);
            assert_eq!(printed, b"half a line\xff\xffa\xffaoc error 9\ncut");
        }
    }
}
