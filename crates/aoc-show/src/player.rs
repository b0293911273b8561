//! Plays frames in the terminal.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{execute, queue};

use crate::frame::{Area, Frame};
use crate::screen;

/// In steps a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
const REDRAW: Duration = Duration::from_millis(30);

pub fn play(title: &str) -> Result<()> {
    let first = Frame::read(&mut io::stdin().lock())?.context("there are no frames")?;
    let interrupted = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    let _screen = FullScreen::enter().context("cannot use the terminal")?;
    let mut player = Player::new(first);
    while !interrupted.load(Ordering::Relaxed) {
        let started = Instant::now();
        player.draw(title)?;
        while event::poll(REDRAW.saturating_sub(started.elapsed()))? {
            match event::read()? {
                Event::Key(key) if is_quit(key) => return Ok(()),
                Event::Key(key) if key.kind != KeyEventKind::Release => player.press(key.code),
                _ => player.drawn = false,
            }
        }
        player.advance(started.elapsed())?;
    }
    Ok(())
}

fn is_quit(key: KeyEvent) -> bool {
    let is_ctrl_c = key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
    is_ctrl_c || matches!(key.code, KeyCode::Char('q') | KeyCode::Esc)
}

struct Player {
    coming: Receiver<Result<Option<Frame>>>,
    frame: Frame,
    /// Holds every frame so far, so it grows but does not wobble.
    view: Area,
    speed: usize,
    steps_due: f64,
    paused: bool,
    finished: bool,
    drawn: bool,
}

impl Player {
    fn new(frame: Frame) -> Self {
        // On a thread, so that the keys work while a slow day computes its next frame.
        let (sender, coming) = mpsc::sync_channel(2);
        thread::spawn(move || while sender.send(Frame::read(&mut io::stdin().lock())).is_ok() {});
        let (view, speed) = (frame.area, if frame.area.height < 30 { 2 } else { 5 });
        Self {
            coming,
            frame,
            view,
            speed,
            steps_due: 0.0,
            paused: false,
            finished: false,
            drawn: false,
        }
    }

    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(' ') => (self.paused, self.steps_due) = (!self.paused, 0.0),
            KeyCode::Char('n') | KeyCode::Right if self.paused => self.steps_due += 1.0,
            KeyCode::Char('n') | KeyCode::Right => (self.paused, self.steps_due) = (true, 1.0),
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            KeyCode::Char('-') | KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
        self.drawn = false;
    }

    fn advance(&mut self, elapsed: Duration) -> Result<()> {
        if !self.paused {
            // Steps that the day could not deliver in time are not made up for later.
            self.steps_due =
                self.steps_due.min(1.0) + elapsed.as_secs_f64() * f64::from(SPEEDS[self.speed]);
        }
        let started = Instant::now();
        while self.steps_due >= 1.0 && !self.finished && started.elapsed() < REDRAW {
            match self.coming.recv_timeout(REDRAW) {
                Err(RecvTimeoutError::Timeout) => break,
                next => match next?? {
                    Some(frame) => {
                        (self.view, self.frame) = (self.view.including(frame.area), frame)
                    }
                    None => self.finished = true,
                },
            }
            (self.steps_due, self.drawn) = (self.steps_due - 1.0, false);
        }
        Ok(())
    }

    fn draw(&mut self, title: &str) -> Result<()> {
        if std::mem::replace(&mut self.drawn, true) {
            return Ok(());
        }
        let (columns, rows) = terminal::size()?;
        let room = (usize::from(columns), usize::from(rows.saturating_sub(1)));
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut lines = screen::lines(&self.frame, self.view, room, colour);
        lines.push(self.status(title, room.0));
        let mut bytes = Vec::new();
        queue!(bytes, terminal::BeginSynchronizedUpdate)?;
        for (row, line) in (0..).zip(lines) {
            queue!(bytes, MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        queue!(bytes, terminal::EndSynchronizedUpdate)?;
        io::stdout().write_all(&bytes)?;
        Ok(io::stdout().flush()?)
    }

    /// The title is the first thing to go in a narrow window.
    fn status(&self, title: &str, columns: usize) -> String {
        let moved = self.frame.moved.map(|count| format!(", {count} moved")).unwrap_or_default();
        let pace = match self {
            Self { finished: true, .. } => "the end".into(),
            Self { paused: true, .. } => "paused".into(),
            _ => format!("{}/s", SPEEDS[self.speed]),
        };
        let state = format!("step {}{moved}", self.frame.step);
        let status = format!("{state:22} {pace:8} space pause  n step  +/- speed  q quit");
        let titled = if columns > status.len() + title.len() + 2 {
            format!("{title}  {status}")
        } else {
            status
        };
        titled.chars().take(columns).collect()
    }
}

/// Puts the terminal back when dropped, after an error or a panic too.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, Hide)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        let _ = execute!(
            io::stdout(),
            ResetColor,
            Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
