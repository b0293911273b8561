//! A day's answer comes from its files as they are now, whatever their times say.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::sandbox::{Sandbox, solution};

/// Like `mv` of an old backup.
fn restore(sandbox: &Sandbox, path: &str, contents: &str) {
    sandbox.write(path, contents);
    let file = File::options().write(true).open(sandbox.path(path)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
}

#[test]
fn an_older_file_is_compiled_whoever_made_the_last_build() {
    const CODE: &str = "crates/day02-2019/src/lib.rs";
    const TABLE: &str = "crates/day02-2019/table.dat";
    let body = "run.part1(|| include_str!(\"../table.dat\"));";
    let [sandbox, copy] = ["first", "other"].map(|table| {
        let sandbox = Sandbox::with_real_cargo();
        sandbox.add_day(2019, 2, body);
        sandbox.write(TABLE, table);
        sandbox.write("inputs/2019/02/input.txt", "x");
        sandbox
    });
    let gives = |sandbox: &Sandbox, answer: &str| {
        sandbox.xtask("run 2019 2 --json").gives(&[&format!("1 {answer} unverified")]);
    };
    gives(&sandbox, "first");
    // The two share a target folder.
    gives(&copy, "other");
    gives(&sandbox, "first");

    restore(&sandbox, TABLE, "older");
    gives(&sandbox, "older");

    sandbox.write(CODE, solution("run.part1(|| \"edit\");"));
    sandbox.cargo("build --release --package day02-2019").succeeds();
    restore(&sandbox, CODE, &solution(body));
    gives(&sandbox, "older");

    let program =
        Sandbox::target().join(format!("release/day02-2019{}", std::env::consts::EXE_SUFFIX));
    let built = || fs::metadata(&program).unwrap().modified().unwrap();
    let before = built();
    gives(&sandbox, "older");
    assert_eq!(built(), before, "a day that has not changed is not built again");
}

#[test]
fn submit_sends_nothing_if_a_file_changes_after_it_was_read() {
    for file in ["crates/day01-2020/src/main.rs", "inputs/2020/01/input.txt"] {
        let sandbox = Sandbox::with_input(&format!("1 !write {file}; 5"));
        sandbox.logged_in("submit 2020 1").fails().says(&format!("not sent: {file} has changed"));
        assert!(sandbox.site.requests().is_empty());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_verdict_is_stored_though_it_cannot_be_printed() {
    let sandbox = Sandbox::new();
    sandbox.site.verdict("That's the right answer!");
    let mut submit = sandbox.logged_in_command("submit 2020 1 1 5");
    crate::ran::Ran::of(submit.stdout(File::create("/dev/full").unwrap())).fails();
    assert_eq!(sandbox.read(crate::sandbox::ANSWERS), "part1 = 5\n");
}
