//! `new`

use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn a_new_day_is_written_run_checked_and_linted() {
    let sandbox = Sandbox::new();
    let lint = || {
        sandbox.cargo("fmt --check -p day01-2017").succeeds();
        sandbox.cargo("clippy --locked --all-targets -p day01-2017 -- -D warnings").succeeds();
    };
    let manifest = sandbox.read("Cargo.toml");
    sandbox.xtask("new 2017 01").succeeds().says("cargo xtask run 2017 1 --watch");
    assert_eq!(sandbox.read("Cargo.toml"), manifest);
    assert!(sandbox.site.requests().is_empty());
    lint();
    sandbox
        .xtask("run 2017 1")
        .succeeds()
        .says("part 1 not solved yet")
        .says("Save your own input");
    sandbox.xtask("run 2017 1 --example").succeeds().says("skipped").never_says("correct");
    sandbox.cargo("test -p day01-2017 --lib").succeeds().says("0 passed; 0 failed; 1 ignored");

    let code = sandbox.read("crates/day01-2017/src/lib.rs").replace("_input", "input");
    let code = code.replacen("unsolved()", "Ok(parse::ints::<i64>(input[0])?.iter().sum())", 1);
    let code = code.replacen("unsolved()", "Ok(input.len() as i64)", 1);
    sandbox.write("crates/day01-2017/src/lib.rs", code);
    sandbox.xtask("run 2017 1").fails().says("has no input");
    sandbox.write("inputs/2017/01/example.txt", "3 and -1\nrest\n");
    sandbox.write("inputs/2017/01/example.toml", "part1 = 2\npart2 = 2\n");
    sandbox.write("inputs/2017/01/input.txt", "40 2\n");
    sandbox.xtask("run 2017 1 --accept").succeeds();
    sandbox
        .xtask("check 2017 --json")
        .succeeds()
        .gives(&["1 2 correct, 2 2 correct", "1 42 correct, 2 1 correct"]);
    sandbox.xtask("list").says("2017 1 ** example, input 2021 25 Sea Cucumber example, sample");
    lint();
}

#[test]
fn run_again_it_adds_only_what_is_missing() {
    let sandbox = Sandbox::with_day(2017, 2, "run.part1(|| 1);");
    let code = sandbox.read("crates/day02-2017/src/lib.rs");
    sandbox.write("inputs/2017/02/input.txt", "mine");
    sandbox.write("inputs/2017/02/example.txt", "mine too");
    fs::remove_file(sandbox.path("crates/day02-2017/src/main.rs")).unwrap();
    sandbox.xtask("new 2017 2").succeeds().says("Created crates/day02-2017/src/main.rs Next:");
    assert_eq!(sandbox.read("crates/day02-2017/src/lib.rs"), code);
    assert_eq!(sandbox.read("inputs/2017/02/input.txt"), "mine");
    assert_eq!(sandbox.read("inputs/2017/02/example.txt"), "mine too");
    sandbox.xtask("new 2017 2").succeeds().says("all there already");
}

#[test]
fn what_a_killed_run_or_a_deleted_day_leaves_does_no_harm() {
    let sandbox = Sandbox::new();
    sandbox.write(".new-day/crate/Cargo.toml", "[pack");
    sandbox.write("crates/day03-2017/notes.md", "left behind");
    sandbox.xtask("run 2021 25").succeeds();
    sandbox.xtask("list").succeeds().never_says("2017");
    sandbox.xtask("new 2017 3").succeeds();
    sandbox.xtask("run 2017 3").succeeds();
    assert!(!sandbox.has(".new-day"));
}

#[test]
fn the_template_is_the_users_to_change() {
    let sandbox = Sandbox::new();
    sandbox.write("xtask/template/crate/notes.md", "{{year}}/{{day}} in dayDD-YYYY");
    sandbox.xtask("new 2017 4").succeeds();
    assert_eq!(sandbox.read("crates/day04-2017/notes.md"), "2017/4 in day04-2017");
}

#[test]
fn a_date_that_is_no_puzzle_is_refused() {
    let sandbox = Sandbox::new();
    for (date, reason) in [
        ("2014 1", "began in 2015"),
        ("2020 0", "1 to 25"),
        ("2020 26", "1 to 25"),
        ("2025 13", "1 to 12"),
    ] {
        sandbox.xtask(&format!("new {date}")).fails().says(reason);
    }
    assert!(!sandbox.has("inputs/2025"));
    sandbox.xtask("new 2026 13").succeeds().says("warning: events have had 12 days");
}
