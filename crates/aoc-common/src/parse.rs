//! Integers and sections out of puzzle text. Nothing here misreads in silence.

use std::any::type_name;
use std::num::ParseIntError;
use std::str::FromStr;

use itertools::Itertools;

use crate::ParseError;

/// Any of the built-in integer types.
pub trait Integer: FromStr<Err = ParseIntError> {}

impl<T: FromStr<Err = ParseIntError>> Integer for T {}

/// The one integer that `text` is, apart from white space around it.
///
/// ```
/// use aoc_common::parse::int;
///
/// assert_eq!(int(" -42\n"), Ok(-42));
/// assert!(int::<u8>("256").is_err());
/// assert!(int::<i32>("-").is_err());
/// ```
pub fn int<T: Integer>(text: &str) -> Result<T, ParseError> {
    let token = text.trim();
    token.parse().map_err(|_| {
        let digits = token.strip_prefix(['-', '+']).unwrap_or(token);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        if is_number {
            ParseError::new(token, format!("this number does not fit in {}", type_name::<T>()))
        } else {
            ParseError::new(token, "expected an integer")
        }
    })
}

/// All integers in noisy text.
///
/// A `-` just before a digit is a sign, unless it follows a letter or a digit, as in a range.
///
/// ```
/// use aoc_common::parse::ints;
///
/// assert_eq!(ints("p=3,-4 - rooms 2-8"), Ok(vec![3, -4, 2, 8]));
/// assert!(ints::<u32>("x=-4").is_err());
/// ```
pub fn ints<T: Integer>(text: &str) -> Result<Vec<T>, ParseError> {
    integer_tokens(text).map(int).collect()
}

/// The integers in noisy text, which must be exactly `N`. See [`ints`] for signs.
///
/// ```
/// use aoc_common::parse::exactly;
///
/// let [count, from, to]: [usize; 3] = exactly("move 7 from 2 to 1")?;
/// assert_eq!((count, from, to), (7, 2, 1));
/// assert!(exactly::<u8, 2>("1 2 3").is_err());
/// # Ok::<(), aoc_common::ParseError>(())
/// ```
pub fn exactly<T: Integer, const N: usize>(text: &str) -> Result<[T; N], ParseError> {
    ints(text)?.try_into().map_err(|found: Vec<T>| {
        let at = integer_tokens(text).nth(N).unwrap_or(text);
        ParseError::new(at, format!("expected {N} integers, found {}", found.len()))
    })
}

/// All integers in noisy text, in groups of `N`. A short last group is an error.
///
/// ```
/// use aoc_common::parse::groups;
///
/// assert_eq!(groups("1,2 -> 3,4"), Ok(vec![[1, 2], [3, 4]]));
/// assert!(groups::<u8, 2>("1,2 -> 3").is_err());
/// ```
pub fn groups<T: Integer, const N: usize>(text: &str) -> Result<Vec<[T; N]>, ParseError> {
    const { assert!(N > 0, "a group cannot be empty") };
    let numbers = ints(text)?;
    let spare = numbers.len() % N;
    if spare > 0 {
        let at = integer_tokens(text).nth(numbers.len() - spare).unwrap_or(text);
        return Err(ParseError::new(at, format!("expected {N} integers, found {spare}")));
    }
    Ok(numbers.into_iter().batching(Itertools::next_array).collect())
}

/// The text on each side of the first `separator`.
///
/// ```
/// use aoc_common::parse::split;
///
/// assert_eq!(split("AAA = BBB", " = "), Ok(("AAA", "BBB")));
/// assert!(split("AAA", " = ").is_err());
/// ```
pub fn split<'a>(text: &'a str, separator: &str) -> Result<(&'a str, &'a str), ParseError> {
    text.split_once(separator)
        .ok_or_else(|| ParseError::new(text, format!("expected {separator:?} in this text")))
}

/// The runs of lines between blank lines. Spaces at the edges of their lines are kept.
///
/// ```
/// use aoc_common::parse::sections;
///
/// let found: Vec<_> = sections("\n a\nb \n\n  \nc\n").collect();
/// assert_eq!(found, [" a\nb ", "c"]);
/// ```
pub fn sections(text: &str) -> impl Iterator<Item = &str> {
    let is_blank = |line: &&str| line.trim().is_empty();
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    text.lines().batching(move |lines| {
        let first = lines.find(|line| !is_blank(line))?;
        let last = lines.take_while(|line| !is_blank(line)).last().unwrap_or(first);
        Some(&text[offset(first)..offset(last) + last.len()])
    })
}

fn integer_tokens(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
        end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let before_minus = text[..start].strip_suffix('-');
        let signed = before_minus.is_some_and(|before| !before.ends_with(char::is_alphanumeric));
        Some(&text[start - usize::from(signed)..end])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault<T: std::fmt::Debug>(text: &str, result: Result<T, ParseError>) -> String {
        let error = result.unwrap_err();
        let place = error.locate(text).unwrap();
        format!("{}:{}: {error}", place.line(), place.column())
    }

    #[test]
    fn signs_and_hyphens() {
        assert_eq!(ints("-1 3--5 a-7 -- - é-2 10..-6 +8"), Ok(vec![-1, 3, -5, 7, 2, 10, -6, 8]));
        assert_eq!(ints("-128 127"), Ok(vec![i8::MIN, i8::MAX]));
    }

    #[test]
    fn faults_are_located() {
        let text = "1 2\n3 400 5";
        assert_eq!(fault(text, ints::<u8>(text)), "2:3: this number does not fit in u8");
        assert_eq!(fault(text, exactly::<u32, 2>(text)), "2:1: expected 2 integers, found 5");
        assert_eq!(fault(text, exactly::<u32, 6>(text)), "1:1: expected 6 integers, found 5");
        assert_eq!(fault(text, groups::<u32, 3>(text)), "2:3: expected 3 integers, found 2");
        assert_eq!(fault(text, int::<u32>(&text[3..])), "2:1: expected an integer");
    }
}
