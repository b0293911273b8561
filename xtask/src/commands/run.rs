//! `cargo xtask run`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ArgMatches, Command, arg};

use crate::calendar::Day;
use crate::cargo::{self, Profile, Programs};
use crate::inputs::{self, Input};
use crate::launch::Limits;
use crate::present::Presenter;
use crate::solve::{Job, Outcome};
use crate::watch::Watched;
use crate::workspace::Workspace;
use crate::{answers, arguments, output};

pub fn command() -> Command {
    arguments::command("run", "Solve and time a day, a year or everything", "2021 25 --example")
        .args(arguments::selection())
        .args([
            arguments::input(),
            arg!(--example "Try all of the day's examples").conflicts_with("input"),
            arg!(--part <PART> "Solve only part 1 or part 2")
                .value_parser(arguments::part_parser()),
            arguments::set(),
            arguments::timeout(),
            arg!(--debug "Build with debug information and assertions"),
            arg!(--watch "Run again after each change: the examples, then the input")
                .requires("DAY"),
            arg!(--accept "Record these answers as right").conflicts_with_all(["watch", "set"]),
            arguments::json(),
        ])
}

pub fn execute(workspace: &Workspace, matches: &ArgMatches) -> Result<bool> {
    let days = arguments::selected_days(workspace, matches)?;
    let settings = arguments::settings(matches);
    let limits = Limits { timeout: matches.get_one("timeout").copied(), is_stale: None };
    let run = Run { workspace, matches, settings: &settings, limits };
    arguments::require_file_for(matches, &["watch", "accept"]);
    if matches.get_flag("watch") {
        return run.watch(days[0]);
    }
    let (programs, mut presenter) = (run.build(&days)?, run.presenter());
    let mut count = 0;
    for &day in &days {
        let jobs = match matches.get_flag("example") {
            true if days.len() == 1 => {
                run.on_examples(day, inputs::ensure_some_example(workspace, day)?)
            }
            true => run.on_examples(day, inputs::examples(workspace, day)?),
            false => vec![run.on_input(day)],
        };
        for job in jobs {
            let outcome = presenter.run(&job, &programs)?;
            if matches.get_flag("accept")
                && let Err(error) = record(workspace, &job, &outcome)
            {
                presenter.fail(job.input.name(), &error);
            }
            count += 1;
        }
    }
    if count != 1 {
        presenter.summarise();
    }
    Ok(presenter.is_success())
}

#[derive(Clone, Copy)]
struct Run<'a> {
    workspace: &'a Workspace,
    matches: &'a ArgMatches,
    settings: &'a [(String, String)],
    limits: Limits<'a>,
}

impl<'a> Run<'a> {
    fn named_input(&self) -> Option<&'a PathBuf> {
        self.matches.get_one("input")
    }

    fn build(&self, days: &[Day]) -> Result<Programs> {
        let profile =
            if self.matches.get_flag("debug") { Profile::Debug } else { Profile::Release };
        cargo::build_days(self.workspace, days, profile)
    }

    fn presenter(&self) -> Presenter<'a> {
        Presenter::new(self.workspace, self.matches.get_flag("json"))
    }

    fn job(&self, day: Day, input: Input) -> Job<'a> {
        let part = self.matches.get_one("part").copied();
        Job { part, settings: self.settings, limits: self.limits, ..Job::new(day, input) }
    }

    fn on_input(&self, day: Day) -> Job<'a> {
        self.job(day, Input::choose(self.workspace, day, self.named_input()))
    }

    /// An example with one answer is often nonsense to the other part, so only that part runs.
    /// `--part` overrules this when no example has that part's answer.
    fn on_examples(&self, day: Day, examples: Vec<PathBuf>) -> Vec<Job<'a>> {
        let known = |path: &PathBuf| Input::File(path.clone()).known().unwrap_or_default();
        let is_answered = |part| examples.iter().any(|path| known(path).has(part));
        let job = |path: &PathBuf| {
            let job = self.job(day, Input::File(path.clone()));
            match (job.part, known(path).only_part()) {
                (Some(asked), Some(only)) if asked != only && is_answered(asked) => None,
                (asked, only) => Some(Job { part: asked.or(only), ..job }),
            }
        };
        examples.iter().filter_map(job).collect()
    }

    fn watch(&self, day: Day) -> Result<bool> {
        while !output::is_closed() {
            let watched = Watched::now(self.workspace, day, self.named_input());
            let is_stale = || watched.has_changed();
            let run = Run { limits: Limits { is_stale: Some(&is_stale), ..self.limits }, ..*self };
            if let Err(error) = run.examples_then_input(day) {
                output::note(format!("{error:#}"));
            }
            output::note(format!(
                "{0}Watching {day} for changes. Ctrl-C ends it.{0:#}\n",
                output::DIM
            ));
            watched.wait_for_change();
        }
        Ok(true)
    }

    fn examples_then_input(&self, day: Day) -> Result<()> {
        let (programs, mut presenter) = (self.build(&[day])?, self.presenter());
        programs.get(&day.package())?;
        let only_examples = self.matches.get_flag("example");
        // Otherwise `--set` is meant for the input, and the examples keep their own parameters.
        let run = Run { settings: if only_examples { self.settings } else { &[] }, ..*self };
        for job in run.on_examples(day, inputs::examples(self.workspace, day)?) {
            presenter.run(&job, &programs)?;
        }
        if presenter.is_success() && !only_examples {
            presenter.run(&self.on_input(day), &programs)?;
        }
        Ok(())
    }
}

fn record(workspace: &Workspace, job: &Job, outcome: &Outcome) -> Result<()> {
    let given =
        outcome.parts.iter().filter_map(|part| Some((part.number, part.answer.as_deref()?)));
    let given: Vec<_> = given.collect();
    if given.is_empty() {
        return Ok(());
    }
    let path = job.input.answers_file().context("this input has no file for its answers")?;
    answers::record_all(workspace, &path, &given)
}
