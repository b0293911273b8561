//! `solve`, on a pseudo-terminal.

use std::process::Stdio;

use crate::mock::{COOKIE, page};
use crate::pty::Pty;
use crate::sandbox::{ANSWERS, INPUT, Sandbox, solution};

const CLEAR: &str = "\x1b[2J";
const PART1: &str = "<article class='day-desc'><h2>--- Day 3: Odd Socks ---</h2><p>Add up the socks. For example:</p>\
    <pre><code>3\n4\n</code></pre><p>That makes <code><em>7</em></code> socks.</p><p>How many are yours?</p></article>";
const PART2: &str = "<p>Your puzzle answer was <code>30</code>.</p><article class='day-desc'><h2>--- Part Two ---</h2>\
    <p>Multiply them. The same example now gives <code><em>12</em></code>.</p><p>What do yours give?</p></article>";

#[test]
fn a_whole_day_goes_from_the_countdown_to_the_second_star() {
    let sandbox = Sandbox::new();
    let edit = |first: &str, second: &str| {
        let body = format!(
            "let socks: Vec<u32> = run.read(|text| text.lines().map(str::parse).collect::<Result<_, _>>())?;
             run.part1(|| {first}); run.part2(|| {second});"
        );
        sandbox.write("crates/day03-2023/src/lib.rs", solution(&body));
    };
    let solve = |time| {
        let mut command = sandbox.command_at(time, "solve");
        Pty::start(command.env("AOC_SESSION", COOKIE).env("AOC_CONTACT", "me@example.com"), 80, 24)
    };
    let unlock = 1_701_579_600;
    let mut terminal = solve(unlock - 1800);
    assert!(terminal.wait_for("Unlocks in ").contains("Taking 2023 day 3"));
    terminal.send("q");
    assert!(terminal.wait().success() && sandbox.site.requests().is_empty());

    sandbox.site.reply(200, "10\n20\n");
    sandbox.site.reply(200, page(PART1));
    let mut terminal = solve(unlock - 2);
    assert!(terminal.wait_for("s submit part 1").contains("part 1: not solved yet"));
    terminal.send("p");
    terminal.wait_for("Add up the socks.");

    edit("socks[0] * socks[1] - 5", "unsolved::<u8>()");
    terminal.wait_for("part 1: 7 matches the guess");
    terminal.wait_for("part 1: 195 unverified");
    assert_eq!(sandbox.site.requests().len(), 2, "nothing is sent without the key");
    sandbox
        .site
        .verdict("That's not the right answer; your answer is too high. Please wait 3 seconds.");
    terminal.send("s");
    terminal.wait_for("195 is wrong: too high");
    terminal.wait_for("s to submit");
    terminal.wait_for("s submit part 1");
    terminal.send("s");
    terminal.wait_for("not sent: 195 is already judged too high");

    // The key comes before the new answer, which is the one that must go.
    sandbox.site.verdict("That's the right answer!");
    sandbox.site.reply(200, page(&format!("{PART1}{PART2}")));
    edit("socks[0] + socks[1]", "socks[0] * socks[1]");
    terminal.send("s");
    terminal.wait_for("30 is right");
    terminal.send("s");
    terminal.wait_for("part 2: 12 matches the guess");
    assert!(terminal.wait_for("s submit part 2").contains("Part 1: 30 is right"));
    assert_eq!(sandbox.site.requests().len(), 5, "a second s does not send part 2 unseen");

    sandbox.site.verdict("That's the right answer!");
    terminal.send("s");
    terminal.wait_for("** The day has its stars.");
    terminal.send("q");
    assert!(terminal.wait().success() && terminal.is_restored());
    let bodies: Vec<_> = sandbox.site.requests().into_iter().map(|request| request.body).collect();
    assert_eq!(
        bodies,
        ["", "", "level=1&answer=195", "level=1&answer=30", "", "level=2&answer=200"]
    );
    assert_eq!(sandbox.read("inputs/2023/03/input.toml"), "part1 = 30\npart2 = 200\n");
}

