//! `run`, and what a day may look like.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::ran::Ran;
use crate::sandbox::{ANSWERS, INPUT, Sandbox};

#[test]
fn the_sample_is_run_until_there_is_an_input() {
    let sandbox = Sandbox::new();
    sandbox
        .xtask("run 2020 1")
        .fails()
        .says("has no input. Save your own input as inputs/2020/01/input.txt");
    sandbox.write_input("sample", "1 5\n2 6", "part1 = 5\npart2 = 6");
    let ran = sandbox.xtask("run --json").succeeds().says("Using the sample");
    let line = &ran.gives(&["1 5 correct, 2 6 correct"]).json()[0];
    assert!(line["year"] == 2020 && line["day"] == 1);
    assert!(line["parse_ns"].is_number() && line["parts"][1]["ns"].is_number());
    sandbox.xtask("run 2020 --part 2 --json").gives(&["2 6 correct"]);
    sandbox.write(INPUT, "1 3");
    sandbox.xtask("run 2020 1").succeeds().says("part 1 3").says("unverified").never_says("sample");
}

#[test]
fn an_input_is_a_path_from_where_the_user_stands_or_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write_input("example", "1 58", "part1 = 58");
    let mut below = sandbox.command("run 2020 1 --json --input 01/example.txt");
    Ran::of(below.current_dir(sandbox.path("inputs/2020"))).gives(&["1 58 correct"]);
    let example = File::open(sandbox.path("inputs/2020/01/example.txt")).unwrap();
    Ran::of(sandbox.command("run 2020 1 --json --input -").stdin(example))
        .gives(&["1 58 unverified"]);
}

#[test]
fn files_as_windows_saves_them_give_the_same_answer() {
    let sandbox = Sandbox::new();
    for (path, text) in [(INPUT, "1 é\r\n2 b\r\n\r\n"), (ANSWERS, "part1 = 'é'\r\npart2 = 'b'\r\n")]
    {
        let bytes: Vec<_> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        sandbox.write(path, bytes);
    }
    sandbox.xtask("run 2020 1 --json").gives(&["1 é correct, 2 b correct"]);
}

#[test]
fn bad_input_is_named_and_located() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "rest 1\nthird 3\n");
    let ran = sandbox.xtask("run 2020 1 --input bad.txt --json").fails();
    ran.says("bad.txt:2:1: expected a step").gives(&["1 - failed, 2 - failed"]);
    for absent in ["absent.txt", "inputs/2020/01/example9.txt", "nobody"] {
        sandbox
            .xtask(&format!("run 2020 1 --json --input {absent}"))
            .fails()
            .says(&format!("cannot read {absent}"))
            .gives(&["1 - failed, 2 - failed"]);
    }
    sandbox.write(INPUT, "");
    File::create(sandbox.path(INPUT)).unwrap().set_len((64 << 20) + 1).unwrap();
    for command in ["run 2020 1", "submit 2020 1"] {
        sandbox.logged_in(command).fails().says("limit of 64 MiB");
    }
}

#[test]
fn parameters_are_set_by_name_and_may_be_read_after_the_text() {
    let sandbox = Sandbox::with_input("1 !times 2");
    sandbox.xtask("run 2020 1 --json --set factor=5").succeeds().gives(&["1 10 unverified"]);
    sandbox
        .xtask("run 2020 1 --json --set steps=5")
        .fails()
        .says("no parameter `steps`")
        .gives(&["1 - failed, 2 - failed"]);
    sandbox.xtask("run 2020 1 --set factor=few").fails().says("bad value");
}

#[test]
fn examples_have_their_own_parameters_and_parts() {
    let sandbox = Sandbox::new();
    sandbox.write_input(
        "example",
        "1 !times 2\n2 30",
        "part1 = 6\npart2 = 30\n[params]\nfactor = 3",
    );
    sandbox.write_input("example2", "1 0\n2 !panic", "part1 = 0");
    sandbox.write_input("example10", "1 !panic\n2 12", "part2 = 13");
    let all = ["1 6 correct, 2 30 correct", "1 0 correct", "2 12 wrong"];
    sandbox.xtask("run 2020 1 --example --json").fails().gives(&all);
    sandbox.xtask("run 2020 1 -e").fails().says("wrong, expected 13");
    sandbox
        .xtask("run 2020 1 -e --part 1 --json")
        .succeeds()
        .gives(&["1 6 correct", "1 0 correct"]);
    let changed = sandbox.xtask("run 2020 1 --input example --set factor=4 --json");
    changed.succeeds().gives(&["1 8 unverified, 2 30 correct"]);
}

