//! The rows and totals of commands that take many days.

use crate::sandbox::{ANSWERS, Sandbox};

/// One day is right, one is wrong, and one has no known answers.
fn three_days() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_input("input", "1 !print quiet|; 11\n2 12", "part1 = 11\npart2 = 12");
    sandbox.write_input("friend", "1 13", "part1 = 13");
    sandbox.add_puppet(2020, 2);
    sandbox.write("inputs/2020/02/input.txt", "1 !print clue|; 21");
    sandbox.write("inputs/2020/02/input.toml", "part1 = 20");
    sandbox.add_puppet(2021, 1);
    sandbox.write("inputs/2021/01/input.txt", "1 31");
    sandbox
}

#[test]
fn each_day_gets_a_row_and_only_what_failed_gets_more() {
    let sandbox = three_days();
    let ran = sandbox.xtask("run").fails().says("2020 1 11 12").says("clue").never_says("quiet");
    let ran = ran.says("wrong, expected 20").says("2020 2 inputs in").says("2021 1 input in");
    let ran = ran.says(
        "2 correct, 1 unverified, 1 wrong Unverified: 2021 1 Not right: inputs/2020/02/input.txt",
    );
    ran.never_says("2020 day 1");
    sandbox
        .xtask("run --verbose")
        .fails()
        .says("quiet")
        .says("2020 day 1 inputs/2020/01/input.txt");

    let ran = sandbox.xtask("check").fails().says("2020 1 friend, input").never_says("quiet");
    ran.says(
        "3 correct, 1 wrong, 1 skipped Nothing to run: 2021 1 Not right: inputs/2020/02/input.txt",
    );
    sandbox.xtask("check --json").gives(&[
        "1 13 correct",
        "1 11 correct, 2 12 correct",
        "1 21 wrong",
    ]);
    sandbox.xtask("check --verbose").says("quiet");
    sandbox
        .xtask("bench 2020 --part 1")
        .fails()
        .says("part 1 part 2 total")
        .says("wrong, expected 20");
}

#[test]
fn strict_fails_a_day_with_nothing_to_check() {
    let sandbox = Sandbox::new();
    sandbox.write_input("example", "1 !panic", "[guessed]\npart1 = 1");
    sandbox.write_input("example2", "", "part1 = 1");
    sandbox.xtask("check").succeeds();
    sandbox.xtask("check --strict").fails().says("2020 day 1 has nothing to check");
    sandbox.write_input("example2", "1 1", "part1 = 1");
    sandbox.xtask("check --strict").succeeds();
}

#[test]
fn check_runs_days_side_by_side() {
    if std::thread::available_parallelism().unwrap().get() > 1 {
        // Day 1 cannot end until day 2 has begun.
        let sandbox = Sandbox::new();
        sandbox.write_input("input", "1 !spawn idle.txt; 1", "part1 = 1");
        sandbox.write("idle.txt", "rest 0");
        sandbox.add_puppet(2020, 2);
        sandbox.write("inputs/2020/02/input.txt", "1 !hold held; 2");
        sandbox.write("inputs/2020/02/input.toml", "part1 = 2");
        sandbox
            .xtask("check --json --timeout 100")
            .succeeds()
            .gives(&["1 1 correct", "1 2 correct"]);
    }
}

#[test]
fn an_account_is_picked_by_name_for_a_whole_year() {
    let sandbox = three_days();
    let ran = sandbox.xtask("run 2020 --input friend --json").succeeds();
    ran.gives(&["1 13 correct"]).says("no inputs/2020/02/friend.txt");
    sandbox.xtask("run 2020 --input freind").fails().says("cannot read freind");
}

#[test]
fn list_counts_the_last_star_once_the_year_is_complete() {
    let sandbox = Sandbox::new();
    sandbox.add_puppet(2025, 12);
    sandbox.write_input("input", "x", "part1 = 1");
    for day in 2..=12 {
        sandbox.write(
            &format!("inputs/2025/{day:02}/input.toml"),
            if day < 12 { "part1 = 1\npart2 = 2" } else { "part1 = 1" },
        );
    }
    sandbox.xtask("list").says("2020 1 * input 2020 1 day, 1 star 2025 12 * 2025");
    sandbox.write("inputs/2025/01/input.toml", "part1 = 1\npart2 = 2");
    let lines = sandbox.xtask("list 2025 --json").succeeds().json();
    assert_eq!(
        lines,
        [serde_json::json!({ "year": 2025, "day": 12, "title": "", "stars": 2, "inputs": [] })]
    );
    sandbox.write(ANSWERS, "part1 =");
    sandbox.xtask("list").fails().says("??");
}

#[test]
fn a_day_that_cargo_excludes_is_left_out() {
    let sandbox = Sandbox::with_input("1 5");
    sandbox.write("crates/day02-2020/src/main.rs", "");
    sandbox.write("crates/day02-2020/Cargo.toml", "broken");
    let exclude = "[workspace]\nexclude = ['./crates/day02-2020/']";
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml").replace("[workspace]", exclude));
    sandbox.xtask("run --json").succeeds().gives(&["1 5 unverified"]);
    sandbox.xtask("run 2020 2").fails().says("left out by `workspace.exclude`");
}

#[test]
fn many_failures_are_summed_up_by_input() {
    let sandbox = three_days();
    for day in ["2020/01", "2020/02", "2021/01"] {
        for name in ["ann", "bob", "cat", "input"] {
            sandbox.write(&format!("inputs/{day}/{name}.txt"), "");
            sandbox.write(&format!("inputs/{day}/{name}.toml"), "part1 = 1");
        }
    }
    let ran = sandbox.xtask("check").fails().says("failed ann, bob, cat, input");
    let ran = ran.says("Not right: ann: 2020 1-2; 2021 1 bob:").says("2 more failures");
    ran.never_says("0 ns").never_says("2021/01/input.txt");
}
