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

/// A block with its surroundings. Beyond the ends of the text it holds zeros.
type Window = [u8; BEFORE + BLOCK + AFTER];

/// The integers in `text`, if this is the usual case and they all fit.
pub fn ints<T>(text: &str) -> Option<Vec<T>> {
    let mut numbers = Vec::new();
    // `Integer` is anything with the right `FromStr`, and so offers no way in from an `i64`.
    // `cast!` finds out which type it is, at no cost once the code is optimised.
    macro_rules! try_types {
        ($($Type:ty)*) => {$(
            if let Ok(narrow) = cast!(&mut numbers, &mut Vec<$Type>) {
                *narrow = convert(wide_ints(text)?)?;
                return Some(numbers);
            }
        )*};
    }
    try_types!(i64 u64 usize isize i32 u32 i16 u16 i8 u8 i128 u128);
    None
}

fn convert<T: TryFrom<i64> + Default>(wide: Vec<i64>) -> Option<Vec<T>> {
    // With no early exit, the loop is vectorised, and for `i64` it vanishes.
    let all_fit = wide.iter().fold(true, |all, &number| all & T::try_from(number).is_ok());
    all_fit
        .then(|| wide.into_iter().map(|number| T::try_from(number).unwrap_or_default()).collect())
}

fn wide_ints(text: &str) -> Option<Vec<i64>> {
    if !text.is_ascii() {
        return None;
    }
    let text = text.as_bytes();
    let mut numbers = Vec::with_capacity(text.len() / 4 + 4);
    let mut block = 0;
    while block < text.len() {
        let whole = block.checked_sub(BEFORE).and_then(|start| text[start..].first_chunk());
        let window = match whole {
            Some(window) => window,
            None => &padded(text, block),
        };
        let digits = digit_mask(window);
        let (mut starts, mut ends) = (digits & !(digits << 1), !digits & digits << 1);
        while ends != 0 {
            let (start, end) = (starts.trailing_zeros(), ends.trailing_zeros());
            numbers.push(number(window, start as usize, end as usize)?);
            starts &= starts.wrapping_sub(1);
            ends &= ends - 1;
        }
        // A number that runs on beyond this block starts the next one, unless it fills it.
        match starts.trailing_zeros() {
            0 => return None,
            done => block += done as usize,
        }
    }
    Some(numbers)
}

fn padded(text: &[u8], block: usize) -> Window {
    let mut window = [0; size_of::<Window>()];
    let before = block.min(BEFORE);
    let part = &text[block - before..text.len().min(block + BLOCK)];
    window[BEFORE - before..][..part.len()].copy_from_slice(part);
    window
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

/// The number whose digits are `start..end` of the block.
fn number(window: &Window, start: usize, end: usize) -> Option<i64> {
    let magnitude = match end.wrapping_sub(start) {
        length @ 1..=8 => value(window, start, length),
        length @ 9..=16 => {
            value(window, start, length - 8) * 100_000_000 + value(window, end - 8, 8)
        }
        _ => return None,
    };
    let (before_sign, sign) = (window[start], window[start + 1]);
    if sign == b'-' && !before_sign.is_ascii_alphanumeric() {
        // Only the plain way can tell an unsigned type that `-0` had a sign.
        return (magnitude > 0).then_some(-magnitude);
    }
    Some(magnitude)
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
