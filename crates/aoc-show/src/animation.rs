//! Writes frames as a GIF.

use std::io::{BufRead, BufReader, BufWriter, Seek};

use anyhow::{Context, Result};
use aoc_wire::Record;
use aoc_wire::stream::{self, Reader};

use crate::frame::{self, Area, Frame};
use crate::palette::{self, GROUND, HUES};
use crate::raster::Raster;

/// Cells are enlarged by a whole factor, up to this many pixels for the longer side.
const USUAL_SIDE: usize = 480;
const MAX_SIDE: usize = 800;
const MAX_ZOOM: usize = 32;
/// In hundredths of a second.
const PLAYING_TIME: usize = 800;
const LAST_FRAME_TIME: u16 = 250;
/// The place in the colour table that stands for a pixel that has not changed.
const UNCHANGED: u8 = 0;

pub fn encode(source: impl BufRead) -> Result<Vec<u8>> {
    // A steady view must hold every frame, so they wait in a nameless file until the last has come.
    let mut spool = BufWriter::new(tempfile::tempfile()?);
    let mut source = Reader::new(source);
    let (mut view, mut count) = (Area::default(), 0);
    while let Some(frame) = frame::read(&mut source)? {
        (view, count) = (view.including(Frame::new(frame.clone()).area), count + 1);
        stream::write(&Record::Frame { frame }, &mut spool)?;
    }
    stream::write(&Record::End, &mut spool)?;
    let mut spool = spool.into_inner()?;
    spool.rewind()?;
    let mut spool = Reader::new(BufReader::new(spool));

    let colours = [&[GROUND, GROUND], HUES.as_flattened()].concat();
    let table: Vec<_> = colours.iter().flat_map(|&colour| palette::rgb(colour)).collect();
    let mut draw = || {
        anyhow::Ok(Image::new(
            &Frame::new(frame::read(&mut spool)?.context("there are no frames")?),
            view,
            &colours,
        ))
    };
    let mut image = draw()?;
    let (width, height) = (image.width as u16, image.height as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &table)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; image.pixels.len()];
    for number in 1..=count {
        let change = |(&new, &old)| if new == old { UNCHANGED } else { new };
        let changes: Vec<_> = image.pixels.iter().zip(&shown).map(change).collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        let usual_delay = (PLAYING_TIME / count).clamp(5, 50) as u16;
        frame.delay = if number == count { LAST_FRAME_TIME } else { usual_delay };
        encoder.write_frame(&frame)?;
        if number < count {
            shown = std::mem::replace(&mut image, draw()?).pixels;
        }
    }
    Ok(encoder.into_inner()?)
}

struct Image {
    width: usize,
    height: usize,
    /// Places in the colour table.
    pixels: Vec<u8>,
}

impl Image {
    fn new(frame: &Frame, view: Area, colours: &[u8]) -> Self {
        let raster = Raster::new(frame, view, (MAX_SIDE, MAX_SIDE));
        let zoom = (USUAL_SIDE / raster.width.max(raster.height)).clamp(1, MAX_ZOOM);
        let place = |colour| colours.iter().rposition(|&other| other == colour).unwrap_or(1) as u8;
        let (width, height) = (raster.width * zoom, raster.height * zoom);
        // Large cells get a gap between them, so that they can be counted.
        let is_gap = |pixel: usize| zoom >= 8 && [0, zoom - 1].contains(&(pixel % zoom));
        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..raster.height {
            let cells: Vec<_> = (0..raster.width).map(|x| place(raster.colour(x, row))).collect();
            for y in 0..zoom {
                let pixel =
                    |x| if is_gap(x) || is_gap(y) { place(GROUND) } else { cells[x / zoom] };
                pixels.extend((0..width).map(pixel));
            }
        }
        Self { width, height, pixels }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(x: i64, picture: &str) -> Record {
        let frame = aoc_wire::Frame { step: 0, moved: None, x, y: 0, picture: picture.into() };
        Record::Frame { frame }
    }

    fn sent(records: &[Record]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for record in records {
            aoc_wire::stream::write(record, &mut bytes).unwrap();
        }
        bytes
    }

    #[test]
    fn the_view_is_steady_and_the_last_frame_lingers() {
        let bytes = encode(&sent(&[frame(0, "#"), frame(-1, "#.\n.#"), Record::End])[..]).unwrap();

        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        assert_eq!((decoder.width(), decoder.height()), (64, 64));
        let table = decoder.global_palette().unwrap().to_vec();
        let (mut cells, mut seen) = ([false; 4], Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            for (index, cell) in cells.iter_mut().enumerate() {
                let place = frame.buffer[(index / 2 * 32 + 16) * 64 + index % 2 * 32 + 16];
                if place != UNCHANGED {
                    *cell = table[usize::from(place) * 3..][..3] != palette::rgb(GROUND);
                }
            }
            seen.push((cells, frame.delay));
        }
        assert_eq!(seen, [([false, true, false, false], 50), ([true, false, false, true], 250)]);
    }

    #[test]
    fn frames_that_are_cut_off_make_no_animation() {
        let error = encode(&sent(&[frame(0, "#")])[..]).unwrap_err();
        assert!(error.is::<crate::CutOff>());
    }
}