#[test]
fn one_pass_may_yield_both_parts() {
    let sandbox = Sandbox::with_input("both 7");
    let ran = sandbox.xtask("run 2020 1 --json").gives(&["1 7 unverified, 2 7 unverified"]);
    assert_eq!(ran.json()[0]["parts"][1]["one_pass"], true);
    sandbox.xtask("run 2020 1 --json --part 2").gives(&["2 7 unverified"]);
    sandbox.xtask("run 2020 1").says("one pass for both");
}

#[test]
fn work_outside_the_parts_gets_a_row() {
    let sandbox = Sandbox::with_input("rest !sleep 36\n1 5");
    sandbox.xtask("run 2020 1").succeeds().says("in `solve`, outside the parts");
    assert!(sandbox.xtask("run 2020 1 --json").json()[0]["rest_ns"].as_u64() >= Some(36_000_000));
}

#[test]
fn a_variant_runs_only_when_it_is_named() {
    let sandbox = Sandbox::with_input("1 5\n2 6\nslow.1 !write called; 5");
    sandbox.write(ANSWERS, "part1 = 5\npart2 = 6");
    sandbox.xtask("run 2020 1 --json").succeeds().gives(&["1 5 correct, 2 6 correct"]);
    assert!(!sandbox.has("called"));
    sandbox.xtask("run 2020 1 --json --variant slow").succeeds().gives(&["1 5 correct"]);
    assert!(sandbox.has("called"));
    sandbox.xtask("run 2020 1 --variant fast").fails().says("no variant `fast`; it has slow");
    sandbox.xtask("run 2020 --variant fast").fails().says("no day has that variant");
}

#[test]
fn prints_keep_their_place_and_never_corrupt_a_result() {
    let sandbox = Sandbox::with_input("1 !print aoc answer 1|{no line end; 1\n2 !dbg 2; 2");
    let ran = sandbox.xtask("run 2020 1 --json").gives(&["1 1 unverified, 2 2 unverified"]);
    ran.says("{no line end[crates/fixture-puppet/src/lib.rs").says("number = 2");

    sandbox.write(INPUT, "rest !chatter\n1 !long 1600000");
    let ran = Ran::of(sandbox.command("run 2020 1 --json").stderr(Stdio::null())).succeeds();
    assert!(ran.json()[0]["parts"][0]["answer"] == "x".repeat(1_600_000).as_str());
}

#[test]
fn bad_usage_is_status_2_and_each_help_has_an_example() {
    let sandbox = Sandbox::new();
    sandbox.xtask("run x").exits(2);
    let commands =
        " solve run new check list bench profile show report import login fetch submit leaderboard";
    for command in commands.split(' ') {
        sandbox
            .xtask(&format!("{command} --help"))
            .succeeds()
            .says(&format!("Example: cargo xtask {command}"));
    }
}

#[test]
fn a_closed_pipe_is_no_panic_and_ends_a_day_that_prints_for_ever() {
    let closed = || std::io::pipe().unwrap().1;
    let sandbox = Sandbox::with_input("1 5");
    Ran::of(sandbox.command("run").stdout(closed())).succeeds().never_says("panic");

    // As under `2>&1 | head -3`. The flood is far more than the pipes hold.
    sandbox.write(INPUT, "1 !flood 3000000; !write survived");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = sandbox.command("run 2020 1");
    let mut xtask = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    assert!(BufReader::new(reader).lines().any(|line| line.unwrap() == "line 3"));
    assert_eq!(xtask.wait().unwrap().code(), Some(1));
    assert!(!sandbox.has("survived"));
}

#[test]
fn a_days_program_stands_alone() {
    let sandbox = Sandbox::with_real_cargo();
    sandbox.write(INPUT, "1 !times 55\n2 20\nother.2 21");
    let run = |flags: &str| {
        sandbox.cargo(&format!("run --release --quiet -p day01-2020 -- {INPUT} {flags}"))
    };
    assert_eq!(run("--set factor=2").succeeds().out, "110\n20\n");
    assert_eq!(run("--variant other --part 2").succeeds().out, "21\n");
}
