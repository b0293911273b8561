//! The console on Windows, where raw mode leaves output alone.

use std::ffi::c_int;
use std::io::{self, Write};
use std::time::Duration;
use std::{iter, thread};

use aoc_wire::viewer::Key;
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

    pub fn discard_typed(&self) -> io::Result<()> {
        while event::poll(Duration::ZERO)? {
            event::read()?;
        }
        Ok(())
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        typed()
    }

    /// `None` if the user gives up.
    pub fn line(&self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        for key in typed() {
            match key {
                Key::Enter => return Some(line),
                Key::Interrupt => return None,
                Key::Backspace => _ = line.pop(),
                Key::Char(symbol) => line.push(symbol as u8),
                _ => {}
            }
        }
        None
    }
}

fn typed() -> impl Iterator<Item = Key> {
    iter::from_fn(|| event::read().ok()).filter_map(|event| {
        let Event::Key(key) = event else { return None };
        let held = key.modifiers - KeyModifiers::SHIFT;
        match key.code {
            _ if key.kind == KeyEventKind::Release => None,
            KeyCode::Char('c' | 'd' | 'z') if held == KeyModifiers::CONTROL => Some(Key::Interrupt),
            KeyCode::Char(symbol @ ' '..='~') if held.is_empty() => Some(Key::Char(symbol)),
            KeyCode::Enter => Some(Key::Enter),
            KeyCode::Backspace => Some(Key::Backspace),
            KeyCode::Up => Some(Key::Up),
            KeyCode::Down => Some(Key::Down),
            KeyCode::PageUp => Some(Key::PageUp),
            KeyCode::PageDown => Some(Key::PageDown),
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
