//! Keeps the planters on a field that is just large enough, cut into strips. These play a batch of
//! rounds each on its own, and so on any thread. `kernel.rs` has the picture.

use aoc_bits::{BitGrid, Build, Crew, Lanes};
use aoc_common::{Point, Rect};

use crate::Grove;
use crate::kernel::BATCH;
use crate::strip::{OWN_COLUMNS, Sides, Strip};

/// With fewer vector rows than this for each, threads lose more in meeting than they gain.
const ROWS_A_THREAD: usize = 256;
/// A run as short as part 1 is over before a thread has started.
const ROUNDS_ALONE: u64 = 16;

/// Planters in motion. As a trait object, it hides which vectors do the work.
pub trait Engine {
    /// Plays up to `rounds` rounds. Returns in how many of them someone moved.
    fn advance(&mut self, rounds: u64) -> u64;

    /// The smallest rectangle around the planters.
    fn grove(&self) -> Grove;

    #[cfg(test)]
    fn crew(&mut self) -> &mut Crew;
}

impl Build for &Grove {
    type Output = Box<dyn Engine>;

    fn build<V: Lanes>(self, zero: V) -> Box<dyn Engine> {
        let (corner, crew) = (Point::ORIGIN, Crew::default());
        let mut field = Field { zero, corner, band: 0, strips: Vec::new(), rounds_played: 0, crew };
        field.lay_out(self);
        Box::new(field)
    }
}

struct Field<V> {
    zero: V,
    /// The place of the first own column in the first row.
    corner: Point,
    /// The rows in each lane.
    band: usize,
    strips: Vec<Strip<V>>,
    rounds_played: u64,
    crew: Crew,
}

impl<V: Lanes> Field<V> {
    /// Puts the planters in the middle of a new field. Spare rows cost time in every round, so there
    /// are as few as a batch needs. Spare columns cost nothing until they need another strip.
    fn lay_out(&mut self, grove: &Grove) {
        let area = grove.planters.bounds().unwrap_or(Rect::new(Point::ORIGIN, Point::ORIGIN));
        let (width, height) = (area.size().x as usize, area.size().y as usize);
        let count = (width + 2 * (BATCH + 2 + width / 64)).div_ceil(OWN_COLUMNS);
        self.band = (height + 2 * BATCH).div_ceil(V::LEN).max(BATCH);
        let margins = Point::new(
            (count * OWN_COLUMNS - width) as i64 / 2,
            (self.band * V::LEN - height) as i64 / 2,
        );
        let corner = area.min - margins;
        self.corner = grove.corner + corner;
        self.strips.clear();
        for index in 0..count {
            let strip = Strip::cut(self.zero, &grove.planters, corner, self.band, (index, count));
            self.strips.push(strip);
        }
    }

    /// Makes sure that the next batch takes nobody off the field.
    fn make_room(&mut self) {
        let mut cramped = Sides::default();
        for strip in &self.strips {
            cramped.north |= strip.cramped.north;
            cramped.south |= strip.cramped.south;
            cramped.west_or_east |= strip.cramped.west_or_east;
        }
        if cramped.west_or_east {
            self.lay_out(&self.picture());
        } else if cramped.north || cramped.south {
            // Rows only change lanes, which is far quicker than a new layout.
            let extra = (BATCH + self.band / 16).next_multiple_of(V::LEN);
            let north = if cramped.north { extra } else { 0 };
            let south = if cramped.south { extra } else { 0 };
            self.band += (north + south) / V::LEN;
            self.corner.y -= north as i64;
            for strip in &mut self.strips {
                strip.lengthen(self.band, north);
            }
        }
    }

    /// The whole field, margins and all.
    fn picture(&self) -> Grove {
        let mut planters = BitGrid::new(self.strips.len() * OWN_COLUMNS, self.band * V::LEN);
        for (index, strip) in self.strips.iter().enumerate() {
            strip.paint(index, &mut planters);
        }
        Grove { planters, corner: self.corner }
    }
}

impl<V: Lanes> Engine for Field<V> {
    fn advance(&mut self, rounds: u64) -> u64 {
        let mut played = 0;
        while played < rounds {
            if self.rounds_played >= ROUNDS_ALONE {
                let count = self.strips.len();
                self.crew.grow(count.min(count * self.band / ROWS_A_THREAD));
            }
            let (first, batch) = (self.rounds_played, (rounds - played).min(BATCH as u64));
            self.crew.each(&mut self.strips, move |strip| strip.advance(first..first + batch));
            self.crew.each_pair(&mut self.strips, Strip::meet);
            self.rounds_played += batch;
            let moving = self.strips.iter().map(|strip| strip.moving).max().unwrap_or(0);
            self.make_room();
            played += moving;
            if moving < batch {
                break;
            }
        }
        played
    }

    fn grove(&self) -> Grove {
        self.picture().cropped()
    }

    #[cfg(test)]
    fn crew(&mut self) -> &mut Crew {
        &mut self.crew
    }
}
