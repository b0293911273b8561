//! `show`, off a terminal.

use crate::sandbox::Sandbox;

#[test]
fn a_step_is_printed_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("endless.txt", "...>>>>>...\n");
    let shown = |arguments: &str| sandbox.xtask(&format!("show {arguments}")).succeeds().out;
    assert_eq!(shown("2021 25 --input endless.txt --step 2"), "...>>>.>.>.\n");
    assert_eq!(
        shown("2021 25 --input endless.txt --step 1100002"),
        shown("2021 25 --input endless.txt --step 24")
    );
    assert_eq!(shown("2022 23 --input inputs/2022/23/example2.txt --step 0"), "##\n#.\n..\n##\n");
    assert_eq!(shown("2021 25 --example"), shown("2021 25 --example --step 57"));
    assert_eq!(shown("2022 23 --example"), shown("2022 23 --example --step 9999"));
    sandbox.xtask("show 2021 25 --input endless.txt").fails().says("--step N");
}

#[test]
fn a_full_size_gif_is_under_5_mb() {
    let sandbox = Sandbox::new();
    for day in ["2021 25", "2022 23"] {
        sandbox.xtask(&format!("show {day} --gif out.gif")).succeeds();
        let gif = std::fs::read(sandbox.path("out.gif")).unwrap();
        assert!(
            gif.starts_with(b"GIF89a") && (100_000..5_000_000).contains(&gif.len()),
            "{}",
            gif.len()
        );
    }
    sandbox
        .xtask("show 2021 25 --gif no/such/folder.gif")
        .fails()
        .says("cannot write no/such/folder.gif");
}

#[test]
fn a_day_without_frames_says_how_to_join_in() {
    let sandbox = Sandbox::with_day(2023, 1, "run.part1(|| 1);");
    sandbox.write("inputs/2023/01/input.txt", "x");
    sandbox.xtask("show 2023 1").fails().says("run.frames(");
}

#[test]
fn frames_cost_run_nothing_and_their_failure_leaves_the_old_gif() {
    let body = r#"run.part1(|| 1);
        run.frames(|| (0..).map(|n| if n < 3 { Frame::new(n) } else { panic!("no more film") }));"#;
    let sandbox = Sandbox::with_day(2023, 2, body);
    sandbox.write("inputs/2023/02/input.txt", "x");
    sandbox.xtask("run 2023 2").succeeds();
    assert_eq!(sandbox.xtask("show 2023 2 --step 2").succeeds().out, "2\n");
    sandbox.write("out.gif", "old");
    sandbox.xtask("show 2023 2 --gif out.gif").fails().says("no more film");
    assert_eq!(sandbox.read("out.gif"), "old");
}
