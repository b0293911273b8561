//! Finds the integers in noisy text, 64 bytes at a time.
//!
//! A block becomes a mask with a bit for each digit. Where the mask changes, a number starts or
//! ends, so the noise between numbers costs no branch.

const BLOCK: usize = 64;

/// The hyphen, the typeset minus, and the dashes that editors and web pages put in their place.
pub fn is_minus(symbol: char) -> bool {
    matches!(symbol, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}')
}

/// `token` with `-` for its minus sign, if it has one.
pub fn with_ascii_minus(token: &str) -> Option<String> {
    token.strip_prefix(is_minus).map(|digits| format!("-{digits}"))
}

/// The runs of digits in a text, each with its sign.
pub struct Tokens<'a> {
    text: &'a str,
    /// Where the current block starts.
    block: usize,
    /// The starts and ends of runs in this block that are still to come.
    edges: u64,
}

impl<'a> Tokens<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self { text, block: 0, edges: edges(text.as_bytes(), 0) }
    }

    #[inline]
    fn next_edge(&mut self) -> Option<usize> {
        while self.edges == 0 {
            self.block += BLOCK;
            if self.block > self.text.len() {
                return None;
            }
            self.edges = edges(self.text.as_bytes(), self.block);
        }
        let edge = self.block | self.edges.trailing_zeros() as usize;
        self.edges &= self.edges - 1;
        Some(edge)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let (digits, end) = (self.next_edge()?, self.next_edge()?);
        let start = match self.text.as_bytes()[..digits] {
            [.., before @ ..0x80, b'-'] => digits - usize::from(!before.is_ascii_alphanumeric()),
            [.., b'-' | 0x80..] => start_of_sign(&self.text[..digits]),
            _ => digits,
        };
        self.text.get(start..end)
    }
}

/// Where the sign at the end of `before` starts, or its length if there is none.
#[cold]
fn start_of_sign(before: &str) -> usize {
    match before.strip_suffix(is_minus) {
        Some(rest) if !rest.ends_with(char::is_alphanumeric) => rest.len(),
        _ => before.len(),
    }
}

/// A bit for each byte of the block at `start` that begins a run of digits or follows one.
fn edges(text: &[u8], start: usize) -> u64 {
    let (before, rest) = text.split_at(start);
    let digits = match rest.first_chunk() {
        Some(block) => digit_mask(block),
        None => {
            let mut block = [0; BLOCK];
            block[..rest.len()].copy_from_slice(rest);
            digit_mask(&block)
        }
    };
    digits ^ (digits << 1 | u64::from(before.last().is_some_and(u8::is_ascii_digit)))
}

#[inline]
fn digit_mask(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying by this moves the lowest bits of eight bytes side by side into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut flags = [0; BLOCK];
    for (flag, byte) in flags.iter_mut().zip(block) {
        *flag = u8::from(byte.is_ascii_digit());
    }
    let mut mask = 0;
    for &word in flags.as_chunks().0.iter().rev() {
        mask = mask << 8 | u64::from_le_bytes(word).wrapping_mul(GATHER) >> 56;
    }
    mask
}
