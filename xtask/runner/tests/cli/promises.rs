//! The two promises: days and an `inputs/` tree as a release wrote them, which are never edited.

use serde_json::Value;

use crate::sandbox::Sandbox;

fn first_release() -> Sandbox {
    let sandbox = Sandbox::new();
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
        let [parts, released_parts] = [line, released].map(|it| it["parts"].as_array().unwrap());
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
