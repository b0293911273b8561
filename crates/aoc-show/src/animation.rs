//! Writes frames as a GIF.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::frame::{Area, Frame};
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

pub fn save(path: &Path) -> Result<()> {
    let write = || {
        let whole_path = std::path::absolute(path)?;
        let folder = whole_path.parent().context("it is not a file")?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let count = encode(&mut io::stdin().lock(), &mut file)?;
        anyhow::Ok((count, file.persist(path)?.metadata()?.len()))
    };
    let (count, bytes) = write().with_context(|| format!("cannot write {}", path.display()))?;
    let _ = writeln!(
        io::stderr(),
        "Wrote {}: {count} frames, {} kB",
        path.display(),
        bytes.div_ceil(1000)
    );
    Ok(())
}

/// Returns the number of frames.
fn encode(source: &mut impl BufRead, sink: impl Write) -> Result<usize> {
    // A steady view must hold every frame, so they wait on disk until the last has come.
    let mut spool = BufWriter::new(tempfile::tempfile()?);
    let (mut view, mut count) = (Area::default(), 0);
    while let Some(frame) = Frame::read(source)? {
        (view, count) = (view.including(frame.area), count + 1);
        frame.write(&mut spool)?;
    }
    let mut spool = BufReader::new(spool.into_inner()?);
    spool.rewind()?;

    let colours = [&[GROUND, GROUND], HUES.as_flattened()].concat();
    let table: Vec<_> = colours.iter().flat_map(|&colour| palette::rgb(colour)).collect();
    let mut draw =
        || anyhow::Ok(Image::new(&Frame::read(&mut spool)?.context("no frame")?, view, &colours));
    let mut image = draw()?;
    let (width, height) = (image.width as u16, image.height as u16);
    let mut encoder = gif::Encoder::new(BufWriter::new(sink), width, height, &table)?;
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
    encoder.into_inner()?.flush()?;
    Ok(count)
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

    #[test]
    fn the_view_is_steady_and_the_last_frame_lingers() {
        let mut bytes = Vec::new();
        let stream = "0 - 0 0 1\n#1 1 -1 0 5\n#.\n.#end\n";
        assert_eq!(encode(&mut stream.as_bytes(), &mut bytes).unwrap(), 2);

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
        let error = encode(&mut "0 - 0 0 1\n#".as_bytes(), Vec::new()).unwrap_err();
        assert!(error.is::<crate::frame::CutOff>());
    }
}
