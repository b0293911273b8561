//! `run --watch`

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, io, thread};

use crate::sandbox::{Sandbox, solution};

/// Only so that a broken watcher fails the test, and does not hang it.
const PATIENCE: Duration = Duration::from_secs(600);

struct Watcher {
    xtask: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let xtask = sandbox
            .command(arguments)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|line| sender.send(line.ok()?).ok())
        });
        Self { xtask, lines }
    }

    /// What it prints up to the next line with `phrase`.
    fn until(&self, phrase: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(phrase) {
            let line = self.lines.recv_timeout(PATIENCE).expect(&seen);
            seen += &(line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n");
        }
        seen
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.xtask.kill();
        let _ = self.xtask.wait();
    }
}

#[test]
fn each_change_runs_the_examples_and_then_the_input() {
    let body =
        |part1: &str| format!("let n = run.parse(parse::int::<u64>)?; run.part1(|| {part1});");
    let sandbox = Sandbox::with_day(2019, 1, &body("n + 1"));
    let save = |path: &str, text: &str| {
        sandbox.write("saving.tmp", text);
        fs::rename(sandbox.path("saving.tmp"), sandbox.path(path)).unwrap();
    };
    let edit = |part1| save("crates/day01-2019/src/lib.rs", &solution(&body(part1)));
    save("inputs/2019/01/example.txt", "3");
    save("inputs/2019/01/example.toml", "part1 = 6");
    save("inputs/2019/01/input.txt", "50");

    let watcher = Watcher::start(&sandbox, "run 2019 1 --watch");
    let seen = watcher.until("Watching");
    assert!(seen.contains("wrong, expected 6") && !seen.contains("input.txt"), "{seen}");

    edit("n *");
    assert!(watcher.until("Watching").contains("does not compile"));

    edit(r#"{ if n == 50 { println!("stuck"); loop { std::thread::park() } } n * 2 }"#);
    assert!(watcher.until("stuck").contains("correct"));
    save("inputs/2019/01/input.txt", "500");
    assert!(watcher.until("part 1 1000").contains("ended by a new change"));
    watcher.until("Watching");

    save("crates/aoc-common/notes.txt", "any source file there counts");
    assert!(watcher.until("Watching").contains("part 1 1000"));
}
