//! `fetch`, against the mock.

use std::fs;
use std::time::{Duration, Instant};

use crate::mock::{COOKIE, PART1, PART2, logged_out_page, page};
use crate::ran::Ran;
use crate::sandbox::{ANSWERS, INPUT, Sandbox};

#[test]
fn a_first_fetch_saves_everything_and_keeps_the_rate_limit() {
    let sandbox = Sandbox::new();
    let input = b" 1\r\n\xe9 2\n\n";
    sandbox.write(INPUT, " \n".repeat(50));
    sandbox.site.reply(200, input);
    sandbox
        .site
        .reply(200, page(&format!("{PART1}<p>Your puzzle answer was <code>17</code>.</p>")));
    let mut fetch = sandbox.logged_in_command("fetch 2020 01");
    Ran::of(fetch.env("AOC_CONTACT", "me@example.com")).succeeds().says("Examples are a guess");

    assert_eq!(fs::read(sandbox.path(INPUT)).unwrap(), input, "byte for byte, with no old tail");
    assert_eq!(sandbox.read("inputs/2020/01/example.txt"), " 3 < 4\n5\n");
    assert_eq!(sandbox.read(ANSWERS), "part1 = 17\n");
    let puzzle = "## Day 1: Odd Socks\n\nFor example:\n\n```\n 3 < 4\n5\n```\n";
    assert!(sandbox.read("inputs/2020/01/puzzle.md").starts_with(puzzle));

    assert_eq!(sandbox.site.targets(), ["GET /2020/day/1/input", "GET /2020/day/1"]);
    let requests = sandbox.site.requests();
    assert!(requests[0].headers.contains(&format!("cookie: session={COOKIE}")));
    assert!(requests[0].headers.contains("user-agent: aoc-site/0.1.0 (me@example.com)"));
    assert!(requests[1].time - requests[0].time >= Duration::from_secs(3));
}

#[test]
fn a_later_fetch_adds_part_2_and_keeps_what_the_user_wrote() {
    let sandbox = Sandbox::new();
    let mine = [("input.txt", "1"), ("example2.txt", "2"), ("input.toml", "part1 = 5\n")];
    for (name, text) in mine {
        sandbox.write(&format!("inputs/2020/01/{name}"), text);
    }
    sandbox.write("inputs/2020/01/puzzle.md", "## Day 1: Odd Socks\nMy notes.\n");
    let answer = |text| format!("<p>Your puzzle answer was <code>{text}</code>.</p>");
    sandbox.site.reply(200, page(&format!("{PART1}{}{PART2}{}", answer("17"), answer("a&amp;b"))));
    sandbox.logged_in("fetch 2020 1").fails().says(r#"already has "5" for part 1, not "17""#);

    assert_eq!(sandbox.site.targets(), ["GET /2020/day/1"]);
    let puzzle = "## Day 1: Odd Socks\nMy notes.\n\n## Part Two\n\nPair them.\n";
    assert_eq!(sandbox.read("inputs/2020/01/puzzle.md"), puzzle);
    assert_eq!(sandbox.read(ANSWERS), "part1 = 5\npart2 = \"a&b\"\n");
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
fn wait_counts_down_and_asks_only_after_the_unlock() {
    let sandbox = Sandbox::new();
    sandbox.site.reply(400, "");
    sandbox.logged_in("fetch 2020 1").fails();
    sandbox.site.reply(200, "1 5\n");
    sandbox.site.reply(200, page(PART1));
    // Within its second, the clock then shows between 4 and 3 s to go.
    let (start, mut fetch) =
        (Instant::now(), sandbox.command_at(1_606_798_800 - 4, "fetch 2020 1 --wait"));
    Ran::of(fetch.env("AOC_SESSION", COOKIE)).succeeds();
    assert!(sandbox.site.requests()[1].time - start >= Duration::from_secs(3));
    assert_eq!(sandbox.read(INPUT), "1 5\n");
}

#[test]
fn no_refusal_is_saved_as_the_input() {
    let sandbox = Sandbox::new();
    let early = "Please don't repeatedly request this endpoint before it unlocks!";
    let cases = [
        (404, early.into(), "not unlocked yet"),
        (404, "404 Not Found".into(), "no such page"),
        (400, "Puzzle inputs differ by user.".into(), "cookie from AOC_SESSION may have expired"),
        (500, String::new(), "cookie from AOC_SESSION may have expired"),
        (302, String::new(), "did not accept the login"),
        (503, format!("Busy, {COOKIE}"), "answered 503: Busy, [cookie]"),
        (200, String::new(), "empty input"),
        (200, logged_out_page(), "a page instead of the input"),
        (200, "500 Internal Server Error".into(), "instead of the input"),
        (200, "1\n".repeat(5 << 20), "larger than 8 MiB"),
    ];
    for (count, (status, body, message)) in (1..).zip(cases) {
        sandbox.site.reply(status, body);
        sandbox.logged_in("fetch 2020 1").fails().says(message);
        assert_eq!(sandbox.site.requests().len(), count, "no retry, and no redirect");
    }
    for cut in [
        "Content-Length: 99\r\n\r\n1\n",
        "Transfer-Encoding: chunked\r\n\r\n2\r\n1\n\r\n",
        "\r\n1\n2",
    ] {
        sandbox.site.reply_raw(format!("HTTP/1.1 200 OK\r\n{cut}"));
        sandbox.logged_in("fetch 2020 1").fails().says("cut off");
    }
    assert!(!sandbox.has("inputs/2020"));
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
