//! Turns a picture into bits, 64 bytes at a time.

use anyhow::Result;
use aoc_common::ParseError;
use fearless_simd::{Simd, SimdBase, SimdMask, u8x64};

use crate::{BitGrid, Build, COLUMNS, InstructionSet, Lanes, Planes};

impl BitGrid {
    /// Reads a rectangle of `.` and ASCII `symbols`, in either case, into one grid a symbol.
    ///
    /// Blank lines around the rectangle and spaces around its rows are ignored. A side longer
    /// than `max_side` is an error.
    ///
    /// ```
    /// let [walls, boxes] = aoc_bits::BitGrid::parse("#.O\n#o#\n", *b"#O", 100)?;
    /// assert_eq!((walls.count(), boxes.count()), (3, 2));
    /// # anyhow::Ok(())
    /// ```
    pub fn parse<const N: usize>(
        text: &str,
        symbols: [u8; N],
        max_side: usize,
    ) -> Result<[Self; N]> {
        Ok(InstructionSet::best()?.build(Parser { text, symbols, max_side })?)
    }
}

#[derive(Clone, Copy)]
struct Parser<'a, const N: usize> {
    text: &'a str,
    symbols: [u8; N],
    max_side: usize,
}

impl<const N: usize> Build for Parser<'_, N> {
    type Output = Result<[BitGrid; N], ParseError>;

    fn build<V: Lanes>(self, zero: V) -> Self::Output {
        zero.vectorize(
            #[inline(always)]
            || self.read_grid(zero.token()),
        )
    }
}

impl<const N: usize> Parser<'_, N> {
    #[inline(always)]
    fn read_grid(self, simd: impl Simd) -> Result<[BitGrid; N], ParseError> {
        let mut blocks = [(); N].map(|()| Vec::with_capacity(self.max_side.min(256)));
        let (mut width, mut height) = (0, 0);
        let mut rest = self.text.trim();
        loop {
            let cells = self.read_row(simd, rest.as_bytes(), &mut blocks);
            if height == 0 {
                width = cells;
            }
            height += 1;
            let end = skip_spaces(&rest[cells..]);
            let fits = cells == width && cells > 0 && width.max(height) <= self.max_side;
            match end.strip_prefix('\n') {
                Some(next) if fits => rest = skip_spaces(next),
                None if fits && end.is_empty() => break,
                _ => return Err(self.explain(rest, cells, width, height)),
            }
        }
        for block in blocks.iter_mut().flatten() {
            *block = deal(*block);
        }
        Ok(blocks.map(|blocks| BitGrid::from_blocks(width, height, blocks)))
    }

    /// Appends the cells up to the first byte that is none, in plain order, and counts them.
    #[inline(always)]
    fn read_row(self, simd: impl Simd, bytes: &[u8], blocks: &mut [Vec<Planes>; N]) -> usize {
        let (mut cells, start) = (0, blocks[0].len());
        for index in 0..=self.max_side / 64 {
            let chunk = match bytes[cells..].first_chunk() {
                Some(chunk) => u8x64::load_array_ref(simd, chunk),
                None => u8x64::load_array(simd, padded(&bytes[cells..])),
            };
            let mut found = [0; N];
            let mut known = chunk.simd_eq(b'.').to_bitmask();
            for (found, symbol) in found.iter_mut().zip(self.symbols) {
                let (lower, upper) = (symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase());
                *found = chunk.simd_eq(lower).to_bitmask() | chunk.simd_eq(upper).to_bitmask();
                known |= *found;
            }
            let in_row = known & !known.wrapping_add(1);
            found = found.map(|found| found & in_row);
            for (blocks, found) in blocks.iter_mut().zip(found) {
                if index % 3 == 0 {
                    blocks.push([0; 3]);
                }
                blocks[start + index / 3][index % 3] = found;
            }
            cells += known.trailing_ones() as usize;
            if known != u64::MAX {
                break;
            }
        }
        blocks.iter_mut().for_each(|blocks| blocks.truncate(start + cells.div_ceil(COLUMNS)));
        cells
    }

    /// What is wrong with the row at the start of `rest`, which begins with `cells` good cells.
    #[cold]
    fn explain(self, rest: &str, cells: usize, width: usize, height: usize) -> ParseError {
        let Self { symbols, max_side, .. } = self;
        let stray = rest[cells..].lines().next().unwrap_or_default().trim_end().chars().next();
        let (at, message) = if width.max(height) > max_side {
            let at = if width > max_side { max_side } else { 0 };
            (at, format!("the grid is larger than the limit of {max_side} x {max_side} cells"))
        } else if let Some(stray) = stray {
            let symbols = symbols.map(|symbol| format!("'{}'", symbol as char)).join(", ");
            let hint = if stray == '\r' { ": save the file with LF or CRLF line ends" } else { "" };
            (cells, format!("expected {symbols} or '.', found {stray:?}{hint}"))
        } else if width == 0 {
            (0, "expected a grid, but the text is empty".into())
        } else if cells == 0 {
            (0, "expected another row of the grid, found a blank line".into())
        } else {
            (cells.min(width), format!("expected {width} cells as in the first row, found {cells}"))
        };
        ParseError::new(&rest[at..], message)
    }
}

