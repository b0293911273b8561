//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anstyle::AnsiColor;
pub use anstyle::Style;

use super::format;

/// One less than the narrowest terminal in common use, since a line that wraps cannot be replaced.
const STATUS_WIDTH: usize = 79;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const UNSURE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

static CLOSED: AtomicBool = AtomicBool::new(false);
static STATUS: Mutex<String> = Mutex::new(String::new());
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

/// What a day printed. Says whether anybody is there to read it.
pub fn pass_on(bytes: &[u8]) -> bool {
    clear_status();
    MID_LINE.store(!bytes.ends_with(b"\n"), Relaxed);
    io::stderr().write_all(bytes).is_ok()
}

/// A line on the terminal that the next output replaces.
pub fn status(text: &str) {
    if io::stderr().is_terminal() && !MID_LINE.load(Relaxed) {
        replace_status(format::cut(text, STATUS_WIDTH));
    }
}

pub fn clear_status() {
    replace_status(String::new());
}

fn replace_status(new: String) {
    if let Ok(mut shown) = STATUS.lock()
        && *shown != new
    {
        let blank = " ".repeat(shown.chars().count());
        let _ = io::stderr().write_all(format!("\r{blank}\r{new}").as_bytes());
        *shown = new;
    }
}

/// Whether the results go to a terminal that can be drawn on.
pub fn is_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn clear_screen() {
    start_line();
    // Through anstream, which prepares a Windows console. `NO_COLOR` has no say in this.
    let mut screen = anstream::AutoStream::always(io::stdout());
    check(screen.write_all(b"\x1b[H\x1b[2J").and_then(|()| screen.flush()));
}

/// A question, which the answer follows on the same line.
pub fn prompt(question: &str) {
    start_line();
    let _ = write!(io::stderr(), "{question}");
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
        _ => _ = CLOSED.fetch_or(written.is_err(), Relaxed),
    }
}
