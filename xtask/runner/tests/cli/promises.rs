//! The two promises: days and an `inputs/` tree as a release wrote them, which are never edited.

use serde_json::Value;

use crate::ran::Ran;
use crate::sandbox::Sandbox;

fn first_release() -> Sandbox {
    let sandbox = Sandbox::with_real_cargo();
    sandbox.copy_fixture("format-1", "");
    sandbox
}

#[test]
fn its_days_give_every_field_of_json_that_they_gave() {
    let sandbox = first_release();
    let lines = sandbox.xtask("check 2015 --json").succeeds().json();
    let released: Vec<Value> = sandbox
        .read("check.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(lines.len(), released.len());
    for (line, released) in lines.iter().zip(&released) {
        let [parts, released_parts] =
            [line, released].map(|line| line["parts"].as_array().unwrap());
        assert_eq!(parts.len(), released_parts.len());
        for (now, then) in parts.iter().zip(released_parts).chain([(line, released)]) {
            for (field, value) in then.as_object().unwrap() {
                match field.as_str() {
                    "parts" => {}
                    "ns" | "parse_ns" => assert!(now[field].as_u64().is_some(), "{field} in {now}"),
                    "input" => {
                        assert_eq!(now[field].as_str().unwrap().replace('\\', "/"), *value)
                    }
                    _ => assert_eq!(now.get(field), Some(value), "{field} in {now}"),
                }
            }
        }
    }
    sandbox.xtask("run 2015 1 --json").succeeds().gives(&["1 - unsolved, 2 - unsolved"]);
    assert_eq!(sandbox.xtask("show 2015 2 --example --step 1").out, ".#.\n");
}

#[test]
fn all_that_it_stored_is_read() {
    let sandbox = first_release();
    sandbox.xtask("list 2015").says("2015 2 * Odd Bricks example, friend, input");
    sandbox
        .xtask("run 2015 2 --input inputs/2015/02/extra.in --json")
        .gives(&["1 20 correct, 2 .#\n#. correct"]);
    sandbox.xtask("bench 2015 2").succeeds().says("against the baseline");
    sandbox.xtask("submit 2015 2 2 HI").succeeds().says("already known");
    sandbox.xtask("submit 2015 2 1 901").fails().says("too high, since 900 already was");
}

#[test]
fn guesses_times_and_leaderboards_of_the_second_release_are_read() {
    let sandbox = first_release();
    sandbox.copy_fixture("format-1-guesses-and-results", "");
    let lines = sandbox.xtask("run 2020 1 --example --json").succeeds().json();
    assert_eq!(lines[0]["parts"][0]["guessed"], "11");
    assert_eq!(lines[0]["parts"][1]["status"], "correct");
    Ran::of(&mut sandbox.command_at(1_609_000_060, "leaderboard 2020 77 --json"))
        .succeeds()
        .says(r#""id":1,"name":null,"score":2,"stars":2"#);

    let times = sandbox.read("results/times.json");
    sandbox.add_puppet(2021, 25);
    sandbox.xtask("report 2021").succeeds();
    assert!(sandbox.read("README.md").contains("Sea Cucumber"));
    assert!(sandbox.read("README.md").contains("37.4 µs (sample)"));
    assert!(
        sandbox.read("results/times.json").starts_with(times.trim_end_matches(['}', ' ', '\n']))
    );
}

#[test]
fn cases_are_read_as_they_were_first_written() {
    let sandbox = Sandbox::new();
    sandbox.copy_fixture("format-1-cases", "");
    let ran = sandbox.xtask("run 2020 1 --example --json").succeeds();
    ran.gives(&["1 2 correct", "1 3 correct, 2 six correct", "1 -1 unverified", "1 0 unverified"]);
}
