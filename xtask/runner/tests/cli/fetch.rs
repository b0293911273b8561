//! `fetch`, against the mock.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::mock::{COOKIE, PART1, PART2, accepted, logged_out_page, page};
use crate::ran::Ran;
use crate::sandbox::{ANSWERS, INPUT, PAUSE_MS, Sandbox};

/// The Unix time at which 2020 day 1 unlocks.
const FIRST_UNLOCK: u64 = 1_606_798_800;

#[test]
fn a_first_fetch_saves_everything() {
    let sandbox = Sandbox::new();
    let input = b" 1\r\n\xc3\xa9 2\n\n";
    sandbox.write(INPUT, " \n".repeat(50));
    let source = "git+https://example.com/tool?branch=main#0123";
    sandbox.write("Cargo.lock", format!("[[package]]\nname = 'aoc-runner'\nsource = '{source}'"));
    sandbox.site.reply(200, input);
    sandbox.site.reply(200, page(&format!("{PART1}{}", accepted("17"))));
    let mut fetch = sandbox.logged_in_command("fetch 2020 01");
    let ran = Ran::of(fetch.env("AOC_CONTACT", "me@example.com")).succeeds();
    ran.says("Examples are a guess").never_says("logged-in account");

    assert_eq!(fs::read(sandbox.path(INPUT)).unwrap(), input, "byte for byte, with no old tail");
    assert_eq!(sandbox.read("inputs/2020/01/example.txt"), " 3 < 4\n5\n");
    assert_eq!(sandbox.read(ANSWERS), "part1 = 17\n");
    let puzzle = "## Day 1: Odd Socks\n\nFor example:\n\n```\n 3 < 4\n5\n```\n";
    assert!(sandbox.read("inputs/2020/01/puzzle.md").starts_with(puzzle));

    assert_eq!(sandbox.site.targets(), ["GET /2020/day/1/input", "GET /2020/day/1"]);
    let requests = sandbox.site.requests();
    assert!(requests[0].headers.contains(&format!("cookie: session={COOKIE}")));
    let agent = concat!("user-agent: aoc-site/", env!("CARGO_PKG_VERSION"));
    assert!(
        requests[0]
            .headers
            .contains(&format!("{agent} (https://example.com/tool) (me@example.com)"))
    );
}

#[test]
fn a_clone_names_its_maintainer_by_the_repository_in_its_manifest() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[workspace.package]\nrepository = 'https://example.com/fork'");
    sandbox.site.reply(400, "");
    sandbox.logged_in("fetch 2020 1").fails().never_says("warning");
    assert!(sandbox.site.requests()[0].headers.contains(" (https://example.com/fork)"));
}

#[test]
fn requests_keep_the_pause_within_a_command_and_between_two() {
    let sandbox = Sandbox::new();
    let fetch = |pause: Duration| {
        let mut fetch = sandbox.logged_in_command("fetch 2020 1");
        Ran::of(fetch.env(PAUSE_MS, pause.as_millis().to_string())).fails();
    };
    // The first command may have to build the tools, which would make the pause needlessly long.
    sandbox.xtask("list");
    // The pause is made far longer than a whole command takes on this machine, so that slowness
    // cannot pass for it.
    let started = Instant::now();
    sandbox.site.reply(400, "");
    fetch(Duration::ZERO);
    let pause = Duration::from_millis(3 * started.elapsed().as_millis() as u64 + 100);

    sandbox.site.reply(200, "1\n");
    sandbox.site.reply(400, "");
    fetch(pause);
    let times: Vec<_> = sandbox.site.requests().iter().map(|request| request.time).collect();
    assert!(times[1] - times[0] >= pause && times[2] - times[1] >= pause);
}

#[test]
fn a_later_fetch_adds_part_2_and_keeps_what_the_user_wrote() {
    let sandbox = Sandbox::new();
    let mine = [("input.txt", "1"), ("example2.txt", "2"), ("input.toml", "part1 = 17\n")];
    for (name, text) in mine {
        sandbox.write(&format!("inputs/2020/01/{name}"), text);
    }
    sandbox.write("inputs/2020/01/puzzle.md", "## Day 1: Odd Socks\nMy notes.\n");
    sandbox
        .site
        .reply(200, page(&format!("{PART1}{}{PART2}{}", accepted("17"), accepted("a&amp;b"))));
    sandbox.logged_in("fetch 2020 1").succeeds();

    assert_eq!(sandbox.site.targets(), ["GET /2020/day/1"]);
    let puzzle = "## Day 1: Odd Socks\nMy notes.\n\n## Part Two\n\nPair them.\n";
    assert_eq!(sandbox.read("inputs/2020/01/puzzle.md"), puzzle);
    assert_eq!(sandbox.read(ANSWERS), "part1 = 17\npart2 = \"a&b\"\n");
    assert!(sandbox.read(INPUT) == "1" && !sandbox.has("inputs/2020/01/example.txt"));

    sandbox.logged_in("fetch 2020 1").succeeds().says("there is no more to fetch");
    assert_eq!(sandbox.site.requests().len(), 1, "both parts and both answers are stored");
}

#[test]
fn an_error_page_in_place_of_the_input_is_set_aside() {
    let sandbox = Sandbox::with_input("404 Not Found");
    sandbox.site.reply(200, "1 5\n");
    sandbox.site.reply(200, page(PART1));
    sandbox.logged_in("fetch 2020 1").succeeds().says("aside as input.txt.bad");
    assert_eq!(
        [sandbox.read(INPUT), sandbox.read(&format!("{INPUT}.bad"))],
        ["1 5\n", "404 Not Found"]
    );
}