#[inline(always)]
fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol != '\n' && symbol.is_whitespace())
}

fn padded(bytes: &[u8]) -> [u8; 64] {
    let mut chunk = [0; 64];
    chunk[..bytes.len()].copy_from_slice(bytes);
    chunk
}

/// Deals 192 columns in plain order out over the three planes.
#[inline(always)]
fn deal([a, b, c]: [u64; 3]) -> Planes {
    // 64 is one more than a multiple of three, so each word starts on the next plane.
    [
        every_third(a) | every_third(b >> 2) << 22 | every_third(c >> 1) << 43,
        every_third(a >> 1) | every_third(b) << 21 | every_third(c >> 2) << 43,
        every_third(a >> 2) | every_third(b >> 1) << 21 | every_third(c) << 42,
    ]
}

/// Packs bits 0, 3, ... 63 together, by joining runs of 1, 2, 4, 8 and 16 bits in pairs.
#[inline(always)]
fn every_third(word: u64) -> u64 {
    let mut bits = word & 0x9249_2492_4924_9249;
    bits = (bits | bits >> 2) & 0x30c3_0c30_c30c_30c3;
    bits = (bits | bits >> 4) & 0xf00f_00f0_0f00_f00f;
    bits = (bits | bits >> 8) & 0x00ff_0000_ff00_00ff;
    bits = (bits | bits >> 16) & 0x003f_0000_0000_ffff;
    (bits | bits >> 32) & 0x003f_ffff
}

#[cfg(test)]
mod tests {
    use aoc_common::Grid;

    use super::*;

    fn fault(text: &str) -> String {
        let error = BitGrid::parse(text, *b">v", 200).unwrap_err();
        let place = error.downcast_ref::<ParseError>().unwrap().locate(text).unwrap();
        format!("{}:{}: {error}", place.line(), place.column())
    }

    #[test]
    fn every_cell_lands_in_its_place_at_every_width() {
        let mut random = fastrand::Rng::with_seed(1);
        for width in 1..400 {
            let grid = Grid::from_fn(width, 3, |_| random.choice(['.', '>', 'v']).unwrap());
            let expected = ['>', 'v'].map(|herd| BitGrid::from_fn(width, 3, |at| grid[at] == herd));
            let parser = Parser { text: &grid.to_string(), symbols: *b">v", max_side: 400 };
            for parsed in InstructionSet::build_for_each(parser) {
                assert_eq!(parsed.unwrap(), expected, "width {width}");
            }
        }
    }

    #[test]
    fn spaces_and_case_mean_nothing() {
        let parse = |text| BitGrid::parse(text, *b">v", 2).unwrap();
        assert_eq!(parse("\n \n  >V \t\r\n\u{a0}v.\r\n\n"), parse(">v\nv."));
    }

    #[test]
    fn faults_are_located() {
        let (wide, tall) = (".".repeat(201), ".\n".repeat(201));
        let cases = [
            (">.\n.é", "2:2: expected '>', 'v' or '.', found 'é'"),
            ("Day 25\n>.", "1:1: expected '>', 'v' or '.', found 'D'"),
            ("> .\n...", "1:2: expected '>', 'v' or '.', found ' '"),
            (">.\r..", "1:3: expected '>', 'v' or '.', found '\\r': save the file with LF"),
            ("...\n..\n...", "2:3: expected 3 cells as in the first row, found 2"),
            ("...\n ....", "2:5: expected 3 cells as in the first row, found 4"),
            ("..\n\n..", "2:1: expected another row of the grid, found a blank line"),
            (" \n", "1:1: expected a grid, but the text is empty"),
            (&wide, "1:201: the grid is larger than the limit of 200 x 200 cells"),
            (&tall, "201:1: the grid is larger than the limit of 200 x 200 cells"),
        ];
        for (text, expected) in cases {
            assert!(fault(text).starts_with(expected), "{text:?} gave {}", fault(text));
        }
    }
}
