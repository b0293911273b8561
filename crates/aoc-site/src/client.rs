//! The requests, and what it means when one is refused.

use std::env;
use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use aoc_wire::site::{Reply, Request, Verdict};
use aoc_wire::{Part, text};
use scraper::Html;
use ureq::http::{Response, Uri};
use ureq::{Agent, Body, ResponseExt};

use crate::{html, verdict};

const TIMEOUT: Duration = Duration::from_secs(20);
const MAX_REPLY_BYTES: u64 = 8 << 20;
const TOO_EARLY: &str = "Please don't repeatedly request this endpoint";

pub struct Client {
    agent: Agent,
    base_url: String,
    cookie: String,
    cookie_source: String,
}

impl Client {
    pub fn new(request: &Request) -> Result<Self> {
        let setting = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
        let base = setting("AOC_BASE_URL").unwrap_or("https://adventofcode.com".into());
        let is_loopback = check_base_url(&base)?;
        let contact = request.contact.as_ref().map(|contact| format!(" ({})", contact.trim()));
        let contact = contact.unwrap_or_default();
        ensure!(
            contact.bytes().all(|byte| matches!(byte, b' '..=b'~')),
            "the contact goes in a header, so it must be one line of ASCII: \
             correct AOC_CONTACT, or run `cargo xtask login` again"
        );
        let mut config = Agent::config_builder()
            .user_agent(format!("aoc-site/{}{contact}", env!("CARGO_PKG_VERSION")))
            .timeout_global(Some(TIMEOUT))
            .max_redirects(0)
            .http_status_as_error(false);
        if is_loopback {
            // A proxy would carry the cookie off this machine, perhaps in the clear.
            config = config.proxy(None);
        }
        Ok(Self {
            agent: config.build().into(),
            base_url: base.trim_end_matches('/').into(),
            cookie: request.cookie.clone(),
            cookie_source: request.cookie_source.clone(),
        })
    }

    pub fn page_url(&self, year: u16, day: u8) -> String {
        format!("{}/{year}/day/{day}", self.base_url)
    }

    pub fn input(&self, year: u16, day: u8) -> Result<Vec<u8>> {
        let reply = self.get(&format!("{}/input", self.page_url(year, day)))?;
        let has_known_end = ["content-length", "transfer-encoding"]
            .iter()
            .any(|&header| reply.headers().contains_key(header));
        let input = self.body_of(reply)?;
        let text = text::decode(&input).ok().context("the site sent an input that is not text")?;
        ensure!(!text.trim().is_empty(), "the site sent an empty input");
        if text::is_site_page(&text) {
            bail!("the site sent a page instead of the input. {}", self.renew_login());
        }
        ensure!(has_known_end || input.ends_with(b"\n"), "the input was cut off in mid-line");
        Ok(input)
    }

    pub fn page(&self, year: u16, day: u8) -> Result<Html> {
        let page = self.page_of(self.get(&self.page_url(year, day))?)?;
        self.check_logged_in(&page)?;
        Ok(page)
    }

    pub fn answer(&self, year: u16, day: u8, part: Part, answer: &str) -> Result<Reply> {
        let request = self.agent.post(format!("{}/answer", self.page_url(year, day)));
        let form = [("level", &*part.to_string()), ("answer", answer)];
        let reply = request.header("Cookie", self.cookie_header()).send_form(form);
        let reply = reply.context("the site did not reply, and may or may not have the answer")?;
        let page = self.page_of(reply)?;
        let reply = verdict::read(&page);
        if reply.verdict == Verdict::Unknown {
            self.check_logged_in(&page)?;
        }
        Ok(reply)
    }

    pub fn leaderboard(&self, year: u16, id: u64) -> Result<Vec<u8>> {
        let url = format!("{}/{year}/leaderboard/private/view/{id}.json", self.base_url);
        let reply = self.get(&url)?;
        if let status @ 300..=400 = reply.status().as_u16() {
            bail!(
                "the site refused ({status}): either you have no access to leaderboard {id}, \
                 or the login is no longer good. {}",
                self.renew_login()
            );
        }
        self.body_of(reply)
    }

    fn get(&self, url: &str) -> Result<Response<Body>> {
        let request = self.agent.get(url);
        request.header("Cookie", self.cookie_header()).call().context("the site did not reply")
    }

    fn page_of(&self, reply: Response<Body>) -> Result<Html> {
        Ok(Html::parse_document(&self.without_cookie(&self.body_of(reply)?)))
    }

    fn check_logged_in(&self, page: &Html) -> Result<()> {
        let says = |selector, phrase| {
            html::select(page, selector).any(|it| html::words(it).contains(phrase))
        };
        if says("a", "[Log In]") || says("main > p", "To play, please identify yourself") {
            bail!("the site sent the page for visitors who are logged out. {}", self.renew_login());
        }
        Ok(())
    }

    /// The whole body of a reply whose status is 200.
    fn body_of(&self, mut reply: Response<Body>) -> Result<Vec<u8>> {
        let body = match reply.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec() {
            Err(ureq::Error::BodyExceedsLimit(_)) => {
                Err(anyhow!("the site's reply is larger than {} MiB", MAX_REPLY_BYTES >> 20))
            }
            body => body.context("the site's reply was cut off"),
        };
        let (status, renew) = (reply.status().as_u16(), self.renew_login());
        if status == 200 {
            return body;
        }
        let page = Html::parse_document(&self.without_cookie(&body.unwrap_or_default()));
        let said = html::words(page.root_element());
        Err(match status {
            404 if said.contains(TOO_EARLY) => {
                anyhow!(
                    "the site says that this day is not unlocked yet (404): is your clock right?"
                )
            }
            404 => anyhow!("the site has no such page (404): {}", reply.get_uri()),
            300..=400 => anyhow!("the site did not accept the login ({status}). {renew}"),
            500 => anyhow!(
                "the site failed (500), as it does for a bad cookie, or in an outage. {renew}"
            ),
            _ => anyhow!("the site answered {status}: {}", html::excerpt(&said)),
        })
    }

    fn cookie_header(&self) -> String {
        format!("session={}", self.cookie)
    }

    /// A page might quote the request. A very short value is no secret, and would match words.
    fn without_cookie(&self, body: &[u8]) -> String {
        let text = String::from_utf8_lossy(body);
        if self.cookie.len() < 8 { text.into() } else { text.replace(&self.cookie, "[cookie]") }
    }

    fn renew_login(&self) -> String {
        format!(
            "The session cookie from {} may have expired: log in and copy it again",
            self.cookie_source
        )
    }
}

/// Refuses an address to which the cookie would travel in the clear. Says whether it is loopback.
fn check_base_url(base: &str) -> Result<bool> {
    let url: Uri = base.parse().context("AOC_BASE_URL is not a URL")?;
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_loopback = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    ensure!(
        url.scheme_str() == Some("https") || url.scheme_str() == Some("http") && is_loopback,
        "AOC_BASE_URL must begin with https://, or with http:// and a loopback address"
    );
    Ok(is_loopback)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cookie_goes_only_over_https_or_to_loopback() {
        for base in ["http://127.0.0.1:81", "http://localhost/", "http://[::1]:81"] {
            assert!(check_base_url(base).unwrap(), "{base}");
        }
        assert!(!check_base_url("https://site.invalid").unwrap());
        let in_the_clear = [
            "http://site.invalid",
            "http://localhost.invalid",
            "http://127.0.0.1@site.invalid",
            "localhost",
        ];
        for base in in_the_clear {
            assert!(check_base_url(base).is_err(), "{base}");
        }
    }
}
