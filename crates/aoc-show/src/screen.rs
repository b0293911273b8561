//! Draws a frame as lines for a terminal.

use crossterm::style::{Color, Colors, ResetColor, SetColors};

use crate::frame::{Area, Frame};
use crate::palette::{self, GROUND, GROUND_SYMBOL, HUES, SHADES};
use crate::raster::Raster;

/// A character with its own colour and that of its background.
type Cell = (char, u8, u8);

/// Exactly `rows` lines, with the picture in the middle: its own symbols if they fit, or else
/// two pixels to a character.
pub fn lines(
    frame: &Frame,
    view: Area,
    (columns, rows): (usize, usize),
    colour: bool,
) -> Vec<String> {
    let cells = if view.width <= columns && view.height <= rows {
        symbols(frame, view, columns)
    } else {
        blocks(&Raster::new(frame, view, (columns, 2 * rows)), colour)
    };
    let mut lines = vec![String::new(); rows.saturating_sub(cells.len()) / 2];
    for row in &cells {
        let margin = " ".repeat(columns.saturating_sub(row.len()) / 2);
        lines.push(
            margin + &if colour { paint(row) } else { row.iter().map(|cell| cell.0).collect() },
        );
    }
    lines.resize(rows, String::new());
    lines
}

fn symbols(frame: &Frame, view: Area, columns: usize) -> Vec<Vec<Cell>> {
    // Characters are twice as high as wide, so spacing them out makes the grid square.
    let spacing = if 2 * view.width < columns { 2 } else { 1 };
    let mut cells =
        vec![vec![(' ', GROUND, GROUND); view.width * spacing + spacing - 1]; view.height];
    for (x, y, symbol) in frame.cells(view).filter(|(.., symbol)| !symbol.is_control()) {
        let colour = palette::hue(symbol).map_or(GROUND_SYMBOL, |hue| HUES[hue][SHADES - 1]);
        cells[y][x * spacing + spacing - 1] = (symbol, colour, GROUND);
    }
    cells
}

fn blocks(raster: &Raster, colour: bool) -> Vec<Vec<Cell>> {
    let cell = |x, y| {
        let shade = ((raster.fill(x, y) + raster.fill(x, y + 1)) * 2.0).ceil() as usize;
        let symbol = if colour { '▀' } else { [' ', '░', '▒', '▓', '█'][shade] };
        (symbol, raster.colour(x, y), raster.colour(x, y + 1))
    };
    (0..raster.height).step_by(2).map(|y| (0..raster.width).map(|x| cell(x, y)).collect()).collect()
}

fn paint(row: &[Cell]) -> String {
    let paint_run = |run: &[Cell]| {
        let colours = Colors::new(Color::AnsiValue(run[0].1), Color::AnsiValue(run[0].2));
        SetColors(colours).to_string() + &run.iter().map(|cell| cell.0).collect::<String>()
    };
    let painted: String = row.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)).map(paint_run).collect();
    painted + &ResetColor.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_frame_keeps_its_symbols_but_no_control_characters() {
        let frame = Frame::at(0, 0, ">.\n\u{1b}v");
        assert_eq!(lines(&frame, frame.area, (9, 4), false), ["", "   > . ", "     v ", ""]);
    }

    #[test]
    fn a_large_frame_fits_any_window() {
        let frame = Frame::at(0, 0, &format!("{}\n", "#".repeat(139)).repeat(137));
        for (columns, rows) in [(80, 23), (1, 1), (20, 200), (300, 70), (5, 0)] {
            let lines = lines(&frame, frame.area, (columns, rows), false);
            assert_eq!(lines.len(), rows);
            assert!(lines.iter().all(|line| line.chars().count() <= columns));
        }
    }
}
