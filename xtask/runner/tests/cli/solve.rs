//! `solve`, on a pseudo-terminal. Its logic is tested without one, in `src/session/tests.rs`.

use std::process::Stdio;

use crate::mock::{COOKIE, page};
use crate::pty::Pty;
use crate::sandbox::{ANSWERS, Sandbox, solution};

const PART1: &str = "<article class='day-desc'><h2>--- Day 3: Odd Socks ---</h2><p>Add up the socks. For example:</p>\
    <pre><code>3\n4\n</code></pre><p>That makes <code><em>7</em></code> socks.</p><p>How many are yours?</p></article>";
const PART2: &str = "<p>Your puzzle answer was <code>30</code>.</p><article class='day-desc'><h2>--- Part Two ---</h2>\
    <p>Multiply them. The same example now gives <code><em>12</em></code>.</p><p>What do yours give?</p></article>";

#[test]
fn a_whole_day_goes_from_the_countdown_to_the_second_star() {
    let sandbox = Sandbox::with_real_cargo();
    let solve = |time| {
        let mut command = sandbox.command_at(time, "solve");
        let mut terminal = Pty::open(80, 24);
        terminal.send("ls\n");
        terminal.spawn(
            command.env("AOC_SESSION", COOKIE).env("AOC_CONTACT", "me@example.com"),
            None,
            None,
        );
        terminal
    };
    let unlock = 1_701_579_600;
    let mut terminal = solve(unlock - 1800);
    assert!(terminal.wait_for("Unlocks in ").contains("Taking 2023 day 3"));
    terminal.send("q");
    assert!(terminal.wait().success() && sandbox.site.requests().is_empty());

    sandbox.site.reply(200, "10\n20\n");
    sandbox.site.reply(200, page(PART1));
    let mut terminal = solve(unlock - 1);
    terminal.wait_for("The examples are a guess");
    // The file that the first build misses, and then the one that breaks it, must be watched.
    sandbox.write("crates/day03-2023/src/lib.rs", solution(
        "let socks: Vec<u32> = run.read(|text| text.lines().map(str::parse).collect::<Result<_, _>>())?;
         run.part1(|| include!(\"sum.in\")(&socks)); run.part2(|| socks[0] * socks[1]);",
    ));
    terminal.wait_for("couldn't read");
    sandbox.write("crates/day03-2023/src/sum.in", "|socks: &[u32]| socks.add_up()");
    terminal.wait_for("no method named");
    sandbox.write("crates/day03-2023/src/sum.in", "|socks: &[u32]| socks[0] + socks[1]");
    let screen = terminal.wait_for("s submit part 1");
    assert!(
        screen.contains("part 1: 7 matches the guess") && screen.contains("part 1: 30 unverified"),
        "{screen}"
    );
    assert_eq!(sandbox.site.requests().len(), 2, "nothing is sent without the key");

    sandbox.site.verdict("That's the right answer!");
    sandbox.site.reply(200, page(&format!("{PART1}{PART2}")));
    terminal.send("s");
    terminal.wait_for("Part 1: 30 is right");
    assert!(terminal.wait_for("s submit part 2").contains("part 2: 12 matches the guess"));
    terminal.send("p");
    assert!(!terminal.wait_for("Multiply them.").contains("Add up the socks."));
    terminal.send("q");
    terminal.wait_for("s submit part 2");

    sandbox.site.verdict("That's the right answer!");
    terminal.send("s");
    terminal.wait_for("** The day has its stars.");
    terminal.send("n");
    terminal.wait_for("2023 day 4");
    terminal.wait_for("Unlocks in 23h");
    terminal.send("\x03");
    assert!(terminal.wait().success() && terminal.is_restored());
    let bodies: Vec<_> = sandbox.site.requests().into_iter().map(|request| request.body).collect();
    assert_eq!(bodies, ["", "", "level=1&answer=30", "", "level=2&answer=200"]);
    assert_eq!(sandbox.read("inputs/2023/03/input.toml"), "part1 = 30\npart2 = 200\n");
}

#[test]
fn a_verdict_is_stored_though_the_terminal_closes_during_the_request() {
    let sandbox = Sandbox::with_input("1 5");
    sandbox.write("inputs/2020/01/puzzle.md", "## Day 1: Socks\n## Part Two\n");
    let mut terminal = Pty::start(&sandbox.logged_in_command("solve 2020 1"), 80, 24);
    terminal.wait_for("s submit part 1");
    sandbox.site.verdict("That's the right answer!");
    let held_reply = sandbox.site.hold_replies();
    terminal.send("s");
    sandbox.site.wait_for_request();
    terminal.hang_up();
    terminal.kill();
    drop(held_reply);
    sandbox.wait_for_lock("inputs/.site.lock");
    assert_eq!(sandbox.read(ANSWERS), "part1 = 5\n");
}

#[test]
fn without_a_login_it_cuts_a_flood_and_takes_up_a_later_login() {
    let sandbox = Sandbox::new();
    sandbox.write_input("sample", "1 !flood 50000; 9", "");
    sandbox.write_input("example", "1 !flood 40; 2", "part1 = 2");
    let mut terminal = Pty::start(&sandbox.command("solve 2020 1"), 80, 24);
    assert!(
        terminal.wait_for("Prints on sample").contains("line 20\r"),
        "an example's prints are whole"
    );
    let screen = terminal.wait_for("part 1: 9 unverified");
    for text in ["line 10\r", "line 49991\r", "target/prints/day01-2020.txt", "part 1: 2 correct"] {
        assert!(screen.contains(text), "no {text:?} in {screen}");
    }
    assert!(!screen.contains("line 11\r"), "{screen}");
    assert_eq!(sandbox.read("target/prints/day01-2020.txt").lines().count(), 50_000);
    terminal.send("s");
    terminal.wait_for("not sent: there is no login");

    sandbox.write("home/.adventofcode.session", COOKIE);
    sandbox.site.reply(500, "");
    terminal.send("r");
    terminal.wait_for("The download failed; r tries again");
    terminal.wait_for("part 1: 9 unverified");
    terminal.send("s");
    terminal.wait_for("not sent: the day has not been run on your own input");
    assert_eq!(sandbox.site.targets(), ["GET /2020/day/1/input"]);
}

#[test]
fn watch_shares_the_screen_and_names_an_endless_part() {
    let sandbox = Sandbox::with_input("1 5\n2 !hang");
    let mut terminal = Pty::open(80, 24);
    terminal.spawn(&sandbox.command("run 2020 1 --watch"), Some(Stdio::null()), None);
    terminal.wait_for("part 1: 5 unverified");
    terminal.wait_for("part 2: running for");
    assert_eq!(terminal.wait_for("Ctrl-C ends it").contains(" MiB"), cfg!(target_os = "linux"));
}

#[test]
fn under_run_a_day_can_read_the_terminal() {
    let sandbox = Sandbox::with_input("1 !print ready|; !stdin");
    let mut terminal = Pty::start(&sandbox.command("run 2020 1 --json"), 80, 24);
    terminal.wait_for("ready");
    terminal.send("north\n\x04");
    terminal.wait_for(r#""answer":"6""#);
}
