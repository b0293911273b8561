//! `cargo xtask submit`

use anyhow::{Context, Result, bail, ensure};
use aoc_wire::Part;
use aoc_wire::site::{Reply, Verdict};

use super::{accept, days, login, run};
use crate::flags::Submit;
use crate::run::job::{Job, Plan};
use crate::run::outcome::{Answer, Outcome, PartResult};
use crate::site::Site;
use crate::site::login::Login;
use crate::store::answer::Form;
use crate::store::answers_file::AnswersFile;
use crate::store::attempts::{self, Attempt, Attempts};
use crate::store::inputs::{self, Input};
use crate::ui::format::{countdown, plain, quoted};
use crate::ui::output::{self, BAD, GOOD};
use crate::workspace::Workspace;
use crate::workspace::calendar::Day;
use crate::workspace::cargo::{self, Profile};

pub fn execute(workspace: &Workspace, flags: &Submit) -> Result<bool> {
    let day = days::puzzle(workspace, flags.date)?;
    let part = match flags.part {
        Some(part) => part,
        None => {
            open_part(workspace, day)?.with_context(|| format!("{day} has no part left to send"))?
        }
    };
    ensure!(
        day.parts().contains(&part),
        "{day} has no second puzzle: that star needs all the year's others, and then the button on the site"
    );
    days::ensure_unlocked(day)?;
    let answer = match &flags.answer {
        Some(answer) => Answer::new(answer),
        None => compute(workspace, day, part).context("not sent")?,
    };
    let submission = Submission::new(workspace, day, part, &answer)?;

    let _turn = Site::take_turn(workspace)?;
    if !flags.force && submission.is_known_to_be_right()? {
        let (answer, file) = (plain(submission.answer), submission.file.path.display());
        output::say(format!(
            "{answer} is {GOOD}right{GOOD:#}, as was already known from {file}. Nothing was sent."
        ));
        return Ok(true);
    }
    submission.ensure_worth_sending(flags.force)?;
    let sent = submission.send(&login::connect(workspace, Login::require()?)?)?;
    if sent.verdict == Verdict::Right && part == Part::One && day.has_part2() {
        output::say(format!("`cargo xtask fetch {}` gets part 2.", day.arguments()));
    }
    Ok(sent.verdict == Verdict::Right)
}

/// The first part whose answer to the user's own input is not known.
pub fn open_part(workspace: &Workspace, day: Day) -> Result<Option<Part>> {
    let known = inputs::own_answers(workspace, day).read()?;
    Ok(day.parts().iter().copied().find(|&part| known.lines[part].is_none()))
}

/// The answer that a run gave, or why there is none to send.
pub fn answer_in(outcome: &Outcome, part: Part) -> Result<Answer> {
    // An error that failed no part, such as a misspelt parameter, spoils them all.
    let is_spoilt = outcome.error.is_some() && outcome.parts.iter().all(|it| it.answer().is_some());
    match outcome.part(part).map(|given| &given.result) {
        Some(PartResult::Answered { answer, .. }) if !is_spoilt => Ok(answer.clone()),
        Some(PartResult::Unsolved) => bail!("part {part} is not solved yet"),
        None => bail!("part {part} gave no answer"),
        Some(_) => bail!("part {part} failed"),
    }
}

fn compute(workspace: &Workspace, day: Day, part: Part) -> Result<Answer> {
    workspace.ensure_has(day)?;
    let own = inputs::own(workspace, day);
    let input = if own.exists() { Input::File(own) } else { Input::Missing(own) };
    let job = Job { workspace, day, input, plan: Plan { part: Some(part), ..Plan::default() } };
    job.ensure_has_input()?;
    let programs = cargo::build_days(workspace, &[day], Profile::Release)?;
    answer_in(&run::run_silently(&job, &programs), part)
}

/// An answer on its way to the site. Hold [`Site::take_turn`] while using it.
pub struct Submission<'a> {
    workspace: &'a Workspace,
    day: Day,
    part: Part,
    answer: &'a str,
    file: AnswersFile,
}

pub struct Sent {
    pub verdict: Verdict,
    /// The verdict in words, which have been shown.
    pub line: String,
}

impl<'a> Submission<'a> {
    pub fn new(workspace: &'a Workspace, day: Day, part: Part, answer: &'a Answer) -> Result<Self> {
        let Some(line) = answer.line() else {
            bail!(
                "not sent: the answer is a picture that cannot be read.\n{}\nSend its letters: cargo xtask submit {} {part} LETTERS",
                answer.text,
                day.arguments()
            );
        };
        ensure!(!line.is_empty(), "not sent: the answer is empty");
        Ok(Self { workspace, day, part, answer: line, file: inputs::own_answers(workspace, day) })
    }

