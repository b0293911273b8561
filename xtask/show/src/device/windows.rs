//! The console on Windows, where raw mode leaves output alone.

use std::ffi::c_int;
use std::io::{self, Write};
use std::{iter, thread};

use aoc_wire::viewer::INTERRUPT;
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use super::Typing;

pub const ENDING_SIGNALS: &[c_int] = signal_hook::consts::TERM_SIGNALS;

pub struct Device;

impl Device {
    pub fn open(_: Typing) -> io::Result<Self> {
        // Asking turns escape sequences on.
        crossterm::ansi_support::supports_ansi();
        terminal::enable_raw_mode()?;
        Ok(Self)
    }

    pub fn restore(&self) {
        let _ = terminal::disable_raw_mode();
    }

    /// A console that closes ends its programs.
    pub fn is_gone(&self) -> bool {
        false
    }

    pub fn print(&self, text: &str) -> io::Result<()> {
        io::stdout().write_all(text.as_bytes())?;
        io::stdout().flush()
    }

    /// Printable ASCII and [`INTERRUPT`].
    pub fn keys(&self) -> impl Iterator<Item = u8> {
        typed().filter(|byte| matches!(*byte, INTERRUPT | b' '..=b'~'))
    }

    /// `None` if the user gives up.
    pub fn line(&self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        for byte in typed() {
            match byte {
                b'\n' => return Some(line),
                INTERRUPT => return None,
                0x08 => _ = line.pop(),
                byte => line.push(byte),
            }
        }
        None
    }
}

fn typed() -> impl Iterator<Item = u8> {
    iter::from_fn(|| event::read().ok()).filter_map(|event| {
        let Event::Key(key) = event else { return None };
        let held = key.modifiers - KeyModifiers::SHIFT;
        match key.code {
            _ if key.kind == KeyEventKind::Release => None,
            KeyCode::Char('c' | 'd') if held == KeyModifiers::CONTROL => Some(INTERRUPT),
            KeyCode::Char(symbol) if held.is_empty() && symbol.is_ascii() => Some(symbol as u8),
            KeyCode::Enter => Some(b'\n'),
            KeyCode::Backspace => Some(0x08),
            _ => None,
        }
    })
}

/// Only reading can tell here, so a paused player notices when it goes on.
pub fn wait_for_closed_input() {
    loop {
        thread::park();
    }
}
