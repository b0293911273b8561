//! A new day as a learner meets it: through `todo!()`, `cargo run`, `cargo test` and a debugger.

use std::env;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::ran::Ran;
use crate::sandbox::{Sandbox, real_cargo, solution};

/// Runs `program` in the sandbox as a debugger would, without the variables that Cargo sets.
fn command(sandbox: &Sandbox, program: impl AsRef<Path>) -> Command {
    let mut command = sandbox.prepare(program.as_ref(), "");
    command.env_remove("CARGO_MANIFEST_DIR").env_remove("RUST_BACKTRACE");
    command.env("RUNNER", env!("CARGO_BIN_EXE_aoc-runner"));
    command
}

/// Has Cargo build something, and returns the path of the last program among it.
fn build(sandbox: &Sandbox, arguments: &str) -> String {
    let messages = sandbox.cargo(&format!("{arguments} --message-format=json")).succeeds().json();
    messages.iter().rev().find_map(|message| message["executable"].as_str()).unwrap().into()
}

/// Makes `cargo xtask` work in the sandbox, by a small program that calls the tool under test.
fn add_alias(sandbox: &Sandbox, more_config: &str) {
    const MAIN: &str = r#"fn main() {
        let mut runner = std::process::Command::new(std::env::var("RUNNER").unwrap());
        let status = runner.args(std::env::args().skip(1)).status().unwrap();
        std::process::exit(status.code().unwrap());
    }"#;
    sandbox.write("crates/forward/Cargo.toml", "[package]\nname = 'forward'\nedition = '2024'");
    sandbox.write("crates/forward/src/main.rs", MAIN);
    let alias = "[alias]\nxtask = 'run --quiet --release --package forward --'";
    sandbox.write(".cargo/config.toml", format!("{alias}\n{more_config}"));
}

#[test]
fn a_first_draft_compiles_whatever_it_names_its_own_types() {
    const DRAFT: &str = "
enum Result { Win }
struct Run;
fn ok() {}
fn parse(input: &str) -> std::result::Result<u8, std::num::ParseIntError> { input.parse() }
fn part1(input: &str) -> std::result::Result<u8, Box<dyn std::error::Error>> {
    let _ = (Result::Win, Run, ok());
    Ok(parse(input)? + 1)
}
";
    let sandbox = Sandbox::with_real_cargo();
    sandbox.xtask("new 2018 11").succeeds();
    let template = sandbox.read("crates/day11-2018/src/lib.rs");
    let (before, part1) = template.split_once("fn part1").unwrap();
    let (_, after) = part1.split_once("\n}").unwrap();
    let code = format!("{before}{DRAFT}{after}");
    sandbox.write("crates/day11-2018/src/lib.rs", &code);
    let todo_line = code.lines().position(|line| line.starts_with("    todo!")).unwrap() + 1;

    sandbox.write("inputs/2018/11/input.txt", "41\n");
    let ran = sandbox.xtask("run 2018 11 --json").succeeds();
    ran.never_says("panicked").gives(&["1 42 unverified, 2 - unsolved"]);
    sandbox
        .cargo("run --quiet --release -p day11-2018 inputs/2018/11/input.txt")
        .succeeds()
        .says(&format!("42 part 2 is not solved yet (crates/day11-2018/src/lib.rs:{todo_line})"));
}

#[test]
fn a_day_without_arguments_finds_its_input_and_its_example() {
    let sandbox = Sandbox::with_real_cargo();
    let body = r#"let factor = run.param("factor", 1)?;
        let number: i64 = run.read(parse::int)?;
        let is_example = run.is_example();
        run.both(|| (number * factor, is_example));"#;
    add_alias(&sandbox, "");
    sandbox.add_day(2018, 12, body);
    let program = build(&sandbox, "build --release -p day12-2018");
    let day = |arguments: &[&str]| Ran::of(command(&sandbox, &program).args(arguments));

    day(&[]).fails().says("error: 2018 day 12 has no input. Save your own input as inputs/2018/12");
    day(&["--example"]).fails().says("Paste one into inputs/2018/12/example.txt");

    let case = "[params]\nfactor = 10\n[[cases]]\ntext = '4'";
    sandbox.write("inputs/2018/12/example.toml", case);
    day(&["--example"]).succeeds().says("40 true").says("Running on inputs/2018/12/example.toml:3");
    sandbox.write("inputs/2018/12/example.txt", "3");
    day(&["--example", "--set", "factor=2"]).succeeds().says("6 true");

    sandbox.write("inputs/2018/12/input.txt", "5");
    let mut cargo_run = command(&sandbox, real_cargo());
    cargo_run.args(["run", "--release"]).current_dir(sandbox.path("crates/day12-2018"));
    assert_eq!(Ran::of(&mut cargo_run).succeeds().out, "5\nfalse\n");

    add_alias(&sandbox, "[env]\nAOC_INPUTS = 'private'");
    sandbox.write("private/2018/12/input.txt", "7");
    day(&[]).succeeds().says("7 false").says("Running on private/2018/12/input.txt");

    let piped = fs::File::open(sandbox.path("inputs/2018/12/example.txt")).unwrap();
    assert_eq!(Ran::of(command(&sandbox, &program).stdin(piped)).out, "3\nfalse\n");
}

