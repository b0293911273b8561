//! The tests that a star leaves. Which values a page states is tested in `aoc-site`.

use std::fs;

use crate::sandbox::{ANSWERS, FOLDER, INPUT, Sandbox};

const EXAMPLE: &str = "inputs/2020/01/example.toml";
const PUZZLE: &str = "inputs/2020/01/puzzle.md";

#[test]
fn a_star_turns_a_guess_into_a_test_that_a_clone_without_inputs_runs() {
    let sandbox = Sandbox::with_input("1 10\n2 20");
    let guesses = "# Mine.\n\n[guessed]\npart1 = 7\npart2 = 24\n";
    sandbox.write_input("example", "1 7\n2 !times 8", guesses);
    sandbox.xtask("check").succeeds().says("There are no tests yet");

    sandbox.site.verdict("That's not the right answer.");
    sandbox.logged_in("submit 2020 1 2").fails();
    sandbox.site.verdict("That's the right answer!");
    sandbox.logged_in("submit 2020 1 2 21").succeeds();
    assert_eq!(sandbox.read(EXAMPLE), guesses, "no code has been accepted");

    sandbox.write(INPUT, "1 10\n2 21");
    sandbox.site.verdict("That's the right answer!");
    sandbox.logged_in("submit 2020 1").succeeds().says("Part 1 has 1 new test: example.txt.");
    let ran = sandbox.xtask("run 2020 1 --accept").succeeds().never_says("new test");
    ran.says("A guess for example differs").says("It may need factor under [params]");
    assert_eq!(sandbox.read(EXAMPLE), guesses.replacen('\n', "\npart1 = 7\n", 1));

    for name in ["input.txt", "input.toml", "guesses.json"] {
        fs::remove_file(sandbox.path(FOLDER).join(name)).unwrap();
    }
    sandbox.xtask("check --strict --json").succeeds().gives(&["1 7 correct"]);
    sandbox.write("inputs/2020/01/example.txt", "1 8");
    sandbox.xtask("check").fails().says("wrong, expected 7");
}

#[test]
fn without_a_guess_the_pages_blocks_are_tried_and_those_that_go_wrong_are_passed_over() {
    let sandbox = Sandbox::with_input("1 !times 5\n2 !times 6\n");
    let mut puzzle = String::from("## Day 1: Socks\n");
    for act in ["!panic", "!flood 999999999", "!times 999", "!times 345"] {
        puzzle += &format!("\n```\n1 {act}\n2 !times 1\n```\n\nIt has **`345`** socks.\n");
    }
    sandbox.write(PUZZLE, puzzle);
    sandbox.write("inputs/2020/01/example.txt", "1 mine");
    let ran = sandbox.xtask("run 2020 1 --accept").succeeds().never_says("line 1");
    ran.says("Part 1 has 1 new test: example2.txt.").says("Part 2 has no test");
    assert_eq!(sandbox.read("inputs/2020/01/example.txt"), "1 mine");
    assert_eq!(sandbox.read("inputs/2020/01/example2.txt"), "1 !times 345\n2 !times 1\n");
    assert_eq!(sandbox.read("inputs/2020/01/example2.toml"), "part1 = 345\n");
}

#[test]
fn the_items_of_a_list_become_cases() {
    let sandbox = Sandbox::with_input("1 5");
    sandbox.write(PUZZLE, "## Day 1: Socks\n\n- `1 25` gives `25`.\n- `1 26` gives `27`.\n");
    sandbox.xtask("run 2020 1 --accept").succeeds().says("1 new test: example.toml.");
    assert_eq!(sandbox.read(EXAMPLE), "[[cases]]\ntext = \"1 25\"\npart1 = 25\n");
}

#[test]
fn a_part_that_was_solved_by_hand_passes_and_is_never_sent() {
    let sandbox = Sandbox::with_input("1 5\n2 !by_hand");
    sandbox.logged_in("submit 2020 1 2").fails().says("solved by hand");
    sandbox.write(ANSWERS, "part1 = 5\npart2 = 6");
    sandbox.xtask("check --strict --json").succeeds().gives(&["1 5 correct, 2 - by-hand"]);
    assert!(sandbox.site.requests().is_empty());
}
