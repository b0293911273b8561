//! `login`, and where the cookie and the contact are found.

use std::fs::File;

use crate::mock::{COOKIE, PART1, logged_out_page, page};
use crate::ran::Ran;
use crate::sandbox::Sandbox;

const COOKIE_FILE: &str = "home/.adventofcode.session";

#[cfg(unix)]
#[test]
fn the_cookie_is_read_without_echo_checked_once_and_stored_for_the_user_alone() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.write(COOKIE_FILE, "0ld");
    sandbox.site.reply(200, page(PART1));
    let mut terminal = crate::pty::Pty::start(&sandbox.command("login"), 80, 24);
    terminal.wait_for("The cookie (");
    terminal.send(&format!("session={COOKIE}\r"));
    terminal.wait_for("****");
    terminal.wait_for("Your contact");
    terminal.send("me@example.com\r");
    assert!(
        terminal.wait().success() && terminal.is_restored() && !terminal.output().contains(COOKIE)
    );

    assert_eq!(sandbox.read(COOKIE_FILE).trim(), COOKIE);
    assert_eq!(sandbox.path(COOKIE_FILE).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let [request] = &sandbox.site.requests()[..] else { panic!("one request") };
    assert!(request.headers.contains(COOKIE) && request.headers.contains("(me@example.com)"));
    assert_eq!(sandbox.read("home/.adventofcode.contact"), "me@example.com\n");
}

#[test]
fn a_cookie_that_the_site_refuses_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write(COOKIE_FILE, "0ld");
    sandbox.write("typed", format!("{COOKIE}\n\n"));
    let login = || {
        Ran::of(
            sandbox.logged_in_command("login").stdin(File::open(sandbox.path("typed")).unwrap()),
        )
    };
    sandbox.site.reply(200, logged_out_page());
    login().fails().says("nothing is stored").never_says(COOKIE);
    assert_eq!(sandbox.read(COOKIE_FILE), "0ld");
    sandbox.site.reply(200, page(PART1));
    login().succeeds().says("AOC_SESSION is set, and comes before that file");
}

#[test]
fn the_login_is_looked_for_in_order() {
    let sandbox = Sandbox::new();
    sandbox.xtask("fetch 2020 1").fails().says("cargo xtask login");
    let config = if cfg!(windows) {
        ""
    } else if cfg!(target_os = "macos") {
        "Library/Application Support/"
    } else {
        ".config/"
    };
    // The error for a value that is no cookie names its source, and comes before any request.
    let bad = "secret word";
    sandbox.write(&format!("home/{config}adventofcode.session"), bad);
    let cases = [
        (bad, bad, bad, "AOC_SESSION"),
        ("", bad, bad, "ADVENT_OF_CODE_SESSION"),
        ("", "", bad, "/.adventofcode.session"),
        ("", "", "", "/adventofcode.session"),
    ];
    for (first, second, file, source) in cases {
        sandbox.write(COOKIE_FILE, file);
        let mut fetch = sandbox.command("fetch 2020 1");
        let ran = Ran::of(fetch.env("AOC_SESSION", first).env("ADVENT_OF_CODE_SESSION", second));
        ran.fails().says(&format!("{source} is not a session cookie")).never_says("secret");
    }
    sandbox.write(COOKIE_FILE, "\u{feff}session=f11e\r\n");
    sandbox.site.reply(400, "");
    sandbox.xtask("fetch 2020 1").fails().says("/.adventofcode.session may have expired");
    let headers = sandbox.site.requests().pop().unwrap().headers;
    assert!(headers.lines().any(|line| line == "cookie: session=f11e"), "{headers}");
}

#[test]
fn the_contact_is_the_stored_one_or_the_repository_or_else_asked_for() {
    let sandbox = Sandbox::new();
    let fetch = || {
        sandbox.site.reply(400, "");
        (sandbox.logged_in("fetch 2020 1"), sandbox.site.requests().pop().unwrap().headers)
    };
    // The key stays, since a crate of the user's may inherit it.
    let manifest = sandbox.read("Cargo.toml").replace("\nrepository", "\n# repository");
    let set_repository = |address: &str| {
        let table = format!("[workspace.package]\nrepository = '{address}'");
        sandbox.write("Cargo.toml", manifest.replace("[workspace.package]", &table));
    };
    set_repository("");
    fetch().0.says("warning: the site asks tools for a contact");
    set_repository("https://example.com/mine");
    let (ran, headers) = fetch();
    ran.never_says("warning");
    assert!(headers.contains("(https://example.com/mine)"), "{headers}");
    sandbox.write("home/.adventofcode.contact", "me@example.com\n");
    assert!(fetch().1.contains("(me@example.com)"));
}