/// Part 1 keeps its first answer in a static, and part 2 goes on from what part 1 has changed.
const DAY_WITH_STATE: &str = r#"static MEMO: std::sync::OnceLock<i64> = std::sync::OnceLock::new();
    let mut number: i64 = run.read(parse::int)?;
    run.part1(|| {
        number *= 2;
        *MEMO.get_or_init(|| number)
    });
    ensure!(number != 26, "unlucky");
    run.part2(|| {
        println!("part 2 in process {}", std::process::id());
        number + 1
    });"#;

#[test]
fn cargo_test_agrees_with_check_and_says_what_it_did_not_check() {
    let sandbox = Sandbox::with_real_cargo();
    sandbox.xtask("new 2018 13").succeeds();
    let template = sandbox.read("crates/day13-2018/src/lib.rs");
    let test = &template[template.find("#[test]").unwrap()..];
    sandbox.write("crates/day13-2018/src/lib.rs", solution(DAY_WITH_STATE) + test);
    let program = build(&sandbox, "test --no-run --profile dev -p day13-2018");
    let test = || Ran::of(&mut command(&sandbox, &program));

    test().succeeds().says("Nothing was checked").says("inputs/2018/13/example.txt");
    sandbox.write("inputs/2018/13/example.txt", "1");
    sandbox.write("inputs/2018/13/example.toml", "[guessed]\npart1 = 3");
    let ran = test().succeeds().says("Nothing was checked");
    ran.says(r#"example.txt, part 1: it gives "2", and DIFFERS from the guess "3""#);

    // A debugger could stop in part 2, although that has only a guess.
    sandbox.write("inputs/2018/13/example.toml", "part1 = 2\n[guessed]\npart2 = 3");
    let mut debugged = command(&sandbox, &program);
    debugged.arg("--nocapture").stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = debugged.spawn().unwrap();
    let in_tests_process = format!("part 2 in process {}", child.id());
    Ran::from(child.wait_with_output().unwrap()).succeeds().says(&in_tests_process);

    let cases = [
        ("text = '5'\npart1 = 10\npart2 = 11", true),
        // The first example's answer is in the static.
        ("text = '5'\npart1 = 2", false),
        // Part 2 is right alone, then after part 1, and then in neither way.
        ("text = '5'\npart2 = 6", true),
        ("text = '5'\npart2 = 11", true),
        ("text = '5'\npart2 = 7", false),
        // With both answers, part 2 must be right after part 1.
        ("text = '5'\npart1 = 10\npart2 = 6", false),
        // The day fails between its parts.
        ("text = '13'\npart1 = 26", true),
    ];
    for (case, is_right) in cases {
        sandbox.write("inputs/2018/13/example.toml", format!("part1 = 2\n[[cases]]\n{case}"));
        let tested = test().never_says("Nothing was checked");
        assert_eq!(tested.status == Some(0), is_right, "{case}: {tested:?}");
        let checked = sandbox.xtask("check 2018 13");
        assert_eq!(checked.status == Some(0), is_right, "{case}: {checked:?}");
    }

    // The program was compiled in the old place, where the examples are still right.
    sandbox.write("copy/crates/day13-2018/Cargo.toml", "");
    sandbox.write("copy/inputs/2018/13/example.txt", "1");
    sandbox.write("copy/inputs/2018/13/example.toml", "part1 = 3");
    let ran = Ran::of(command(&sandbox, &program).current_dir(sandbox.path("copy")));
    ran.exits(101).says(r#"example.txt, part 1: it gives "2", expected "3""#);
}
