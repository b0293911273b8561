//! Tells a person, or xtask, what happens in a run.

use std::io::{self, ErrorKind, Write};
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};

use aoc_wire::{Record, stream};

pub struct Reporter {
    for_xtask: bool,
    failed: AtomicBool,
}

impl Reporter {
    pub fn new(for_xtask: bool) -> Self {
        Self { for_xtask, failed: AtomicBool::new(false) }
    }

    /// Ends the process if nobody listens any more, so that a day never outlives xtask.
    pub fn send(&self, record: &Record) {
        self.failed.fetch_or(record.is_failure(), Ordering::Relaxed);
        let sent = if self.for_xtask { write_record(record) } else { write_plainly(record) };
        match sent {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                process::exit(self.failed.load(Ordering::Relaxed).into())
            }
            Err(error) => {
                let _ = writeln!(io::stderr(), "error: cannot write the answers: {error}");
                process::exit(1)
            }
        }
    }

    pub fn exit_status(&self) -> ExitCode {
        if self.failed.load(Ordering::Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

fn write_plainly(record: &Record) -> io::Result<()> {
    match record {
        Record::Answer { text, .. } => writeln!(io::stdout(), "{text}"),
        Record::Unsolved { part } => writeln!(io::stderr(), "part {part} is not solved yet"),
        Record::Failed { part, message } => writeln!(io::stderr(), "error: part {part}: {message}"),
        Record::Error { message } => writeln!(io::stderr(), "error: {message}"),
        _ => Ok(()),
    }
}

/// xtask reads both output streams through one pipe.
fn write_record(record: &Record) -> io::Result<()> {
    // The heartbeat comes from another thread, and must not wait for a lock that the day holds.
    if !matches!(record, Record::Alive) {
        io::stdout().flush()?;
    }
    // The lock keeps a heartbeat from falling between the pieces of a record.
    stream::write(record, &mut io::stderr().lock())
}