#[test]
fn an_input_that_is_saved_during_the_download_stays() {
    let sandbox = Sandbox::new();
    sandbox.site.reply(200, "1 5\n");
    sandbox.site.reply(200, page(&format!("{PART1}{}", accepted("5"))));
    let held = sandbox.site.hold_replies();
    let mut fetch = sandbox.logged_in_command("fetch 2020 1");
    let fetch = fetch.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    sandbox.site.wait_for_request();
    sandbox.write(INPUT, "mine");
    drop(held);
    let ran = Ran::from(fetch.wait_with_output().unwrap()).succeeds();
    ran.says("Kept inputs/2020/01/input.txt").says("the logged-in account's");
    assert_eq!(sandbox.read(INPUT), "mine");
}

#[test]
fn wait_counts_down_to_the_unlock_before_it_asks() {
    let sandbox = Sandbox::new();
    let mut fetch = sandbox.command_at(FIRST_UNLOCK - 7000, "fetch 2020 1 --wait");
    let mut fetch = fetch.env("AOC_SESSION", COOKIE).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(fetch.stderr.take().unwrap()).lines();
    let is_counting = lines.any(|line| line.unwrap().starts_with("2020 day 1 unlocks in 1h"));
    fetch.kill().unwrap();
    fetch.wait().unwrap();
    assert!(is_counting && sandbox.site.requests().is_empty());
}

#[test]
fn a_year_is_fetched_up_to_the_first_failure_and_then_from_there() {
    let sandbox = Sandbox::new();
    for (year, day) in [(2019, 25), (2020, 2), (2020, 3), (2020, 4)] {
        sandbox.add_puppet(year, day);
    }
    // Day 3 is unlocked, and day 4 is not.
    let fetch = |arguments| {
        let mut fetch = sandbox.command_at(FIRST_UNLOCK + 50 * 3600, arguments);
        let before = sandbox.site.requests().len();
        let ran = Ran::of(fetch.env("AOC_SESSION", COOKIE));
        (ran, sandbox.site.targets()[before..].join(" ").replace("GET ", ""))
    };
    let solved = page(&format!("{PART1}{}{PART2}{}", accepted("1"), accepted("2")));
    for body in ["1\n", &page(PART1), "2\n", &solved] {
        sandbox.site.reply(200, body);
    }
    sandbox.site.reply(400, "");
    let (ran, requests) = fetch("fetch 2020");
    ran.fails().says("2020 day 2 (2 of 3)").says("stopped at 2020 day 3").says("expired");
    let expected = "/2020/day/1/input /2020/day/1 /2020/day/2/input /2020/day/2 /2020/day/3/input";
    assert_eq!(requests, expected);
    assert_eq!(sandbox.read("inputs/2020/02/input.toml"), "part1 = 1\npart2 = 2\n");

    sandbox.write("inputs/2019/25/input.txt", "25\n");
    for body in [&page(&format!("{PART1}{}", accepted("1"))), "3\n", &solved, &solved] {
        sandbox.site.reply(200, body);
    }
    let (ran, requests) = fetch("fetch --all");
    ran.succeeds().says("Fetched 3 days");
    assert_eq!(requests, "/2019/day/25 /2020/day/3/input /2020/day/3 /2020/day/1");
    let (ran, requests) = fetch("fetch --all");
    ran.succeeds().says("Fetched 0 days");
    assert_eq!(requests, "");
}

#[test]
fn a_refusal_is_not_saved_retried_or_followed() {
    let sandbox = Sandbox::new();
    sandbox.site.reply(302, "");
    sandbox.logged_in("fetch 2020 1").fails().says("cookie from AOC_SESSION may have expired");
    assert!(sandbox.site.requests().len() == 1 && !sandbox.has("inputs/2020"));
}

#[test]
fn the_page_for_those_logged_out_is_not_the_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.write(INPUT, "1");
    sandbox.site.reply(200, logged_out_page());
    sandbox.logged_in("fetch 2020 1").fails().says("logged out");
    assert!(!sandbox.has("inputs/2020/01/puzzle.md"));
}

#[test]
fn a_locked_day_is_refused_without_a_request_in_any_time_zone() {
    let sandbox = Sandbox::new();
    let days_and_hours = |zone| {
        let ran = Ran::of(sandbox.logged_in_command("fetch 9999 1").env("TZ", zone)).fails();
        let left = ran.says("unlocks in").err.split(" in ").nth(1).unwrap().to_owned();
        let number =
            |index| left.split(['d', 'h', ' ']).nth(index).unwrap().parse::<u64>().unwrap();
        number(0) * 24 + number(2)
    };
    assert!(days_and_hours("EAST-14").abs_diff(days_and_hours("WEST+12")) <= 1);
    sandbox.logged_in("submit 9999 1 1 5").fails().says("unlocks in");
    sandbox.logged_in("new 9999 1").succeeds().says("--wait");
    assert!(sandbox.site.requests().is_empty());
}

#[test]
fn new_fetches_too_and_a_failed_download_does_not_undo_the_day() {
    let sandbox = Sandbox::new();
    sandbox.site.reply(500, "");
    sandbox.logged_in("new 2020 9").succeeds().says("the day was added").says("500");
    assert!(
        sandbox.has("crates/day09-2020/src/lib.rs") && !sandbox.has("inputs/2020/09/input.txt")
    );

    sandbox.site.reply(200, "1\n");
    sandbox.site.reply(200, page(PART1));
    sandbox.logged_in("new 2020 9").succeeds();
    assert_eq!(sandbox.read("inputs/2020/09/example.txt"), " 3 < 4\n5\n");
    sandbox.xtask("list").says("2020 9 Odd Socks example, input");
}