    fn is_known_to_be_right(&self) -> Result<bool> {
        let is_known = self.file.read()?.lines[self.part].as_deref() == Some(self.answer);
        Ok(is_known && attempts::rule_out(&self.guesses()?.all(), self.part, self.answer).is_none())
    }

    /// An error says why the site need not be asked. Nothing gets past the site's own wait.
    pub fn ensure_worth_sending(&self, force: bool) -> Result<()> {
        let (guesses, known) = (self.guesses()?, self.file.read()?);
        let (answer, part) = (plain(self.answer), self.part);
        let doubt = if let Some(reason) = attempts::rule_out(&guesses.all(), part, self.answer) {
            Some(format!("{answer} is {reason}"))
        } else if let Some(right) = &known.lines[part] {
            Some(format!(
                "{answer} is wrong by {}, where the right answer is known: {right}",
                self.file.path.display()
            ))
        } else if part == Part::Two && known.lines[Part::One].as_deref() == Some(self.answer) {
            Some(format!("{answer} is the answer to part 1"))
        } else {
            None
        };
        if let Some(doubt) = doubt.filter(|_| !force) {
            bail!(
                "not sent: {doubt}. `cargo xtask submit {} {part} {} --force` sends it anyway",
                self.day.arguments(),
                quoted(&answer)
            );
        }
        if let Some(left) = guesses.wait_left() {
            bail!("not sent: the site asked for a wait, of which {} are left", countdown(left));
        }
        Ok(())
    }

    pub fn send(&self, site: &Site) -> Result<Sent> {
        output::status(&format!("Sending {}", plain(self.answer)));
        let reply = site
            .verdict(self.day, self.part, self.answer)
            .context("no verdict, so nothing is recorded")?;
        // The verdict is shown first, so that it is not lost if it cannot be stored.
        let line = self.describe(&reply);
        output::say(&line);
        self.store(&reply)?;
        Ok(Sent { verdict: reply.verdict, line })
    }

    fn store(&self, reply: &Reply) -> Result<()> {
        let Self { workspace, part, answer, .. } = *self;
        let guess = Attempt { part, answer: answer.into(), verdict: reply.verdict };
        let mut guesses = self.guesses()?;
        if reply.verdict == Verdict::Right && guesses.drop_contrary(part, answer) {
            output::note("This replaces the site's earlier verdicts against it.");
        }
        guesses.add(guess.clone());
        if let Some(time) = reply.wait {
            guesses.wait(time);
        }
        if reply.verdict.is_judged() || reply.wait.is_some() {
            guesses.save()?;
        }

        let mut known = self.file.read()?;
        for form in [Form::Line, Form::Picture] {
            let Some(stored) = known.slot(part, form).as_deref().map(Answer::new) else { continue };
            let Some(line) = stored.line() else { continue };
            if reply.verdict == Verdict::Right && line != answer
                || guess.rules_out(part, line).is_some()
            {
                self.file.forget(workspace, part, form)?;
                output::note(format!(
                    "The site's verdict replaces {} in {}.",
                    plain(line),
                    self.file.path.display()
                ));
            }
        }
        if reply.verdict == Verdict::Right {
            accept::store_line(workspace, &self.file, part, answer)?;
        }
        Ok(())
    }

    fn guesses(&self) -> Result<Attempts> {
        Attempts::read(self.workspace, self.day)
    }

    fn describe(&self, reply: &Reply) -> String {
        let (answer, part) = (plain(self.answer), self.part);
        let mut line = match reply.verdict {
            Verdict::Right => format!("{answer} is {GOOD}right{GOOD:#}."),
            Verdict::Wrong => format!("{answer} is {BAD}wrong{BAD:#}."),
            Verdict::TooHigh => format!("{answer} is {BAD}wrong{BAD:#}: too high."),
            Verdict::TooLow => format!("{answer} is {BAD}wrong{BAD:#}: too low."),
            Verdict::TooSoon => format!("{answer} was not judged: the last answer was too recent."),
            Verdict::WrongLevel => format!(
                "{answer} was not judged: part {part} is solved already, or not open yet. \
                 `cargo xtask fetch {}` gets the accepted answers.",
                self.day.arguments()
            ),
            Verdict::Unknown => format!("{answer} was not judged. The site said: {}", reply.text),
        };
        if reply.someone_else {
            line += " It is right for someone else: is input.txt from this login?";
        }
        if let Some(time) = reply.wait {
            line += &format!(" Wait {}.", countdown(time));
        }
        line
    }
}
