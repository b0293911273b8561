//! `import`

use crate::sandbox::{ANSWERS, INPUT, Sandbox};

#[test]
fn aocds_cache_is_taken_an_account_at_a_time() {
    let sandbox = Sandbox::new();
    let files = [
        ("me/2020_01_input.txt", "1 5\n"),
        ("me/2020_01a_answer.txt", "5\n"),
        ("me/2020_01b_answer.txt", "007"),
        ("me/2020_25_input.txt", "x"),
        ("me/2020_25b_answer.txt", "0"),
        ("me/2020_02_input.txt", "404 Not Found"),
        ("me/2020_01_post.json", "[]"),
        ("me/2020_25_post.json", "[]"),
        ("work/2019_01_input.txt", "1 7\n"),
        ("work/2020_01_input.txt", "1 6\n"),
        ("work/2020_01a_answer.txt", "6"),
    ];
    for (path, text) in files {
        sandbox.write(&format!("cache/{path}"), text);
    }
    sandbox.xtask("import cache").fails().says("several accounts").says("cache/me cache/work");
    let ran = sandbox
        .xtask("import cache/me")
        .succeeds()
        .says("Copied 2 inputs as input.txt, and 2 answers");
    ran.says("skipped cache/me/2020_02_input.txt: it is a log-in or error page")
        .says("skipped 2 files, such as cache/me/2020_01_post.json: past submissions");
    sandbox.xtask("import cache/me").succeeds().says("Copied 0 inputs").says("2 here already");
    sandbox.xtask("import cache/work").fails().says("holds another input").says("`--as NAME`");
    assert!(!sandbox.has("inputs/2019"), "the accounts are mixed");
    assert_eq!(
        [sandbox.read(INPUT), sandbox.read(ANSWERS)],
        ["1 5\n", "part1 = 5\npart2 = \"007\"\n"]
    );
    sandbox.xtask("import cache/work --as work").succeeds();
    sandbox.xtask("run 2020 --input work --json").gives(&["1 6 correct"]);
    for (path, text) in files {
        assert_eq!(sandbox.read(&format!("cache/{path}")), text);
    }
}

#[test]
fn the_layouts_of_the_rust_templates_are_known() {
    let sandbox = Sandbox::new();
    sandbox.write("one/data/inputs/01.txt", "1 5");
    sandbox.write("one/data/inputs/02.txt", "");
    sandbox.write("one/data/examples/01.txt", "1 1");
    sandbox.write(
        "one/data/puzzles/01.md",
        "Text.\n\nYour puzzle answer was `5`.\n\nYour puzzle answer was `a,b`.\n",
    );
    sandbox.xtask("import one").fails().says("has no AOC_YEAR");
    sandbox.write("one/.cargo/config.toml", "[env]\nAOC_YEAR = \"2020\"\n");
    sandbox.write(ANSWERS, "part1 = 4\n");
    let ran = sandbox
        .xtask("import one")
        .succeeds()
        .says("02.txt: it is empty")
        .says("examples are not imported");
    ran.says(r#"already has "4" for part 1"#);
    assert_eq!(sandbox.read(ANSWERS), "part1 = 4\npart2 = \"a,b\"\n");

    sandbox.write("two/input/2019/day7.txt", "7\n");
    sandbox.write("two/input/2019/day77.txt", "77\n");
    let huge = std::fs::File::create(sandbox.path("two/input/2019/day8.txt")).unwrap();
    huge.set_len(70 << 20).unwrap();
    sandbox.xtask("import two").succeeds().says("there is no day 77").says("limit of 64 MiB");
    assert!(!sandbox.has("inputs/2019/08"));
    sandbox.write("two/input/2019/day7.txt", "7\r\n");
    sandbox.xtask("import two").succeeds().says("1 here already");
    assert_eq!(sandbox.read("inputs/2019/07/input.txt"), "7\n");

    sandbox.write("old/src/inputs/03.txt", "3");
    sandbox.write("old/.cargo/config", "[env]\nAOC_YEAR = { value = \"2022\" }\n");
    sandbox.xtask("import old").succeeds();
    assert_eq!(sandbox.read("inputs/2022/03/input.txt"), "3");
    sandbox.xtask("import crates").fails().says("no inputs in a known layout");
}
