//! Shrinks a frame to pixels.

use crate::frame::{Area, Frame};
use crate::palette::{self, HUES, SHADES};

/// How many cells of each hue lie under a pixel.
#[derive(Clone, Copy, Default)]
struct Pixel([u32; HUES.len()]);

pub struct Raster {
    pub width: usize,
    pub height: usize,
    view: Area,
    pixels: Vec<Pixel>,
}

impl Raster {
    /// One pixel a cell, or as much smaller as `room` demands, in the same proportions.
    pub fn new(frame: &Frame, view: Area, room: (usize, usize)) -> Self {
        let view = Area { width: view.width.max(1), height: view.height.max(1), ..view };
        let ratio = |room: usize, cells: usize| room as f64 / cells as f64;
        let scale = ratio(room.0, view.width).min(ratio(room.1, view.height)).min(1.0);
        let pixels = |cells: usize| ((cells as f64 * scale).round() as usize).max(1);
        let (width, height) = (pixels(view.width), pixels(view.height));
        let mut pixels = vec![Pixel::default(); width * height];
        for (x, y, symbol) in frame.cells(view) {
            if let Some(hue) = palette::hue(symbol) {
                pixels[shrink(y, view.height, height) * width + shrink(x, view.width, width)].0
                    [hue] += 1;
            }
        }
        Self { width, height, view, pixels }
    }

    /// The share of a pixel's cells that are not ground. Below the last row it is 0.
    pub fn fill(&self, x: usize, y: usize) -> f64 {
        let Some(pixel) = self.pixels.get(y * self.width + x) else { return 0.0 };
        let cells = span(x, self.view.width, self.width) * span(y, self.view.height, self.height);
        f64::from(pixel.0.iter().sum::<u32>()) / cells
    }

    /// The commonest hue, brighter the fuller the pixel is. Mixing hues would only give grey.
    pub fn colour(&self, x: usize, y: usize) -> u8 {
        let Some(shade) = ((self.fill(x, y) * SHADES as f64).ceil() as usize).checked_sub(1) else {
            return palette::GROUND;
        };
        // Ties go to each side in turn, so that no hue seems commoner than it is.
        let counts = self.pixels[y * self.width + x].0;
        let commonest = (0..HUES.len()).max_by_key(|hue| (counts[*hue], (hue + x + y) % 2));
        HUES[commonest.unwrap_or(0)][shade.min(SHADES - 1)]
    }
}

/// The pixel that a cell lies under.
fn shrink(cell: usize, cells: usize, pixels: usize) -> usize {
    ((cell as u128 * pixels as u128 / cells as u128) as usize).min(pixels - 1)
}

/// The number of cells that lie under a pixel.
fn span(pixel: usize, cells: usize, pixels: usize) -> f64 {
    let first_cell = |pixel: usize| (pixel as u128 * cells as u128).div_ceil(pixels as u128);
    (first_cell(pixel + 1) - first_cell(pixel)) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_shows_its_commonest_hue_and_how_full_it_is() {
        let frame = Frame::at(0, 0, ">>v...\n>v....");
        let raster = Raster::new(&frame, frame.area, (3, 3));
        assert_eq!((raster.width, raster.height), (3, 1));
        assert_eq!(
            [0, 1, 2].map(|x| raster.colour(x, 0)),
            [HUES[0][2], HUES[1][0], palette::GROUND]
        );
    }

    #[test]
    fn an_uneven_scale_leaves_no_stripes() {
        let frame = Frame::at(-3, 5, &"#######\n".repeat(7));
        let raster = Raster::new(&frame, frame.area, (5, 9));
        assert!((0..25).all(|index| raster.fill(index % 5, index / 5) == 1.0));
    }
}
