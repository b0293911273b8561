//! Divisors and remainders, for any integer type.
//!
//! No intermediate value overflows. A result that does not fit in its type panics, and so does a
//! modulus that is not positive.

mod int;
mod modulus;
#[cfg(test)]
mod tests;

use std::any::type_name;

pub use int::Int;
use modulus::{Modulus, wide_gcd};

/// The greatest common divisor, which is never negative. `gcd(0, 0)` is 0.
///
/// ```
/// assert_eq!(aoc_common::math::gcd(-12, 18), 6);
/// ```
#[track_caller]
pub fn gcd<T: Int>(a: T, b: T) -> T {
    narrow(Some(wide_gcd(a.magnitude(), b.magnitude())))
}

/// The least common multiple, which is never negative.
///
/// ```
/// assert_eq!([4, 6, 10].into_iter().fold(1, aoc_common::math::lcm), 60);
/// ```
#[track_caller]
pub fn lcm<T: Int>(a: T, b: T) -> T {
    let (a, b) = (a.magnitude(), b.magnitude());
    narrow((a / wide_gcd(a, b).max(1)).checked_mul(b))
}

/// `base` to the power of `exponent`, in `0..modulus`. Panics if the exponent is negative.
///
/// ```
/// assert_eq!(aoc_common::math::mod_pow(2, 100, 1000), 376);
/// ```
#[track_caller]
pub fn mod_pow<T: Int>(base: T, exponent: impl Int, modulus: T) -> T {
    assert!(!exponent.is_below_zero(), "the exponent is negative: use `mod_inverse` first");
    let modulus = Modulus::new(modulus);
    narrow(Some(modulus.pow(modulus.reduce(base), exponent.magnitude())))
}

/// The number in `0..modulus` that undoes multiplying by `value`. `None` if they share a factor.
///
/// ```
/// use aoc_common::math::mod_inverse;
///
/// assert_eq!((mod_inverse(3, 10), mod_inverse(4, 10)), (Some(7), None));
/// ```
#[track_caller]
pub fn mod_inverse<T: Int>(value: T, modulus: T) -> Option<T> {
    let modulus = Modulus::new(modulus);
    modulus.inverse(modulus.reduce(value)).and_then(T::from_magnitude)
}

/// The least `x >= 0` that is congruent to each `remainder` modulo its `modulus`. `None` if the
/// conditions contradict each other.
///
/// The moduli may share factors, and remainders may be negative. The solutions repeat with the
/// [`lcm`] of the moduli, which must fit in 128 bits.
///
/// ```
/// use aoc_common::math::chinese_remainder;
///
/// assert_eq!(chinese_remainder([(2, 3), (-2, 5), (2, 7)]), Some(23));
/// assert_eq!(chinese_remainder([(1, 4), (2, 6)]), None);
/// ```
#[track_caller]
pub fn chinese_remainder<T: Int>(conditions: impl IntoIterator<Item = (T, T)>) -> Option<T> {
    let (mut least, mut period) = (0, 1);
    for (remainder, modulus) in conditions {
        let modulus = Modulus::new(modulus);
        (least, period) = modulus.add_congruence(modulus.reduce(remainder), least, period)?;
    }
    Some(narrow(Some(least)))
}

#[track_caller]
fn narrow<T: Int>(result: Option<u128>) -> T {
    let Some(result) = result.and_then(T::from_magnitude) else {
        panic!("the result does not fit in {}", type_name::<T>())
    };
    result
}
