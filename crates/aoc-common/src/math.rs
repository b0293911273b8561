//! Divisors and remainders, for any integer type.
//!
//! Nothing overflows on the way. A result that does not fit in its type panics, and so does a
//! modulus that is not positive.

use std::any::type_name;

/// Any of the built-in integer types.
pub trait Int: Copy + sealed::Magnitude {}

mod sealed {
    /// Lets the work be done once, in `u128`, for all types.
    pub trait Magnitude: Sized {
        fn is_below_zero(&self) -> bool;
        fn magnitude(self) -> u128;
        fn from_magnitude(magnitude: u128) -> Option<Self>;
    }
}

macro_rules! ints {
    ($($Type:ty)*) => {$(
        impl Int for $Type {}

        impl sealed::Magnitude for $Type {
            #[inline]
            fn is_below_zero(&self) -> bool {
                self.cmp(&0).is_lt()
            }

            #[inline]
            fn magnitude(self) -> u128 {
                self.abs_diff(0) as u128
            }

            #[inline]
            fn from_magnitude(magnitude: u128) -> Option<Self> {
                magnitude.try_into().ok()
            }
        }
    )*};
}

ints!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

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

/// The least number from 0 that leaves each `(remainder, modulus)`, if they do not contradict.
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
        (least, period) = modulus.also_leaving(modulus.reduce(remainder), least, period)?;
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

fn wide_gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// Arithmetic on the numbers below a positive one.
#[derive(Clone, Copy)]
struct Modulus(u128);

impl Modulus {
    #[track_caller]
    fn new(modulus: impl Int) -> Self {
        assert!(!modulus.is_below_zero() && modulus.magnitude() > 0, "a modulus must be positive");
        Self(modulus.magnitude())
    }

    fn reduce(self, value: impl Int) -> u128 {
        let rest = value.magnitude() % self.0;
        if value.is_below_zero() { self.sub(0, rest) } else { rest }
    }

    fn sub(self, a: u128, b: u128) -> u128 {
        if a >= b { a - b } else { self.0 - (b - a) }
    }

    fn add(self, a: u128, b: u128) -> u128 {
        self.sub(a, self.0 - b)
    }

    fn mul(self, a: u128, b: u128) -> u128 {
        match a.checked_mul(b) {
            Some(product) => product % self.0,
            None => self.repeat(Self::add, 0, a, b),
        }
    }

    fn pow(self, base: u128, exponent: u128) -> u128 {
        self.repeat(Self::mul, 1 % self.0, base, exponent)
    }

    /// Applies `value` to `result` so many `times`, by doubling.
    fn repeat(
        self,
        apply: fn(Self, u128, u128) -> u128,
        mut result: u128,
        mut value: u128,
        mut times: u128,
    ) -> u128 {
        while times > 0 {
            if times % 2 == 1 {
                result = apply(self, result, value);
            }
            value = apply(self, value, value);
            times /= 2;
        }
        result
    }

    /// Euclid's algorithm, in which each remainder stays equal to its factor times `value`.
    fn inverse(self, value: u128) -> Option<u128> {
        let (mut a, mut b) = (self.0, value);
        let (mut a_factor, mut b_factor) = (0, 1 % self.0);
        while b != 0 {
            (a_factor, b_factor) = (b_factor, self.sub(a_factor, self.mul(b_factor, a / b)));
            (a, b) = (b, a % b);
        }
        (a == 1).then_some(a_factor)
    }

    /// Of the numbers `least + n * period`, the least and the period of those that leave `remainder`.
    #[track_caller]
    fn also_leaving(self, remainder: u128, least: u128, period: u128) -> Option<(u128, u128)> {
        let shared = wide_gcd(period, self.0);
        let gap = self.sub(remainder, least % self.0);
        if !gap.is_multiple_of(shared) {
            return None;
        }
        let rest = Self(self.0 / shared);
        let periods = rest.mul(gap / shared, rest.inverse(period / shared % rest.0)?);
        let new_period =
            period.checked_mul(rest.0).expect("the lcm of the moduli should fit in u128");
        Some((least + periods * period, new_period))
    }
}
