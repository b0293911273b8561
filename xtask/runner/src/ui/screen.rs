//! The lines that end each run of a watched day, so that its verdicts are always in view.

use super::format::{self, plain};
use super::output::{self, BAD, BOLD, DIM};
use super::view;
use crate::run::outcome::Outcome;
use crate::store::inputs::Input;

const ANSWER_WIDTH: usize = 40;

pub fn show_verdicts(runs: &[(Input, Outcome)]) {
    if runs.is_empty() {
        return;
    }
    output::say(format!("{DIM}{}{DIM:#}", "─".repeat(40)));
    let names: Vec<_> = runs.iter().map(|(input, _)| plain(&input.short_name())).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    for (name, (_, outcome)) in names.iter().zip(runs) {
        let mut cells = Vec::new();
        for part in &outcome.parts {
            let answer = part.answer().map(|it| {
                format!("{BOLD}{}{BOLD:#} ", format::cut(&view::one_line(it), ANSWER_WIDTH))
            });
            cells.push(format!(
                "part {}: {}{}",
                part.part,
                answer.unwrap_or_default(),
                view::verdict(part)
            ));
        }
        if outcome.was_stopped {
            cells.push("stopped".into());
        } else if outcome.error.is_some()
            && outcome.parts.iter().all(|part| !part.status().is_failure())
        {
            cells.push(format!("{BAD}failed{BAD:#}"));
        }
        output::say(format!("{name:width$}  {}", cells.join("   ")));
    }
}