#[test]
fn a_key_is_kept_during_a_run_and_dropped_by_an_edit() {
    let sandbox = Sandbox::with_input("1 !print slow|; !hang");
    sandbox.write("inputs/2020/01/puzzle.md", "## Day 1: Socks\n## Part Two\n");
    let mut terminal = Pty::start(&sandbox.logged_in_command("solve 2020 1"), 80, 24);
    terminal.wait_for("slow");
    terminal.send("s");
    terminal.wait_for("will be sent as soon as it comes");
    terminal.send("p");
    terminal.wait_for("## Part Two");
    sandbox.write(INPUT, "1 5");
    terminal.wait_for("Nothing was sent: a file changed");

    sandbox.write(INPUT, "1 !stdin\n2 !print slow|; !hang");
    terminal.wait_for("slow");
    sandbox.site.verdict("That's the right answer!");
    terminal.send("s");
    terminal.wait_for("0 is right");
    terminal.wait_for("slow");
    terminal.send("r");
    terminal.wait_for(CLEAR);
    terminal.send("\x03");
    assert!(terminal.wait().success() && terminal.is_restored());
    assert_eq!((sandbox.site.requests().len(), sandbox.read(ANSWERS)), (1, "part1 = 0\n".into()));
}

#[test]
fn without_a_login_it_watches_and_cuts_a_flood() {
    let sandbox = Sandbox::with_input("1 !flood 50000; 9");
    sandbox.write_input("example", "1 !flood 40; 2", "part1 = 2");
    let mut terminal = Pty::start(&sandbox.command("solve 2020 1"), 80, 24);
    terminal.wait_for(CLEAR);
    assert_eq!(terminal.wait_for("input.txt").matches("line ").count(), 40);
    let screen = terminal.wait_for("q quit");
    assert_eq!(screen.matches("\nline ").count(), 20, "{screen}");
    for text in [
        "line 1\r",
        "line 50000\r",
        "target/prints/day01-2020.txt",
        "example  part 1: 2 correct",
        "no login",
    ] {
        assert!(screen.contains(text), "no {text:?} in {screen}");
    }
    assert_eq!(sandbox.read("target/prints/day01-2020.txt").lines().count(), 50_000);
    terminal.send("s");
    terminal.wait_for("not sent: there is no login");
    terminal.send("q");
    assert!(terminal.wait().success() && sandbox.site.requests().is_empty());
}

#[test]
fn the_samples_answer_is_never_sent() {
    let sandbox = Sandbox::new();
    sandbox.write_input("sample", "1 5", "");
    sandbox.site.reply(500, "");
    let mut terminal = Pty::start(&sandbox.logged_in_command("solve 2020 1"), 80, 24);
    terminal.wait_for("The download failed; r tries again");
    terminal.send("s");
    terminal.wait_for("not sent: the day has not answered that part of your input");
    assert_eq!(sandbox.site.targets(), ["GET /2020/day/1/input"]);
}

#[test]
fn a_login_from_another_terminal_is_taken_up() {
    let sandbox = Sandbox::new();
    sandbox.write_input("input", "1 5", "part1 = 5\npart2 = 6");
    let mut terminal = Pty::start(&sandbox.command("solve 2020 1"), 80, 24);
    terminal.wait_for("There is no login");
    for (cookie, status, shown) in
        [("0ld", 400, "The download failed"), (COOKIE, 200, "Examples are a guess")]
    {
        sandbox.write("home/.adventofcode.session", cookie);
        sandbox.site.reply(status, page(PART1));
        terminal.send("r");
        terminal.wait_for(CLEAR);
        terminal.wait_for(shown);
        assert!(sandbox.site.requests().pop().unwrap().headers.contains(cookie));
    }
}

#[test]
fn watch_shares_the_screen_and_shows_the_memory() {
    let sandbox = Sandbox::with_input("1 5\n2 !hang");
    let mut terminal = Pty::open(80, 24);
    terminal.spawn(&sandbox.command("run 2020 1 --watch --timeout 3"), Some(Stdio::null()), None);
    terminal.wait_for(CLEAR);
    let screen = terminal.wait_for("input  part 1: 5 unverified   part 2: failed");
    assert!(
        screen.contains("running for") && screen.contains(" MiB") == cfg!(target_os = "linux"),
        "{screen}"
    );
}
