//! The files that users keep: inputs, answers, the site's verdicts and times. Nothing here prints.

pub mod answers_edit;
pub mod answers_file;
pub mod attempts;
pub mod baseline;
pub mod examples;
pub mod foreign;
pub mod inputs;
pub mod json;
pub mod leaderboard;
mod pattern;
pub mod puzzle;
pub mod readme;
pub mod results;
pub mod stars;

pub use aoc_wire::answers::{answer, known};

/// The standard library's hash may change between releases, and this one is stored.
pub fn fnv1a(bytes: &[u8]) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("{hash:016x}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stored_hash_is_fnv_1a() {
        assert_eq!(super::fnv1a(b"a"), "af63dc4c8601ec8c");
    }
}
