//! `leaderboard`, against the mock.

use crate::ran::Ran;
use crate::sandbox::Sandbox;

const BOARD: &str = r#"{"event":"2020","owner_id":1,"members":{
    "1":{"id":1,"name":null,"stars":1,"local_score":5,"last_star_ts":9,"completion_day_level":{"2":{"1":{}}}},
    "2":{"id":2,"name":"a\u001b[2J\n\u202eb \ud83c\udf84","stars":2,"local_score":9,"last_star_ts":8,"completion_day_level":{"1":{"1":{},"2":{}}}},
    "3":{"id":3,"name":"c","stars":1,"local_score":5,"last_star_ts":7,"completion_day_level":{"25":{"1":{}}}}}}"#;

#[test]
fn members_are_ranked_and_their_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.site.reply(200, BOARD);
    let ran = sandbox.logged_in("leaderboard 2020 77").succeeds();
    let ran = ran.says(
        "1 9 2 *........................ a�[2J��b 🎄 2 5 1 ........................+ c 2 5 1 .+",
    );
    ran.says("(anonymous user #1)");
    let lines =
        sandbox.xtask("leaderboard 2020 77 --json").succeeds().says("next request in").json();
    assert!(lines[0]["name"] == "a\x1b[2J\n\u{202e}b 🎄" && lines[2]["name"].is_null());
    assert!(lines[2]["rank"] == 2 && lines[2]["days"][1] == 1);
    assert_eq!(sandbox.site.targets(), ["GET /2020/leaderboard/private/view/77.json"]);
}

#[test]
fn even_a_failed_request_is_not_repeated_within_15_minutes() {
    let sandbox = Sandbox::new();
    let at = |minutes: u64| {
        let mut command = sandbox.command_at(1_609_000_000 + minutes * 60, "leaderboard 77");
        Ran::of(command.env("AOC_SESSION", "c00c1e")).says("Taking 2020")
    };
    sandbox.site.reply(200, "{}");
    at(0).fails().says("something other than a leaderboard");
    at(10).fails().says("next request in");
    assert_eq!(sandbox.site.requests().len(), 1);
    sandbox.site.reply(200, BOARD);
    at(30).succeeds();
}

#[test]
fn a_pasted_address_needs_no_login_and_a_day_shows_times() {
    let sandbox = Sandbox::new();
    // 2020 day 1 unlocked at 1606798800.
    sandbox.site.reply(
        200,
        r#"{"members":{
        "1":{"name":"idle","stars":0,"local_score":0,"last_star_ts":0,"completion_day_level":{}},
        "2":{"name":"half","stars":1,"local_score":0,"last_star_ts":1,"completion_day_level":
            {"1":{"1":{"get_star_ts":1606798809}}}},
        "3":{"name":"both","stars":2,"local_score":0,"last_star_ts":2,"completion_day_level":
            {"1":{"1":{"get_star_ts":1606799107},"2":{"get_star_ts":1606802707}}}}}}"#,
    );
    sandbox
        .xtask("leaderboard host/2020/leaderboard/private/view/77?view_key=5ecret --day 1")
        .succeeds()
        .says("5:07 1:05:07 1:00:00 both 0:09 - - half 1 member without a star")
        .never_says("5ecret");
    assert!(!sandbox.read("inputs/2020/leaderboard-77.json").contains("5ecret"));
    sandbox.xtask("leaderboard 2020 77").says("both 1 member without a star").never_says("idle");
    assert_eq!(sandbox.xtask("leaderboard 2020 77 --json").json()[2]["name"], "idle");
    let lines = sandbox.xtask("leaderboard 2020 77 --day 1 --json").json();
    assert!(lines[0]["part1_seconds"] == 307 && lines[0]["gap_seconds"] == 3600);
    assert!(lines[1]["part2_seconds"].is_null() && lines[2]["day"] == 1);
    sandbox.xtask("leaderboard 2020 77 --day 0").fails().says("there is no day 0");
    assert_eq!(
        sandbox.site.targets(),
        ["GET /2020/leaderboard/private/view/77.json?view_key=5ecret"]
    );
}
