//! `cargo xtask show`

use std::io::{BufWriter, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{self, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use aoc_wire::viewer::Task;
use aoc_wire::{Frame, Mode, Record, Selection, stream};

use super::days;
use crate::flags::Show;
use crate::jobs::{build, choose, print};
use crate::run::child::{Child, Next};
use crate::run::outcome::Event;
use crate::ui::output;
use crate::ui::view::View;
use crate::workspace::cargo::{Profile, Tool};
use crate::workspace::{Workspace, files};

pub fn execute(workspace: &Workspace, flags: Show) -> Result<bool> {
    let day = days::existing(workspace, flags.date)?;
    let job = choose::on_one_input(workspace, day, &flags.source, &flags.plan)?;
    job.ensure_has_input()?;
    print::note_if_sample(&job);
    let selection = match &flags.gif {
        Some(path) => ensure_gif_can_be_written(path).map(|()| Selection::Spread)?,
        None if flags.step.is_none() && output::is_screen() => Selection::Every,
        None => Selection::Last,
    };
    let programs = build::days(workspace, &[day], Profile::Release)?;
    let mode = Mode::Frames { selection, last_step: flags.step };
    let mut source = FrameSource {
        day: job.start(programs.of(day)?, mode, &job.input.known()?)?,
        view: View::errors(),
    };
    let first = source.next_frame(None)?.context("there are no frames")?;
    if selection == Selection::Last {
        // The day may yet fail, as for a parameter that it never read.
        while source.next_frame(None)?.is_some() {}
        if !first.picture.is_empty() {
            output::emit(first.picture.strip_suffix('\n').unwrap_or(&first.picture));
        }
        return Ok(true);
    }

    let mut viewer = Command::new(build::tool(workspace, Tool::Show)?);
    output::clear_status();
    if flags.gif.is_some() {
        viewer.arg(Task::Gif.name()).stdout(Stdio::piped());
    } else {
        viewer.arg(Task::Play.name()).arg(day.to_string());
        // The viewer owns the screen from here on.
        source.view = View::recording();
    }
    let mut viewer = viewer.stdin(Stdio::piped()).spawn().context("cannot start aoc-show")?;
    let mut pipe = BufWriter::new(viewer.stdin.take().context("no pipe")?);
    let fed = source.feed(first, &mut viewer, &mut pipe);
    drop(source);
    // The end of its input tells the viewer that we are gone, so after a good end the pipe stays open.
    let _pipe = fed.is_ok().then_some(pipe);
    let mut gif = Vec::new();
    if let Some(mut output) = viewer.stdout.take() {
        output.read_to_end(&mut gif)?;
    }
    let is_success = viewer.wait()?.success();
    let frames = fed?;
    if let Some(path) = flags.gif.filter(|_| is_success) {
        files::write(&path, &gif)?;
        output::note(format!(
            "Wrote {}: {frames} frames, {} kB",
            path.display(),
            gif.len().div_ceil(1000)
        ));
    }
    Ok(is_success)
}

/// A typo must not overwrite an input, or any other file.
fn ensure_gif_can_be_written(path: &Path) -> Result<()> {
    let folder = std::path::absolute(path)?.with_file_name("");
    ensure!(
        folder.is_dir() && !path.is_dir(),
        "{}: there is no such folder, or it is one",
        files::cannot_write(path)
    );
    if path.is_file() {
        let old = files::read(path)?.unwrap_or_default();
        ensure!(
            old.is_empty() || old.starts_with(b"GIF8"),
            "{} is there already, and only a GIF is replaced",
            path.display()
        );
    }
    Ok(())
}

/// A day that is yielding frames.
struct FrameSource {
    day: Child,
    view: View,
}

impl FrameSource {
    /// `None` after the last, or once the viewer has gone.
    fn next_frame(&mut self, mut viewer: Option<&mut process::Child>) -> Result<Option<Frame>> {
        loop {
            let flow = match self.day.next()? {
                Next::Record(Record::Frame { frame }) => return Ok(Some(frame)),
                Next::Record(Record::Error { message }) => bail!(message),
                Next::Record(_) => ControlFlow::Continue(()),
                Next::End => return Ok(None),
                Next::Print(bytes) => self.view.show(Event::Print(bytes)),
                Next::Tick { .. }
                    if viewer.as_mut().is_some_and(|it| !matches!(it.try_wait(), Ok(None))) =>
                {
                    return Ok(None);
                }
                Next::Tick { elapsed, memory } => self.view.show(Event::Tick { elapsed, memory }),
            };
            ensure!(flow.is_continue(), "standard error has been closed");
        }
    }

    /// The day waits whenever the pipe to the viewer is full. Returns the number of frames.
    fn feed(
        &mut self,
        first: Frame,
        viewer: &mut process::Child,
        pipe: &mut dyn Write,
    ) -> Result<usize> {
        let mut send = |record| stream::write(&record, pipe).and_then(|()| pipe.flush()).is_ok();
        let (mut next, mut count) = (Some(first), 0);
        // A viewer that has gone has said why, or the user has quit.
        while let Some(frame) = next.take()
            && send(Record::Frame { frame })
        {
            count += 1;
            next = self.next_frame(Some(viewer))?;
        }
        send(Record::End);
        Ok(count)
    }
}
