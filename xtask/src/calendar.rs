//! Which puzzles there are, and when they unlock.

use std::fmt;
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    pub year: u16,
    pub day: u8,
}

impl Day {
    /// Reads `dayDD-YYYY`.
    pub fn from_package(name: &str) -> Option<Self> {
        let (day, year) = name.strip_prefix("day")?.split_once('-')?;
        let found = Self { year: year.parse().ok()?, day: day.parse().ok()? };
        (found.package() == name).then_some(found)
    }

    pub fn package(self) -> String {
        format!("day{:02}-{}", self.day, self.year)
    }

    /// As it is written on the command line.
    pub fn arguments(self) -> String {
        format!("{} {}", self.year, self.day)
    }

    pub fn ensure_is_puzzle(self) -> Result<()> {
        let Self { year, day } = self;
        ensure!(year >= 2015, "there is no puzzle in {year}: Advent of Code began in 2015");
        ensure!(year <= 9999, "there is no puzzle in {year}: a year has four digits");
        let last = if year == 2025 { 12 } else { 25 };
        ensure!((1..=last).contains(&day), "there is no day {day}: {year} has days 1 to {last}");
        Ok(())
    }

    /// Events have had 12 days since 2025, but nothing promises that they always will.
    pub fn is_doubtful(self) -> bool {
        self.year > 2025 && self.day > 12
    }

    /// The last day of an event has no second puzzle.
    pub fn has_part2(self) -> bool {
        self.day != 25 && (self.year, self.day) != (2025, 12)
    }

    /// 05:00 UTC on its day of December, wherever the user is.
    pub fn unlock_time(self) -> SystemTime {
        let year = u64::from(self.year);
        let leap_days = |until: u64| until / 4 - until / 100 + until / 400;
        let before_december = (year - 1970) * 365 + 334 + leap_days(year) - leap_days(1969);
        let hours = (before_december + u64::from(self.day) - 1) * 24 + 5;
        SystemTime::UNIX_EPOCH + Duration::from_secs(hours * 3600)
    }

    /// `None` once it is unlocked.
    pub fn time_to_unlock(self) -> Option<Duration> {
        self.unlock_time().duration_since(SystemTime::now()).ok()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} day {}", self.year, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn puzzles_unlock_at_five_utc() {
        // From `date -u -d '2015-12-01 05:00' +%s` and so on.
        let cases = [(2015, 1, 1_448_946_000), (2024, 25, 1_735_102_800), (2100, 2, 4_131_406_800)];
        for (year, day, seconds) in cases {
            let expected = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            assert_eq!(Day { year, day }.unlock_time(), expected, "{year}");
        }
    }

    #[test]
    fn only_the_exact_form_names_a_day() {
        assert_eq!(Day::from_package("day05-2023"), Some(Day { year: 2023, day: 5 }));
        for name in ["day5-2023", "day05-2023.bak", "day+5-2023", "aoc-common"] {
            assert_eq!(Day::from_package(name), None);
        }
    }
}
