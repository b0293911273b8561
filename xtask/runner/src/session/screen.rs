//! The terminal during a session: the day's prints scroll, and a footer below them is redrawn.

use std::collections::VecDeque;

use super::runs::RunId;
use crate::ui::output::{self, DIM};

/// This much of the prints is kept, to draw them again after the pager or a resize.
const KEPT_BYTES: usize = 256 << 10;

const CLEAR: &str = "\x1b[H\x1b[2J";
const CLEAR_BELOW: &str = "\x1b[J";
/// A footer line that wrapped would throw off the count of lines to erase.
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

#[derive(Default)]
pub struct Screen {
    prints: VecDeque<(RunId, String)>,
    kept_bytes: usize,
    /// The runs whose prints are not on the screen. `None` until it has been cleared.
    hidden: Option<Vec<RunId>>,
    footer: Vec<String>,
}

impl Screen {
    /// Shows whole lines above the footer, under the name of their input.
    pub fn print(&mut self, id: RunId, name: &str, lines: &str) {
        if lines.is_empty() {
            return;
        }
        let is_same_run = self.prints.back().is_some_and(|(last, _)| *last == id);
        let text = if is_same_run {
            lines.into()
        } else {
            output::styled(&format!("{DIM}Prints on {name}:{DIM:#}\n")) + lines
        };
        if self.hidden.as_ref().is_some_and(|hidden| !hidden.contains(&id)) {
            output::draw(&[self.erase_footer(), text.clone(), self.footer_text()].concat());
        }
        self.kept_bytes += text.len();
        self.prints.push_back((id, text));
        while self.kept_bytes > KEPT_BYTES && self.prints.len() > 1 {
            self.kept_bytes -= self.prints.pop_front().map_or(0, |(_, text)| text.len());
        }
    }

    /// Makes the next [`draw`](Self::draw) start from an empty screen.
    pub fn invalidate(&mut self) {
        self.hidden = None;
    }

    /// Shows this footer, below the prints of the runs that are `current` and not `hidden`.
    pub fn draw(&mut self, footer: Vec<String>, current: &[RunId], hidden: Vec<RunId>) {
        let old_hidden = self.hidden.as_ref();
        let is_outdated = |(id, _): &(RunId, String)| {
            !current.contains(id)
                || old_hidden.is_some_and(|old| old.contains(id) != hidden.contains(id))
        };
        let mut text = String::new();
        if old_hidden.is_none() || self.prints.iter().any(is_outdated) {
            self.prints.retain(|(id, _)| current.contains(id));
            self.kept_bytes = self.prints.iter().map(|(_, lines)| lines.len()).sum();
            text += CLEAR;
            text.extend(
                self.prints
                    .iter()
                    .filter(|(id, _)| !hidden.contains(id))
                    .map(|(_, lines)| lines.as_str()),
            );
        } else if footer != self.footer {
            text = self.erase_footer();
        }
        (self.hidden, self.footer) = (Some(hidden), footer);
        if !text.is_empty() {
            output::draw(&(text + &self.footer_text()));
        }
    }

    /// Leaves all but the line of keys for the user to read after the session.
    pub fn close(&mut self) {
        output::draw(&format!("\r{CLEAR_BELOW}"));
    }

    fn footer_text(&self) -> String {
        format!("{WRAP_OFF}{}{WRAP_ON}", output::styled(&self.footer.join("\n")))
    }

    fn erase_footer(&self) -> String {
        match self.footer.len() {
            0 | 1 => format!("\r{CLEAR_BELOW}"),
            lines => format!("\r\x1b[{}A{CLEAR_BELOW}", lines - 1),
        }
    }
}
