//! The program on a real pseudo-terminal, with the test in the place of xtask.

#![cfg(unix)]

mod keyboard;
mod pty;

use std::process::Command;

use aoc_wire::viewer::Task;

fn viewer(task: Task) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aoc-show"));
    command.arg(task.name());
    command
}

fn signal(name: &str, id: u32) {
    let kill = format!("kill -s {name} {id}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
