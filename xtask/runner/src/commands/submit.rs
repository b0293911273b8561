//! `cargo xtask submit`

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use aoc_answers::answer::Answer;
use aoc_messages::site::Verdict;
use aoc_wire::Part;

use super::{days, fetch, login};
use crate::calendar::Day;
use crate::cargo::Profile;
use crate::cargo::programs::Programs;
use crate::cargo::snapshot::Snapshot;
use crate::flags::{UsageError, submit};
use crate::jobs::confirm::Trial;
use crate::jobs::{build, print};
use crate::run::child::Limits;
use crate::run::job::Job;
use crate::run::judge::Objection;
use crate::run::plan::Plan;
use crate::site::Site;
use crate::site::login::Login;
use crate::site::submission::Submission;
use crate::store::attempts::Attempts;
use crate::store::inputs::{self, Input};
use crate::store::puzzle::Articles;
use crate::store::stars;
use crate::system::process;
use crate::ui::format::plain;
use crate::ui::{output, reply};
use crate::workspace::Workspace;

#[derive(clap::Args)]
#[command(override_usage = "cargo xtask submit [OPTIONS] [[YEAR] DAY] [PART [ANSWER]]")]
pub(crate) struct Args {
    /// With no words: the current day's first part without a star, computed from input.txt.
    /// A lone 1 or 2 is a part, and a higher number is a day. With an ANSWER, the day is not run
    #[arg(num_args = 0..=4, allow_negative_numbers = true)]
    words: Vec<String>,
    /// Send it even if it seems wrong. The site's new verdict overrules earlier ones
    #[arg(long)]
    force: bool,
}

pub(crate) fn execute(workspace: &Workspace, args: &Args) -> Result<bool> {
    let flags = submit::parse(&args.words, args.force).map_err(UsageError)?;
    let day = days::puzzle(workspace, flags.date)?;
    let part = match flags.part {
        Some(part) => part,
        None => stars::open_part(workspace, day)?
            .with_context(|| format!("{day} has no part left to send"))?,
    };
    ensure!(
        day.parts().contains(&part),
        "{day} has no second puzzle: that star needs all the year's others, and then the button on the site"
    );
    days::ensure_unlocked(day)?;
    let had_unanswered = look_up_unanswered(workspace, day)?;
    let (answer, computed) = match &flags.answer {
        Some(answer) => (Answer::new(answer), None),
        None => {
            let (answer, computed) = compute(workspace, day, part).context("not sent")?;
            (answer, Some(computed))
        }
    };
    let submission = Submission { workspace, day, part, answer: &answer };
    let lock = Site::lock(workspace)?;
    let mut judge = submission.judge()?;
    if computed.is_none() {
        // A typed answer does not come from input.txt, nor from a picture that could not be read.
        judge.equal_example = None;
        judge.known.pictures[part] = None;
    }
    match judge.objection(part, &answer) {
        None => {}
        Some(objection) if flags.force && objection.can_be_forced() => {}
        Some(objection @ Objection::AlreadyRight(_)) => {
            output::say(reply::objection(day, part, &objection));
            drop(lock);
            if had_unanswered {
                after_star(workspace, day, part, computed.as_ref());
            }
            return Ok(true);
        }
        Some(objection) => bail!("not sent: {}", reply::objection(day, part, &objection)),
    }
    if let Some(left) = submission.wait_left()? {
        bail!("not sent: {}", reply::wait(left));
    }
    let site = login::connect(workspace, Login::require()?)?;
    output::status(&format!("Sending {}", plain(submission.text())));
    site.pause()?;
    let sources = computed.as_ref().map(|computed| computed.programs.sources.clone());
    let receipt =
        submission.send(process::own_program(), &site, &lock, &sources.unwrap_or_default())?;
    drop(lock);
    output::say(reply::describe(day, part, submission.text(), &receipt.reply));
    receipt.notes.iter().for_each(output::note);
    if let Some(error) = receipt.store_error {
        bail!(error);
    }
    let is_right = receipt.reply.verdict == Verdict::Right;
    if is_right {
        after_star(workspace, day, part, computed.as_ref());
    }
    Ok(is_right)
}

/// The run that gave an answer.
struct Computed {
    /// The day's build. Its sources include the input and `input.toml`.
    programs: Programs,
    time: Duration,
}

fn compute(workspace: &Workspace, day: Day, part: Part) -> Result<(Answer, Computed)> {
    workspace.ensure_has(day)?;
    let own = inputs::own(workspace, day);
    let input = if own.exists() { Input::File(own.clone()) } else { Input::Missing(own.clone()) };
    let job = Job { workspace, day, input, plan: Plan { part: Some(part), ..Plan::default() } };
    job.ensure_has_input()?;
    let mut programs = build::days(workspace, &[day], Profile::Release)?;
    programs.sources.extend(Snapshot::of([own, inputs::own_answers(workspace, day).path]));
    let start = Instant::now();
    let outcome = print::run_silently(&job, &programs);
    let answer = outcome.answer_to_send(part).map_err(|why| anyhow!(reply::no_answer(&why)))?;
    Ok((answer.clone(), Computed { programs, time: start.elapsed() }))
}

/// Looks at the page if an earlier answer got no verdict, and says whether one did not.
fn look_up_unanswered(workspace: &Workspace, day: Day) -> Result<bool> {
    // An answer that is still on its way holds this lock, and will get its verdict.
    let lock = Site::lock(workspace)?;
    if !Attempts::read(workspace, day)?.needs_page() {
        return Ok(false);
    }
    drop(lock);
    if let Err(error) = fetch_page(workspace, day) {
        output::warning(format!(
            "no verdict came for an earlier answer, and the page could not settle it: {error:#}"
        ));
    }
    Ok(true)
}

/// Fetches the text that the star has opened or that is missing, and turns examples into tests.
fn after_star(workspace: &Workspace, day: Day, part: Part, computed: Option<&Computed>) {
    let articles = Articles::read(workspace, day).unwrap_or_default();
    let has_all_text = day.parts().iter().all(|&part| articles.has(part));
    if !has_all_text && let Err(error) = fetch_page(workspace, day) {
        output::warning(format!(
            "the puzzle's text was not fetched: {error:#}. `cargo xtask fetch {}` tries again",
            day.arguments()
        ));
    }
    if let Some(computed) = computed {
        print::confirm_examples(&Trial {
            workspace,
            day,
            part,
            programs: &computed.programs,
            limits: Limits::default(),
            time_on_input: computed.time,
            only_guesses: false,
        });
    }
}

fn fetch_page(workspace: &Workspace, day: Day) -> Result<()> {
    let site = login::connect(workspace, Login::require()?)?;
    fetch::fetch(workspace, day, &site)?;
    Ok(())
}
