//! What xtask asks of a day's program.

use crate::encoding::wire;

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Wire;

    #[test]
    fn a_mode_comes_back_from_its_argument() {
        let frames = Mode::Frames { selection: Selection::Spread, last_step: Some(300) };
        for mode in [Mode::Solve, frames] {
            assert_eq!(Mode::from_argument(&mode.to_argument()), Some(mode));
        }
        assert_eq!(Mode::from_argument("solve"), None);
    }
}
