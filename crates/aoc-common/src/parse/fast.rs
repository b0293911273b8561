//! The usual case of [`ints`](super::ints): ASCII text, numbers of up to 16 digits, a built-in type.
//!
//! A block of text becomes a mask with a bit for each digit, so the noise between numbers costs no
//! branch. Eight digits become a number in three multiplications, so its length costs none either.
//! Whatever is unusual or wrong is left to [`Tokens`](super::tokens::Tokens), the plain way.

use castaway::cast;

const BLOCK: usize = 64;
/// A sign, and what comes before that.
const BEFORE: usize = 2;
/// Room to load a whole word from the last digit of a block.
const AFTER: usize = 8;

/// A block with its surroundings.
type Window = [u8; BEFORE + BLOCK + AFTER];

/// The integers in `text`, if this is the usual case and they all fit.
pub fn ints<T>(text: &str) -> Option<Vec<T>> {
    let wide = wide_ints(text)?;
    let mut numbers = Vec::new();
    if let Ok(same) = cast!(&mut numbers, &mut Vec<i64>) {
        *same = wide;
        return Some(numbers);
    }
    wide.into_iter().map(narrow).collect()
}

/// `number` as a `T`, if that is a built-in type in which it fits.
///
/// `Integer` is anything with the right `FromStr`, and so offers no way in from an `i64`. `cast!`
/// finds out which type it is, at no cost once the code is optimised.
#[inline]
fn narrow<T>(number: i64) -> Option<T> {
    let mut result = None;
    macro_rules! try_types {
        ($($Type:ty)*) => {$(
            // The constant spares the compiler the types that it cannot be.
            if const { size_of::<T>() == size_of::<$Type>() } {
                if let Ok(result) = cast!(&mut result, &mut Option<$Type>) {
                    *result = number.try_into().ok();
                }
            }
        )*};
    }
    try_types!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    result
}

fn wide_ints(text: &str) -> Option<Vec<i64>> {
    if !text.is_ascii() {
        return None;
    }
    let text = text.as_bytes();
    let mut numbers = Vec::with_capacity(text.len() / 4 + 4);
    let mut done = 0;
    while done < text.len() {
        done = match done.checked_sub(BEFORE).and_then(|start| text[start..].first_chunk()) {
            Some(window) => done + read_block(window, &mut numbers)?,
            None => read_one(text, done, &mut numbers)?,
        };
    }
    Some(numbers)
}

/// Reads the numbers that end within the block, and tells how many bytes are done.
fn read_block(window: &Window, numbers: &mut Vec<i64>) -> Option<usize> {
    let digits = digit_mask(window);
    let (mut starts, mut ends) = (digits & !(digits << 1), !digits & digits << 1);
    while ends != 0 {
        let (start, end) = (starts.trailing_zeros() as usize, ends.trailing_zeros() as usize);
        let magnitude = match end.wrapping_sub(start) {
            length @ 1..=8 => value(window, start, length),
            length @ 9..=16 => {
                value(window, start, length - 8) * 100_000_000 + value(window, end - 8, 8)
            }
            _ => return None,
        };
        numbers.push(signed(&window[start..start + BEFORE], magnitude)?);
        starts &= starts.wrapping_sub(1);
        ends &= ends - 1;
    }
    // A number that runs on beyond this block starts the next one, unless it fills it.
    Some(starts.trailing_zeros() as usize).filter(|&done| done > 0)
}

/// Reads the next number byte by byte, where there is no room for a window, and tells its end.
fn read_one(text: &[u8], from: usize, numbers: &mut Vec<i64>) -> Option<usize> {
    let Some(noise) = text[from..].iter().position(u8::is_ascii_digit) else {
        return Some(text.len());
    };
    let start = from + noise;
    let (mut end, mut magnitude) = (start, 0_i64);
    while let Some(digit @ b'0'..=b'9') = text.get(end) {
        magnitude = magnitude.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
        end += 1;
    }
    numbers.push(signed(&text[..start], magnitude)?);
    (end - start <= 16).then_some(end)
}

/// The number of that magnitude whose digits follow `before`.
fn signed(before: &[u8], magnitude: i64) -> Option<i64> {
    match before {
        [.., word, b'-'] if word.is_ascii_alphanumeric() => Some(magnitude),
        // Only the plain way can tell an unsigned type that `-0` had a sign.
        [.., b'-'] => (magnitude > 0).then(|| -magnitude),
        _ => Some(magnitude),
    }
}

fn digit_mask(window: &Window) -> u64 {
    /// Multiplying by this moves the lowest bits of eight bytes side by side into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut flags = [0; BLOCK];
    for (flag, byte) in flags.iter_mut().zip(&window[BEFORE..]) {
        *flag = u8::from(byte.is_ascii_digit());
    }
    let mut mask = 0;
    for &word in flags.as_chunks().0.iter().rev() {
        mask = mask << 8 | u64::from_le_bytes(word).wrapping_mul(GATHER) >> 56;
    }
    mask
}

/// The value of 1 to 8 digits.
fn value(window: &Window, start: usize, length: usize) -> i64 {
    let bytes = *window[BEFORE + start..].first_chunk().expect("the window has room after a block");
    // The shift drops what follows the digits, and gives them leading zeros.
    let digits = u64::from_le_bytes(bytes) << (64 - 8 * length) & 0x0f0f_0f0f_0f0f_0f0f;
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}
