//! Repeated timing of a day, each sample from the text to all answers.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::report::{Event, Phase, Timing};
use super::{Input, Options, Run, Solve};

const WARM_UP: Duration = Duration::from_millis(100);
const SAMPLING: Duration = Duration::from_secs(1);
/// A day that takes longer than this is run just once.
const TOO_SLOW_TO_REPEAT: Duration = Duration::from_secs(2);
const MIN_SAMPLES: usize = 3;
const MAX_SAMPLES: usize = 100_000;

/// Reports a first run as usual, and then the timing of many more.
pub fn measure(
    solve: Solve,
    input: &Input,
    options: &Options,
    report: &mut dyn FnMut(Event),
) -> Result<()> {
    let take_sample = || {
        let mut events = Vec::with_capacity(3);
        let start = Instant::now();
        Run::execute(solve, input, options, &mut |event| events.push(event))?;
        anyhow::Ok(Sample { total: start.elapsed(), events })
    };
    let first = take_sample()?;
    first.events.iter().cloned().for_each(&mut *report);
    if first.answers().next().is_none() || first.events.iter().any(Event::is_failure) {
        return Ok(());
    }
    // Read before the samples themselves take up memory.
    report(Event::Sampling { peak_bytes: peak_memory() });

    let mut times = BTreeMap::new();
    if first.total > TOO_SLOW_TO_REPEAT {
        first.record(&mut times);
    } else {
        let start = Instant::now();
        while first.total + start.elapsed() < WARM_UP {
            take_sample()?;
        }
        let start = Instant::now();
        for count in 1..=MAX_SAMPLES {
            let sample = take_sample()?;
            ensure!(sample.answers().eq(first.answers()), "the answers change from run to run");
            sample.record(&mut times);
            if count >= MIN_SAMPLES && start.elapsed() >= SAMPLING {
                break;
            }
        }
    }
    for (phase, times) in times {
        report(Event::Timing(phase, summarise(times)));
    }
    Ok(())
}

struct Sample {
    total: Duration,
    events: Vec<Event>,
}

impl Sample {
    fn answers(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter_map(|event| match event {
            Event::Answer { text, .. } => Some(text.as_str()),
            _ => None,
        })
    }

    fn record(&self, times: &mut BTreeMap<Phase, Vec<Duration>>) {
        times.entry(Phase::Total).or_default().push(self.total);
        for event in &self.events {
            let (phase, time) = match *event {
                Event::Parsed(time) => (Phase::Parse, time),
                Event::Answer { part, phase, time, .. } if part == phase.parts()[0] => {
                    (phase, time)
                }
                _ => continue,
            };
            times.entry(phase).or_default().push(time);
        }
    }
}

fn summarise(mut times: Vec<Duration>) -> Timing {
    times.sort_unstable();
    let quartile = |which: usize| times[times.len() * which / 4];
    Timing {
        samples: times.len(),
        min: times[0],
        median: quartile(2),
        spread: quartile(3) - quartile(1),
    }
}

/// The most resident memory that this process has held, where the system tells (Linux).
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    crate::parse::exactly::<u64, 1>(line).ok().map(|[kibibytes]| kibibytes * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let timing = summarise([9000, 30, 10, 50, 20, 40, 60].map(Duration::from_nanos).into());
        let figures = [timing.min, timing.median, timing.spread].map(|time| time.as_nanos());
        assert_eq!((timing.samples, figures), (7, [10, 40, 40]));
    }
}
