//! Turns a day's panic into an error, so that it is shown once, as the failure of its part.
//!
//! Only a panic hook learns where a panic happened. So the hook saves a panic of the solution's
//! thread, without printing it, and [`catch_panic`] puts it into the error. A saved panic that
//! never arrives there is printed after all. Panics of other threads are printed at once, as usual.

use std::backtrace::Backtrace;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Result, anyhow};

use super::{SOLUTION_THREAD, output};

/// Unwinding that takes longer is probably stuck, as when `thread::scope` waits for a thread.
const UNWIND_TIMEOUT: Duration = Duration::from_secs(3);
const NO_MESSAGE: &str = "with no message";

static SAVED: Mutex<Option<SavedPanic>> = Mutex::new(None);

struct SavedPanic {
    message: String,
    /// The message with its location, and with a backtrace if one was asked for.
    description: String,
    time: Instant,
}

impl SavedPanic {
    fn new(info: &PanicHookInfo) -> Self {
        let message = info.payload_as_str().unwrap_or(NO_MESSAGE);
        let mut description = match info.location() {
            Some(location) => format!("panicked at {location}: {message}"),
            None => format!("panicked: {message}"),
        };
        // `Backtrace::capture` would obey `RUST_LIB_BACKTRACE`, which is for errors, not panics.
        if env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0") {
            let backtrace = Backtrace::force_capture().to_string();
            description = format!("{description}\nstack backtrace:\n{}", backtrace.trim_end());
        }
        Self { message: message.into(), description, time: Instant::now() }
    }
}

pub fn install_hook() {
    // With `panic = "abort"` nothing is caught, so the usual message is the only one.
    if cfg!(panic = "unwind") {
        let default_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // An earlier panic was caught by the day itself, or is still unwinding.
            print_saved();
            if thread::current().name() == Some(SOLUTION_THREAD) {
                let panic = SavedPanic::new(info);
                *saved() = Some(panic);
            } else {
                default_hook(info);
            }
        }));
    }
}

pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let result = panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or(NO_MESSAGE);
        Err(match saved().take_if(|panic| panic.message == message) {
            Some(panic) => anyhow!(panic.description),
            None => anyhow!("panicked: {message}"),
        })
    });
    print_saved();
    result
}

/// Prints a panic that has not been caught in time, so that a hang does not hide it.
pub fn print_if_overdue() {
    if saved().as_ref().is_some_and(|panic| panic.time.elapsed() > UNWIND_TIMEOUT) {
        print_saved();
    }
}

fn print_saved() {
    if let Some(panic) = saved().take() {
        let _ = output::eprint(&format!("thread '{SOLUTION_THREAD}' {}\n", panic.description));
    }
}

fn saved() -> MutexGuard<'static, Option<SavedPanic>> {
    SAVED.lock().unwrap_or_else(PoisonError::into_inner)
}
