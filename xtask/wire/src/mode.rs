//! What xtask asks of a day's program.

use std::fmt::Write;

use crate::encoding::{Wire, wire};

wire! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Mode {
        Solve,
        /// Solves an empty text, to learn whether a day without an input has been started.
        Probe,
        Bench,
        /// Names the day's variants, and solves nothing.
        Variants,
        Frames { selection: Selection, last_step: Option<usize> },
    }
}

wire! {
    /// Which frames to report.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Selection {
        Every,
        Last,
        /// Evenly spread, and few enough for an animation.
        Spread,
    }
}

impl Mode {
    /// The value of the day's private flag `--xtask`.
    pub fn to_argument(self) -> String {
        let mut argument = String::new();
        for byte in self.to_bytes() {
            let _ = write!(argument, "{byte:02x}");
        }
        argument
    }

    pub fn from_argument(argument: &str) -> Option<Self> {
        let mut bytes = Vec::new();
        for at in (0..argument.len()).step_by(2) {
            bytes.push(u8::from_str_radix(argument.get(at..at + 2)?, 16).ok()?);
        }
        Self::from_bytes(&bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mode_comes_back_from_its_argument() {
        let frames = Mode::Frames { selection: Selection::Spread, last_step: Some(300) };
        for mode in [Mode::Solve, frames] {
            assert_eq!(Mode::from_argument(&mode.to_argument()), Some(mode));
        }
        assert_eq!(Mode::from_argument("solve"), None);
    }
}
