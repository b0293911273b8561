//! `cargo xtask show`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::{self, Stdio};

use anyhow::{Context, Result, bail};
use aoc_wire::{Mode, Selection};
use clap::{ArgMatches, Command, arg, value_parser};

use crate::cargo::{self, Profile};
use crate::inputs::{self, Input};
use crate::launch::Launch;
use crate::records::{Frame, Record};
use crate::solve::Job;
use crate::workspace::Workspace;
use crate::{arguments, output};

pub fn command() -> Command {
    arguments::command(
        "show",
        "Play a day's simulation in the terminal",
        "2022 23 --gif planters.gif",
    )
    .args(arguments::one_day())
    .args([
        arguments::input(),
        arg!(--example "Use the day's first example").conflicts_with("input"),
        arguments::set(),
        arg!(--step <N> "Print the state after N steps; with --gif, end there")
            .value_parser(value_parser!(usize)),
        arg!(--gif <PATH> "Write an animation").value_parser(value_parser!(PathBuf)),
    ])
}

pub fn execute(workspace: &Workspace, matches: &ArgMatches) -> Result<bool> {
    let day = arguments::selected_days(workspace, matches)?[0];
    let input = match matches.get_flag("example") {
        true => Input::File(inputs::ensure_some_example(workspace, day)?.remove(0)),
        false => Input::choose(workspace, day, matches.get_one("input")),
    };
    if let Input::Missing(own) = &input {
        bail!("{day} has no input. {}", inputs::where_to_save(own, day));
    }
    let step = matches.get_one::<usize>("step").copied();
    let gif = matches.get_one::<PathBuf>("gif");
    let is_screen =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|it| it != "dumb");
    let frames = match gif {
        Some(_) => Selection::Spread,
        None if step.is_none() && is_screen => Selection::Every,
        None => Selection::Last,
    };

    let settings = arguments::settings(matches);
    let job = Job { settings: &settings, ..Job::new(day, input) };
    let program = cargo::build_one(workspace, &day.package(), Profile::Release)?;
    let mode = Mode::Frames { selection: frames, last_step: step };
    let mut launch = Launch::start(job.command(&program, mode, &job.input.known()?), job.limits)?;
    let first = next_frame(&mut launch)?.context("there are no frames")?;
    if frames == Selection::Last {
        if !first.picture.is_empty() {
            output::emit(first.picture.strip_suffix('\n').unwrap_or(&first.picture));
        }
        return Ok(true);
    }
    let mut viewer =
        process::Command::new(cargo::build_one(workspace, "aoc-show", Profile::Release)?);
    match gif {
        Some(path) => viewer.arg("gif").arg(path),
        None => viewer.arg("play").arg(day.to_string()),
    };
    // The viewer owns the screen from here on.
    launch.muted = gif.is_none();
    feed(viewer, first, launch)
}

fn next_frame(launch: &mut Launch) -> Result<Option<Frame>> {
    loop {
        match launch.next_record()? {
            Some(Record::Frame(frame)) => return Ok(Some(frame)),
            Some(Record::Error(message)) => bail!(message),
            Some(_) => {}
            None => return Ok(None),
        }
    }
}

/// Pipes hold the day back to the viewer's pace. `crates/aoc-show/src/frame.rs` has the format.
fn feed(mut viewer: process::Command, first: Frame, mut launch: Launch) -> Result<bool> {
    let mut viewer = viewer.stdin(Stdio::piped()).spawn().context("cannot start aoc-show")?;
    let mut pipe = viewer.stdin.take().context("no pipe")?;
    let mut next = Ok(Some(first));
    while let Ok(Some(Frame { caption, picture })) = &next {
        // A viewer that has gone has said why, or the user has quit.
        if pipe.write_all(format!("{caption} {}\n{picture}", picture.len()).as_bytes()).is_err() {
            break;
        }
        next = next_frame(&mut launch);
    }
    if let Ok(None) = next {
        let _ = pipe.write_all(b"end\n");
    }
    drop((pipe, launch));
    let status = viewer.wait()?;
    next.map(|_| status.success())
}
