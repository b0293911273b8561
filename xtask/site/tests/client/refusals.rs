//! The replies that must never be taken for an input.

use crate::mock::{COOKIE, ask, assert_refused, reply};
use crate::{INPUT, LOG_IN};

#[test]
fn each_refusal_is_explained() {
    let early = "Please don't repeatedly request this endpoint before it unlocks!";
    let cases = [
        (404, early, "not unlocked yet"),
        (404, "404 Not Found", "no such page"),
        (400, "Puzzle inputs differ by user.", "cookie from the jar may have expired"),
        (500, "", "cookie from the jar may have expired"),
        (302, "", "did not accept the login"),
        (503, &format!("Busy, {COOKIE}"), "answered 503: Busy, [cookie]"),
        (200, "", "empty input"),
        (200, &format!("<!DOCTYPE html>{LOG_IN}"), "a page instead of the input"),
    ];
    for (status, body, cause) in cases {
        assert_refused(ask(INPUT, reply(status, body)), cause);
    }
}

#[test]
fn an_input_without_a_length_can_be_cut_off_too() {
    for rest in ["Transfer-Encoding: chunked\r\n\r\n2\r\n1\n\r\n", "\r\n1\n2"] {
        assert_refused(ask(INPUT, format!("HTTP/1.1 200 OK\r\n{rest}").into()), "cut off");
    }
}
