//! `run` on the two days that come with the workspace.

use std::fs::File;
use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox};

#[test]
fn a_fresh_clone_runs_the_samples_and_says_so() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .xtask("run --json")
        .succeeds()
        .says("Save your own input as inputs/2021/25/input.txt");
    let ran = ran.gives(&["1 448 correct", "1 4051 correct, 2 984 correct"]);
    let line = &ran.json()[1];
    assert!(line["year"] == 2022 && line["day"] == 23);
    assert!(line["parse_ns"].is_u64() && line["parts"][1]["ns"].is_u64());
    sandbox.xtask("run 2022 --part 2 --json").gives(&["2 984 correct"]);
    sandbox.xtask("check").succeeds().says("8 correct");
}

#[test]
fn the_users_own_input_comes_before_the_sample() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/2021/25/input.txt", ">..v\n...v\n");
    sandbox
        .xtask("run 2021 25")
        .succeeds()
        .says("part 1 3")
        .says("unverified")
        .never_says("sample");
}

#[test]
fn an_input_is_a_path_from_where_the_user_stands_or_a_pipe() {
    let sandbox = Sandbox::new();
    let mut below = sandbox.command("run 2021 25 --json --input 25/example.txt");
    Ran::of(below.current_dir(sandbox.path("inputs/2021"))).gives(&["1 58 correct"]);
    let example = File::open(sandbox.path("inputs/2021/25/example.txt")).unwrap();
    Ran::of(sandbox.command("run 2021 25 --json --input -").stdin(example))
        .gives(&["1 58 unverified"]);
}

#[test]
fn files_as_windows_saves_them_give_the_same_answer() {
    let sandbox = Sandbox::new();
    for kind in ["txt", "toml"] {
        let text = sandbox.read(&format!("inputs/2021/25/example.{kind}")).replace('\n', "\r\n");
        let bytes: Vec<_> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        sandbox.write(&format!("inputs/2021/25/input.{kind}"), bytes);
    }
    sandbox.xtask("run 2021 25 --json").gives(&["1 58 correct"]);
}

#[test]
fn bad_input_is_located() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "#..\n.x.\n");
    let ran = sandbox.xtask("run 2022 23 --input bad.txt --json").fails();
    ran.says("bad.txt:2:2: expected '#' or '.', found 'x'").gives(&["1 - failed, 2 - failed"]);
    sandbox.xtask("run 2022 23 --input absent.txt").fails().says("cannot read absent.txt");
    File::create(sandbox.path("huge.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    sandbox.xtask("run 2022 23 --input huge.txt").fails().says("limit of 64 MiB");
}

#[test]
fn parameters_are_set_by_name() {
    let sandbox = Sandbox::new();
    sandbox.xtask("run 2021 25 --example --set max-steps=5").fails().says("--set max-steps=N");
    sandbox.xtask("run 2021 25 --example --set steps=5").fails().says("no parameter `steps`");
    sandbox.xtask("run 2021 25 --example --set max-steps=few").fails().says("bad value");
}

#[test]
fn an_unknown_day_lists_the_days() {
    Sandbox::new().xtask("run 2021 05").fails().says("no 2021 day 5").says("2021 25 2022 23");
}

#[test]
fn bad_usage_is_status_2_and_each_help_has_an_example() {
    let sandbox = Sandbox::new();
    for arguments in [
        "",
        "run x",
        "run --part 3",
        "run --timeout 0",
        "run --watch",
        "run 2021 25 --input - --accept",
    ] {
        sandbox.xtask(arguments).exits(2);
    }
    for command in ["", "run", "new", "check", "list", "bench", "fetch", "submit", "show"] {
        sandbox
            .xtask(&format!("{command} --help"))
            .succeeds()
            .says(&format!("Example: cargo xtask {command}"));
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::new();
    Ran::of(sandbox.command("run").stdout(writer).stdin(Stdio::null()))
        .succeeds()
        .never_says("panic");
}

#[test]
fn a_days_program_stands_alone() {
    let ran =
        Sandbox::new().cargo("run --release --quiet -p day23-2022 inputs/2022/23/example.txt");
    assert_eq!(ran.succeeds().out, "110\n20\n");
}
