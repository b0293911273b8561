//! The terminal as each system has it.

#[cfg(unix)]
mod decoder;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::{Device, ENDING_SIGNALS, wait_for_closed_input};

/// How typing reaches the program. Neither way has echo, or keys that send signals.
#[derive(Clone, Copy)]
pub enum Typing {
    Keys,
    HiddenLine,
}
