//! `cargo xtask solve`

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::{mem, thread};

use anyhow::{Context, Result};
use aoc_wire::Part;
use aoc_wire::site::Verdict;

use super::controls::{POLL, Restart};
use super::submit::{self, Submission};
use super::watch::{Round, Watcher};
use super::{days, fetch, login, new};
use crate::flags::{Output, Solve, Source};
use crate::site::Site;
use crate::site::login::Login;
use crate::store::attempts::Attempts;
use crate::store::puzzle::PuzzleFile;
use crate::ui::format::countdown;
use crate::ui::keys::Keys;
use crate::ui::output::{self, BAD, DIM, UNSURE};
use crate::workspace::Workspace;
use crate::workspace::calendar::Day;
use crate::workspace::cargo::{self, Tool};

pub fn execute(workspace: &Workspace, flags: Solve) -> Result<bool> {
    let day = days::to_solve(workspace, flags.scope)?;
    // All is built before the countdown, so that nothing compiles in the minute of the unlock.
    let site = Login::find()?.map(|found| login::connect(workspace, found)).transpose()?;
    let has_keyboard = io::stdin().is_terminal() && output::is_screen();
    let keyboard = has_keyboard.then(|| cargo::build_tool(workspace, Tool::Show)).transpose()?;
    if !workspace.days()?.contains(&day) {
        new::add(workspace, day)?;
    }
    if day.time_to_unlock().is_some() {
        cargo::build_days(workspace, &[day], flags.profile)?;
    }
    let mut watcher =
        Watcher::new(workspace, day, Source::Usual, flags.plan, flags.profile, Output::Text);
    watcher.controls.keys = keyboard.map(|program| Keys::start(&program)).transpose()?;
    let controls = &mut watcher.controls;
    fetch::count_down(day, &mut || {
        controls.poll();
        if controls.quit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    // Before the unlock, there was nothing that an `s` could have meant.
    controls.submit = false;
    Session { workspace, day, site, watcher, news: Vec::new() }.run();
    Ok(true)
}

struct Session<'a> {
    workspace: &'a Workspace,
    day: Day,
    site: Option<Site>,
    watcher: Watcher<'a>,
    /// What the site said last. It is shown again after the round that follows.
    news: Vec<String>,
}

impl Session<'_> {
    fn run(&mut self) {
        let mut may_fetch = true;
        while !self.watcher.controls.quit {
            if may_fetch && self.lacks_something() {
                self.fetch();
            }
            let round = self.watcher.round(self.open_part());
            if !self.watcher.controls.is_interrupted() {
                self.show_footer();
                self.wait(&round);
            }
            // A failed download is tried again only on request, not after each save.
            may_fetch = matches!(self.watcher.controls.restart, Some(Restart::Asked));
        }
        output::clear_status();
    }

    /// Until a change or a key asks for the next round.
    fn wait(&mut self, round: &Round) {
        while !self.watcher.controls.is_interrupted() {
            if mem::take(&mut self.watcher.controls.submit) {
                if let Err(error) = self.submit(round) {
                    output::say(format!("{BAD}{error:#}{BAD:#}"));
                }
                continue;
            }
            if self.watcher.controls.keys.is_some() {
                output::status(&self.keys_line());
            }
            thread::sleep(POLL);
            self.watcher.controls.poll();
        }
    }

    fn submit(&mut self, round: &Round) -> Result<()> {
        let (workspace, day) = (self.workspace, self.day);
        let turn = Site::take_turn(workspace)?;
        let part =
            submit::open_part(workspace, day)?.context("not sent: every part is right already")?;
        self.renew_login()?;
        let site = self
            .site
            .as_ref()
            .context("not sent: there is no login; `cargo xtask login` stores one")?;
        let outcome = round.own.as_ref().filter(|outcome| outcome.part(part).is_some());
        let cause =
            round.obstacle.as_deref().unwrap_or("the day has not answered that part of your input");
        let answer = submit::answer_in(outcome.context(format!("not sent: {cause}"))?, part)
            .context("not sent")?;
        let submission = Submission::new(workspace, day, part, &answer)?;
        submission.ensure_worth_sending(false)?;
        output::status("Leaving the site a few seconds between requests");
        site.pause()?;
        // The wait for our turn was a last chance for an edit.
        let controls = &mut self.watcher.controls;
        controls.submit = true;
        controls.poll();
        if controls.is_interrupted() {
            return Ok(());
        }
        let sent = submission.send(site);
        drop(turn);
        if let Ok(sent) = &sent {
            self.news = vec![format!("Part {part}: {}", sent.line)];
            if sent.verdict == Verdict::WrongLevel
                || sent.verdict == Verdict::Right && self.lacks_something()
            {
                self.fetch();
            }
        }
        // A second `s` during the request must not send the next part unseen.
        let controls = &mut self.watcher.controls;
        controls.submit = false;
        controls.poll();
        controls.submit = false;
        if controls.restart.is_none() {
            self.news.clear();
        }
        sent.map(drop)
    }

    /// The input, or the text of a part that is open or solved.
    fn lacks_something(&self) -> bool {
        let lacks =
            |part| PuzzleFile::read(self.workspace, self.day).is_ok_and(|text| !text.has(part));
        fetch::lacks_input(self.workspace, self.day)
            || lacks(Part::One)
            || self.open_part().is_some_and(lacks)
    }

    /// The user may have logged in from another terminal meanwhile.
    fn renew_login(&mut self) -> Result<()> {
        match (Login::find()?, &mut self.site) {
            (Some(found), Some(site)) => site.login = found,
            (Some(found), None) => self.site = Some(login::connect(self.workspace, found)?),
            (None, _) => self.site = None,
        }
        Ok(())
    }

    fn fetch(&mut self) {
        let renewed = self.renew_login();
        let Some(site) = &self.site else { return };
        match renewed.and_then(|()| fetch::fetch(self.workspace, self.day, site)) {
            Ok(fetched) if fetched.has_new_example => {
                self.news.push(format!("{DIM}{}{DIM:#}", fetch::other_blocks(self.day)))
            }
            Ok(_) => {}
            Err(error) => {
                self.news.push(format!("{BAD}The download failed; r tries again:{BAD:#} {error:#}"))
            }
        }
        self.watcher.controls.watched.take_change();
        self.watcher.controls.restart.get_or_insert(Restart::Fetched);
    }

    fn open_part(&self) -> Option<Part> {
        submit::open_part(self.workspace, self.day).ok().flatten()
    }

    fn show_footer(&mut self) {
        for line in self.news.drain(..) {
            output::say(line);
        }
        if mem::take(&mut self.watcher.controls.submit_dropped) {
            output::say(format!("{UNSURE}Nothing was sent: a file changed after the s.{UNSURE:#}"));
        }
        let code = self.workspace.crate_folder(self.day).join("src").join("lib.rs");
        let stars = match submit::open_part(self.workspace, self.day) {
            Ok(None) => format!(
                "{UNSURE}{} The day has its stars.{UNSURE:#} ",
                "*".repeat(self.day.parts().len())
            ),
            _ => String::new(),
        };
        let login = if self.site.is_none() { " There is no login." } else { "" };
        output::note(format!("{stars}{DIM}Watching {}.{login}{DIM:#}", code.display()));
    }

    fn keys_line(&self) -> String {
        let wait = Attempts::read(self.workspace, self.day).ok().and_then(|it| it.wait_left());
        let submit = match (self.open_part().filter(|_| self.site.is_some()), wait) {
            (None, _) => String::new(),
            (Some(_), Some(left)) => format!("wait {} to submit   ", countdown(left)),
            (Some(part), None) => format!("s submit part {part}   "),
        };
        format!("{submit}r run again   p puzzle   q quit")
    }
}
