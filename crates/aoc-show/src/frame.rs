//! Frames, and where they lie.

use std::io::BufRead;

use anyhow::{Result, bail};
use aoc_wire::Record;
use aoc_wire::stream::{Item, Reader};

use crate::CutOff;

/// The next frame from xtask, or `None` for the record that follows the last.
pub fn read(source: &mut Reader<impl BufRead>) -> Result<Option<aoc_wire::Frame>> {
    loop {
        match source.read() {
            Ok(Some(Item::Record(Record::Frame { frame }))) => return Ok(Some(frame)),
            Ok(Some(Item::Record(Record::End))) => return Ok(None),
            Ok(Some(_)) => {}
            Ok(None) | Err(_) => bail!(CutOff),
        }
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

#[derive(Default)]
pub struct Frame {
    pub step: usize,
    pub moved: Option<usize>,
    pub area: Area,
    picture: String,
}

impl Frame {
    pub fn new(aoc_wire::Frame { step, moved, x, y, picture }: aoc_wire::Frame) -> Self {
        let width = picture.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        Self { step, moved, area: Area { x, y, width, height: picture.lines().count() }, picture }
    }

    #[cfg(test)]
    pub fn at(x: i64, y: i64, picture: &str) -> Self {
        Self::new(aoc_wire::Frame { step: 0, moved: None, x, y, picture: picture.into() })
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
