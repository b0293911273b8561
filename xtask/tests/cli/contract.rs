//! What a day may look like.

use crate::sandbox::Sandbox;

#[test]
fn answers_are_of_any_displayable_type_and_may_be_pictures() {
    let body = r##"run.parse(parse::int::<u8>)?;
        run.part1(|| Some(Point::new(1, -2)));
        run.part2(|| Grid::parse(" # \n#.#"));"##;
    let sandbox = Sandbox::with_day(2015, 1, body);
    sandbox.write("inputs/2015/01/input.txt", "1");
    let ran = sandbox.xtask("run 2015 1 --accept").succeeds();
    assert!(ran.out.contains("\n     #\n    #.#\n"), "{}", ran.out);
    sandbox.xtask("check 2015 --json").gives(&["1 1,-2 correct, 2  #\n#.# correct"]);
    sandbox.logged_in("submit 2015 1 2").fails().says("Send its letters");

    sandbox.site.verdict("That's the right answer!");
    sandbox.logged_in("submit 2015 1 2 A").succeeds();
    sandbox.xtask("check 2015 --json").gives(&["1 1,-2 correct, 2  #\n#.# correct"]);
}

#[test]
fn one_pass_may_yield_both_parts() {
    let body = "let n = run.parse(parse::int::<u8>)?; run.both(|| one_pass(n));
        fn one_pass(n: u8) -> Result<(u8, String)> { Ok((n, format!(\"#{n}\"))) }";
    let sandbox = Sandbox::with_day(2015, 2, body);
    sandbox.write("inputs/2015/02/input.txt", "7\n");
    sandbox.xtask("run 2015 2 --json").gives(&["1 7 unverified, 2 #7 unverified"]);
    sandbox.xtask("run 2015 2 --json --part 2").gives(&["2 #7 unverified"]);
    sandbox.xtask("run 2015 2").says("one pass for both");
}

#[test]
fn the_parsed_value_may_borrow_the_text_whose_spaces_are_kept() {
    let body = r#"let (first, rest) = run.parse(|text| parse::split(text, "\n"))?;
        run.part1(|| format!("{first:?}"));
        run.part2(|| format!("{rest:?}"));"#;
    let sandbox = Sandbox::with_day(2015, 3, body);
    sandbox.write("inputs/2015/03/input.txt", "\u{feff}  a \r\n b  \r\n");
    sandbox.xtask("run 2015 3 --json").gives(&[r#"1 "  a " unverified, 2 " b  \n" unverified"#]);
}

#[test]
fn examples_have_their_own_parameters_and_parts() {
    let body = r#"let factor = run.param("factor", 100)?;
        let n = run.parse(parse::int::<u32>)?;
        run.part1(|| n * factor);
        run.part2(|| 60 / n);"#;
    let sandbox = Sandbox::with_day(2015, 4, body);
    let examples = [
        ("example", "2", "part1 = 6\npart2 = 30\n[params]\nfactor = 3"),
        ("example2", "0", "part1 = 0"),
        ("example10", "5", "part2 = 13"),
    ];
    for (name, text, answers) in examples {
        sandbox.write(&format!("inputs/2015/04/{name}.txt"), text);
        sandbox.write(&format!("inputs/2015/04/{name}.toml"), answers);
    }
    let all = ["1 6 correct, 2 30 correct", "1 0 correct", "2 12 wrong"];
    sandbox.xtask("run 2015 4 --example --json").fails().gives(&all);
    sandbox.xtask("run 2015 4 --example").fails().says("wrong, expected 13");
    sandbox
        .xtask("run 2015 4 --example --part 1 --json")
        .succeeds()
        .gives(&["1 6 correct", "1 0 correct"]);
    let changed =
        sandbox.xtask("run 2015 4 --input inputs/2015/04/example.txt --set factor=4 --json");
    changed.succeeds().gives(&["1 8 unverified, 2 30 correct"]);
}

#[test]
fn no_part_2_is_not_the_same_as_not_solved_yet() {
    let sandbox = Sandbox::new();
    sandbox.xtask("new 2015 24").succeeds();
    sandbox.xtask("new 2015 25").succeeds();
    sandbox
        .xtask("run 2015 --json")
        .succeeds()
        .gives(&["1 - unsolved, 2 - unsolved", "1 - unsolved"]);
    sandbox.cargo("fmt --check -p day25-2015").succeeds();
    sandbox.cargo("clippy --all-targets -p day25-2015 -- -D warnings").succeeds();
}

#[test]
fn prints_keep_their_place_and_never_corrupt_a_result() {
    let body = r#"run.parse(parse::int::<u8>)?;
        run.part1(|| { print!("aoc answer 1 part1 5 1\n{{no line end"); 1 });
        run.part2(|| dbg!(2));"#;
    let sandbox = Sandbox::with_day(2015, 5, body);
    sandbox.write("inputs/2015/05/input.txt", "1");
    let ran = sandbox.xtask("run 2015 5 --json").gives(&["1 1 unverified, 2 2 unverified"]);
    ran.says("{no line end[crates/day05-2015/src/lib.rs").says("2 = 2");
}
