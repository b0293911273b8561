//! The program on a real pseudo-terminal, with the test in the place of xtask.

#![cfg(unix)]

mod ending;
mod gif;
mod keyboard;
mod player;
mod pty;

use std::process::Command;

use aoc_wire::viewer::Task;
use aoc_wire::{Frame, Record};

fn viewer(task: Task) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aoc-show"));
    command.arg(task.name());
    if task == Task::Play {
        command.arg("Title").env("NO_COLOR", "1");
    }
    command
}

fn frame(step: usize, picture: &str) -> Record {
    Record::Frame { frame: Frame { step, moved: Some(7), x: 0, y: 0, picture: picture.into() } }
}
