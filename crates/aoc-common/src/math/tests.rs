use itertools::Itertools;

use super::*;

#[test]
fn small_cases_agree_with_trying_every_number() {
    for (a, m) in (-15..=15_i32).cartesian_product(1..=15) {
        assert_eq!(Some(gcd(a, -m)), (1..=m).rfind(|d| a % d == 0 && m % d == 0));
        let multiple = (1..).map(|n| n * a.abs()).find(|n| n % m == 0);
        assert_eq!(Some(lcm(a, m)), multiple);
        assert_eq!(mod_inverse(a, m), (0..m).find(|n| (a * n - 1) % m == 0));
        for exponent in 0..7 {
            assert_eq!(mod_pow(a, exponent, m), a.pow(exponent).rem_euclid(m));
        }
    }
    assert_eq!((gcd(0, 0), lcm(0, 0)), (0, 0));
}

#[test]
fn remainders_agree_with_trying_every_number() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in (0..4).cycle().take(1000) {
        let conditions = (0..count).map(|_| (random.i32(-20..20), random.i32(1..10))).collect_vec();
        let least = (0..729).find(|n| conditions.iter().all(|(rest, m)| (n - rest) % m == 0));
        assert_eq!(chinese_remainder(conditions.clone()), least, "{conditions:?}");
    }
}

#[test]
fn nothing_overflows_on_the_way() {
    // Fermat's little theorem, with the largest primes of two types.
    assert_eq!(mod_pow(3, i128::MAX - 1, i128::MAX), 1);
    let prime = u64::MAX - 58;
    assert_eq!(mod_inverse(12345, prime), Some(mod_pow(12345, prime - 2, prime)));
    assert_eq!(mod_inverse(2, u128::MAX), Some(1 << 127));
    assert_eq!(chinese_remainder([(7, prime), (7, u64::MAX)]), Some(7));
    assert_eq!((gcd(i64::MIN, 6), lcm(u64::MAX, 5)), (2, u64::MAX));
}

#[test]
#[should_panic(expected = "does not fit in u8")]
fn a_result_that_does_not_fit_panics() {
    lcm(16_u8, 17);
}
