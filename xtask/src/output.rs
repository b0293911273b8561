//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const UNSURE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

static CLOSED: AtomicBool = AtomicBool::new(false);
static STATUS_SHOWN: AtomicBool = AtomicBool::new(false);
static MID_LINE: AtomicBool = AtomicBool::new(false);

/// A line of results. Its styles are dropped off a terminal, and under `NO_COLOR`.
pub fn say(line: impl Display) {
    start_line();
    check(writeln!(anstream::stdout(), "{line}"));
}

/// A line of data, exactly as it is.
pub fn emit(line: impl Display) {
    start_line();
    check(io::stdout().write_all(format!("{line}\n").as_bytes()));
}

pub fn note(line: impl Display) {
    start_line();
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn warning(message: impl Display) {
    note(format!("{UNSURE}warning:{UNSURE:#} {message}"));
}

pub fn error(message: impl Display) {
    note(format!("{BAD}error:{BAD:#} {message}"));
}

/// What a day printed.
pub fn pass_on(bytes: &[u8]) {
    clear_status();
    MID_LINE.store(!bytes.ends_with(b"\n"), Relaxed);
    let _ = io::stderr().write_all(bytes);
}

/// A line on the terminal that the next output replaces.
pub fn status(text: impl Display) {
    if io::stderr().is_terminal() && !MID_LINE.load(Relaxed) {
        clear_status();
        let _ = write!(io::stderr(), "{text}");
        STATUS_SHOWN.store(true, Relaxed);
    }
}

pub fn clear_status() {
    if STATUS_SHOWN.swap(false, Relaxed) {
        let _ = write!(io::stderr(), "\r{:60}\r", "");
    }
}

/// Whether nobody reads the results any more.
pub fn is_closed() -> bool {
    CLOSED.load(Relaxed)
}

fn start_line() {
    clear_status();
    if MID_LINE.swap(false, Relaxed) {
        let _ = writeln!(io::stderr());
    }
}

/// The work goes on after a closed pipe, so that the exit status is still the true one.
fn check(written: io::Result<()>) {
    match written {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            error(format!("cannot write the results: {cause}"));
            std::process::exit(1);
        }
        _ => CLOSED.store(written.is_err(), Relaxed),
    }
}

/// A measured time, to three digits.
pub fn time(nanoseconds: u64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let Some((size, unit)) =
        units.into_iter().find(|(size, _)| nanoseconds as f64 >= size * 0.9995)
    else {
        return format!("{nanoseconds} ns");
    };
    let value = nanoseconds as f64 / size;
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    format!("{value:.decimals$} {unit}")
}

/// A time to wait, rounded up to whole seconds.
pub fn countdown(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
    match seconds {
        0..60 => format!("{seconds}s"),
        60..3600 => format!("{minutes}m {}s", seconds % 60),
        3600..86_400 => format!("{hours}h {minutes}m {}s", seconds % 60),
        _ => format!("{days}d {hours}h {minutes}m"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_three_digits() {
        let shown = [0, 999, 1000, 9996, 58_240, 999_600, 125_000_000_000].map(time);
        assert_eq!(shown, ["0 ns", "999 ns", "1.00 µs", "10.0 µs", "58.2 µs", "1.00 ms", "125 s"]);
    }

    #[test]
    fn waits_are_rounded_up() {
        let shown = [1, 135_500, 3_600_000, 90_061_000].map(Duration::from_millis).map(countdown);
        assert_eq!(shown, ["1s", "2m 16s", "1h 0m 0s", "1d 1h 1m"]);
    }
}
