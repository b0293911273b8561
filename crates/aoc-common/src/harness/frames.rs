//! The states of a simulation, for `cargo xtask show`.

use std::fmt::Display;

use anyhow::{Context, Result, ensure};
use aoc_wire::{Record, Selection};

use crate::Point;

/// Looking for the last frame gives up here, since some simulations have none.
const MAX_STEPS: usize = 100_000;
/// Keeps the animation of a full-size input to a few megabytes.
const MAX_SPREAD_FRAMES: usize = 160;

pub const HOW_TO_JOIN: &str = "this day has no frames to show. Yield them in its `solve`, such as:
    run.frames(|| std::iter::successors(Some(grid.clone()), next_state).map(Frame::new));
docs/adding-a-day.md has a whole example";

/// One state of a simulation: anything that displays as lines of characters.
///
/// ```
/// use aoc_common::{Frame, Point};
///
/// let frame = Frame::new("#.\n.#").moved(2).at(Point::new(-1, 0));
/// assert!(format!("{frame:?}").contains("moved: Some(2)"));
/// ```
#[derive(Clone, Debug)]
pub struct Frame<T> {
    picture: T,
    moved: Option<usize>,
    origin: Point,
}

impl<T: Display> Frame<T> {
    /// A frame of `picture`, which is turned into text only if it is shown.
    pub fn new(picture: T) -> Self {
        Self { picture, moved: None, origin: Point::ORIGIN }
    }

    /// Says how many things moved in the step that led here.
    pub fn moved(self, count: usize) -> Self {
        Self { moved: Some(count), ..self }
    }

    /// Places the picture's top left corner, which keeps the view steady as a picture grows.
    pub fn at(self, origin: Point) -> Self {
        Self { origin, ..self }
    }

    fn into_record(self, step: usize) -> Record {
        let Self { picture, moved, origin } = self;
        let picture = picture.to_string();
        Record::Frame { frame: aoc_wire::Frame { step, moved, x: origin.x, y: origin.y, picture } }
    }
}

pub fn send<T: Display, I: Iterator<Item = Frame<T>>>(
    frames: impl Fn() -> I,
    selection: Selection,
    last_step: Option<usize>,
    report: &mut dyn FnMut(Record),
) -> Result<()> {
    if selection == Selection::Every {
        for (step, frame) in frames().enumerate() {
            report(frame.into_record(step));
        }
        return Ok(());
    }
    let wanted = last_step.unwrap_or(MAX_STEPS).saturating_add(1);
    let (end, last) = frames().take(wanted).enumerate().last().context("there are no frames")?;
    ensure!(
        last_step.is_some() || end < MAX_STEPS,
        "the simulation is still going after {MAX_STEPS} steps: choose the last with --step N"
    );
    if selection == Selection::Spread {
        let stride = end / MAX_SPREAD_FRAMES + 1;
        for (step, frame) in frames().take(end).enumerate().step_by(stride) {
            report(frame.into_record(step));
        }
    }
    report(last.into_record(end));
    Ok(())
}
