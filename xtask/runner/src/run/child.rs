//! Runs a day's program as a child, and watches over it.

use std::io::{self, BufReader};
use std::process::{self, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use aoc_wire::Record;
use aoc_wire::stream::{Item, Reader};

use crate::workspace::process as system;

const TICK: Duration = Duration::from_millis(50);
/// A day that has died may have left children, which keep its pipe open. Its own last words have
/// come after this many ticks.
const TICKS_AFTER_DEATH: u32 = 20;

/// What ends a run early.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    pub bytes: Option<u64>,
}

pub enum Next {
    Print(Vec<u8>),
    Record(Record),
    Tick {
        elapsed: Duration,
        memory: Option<u64>,
    },
    /// The day has ended properly.
    End,
}

/// A running day. Dropping it ends the day, and what the day has started.
pub struct Child {
    process: process::Child,
    items: Receiver<Item>,
    pub limits: Limits,
    started: Instant,
    last_tick: Instant,
    ticks_since_death: u32,
}

impl Child {
    pub fn start(mut command: Command, limits: Limits) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let process = command.stdout(writer.try_clone()?).stderr(writer).spawn();
        let process =
            process.with_context(|| format!("cannot start {:?}", command.get_program()))?;
        // Bounded, so a day that prints faster than the terminal waits and does not fill memory.
        let (sender, items) = mpsc::sync_channel(4);
        thread::spawn(move || {
            let mut reader = Reader::new(BufReader::with_capacity(1 << 16, reader));
            while let Ok(Some(item)) = reader.read()
                && sender.send(item).is_ok()
            {}
        });
        let started = Instant::now();
        Ok(Self { process, items, limits, started, last_tick: started, ticks_since_death: 0 })
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_overdue(&self) -> bool {
        self.limits.time.is_some_and(|limit| self.elapsed() >= limit)
    }

    /// Waits no longer than a tick.
    pub fn next(&mut self) -> Result<Next> {
        loop {
            let Some(wait) = TICK.checked_sub(self.last_tick.elapsed()) else { return self.tick() };
            match self.items.recv_timeout(wait) {
                Ok(Item::Print(bytes)) => return Ok(Next::Print(bytes)),
                Ok(Item::Record(Record::End)) => {
                    self.process.wait()?;
                    return Ok(Next::End);
                }
                Ok(Item::Record(record)) => {
                    self.ticks_since_death = 0;
                    return Ok(Next::Record(record));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.cut_short(),
            }
        }
    }

    fn tick(&mut self) -> Result<Next> {
        self.last_tick = Instant::now();
        let (elapsed, memory) = (self.elapsed(), system::memory(&self.process));
        if self.process.try_wait()?.is_some() {
            self.ticks_since_death += 1;
            if self.ticks_since_death > TICKS_AFTER_DEATH {
                return self.cut_short();
            }
        } else if let Some(limit) = self.limits.time.filter(|&limit| elapsed >= limit) {
            bail!("timed out after {} s", limit.as_millis() as f64 / 1000.0);
        } else if let Some(limit) = self.limits.bytes.filter(|&limit| memory > Some(limit)) {
            bail!(
                "ended for taking more than {} MiB of memory; --max-memory MIB changes that",
                limit >> 20
            );
        }
        Ok(Next::Tick { elapsed, memory })
    }

    fn cut_short(&mut self) -> Result<Next> {
        let status = self.process.wait()?;
        if status.success() {
            bail!("the day's program exited before the end of `solve`");
        }
        bail!("the day's program died ({status})")
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        system::end(&mut self.process);
    }
}
