//! Days that go wrong.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::sandbox::{Sandbox, solution};

/// Part 2 goes wrong in the way that the input names.
const ACCIDENTS: &str = r#"let accident = run.parse(trimmed)?;
    fn trimmed(text: &str) -> Result<&str> { Ok(text.trim()) }
    fn deep(n: u64) -> u64 { if n == 0 { 0 } else { 1 + std::hint::black_box(deep(n - 1)) } }
    run.part1(|| 1);
    run.part2(|| match accident {
        "panic" => panic!("out of socks"),
        "overflow" => u64::MAX - 1 + accident.len() as u64,
        "deep" => deep(1_000_000),
        "bottomless" => deep(u64::MAX),
        "exit" => std::process::exit(3),
        "assert" => { debug_assert!(accident.is_empty(), "only in debug"); 0 }
        _ => loop { std::thread::park() },
    });"#;

#[test]
fn an_accident_in_part_2_is_reported_and_part_1_is_still_shown() {
    let sandbox = Sandbox::with_day(2016, 1, ACCIDENTS);
    let run = |accident: &str, flags: &str| {
        sandbox.write("inputs/2016/01/input.txt", accident);
        sandbox.xtask(&format!("run 2016 1 --json {flags}"))
    };
    let cases = [
        ("panic", "", "out of socks"),
        ("overflow", "", "attempt to add with overflow"),
        ("bottomless", "", "has overflowed its stack"),
        ("exit", "", "program died"),
        ("hang", "--timeout 2", "timed out after 2 s"),
        ("assert", "--debug", "only in debug"),
    ];
    for (accident, flags, message) in cases {
        run(accident, flags).fails().says(message).gives(&["1 1 unverified, 2 - failed"]);
    }
    run("deep", "").succeeds().gives(&["1 1 unverified, 2 1000000 unverified"]);
    run("assert", "").succeeds();
}

#[test]
fn a_day_that_does_not_compile_harms_no_other_and_its_old_program_never_runs() {
    let sandbox = Sandbox::with_day(2016, 2, "run.part1(|| 1);");
    sandbox.write("inputs/2016/02/input.txt", "x");
    sandbox.xtask("run 2016 2 --json").gives(&["1 1 unverified"]);
    sandbox.write("crates/day02-2016/src/lib.rs", solution("run.part1(|| missing);"));
    let ran = sandbox.xtask("run --json").fails().says("cannot find value `missing`");
    let expected = ["1 - failed, 2 - failed", "1 448 correct", "1 4051 correct, 2 984 correct"];
    ran.says("day02-2016 does not compile").gives(&expected);
    sandbox.xtask("check").fails().says("8 correct").says("Not right: day02-2016");
}

#[test]
fn a_day_does_not_outlive_xtask() {
    let body = r#"let held = std::fs::File::create("held")?;
        held.lock()?;
        run.part1(|| 1);
        run.part2(|| { std::thread::sleep(std::time::Duration::from_secs(120)); std::fs::write("survived", "").is_ok() });"#;
    let sandbox = Sandbox::with_day(2016, 3, body);
    sandbox.write("inputs/2016/03/input.txt", "x");
    let mut xtask = sandbox.command("run 2016 3").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(xtask.stdout.take().unwrap()).lines();
    assert!(
        lines.any(|line| line.unwrap().contains("part 1")),
        "part 1 is shown before part 2 ends"
    );
    xtask.kill().unwrap();
    xtask.wait().unwrap();
    std::fs::File::open(sandbox.path("held")).unwrap().lock().unwrap();
    assert!(!sandbox.has("survived"));
}
