//! `run --accept` and `check`

use crate::sandbox::Sandbox;

#[test]
fn accepting_keeps_the_rest_of_the_file_and_never_replaces_an_answer() {
    let sandbox = Sandbox::new();
    let path = "inputs/2022/23/sample.toml";
    sandbox.write(path, "# Mine.\npart1 = 1 # sure\n\n[params]\nmax-steps = 5000\n");
    sandbox.xtask("run 2022 23 --accept").fails().says(r#"already has "1" for part 1, not "4051""#);
    assert_eq!(
        sandbox.read(path),
        "# Mine.\npart1 = 1 # sure\npart2 = 984\n\n[params]\nmax-steps = 5000\n"
    );
    sandbox
        .xtask("check")
        .fails()
        .says("7 correct, 1 wrong")
        .says("Not right: inputs/2022/23/sample.txt");

    sandbox.write(path, "# Only a comment.\n");
    sandbox.xtask("run 2022 23 --accept --part 1").succeeds();
    assert_eq!(sandbox.read(path), "# Only a comment.\npart1 = 4051\n");
}

#[test]
fn any_text_survives_being_accepted() {
    let body = r##"run.part1(|| "007"); run.part2(|| "a \"b\" \\ ''' # é");"##;
    let sandbox = Sandbox::with_day(2018, 1, body);
    sandbox.write("inputs/2018/01/friend.txt", "x");
    sandbox.xtask("run 2018 1 --input inputs/2018/01/friend.txt --accept").succeeds();
    sandbox.xtask("check 2018 1 --json").gives(&[r#"1 007 correct, 2 a "b" \ ''' # é correct"#]);
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/2021/25/sample.toml", "part1 = oops");
    for command in ["run 2021 25 --accept", "check"] {
        sandbox.xtask(command).fails().says("cannot read inputs/2021/25/sample.toml");
    }
    assert_eq!(sandbox.read("inputs/2021/25/sample.toml"), "part1 = oops");
}

#[test]
fn a_known_answer_that_the_day_no_longer_gives_is_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/2021/25/example.toml", "part1 = 58\npart2 = 5");
    sandbox.xtask("check 2021").fails().says("part 2 has a known answer, but the day gave none");
}
