//! Runs a day's program as a child, and watches over it.

use std::io::{self, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::output;
use crate::records::{self, Record};

/// How often the limits are looked at.
const TICK: Duration = Duration::from_millis(50);

/// What may end a run early.
#[derive(Clone, Copy, Default)]
pub struct Limits<'a> {
    pub timeout: Option<Duration>,
    /// Says whether the files that the run is based on have changed.
    pub is_stale: Option<&'a dyn Fn() -> bool>,
}

/// The error of a run that was ended because it was stale.
#[derive(Debug)]
pub struct Stale;

impl std::fmt::Display for Stale {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("ended by a new change")
    }
}

/// A running day. Dropping it ends the day.
pub struct Launch<'a> {
    child: Child,
    records: Receiver<Record>,
    limits: Limits<'a>,
    started: Instant,
    last_tick: Instant,
    reported_failure: bool,
    /// Whether the day's prints, and the elapsed time, are kept off the terminal.
    pub muted: bool,
}

impl<'a> Launch<'a> {
    pub fn start(mut command: Command, limits: Limits<'a>) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let child = command.stdout(writer.try_clone()?).stderr(writer).spawn();
        let child = child.with_context(|| format!("cannot start {:?}", command.get_program()))?;
        // Bounded, so a day that prints faster than the terminal waits and does not fill memory.
        let (sender, records) = mpsc::sync_channel(4);
        thread::spawn(move || {
            let mut reader =
                aoc_wire::stream::Reader::new(BufReader::with_capacity(1 << 16, reader));
            while let Ok(Some(record)) = records::read(&mut reader)
                && sender.send(record).is_ok()
            {}
        });
        let started = Instant::now();
        let (last_tick, reported_failure, muted) = (started, false, false);
        Ok(Self { child, records, limits, started, last_tick, reported_failure, muted })
    }

    /// The harness's next record, or `None` after a proper end. Prints are passed on meanwhile.
    pub fn next_record(&mut self) -> Result<Option<Record>> {
        loop {
            if self.last_tick.elapsed() >= TICK {
                self.tick()?;
            }
            match self.records.recv_timeout(TICK) {
                Ok(Record::Print(bytes)) if !self.muted => output::pass_on(&bytes),
                Ok(Record::Print(_) | Record::Alive) | Err(RecvTimeoutError::Timeout) => {}
                Ok(record) => {
                    self.reported_failure |=
                        matches!(record, Record::Failed { .. } | Record::Error(_));
                    return Ok(Some(record));
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let status = self.child.wait()?;
        let explained = self.reported_failure && status.code() == Some(1);
        ensure!(status.success() || explained, "the day's program died ({status})");
        Ok(None)
    }

    fn tick(&mut self) -> Result<()> {
        let elapsed = self.started.elapsed();
        if self.limits.is_stale.is_some_and(|is_stale| is_stale()) {
            bail!(Stale);
        }
        if let Some(timeout) = self.limits.timeout {
            ensure!(elapsed < timeout, "timed out after {} s", timeout.as_secs_f64());
        }
        if elapsed.as_secs() > 0 && !self.muted {
            output::status(format!("  running for {:.1} s", elapsed.as_secs_f64()));
        }
        self.last_tick = Instant::now();
        Ok(())
    }
}

impl Drop for Launch<'_> {
    fn drop(&mut self) {
        output::clear_status();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
