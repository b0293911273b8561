//! The stream of frames.
//!
//! A frame is a line `STEP MOVED X Y LENGTH`, and then that many bytes of picture. `MOVED` may be
//! `-`. The line `end` follows the last frame.

use std::fmt;
use std::io::{self, BufRead, Write};

use anyhow::{Result, bail};

/// The stream stopped before its end. xtask knows why, and says so.
#[derive(Debug)]
pub struct CutOff;

impl fmt::Display for CutOff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the frames were cut off")
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: i64,
    pub y: i64,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// The smallest rectangle around both.
    pub fn including(self, other: Self) -> Self {
        if self.width == 0 || other.width == 0 {
            return if self.width == 0 { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let reach =
            |start: i64, length, from| (start.abs_diff(from) as usize).saturating_add(length);
        let width = reach(self.x, self.width, x).max(reach(other.x, other.width, x));
        let height = reach(self.y, self.height, y).max(reach(other.y, other.height, y));
        Self { x, y, width, height }
    }
}

pub struct Frame {
    pub step: u64,
    pub moved: Option<u64>,
    pub area: Area,
    picture: String,
}

impl Frame {
    pub fn new(step: u64, moved: Option<u64>, (x, y): (i64, i64), picture: String) -> Self {
        let width = picture.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        Self { step, moved, area: Area { x, y, width, height: picture.lines().count() }, picture }
    }

    /// `None` after the last.
    pub fn read(source: &mut impl BufRead) -> Result<Option<Self>> {
        let mut line = String::new();
        source.read_line(&mut line)?;
        let [step, moved, x, y, length] = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["end"] => return Ok(None),
            [step, moved, x, y, length] => [step, moved, x, y, length],
            _ => bail!(CutOff),
        };
        let mut picture = vec![0; length.parse()?];
        if source.read_exact(&mut picture).is_err() {
            bail!(CutOff);
        }
        let (corner, picture) = ((x.parse()?, y.parse()?), String::from_utf8(picture)?);
        Ok(Some(Self::new(step.parse()?, moved.parse().ok(), corner, picture)))
    }

    pub fn write(&self, sink: &mut impl Write) -> io::Result<()> {
        let Self { step, area: Area { x, y, .. }, picture, .. } = self;
        let moved = self.moved.map_or("-".into(), |count| count.to_string());
        write!(sink, "{step} {moved} {x} {y} {}\n{picture}", picture.len())
    }

    /// Every symbol with its column and row in `view`, which must include the frame.
    pub fn cells(&self, view: Area) -> impl Iterator<Item = (usize, usize, char)> {
        let (left, top) =
            (self.area.x.abs_diff(view.x) as usize, self.area.y.abs_diff(view.y) as usize);
        self.picture.lines().enumerate().flat_map(move |(y, line)| {
            line.chars()
                .enumerate()
                .map(move |(x, symbol)| (left.saturating_add(x), top.saturating_add(y), symbol))
        })
    }
}
