//! Parses grids.

use super::Grid;
use crate::ParseError;

impl Grid<char> {
    /// Reads each character as a cell. Spaces are cells; empty lines around the grid are not.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        match Grid::parse_plain_ascii(text) {
            Some(bytes) => Ok(bytes.map(|&byte| char::from(byte))),
            None => Self::parse_with(text, "any character", Some),
        }
    }

    /// Like [`parse`](Self::parse), but short rows are filled up with `padding`.
    ///
    /// ```
    /// let map = aoc_common::Grid::parse_padded("  #\n#", ' ')?;
    /// assert_eq!(map.to_string(), "  #\n#  ");
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    #[inline]
    pub fn parse_padded(text: &str, padding: char) -> Result<Self, ParseError> {
        let rows = without_empty_lines(text).lines();
        let width =
            rows.clone().map(|row| row.chars().count()).max().ok_or_else(|| empty_error(text))?;
        let mut grid = Self { width, height: 0, cells: Vec::new() };
        for row in rows {
            grid.height += 1;
            grid.cells.extend(row.chars());
            grid.cells.resize(width * grid.height, padding);
        }
        Ok(grid)
    }
}

impl Grid<u8> {
    /// Like [`parse`](Grid::parse), with a byte for each cell. The text must be ASCII.
    ///
    /// To print it, call [`picture`](Self::picture) first. Bytes display as numbers: `#.` as
    /// `3546`.
    ///
    /// ```
    /// use aoc_common::{Grid, Point};
    ///
    /// assert_eq!(Grid::parse_bytes("ab\ncd")?[Point::new(0, 1)], b'c');
    /// assert!(Grid::parse_bytes("é").is_err());
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn parse_bytes(text: &str) -> Result<Self, ParseError> {
        match Self::parse_plain_ascii(text) {
            Some(grid) => Ok(grid),
            None => {
                Self::parse_with(text, "an ASCII character", |c| c.is_ascii().then_some(c as u8))
            }
        }
    }

    /// The fast path, for printable ASCII in rows of equal length. For anything else it returns
    /// `None`, and the caller uses `parse_with`, which locates any error.
    fn parse_plain_ascii(text: &str) -> Option<Self> {
        let text = without_empty_lines(text);
        let width = text.find('\n')?;
        let mut cells = Vec::with_capacity(text.len());
        for line in text.as_bytes().chunks(width + 1) {
            let (row, [] | [b'\n']) = line.split_at_checked(width)? else { return None };
            cells.extend_from_slice(row);
        }
        // As an `i8`, a byte beyond ASCII is negative. With no early exit, the loop is vectorised.
        let is_unusual =
            cells.iter().fold(false, |is_unusual, &cell| is_unusual | (cell.cast_signed() < 0x20));
        (!is_unusual).then(|| Self { width, height: cells.len() / width, cells })
    }
}

impl Grid<i64> {
    /// Like [`parse`](Grid::parse), for cells that are digits.
    ///
    /// ```
    /// assert_eq!(aoc_common::Grid::parse_digits("12\n34")?.values().sum::<i64>(), 10);
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn parse_digits(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, "a digit", |c| c.to_digit(10).map(i64::from))
    }
}

impl<T> Grid<T> {
    /// Like [`parse`](Grid::parse), through `cell`. Where that gives `None`, the error says
    /// what was `expected`.
    ///
    /// ```
    /// use aoc_common::Grid;
    ///
    /// let lamps = |text| Grid::parse_with(text, "`#` or `.`", |c| ".#".find(c));
    /// assert_eq!(lamps("#.\n##")?.values().sum::<usize>(), 3);
    /// assert_eq!(lamps("#x").unwrap_err().to_string(), "expected `#` or `.`, found 'x'");
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn parse_with(
        text: &str,
        expected: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        let rows = without_empty_lines(text).lines();
        let first = rows.clone().next().ok_or_else(|| empty_error(text))?;
        let mut grid = Self { width: first.chars().count(), height: 0, cells: Vec::new() };
        for row in rows {
            for (at, symbol) in row.char_indices() {
                grid.cells.push(cell(symbol).ok_or_else(|| cell_error(row, at, symbol, expected))?);
            }
            let found = grid.cells.len() - grid.width * grid.height;
            if found != grid.width {
                return Err(row_length_error(row, grid.width, found));
            }
            grid.height += 1;
        }
        Ok(grid)
    }
}

fn without_empty_lines(text: &str) -> &str {
    text.trim_matches(['\r', '\n'])
}

fn empty_error(text: &str) -> ParseError {
    ParseError::new(text, "expected a grid, but the text is empty")
}

fn cell_error(row: &str, at: usize, symbol: char, expected: &str) -> ParseError {
    ParseError::new(&row[at..], format!("expected {expected}, found {symbol:?}"))
}

fn row_length_error(row: &str, width: usize, found: usize) -> ParseError {
    let at = row.char_indices().nth(width).map_or(row.len(), |(at, _)| at);
    ParseError::new(&row[at..], format!("expected a row of {width} cells, found {found}"))
}
