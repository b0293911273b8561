//! `bench`. No test here depends on how fast anything is.

use crate::sandbox::Sandbox;

#[test]
fn any_day_is_sampled_and_prints_only_once() {
    let body = r#"let n = run.parse(parse::int::<u8>)?; run.part1(|| { println!("noisy"); n });"#;
    let sandbox = Sandbox::with_day(2020, 1, body);
    sandbox.write("inputs/2020/01/input.txt", "7");
    let ran = sandbox.xtask("bench 2020 1 --json").succeeds();
    assert_eq!(ran.err.matches("noisy").count(), 1);
    let line = &ran.json()[0];
    assert!(line["samples"].as_u64() >= Some(3));
    assert!(line["min_ns"].as_u64().unwrap() <= line["median_ns"].as_u64().unwrap());
    assert!(line["phases"][0]["phase"] == "parse" && line["phases"][1]["phase"] == "part1");

    let manifest = sandbox.read("crates/day01-2020/Cargo.toml").replace(r#""" #"#, r#""A|*B*" #"#);
    sandbox.write("crates/day01-2020/Cargo.toml", manifest);
    let table = sandbox.xtask("bench 2020 1 --markdown").succeeds().out;
    assert!(
        table.lines().nth(2).unwrap().starts_with(r"| 2020 day 1 | A\|\*B\* | input | "),
        "{table}"
    );
}

#[test]
fn a_wrong_or_unsteady_answer_is_a_failure_and_not_a_time() {
    let body = "static RUNS: std::sync::Mutex<u32> = std::sync::Mutex::new(0);
        run.part1(|| { let mut runs = RUNS.lock().unwrap(); *runs += 1; *runs });";
    let sandbox = Sandbox::with_day(2020, 2, body);
    sandbox.write("inputs/2020/02/input.txt", "x");
    sandbox.xtask("bench 2020 2").fails().says("the answers change from run to run");
    sandbox.write("inputs/2020/02/input.toml", "part1 = 9");
    let ran = sandbox.xtask("bench 2020 2 --json --save").fails().says("part 1 is wrong");
    assert!(ran.json()[0]["median_ns"].is_null() && !sandbox.has("inputs/2020/02/baseline.json"));
}

#[test]
fn a_baseline_is_compared_with_the_same_text_only() {
    let sandbox = Sandbox::new();
    sandbox
        .xtask("bench 2021 25 --save")
        .succeeds()
        .says("peak memory")
        .never_says("against the baseline");
    sandbox.xtask("bench 2021 25").succeeds().says("against the baseline");
    sandbox.write("inputs/2021/25/input.txt", ">v");
    sandbox.xtask("bench 2021 25").succeeds().never_says("against the baseline");
}

#[test]
fn a_baseline_of_format_1_is_read_and_any_other_is_left_alone() {
    let sandbox = Sandbox::new();
    let path = "inputs/2021/25/baseline.json";
    sandbox.write("inputs/2021/25/input.txt", ".");
    let saved = r#"{"name":"input","samples":1,"min_ns":1,"median_ns":900000000000,"spread_ns":0}"#;
    sandbox.write(path, format!(r#"{{"version":1,"inputs":{{"af63a34c86018bb1":{saved}}}}}"#));
    sandbox.xtask("bench 2021 25").succeeds().says("(faster)");
    for unreadable in ["{", r#"{"version":2}"#, r#"{"version":1,"inputs":[]}"#] {
        sandbox.write(path, unreadable);
        sandbox
            .xtask("bench 2021 25 --save")
            .fails()
            .says("cannot read inputs/2021/25/baseline.json");
        assert_eq!(sandbox.read(path), unreadable);
    }
}
