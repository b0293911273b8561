//! Feeds the machine with events, performs its actions, and shows its state.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;
use aoc_wire::Part;
use aoc_wire::site::Puzzle;

use super::events::{Action, Event, Fetched, Offer};
use super::footer::{self, Labels};
use super::machine::{Machine, Request};
use super::runs::RunId;
use super::screen::Screen;
use super::workers::Workers;
use super::{Exit, Settings, scan};
use crate::flags::{Output, Source};
use crate::jobs::print;
use crate::run::job::Job;
use crate::site::submission::Receipt;
use crate::store::examples::Examples;
use crate::store::{inputs, puzzle};
use crate::ui::format::{self, plain};
use crate::ui::output::{self, BAD, DIM, Size, UNSURE};
use crate::ui::printer::Layout;
use crate::workspace::Workspace;
use crate::workspace::calendar::{self, Day};
use crate::workspace::cargo_messages::Diagnostic;
use crate::workspace::programs::Programs;
use crate::workspace::snapshot::Snapshot;
use crate::workspace::watch::{CodeWatcher, Watcher};

/// How long the loop sleeps if nothing happens, and so how late a key may be handled.
const IDLE: Duration = Duration::from_millis(10);
/// The pause between two looks at the files.
const POLL: Duration = Duration::from_millis(35);
/// If nothing else happens, the screen is drawn this often, for a countdown or a resize.
const REDRAW: Duration = Duration::from_millis(200);
/// Lets an editor finish a save that takes several operations.
const SAVE_TIME: Duration = Duration::from_millis(15);

/// What a worker reports. The driver keeps the parts that the machine has no use for.
enum Message {
    Event(Event),
    Built(Result<Programs>),
    Fetched(Result<(Puzzle, Vec<String>)>),
    Sent(Result<Receipt>),
}

struct Worker<'scope> {
    run: Option<RunId>,
    cancel: Arc<AtomicBool>,
    thread: ScopedJoinHandle<'scope, ()>,
}

struct Driver<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    context: Workers<'env>,
    machine: Machine,
    labels: Labels,
    size: Size,
    code: CodeWatcher<'env>,
    inputs: Watcher,
    last_poll: Instant,
    /// `None` if something has happened since.
    last_draw: Option<Instant>,
    sender: Sender<Message>,
    workers: Vec<Worker<'scope>>,
    cancel_send: Arc<AtomicBool>,
    programs: Arc<Programs>,
    /// The user's input and its `.toml`, as they were at the last scan.
    own_files: Snapshot,
    page: Puzzle,
    /// Off a terminal: whether the last line says that the day is being watched.
    has_printed_idle: bool,
    exit: Option<Exit>,
}

/// Watches one day until the user leaves it.
pub fn run(workspace: &Workspace, day: Day, settings: &Settings) -> Exit {
    let screen = (settings.output != Output::Json && output::is_screen()).then(Mutex::default);
    let layout = if settings.output == Output::Json { Layout::Json } else { Layout::Detail };
    let printer = &Mutex::new(print::printer(workspace, &[day], layout));
    let context = Workers { workspace, day, settings, screen: screen.as_ref(), printer };
    let (sender, messages) = mpsc::channel();
    thread::scope(|scope| {
        // The watchers come first, so that a change during the scan is not missed.
        let code = CodeWatcher::new(workspace, day);
        let inputs = Watcher::new(scan::files_scanned(workspace, day, settings));
        let scan = scan::scan(workspace, day, settings);
        let (machine, actions) =
            Machine::start(day, calendar::now(), scan, screen.is_some(), settings.uses_site);
        if machine.request == Request::Locked && screen.is_none() {
            output::note(format!(
                "{day} unlocks in {}.",
                format::countdown(day.time_to_unlock().unwrap_or_default())
            ));
        }
        let mut driver = Driver {
            scope,
            context,
            machine,
            labels: labels(context),
            size: Size::default(),
            code,
            inputs,
            last_poll: Instant::now(),
            last_draw: None,
            sender,
            workers: Vec::new(),
            cancel_send: Arc::default(),
            programs: Arc::default(),
            own_files: Snapshot::default(),
            page: Puzzle::default(),
            has_printed_idle: false,
            exit: None,
        };
        driver.perform_all(actions);
        driver.run(&messages)
    })
}

impl<'scope, 'env> Driver<'scope, 'env> {
    fn run(&mut self, messages: &Receiver<Message>) -> Exit {
        let exit = loop {
            if self.last_poll.elapsed() >= POLL {
                self.poll_files();
            }
            // Keys are taken just before drawing, so each was pressed at the screen as it was.
            while self.exit.is_none()
                && let Some(key) = self.context.settings.keys.as_ref().and_then(|keys| keys.take())
            {
                self.poll_files();
                self.scan(None);
                self.handle(Event::Key(key));
            }
            if self.last_draw.is_none_or(|time| time.elapsed() >= REDRAW) {
                self.show();
                self.last_draw = Some(Instant::now());
            }
            if let Some(exit) = self.exit.or(output::is_closed().then_some(Exit::Quit)) {
                break exit;
            }
            for message in messages.recv_timeout(IDLE).into_iter().chain(messages.try_iter()) {
                self.receive(message);
            }
            self.handle(Event::Tick(calendar::now()));
        };
        self.cancel_send.store(true, Ordering::Relaxed);
        for worker in &self.workers {
            worker.cancel.store(true, Ordering::Relaxed);
        }
        self.with_screen(Screen::close);
        exit
    }

    fn handle(&mut self, event: Event) {
        if !matches!(event, Event::Tick(_)) {
            self.last_draw = None;
        }
        let actions = self.machine.step(event);
        self.perform_all(actions);
    }

    fn perform_all(&mut self, actions: Vec<Action>) {
        let context = self.context;
        for action in actions {
            match action {
                Action::Build => self.spawn(None, move |cancel, report| {
                    let Workers { workspace, day, settings, .. } = context;
                    Message::Built(Programs::build(
                        workspace,
                        &[day],
                        settings.profile,
                        &|progress| {
                            report(Event::BuildProgress(progress));
                            if cancel.load(Ordering::Relaxed) {
                                std::ops::ControlFlow::Break(())
                            } else {
                                std::ops::ControlFlow::Continue(())
                            }
                        },
                    ))
                }),
                Action::StartRun { id, part } => self.start_run(id, part),
                Action::StopRun(id) => self.stop_run(id),
                Action::Fetch => self.spawn(None, move |_, _| Message::Fetched(context.fetch())),
                Action::Send(offer) => self.send(offer),
                Action::CancelSend => self.cancel_send.store(true, Ordering::Relaxed),
                Action::RenderPuzzle => self.render_puzzle(),
                Action::TakeBlock(index) => self.take_block(index),
                Action::Exit(exit) => self.exit = Some(exit),
                Action::Abort => {
                    self.with_screen(Screen::close);
                    std::process::exit(130);
                }
            }
        }
    }

    fn spawn(
        &mut self,
        run: Option<RunId>,
        work: impl FnOnce(&AtomicBool, &dyn Fn(Event)) -> Message + Send + 'scope,
    ) {
        let (sender, cancel) = (self.sender.clone(), Arc::new(AtomicBool::new(false)));
        let is_cancelled = Arc::clone(&cancel);
        let thread = self.scope.spawn(move || {
            let result = work(&is_cancelled, &|event| _ = sender.send(Message::Event(event)));
            let _ = sender.send(result);
        });
        self.workers.retain(|worker| !worker.thread.is_finished());
        self.workers.push(Worker { run, cancel, thread });
        self.has_printed_idle = false;
    }

    fn start_run(&mut self, id: RunId, part: Option<Part>) {
        let Some(run) = self.machine.runs.running(id) else { return };
        if self.programs.of(self.context.day).is_err() {
            // Another build has replaced the program.
            return self.handle(Event::CodeChanged);
        }
        let (context, programs) = (self.context, Arc::clone(&self.programs));
        let mut plan = scan::plan_for(run.source.role, context.settings);
        plan.part = part;
        let job = Job {
            workspace: context.workspace,
            day: context.day,
            input: run.source.input.clone(),
            plan,
        };
        self.spawn(Some(id), move |cancel, report| {
            Message::Event(Event::RunFinished {
                id,
                outcome: context.run(id, &job, &programs, cancel, report),
            })
        });
    }

    /// Waits for its end, since Windows cannot replace a program that is running.
    fn stop_run(&mut self, id: RunId) {
        if let Some(index) = self.workers.iter().position(|worker| worker.run == Some(id)) {
            let worker = self.workers.remove(index);
            worker.cancel.store(true, Ordering::Relaxed);
            let _ = worker.thread.join();
        }
        self.note("ended by a new change");
    }

    fn send(&mut self, offer: Offer) {
        let mut computed_from = self.own_files.clone();
        computed_from.files.extend(self.programs.sources.files.iter().cloned());
        self.cancel_send = Arc::default();
        let (context, cancel) = (self.context, Arc::clone(&self.cancel_send));
        self.spawn(None, move |_, _| Message::Sent(context.send(&offer, &computed_from, &cancel)));
    }

    fn render_puzzle(&mut self) {
        let rendered = self.context.render_puzzle(self.machine.site.open_part, self.size.columns);
        let (lines, start) = rendered.unwrap_or_else(|error| (vec![format!("{error:#}")], 0));
        self.handle(Event::PuzzleRendered { lines, start });
    }

    fn take_block(&mut self, index: usize) {
        let Workers { workspace, day, .. } = self.context;
        let notice = match (Examples { workspace, day, puzzle: &self.page }).take_block(index) {
            Ok(saved) => format!("Saved block {} as {}.", index + 1, saved.path.display()),
            Err(error) => format!("{BAD}{error:#}{BAD:#}"),
        };
        self.handle(Event::Notice(notice));
    }

    fn receive(&mut self, message: Message) {
        let describe = |error: anyhow::Error| format!("{error:#}");
        match message {
            Message::Event(event) => self.handle(event),
            Message::Built(result) => self.built(result),
            Message::Fetched(result) => {
                self.after_request();
                let result = result.map_err(describe).map(|(page, notices)| {
                    self.page = page;
                    Fetched { blocks: self.page.blocks.clone(), notices }
                });
                self.handle(Event::Fetched(result));
            }
            Message::Sent(result) => {
                self.check_sources();
                self.after_request();
                self.handle(Event::Sent(result.map_err(describe)));
            }
        }
    }

    fn built(&mut self, result: Result<Programs>) {
        let mut programs = result.unwrap_or_else(|error| {
            let rendered = format!("{BAD}error:{BAD:#} {error:#}");
            let mut programs = Programs::default();
            programs.diagnostics.push(Diagnostic::error(rendered));
            programs
        });
        let (succeeded, diagnostics) =
            (programs.of(self.context.day).is_ok(), std::mem::take(&mut programs.diagnostics));
        // A change during the build must reach the machine before the build's result does.
        self.poll_files();
        self.programs = Arc::new(programs);
        for diagnostic in &diagnostics {
            self.note(&format!("{}\n", diagnostic.rendered));
        }
        let programs = Arc::clone(&self.programs);
        self.handle(Event::Built { succeeded, diagnostics: diagnostics.clone() });
        // The first run has started by now, and need not wait for these.
        self.code.after_build(succeeded, &programs.sources, &diagnostics);
        self.check_sources();
    }

    /// Finds by contents the change that the watcher cannot see.
    fn check_sources(&mut self) {
        if let Some(path) = self.programs.sources.first_change().map(PathBuf::from) {
            self.code_changed(path);
        }
    }

    fn after_request(&mut self) {
        let Workers { workspace, day, settings, .. } = self.context;
        self.inputs.take_change(scan::files_scanned(workspace, day, settings));
        self.scan(None);
        self.labels = labels(self.context);
        // Cargo may have built the client meanwhile, and written over the screen.
        self.with_screen(Screen::invalidate);
    }

    fn poll_files(&mut self) {
        let Workers { workspace, day, settings, .. } = self.context;
        // Cargo takes longer to start than an editor to finish saving, so code needs no pause.
        if let Some(path) = self.code.take_change() {
            self.code_changed(path);
        }
        let files = || scan::files_scanned(workspace, day, settings);
        if let Some(path) = self.inputs.take_change(files()) {
            thread::sleep(SAVE_TIME);
            self.inputs.take_change(files());
            self.scan(Some(path));
        }
        self.last_poll = Instant::now();
    }

    fn code_changed(&mut self, path: PathBuf) {
        self.programs = Arc::default();
        self.handle(Event::CodeChanged);
        self.note_change(path);
    }

    fn scan(&mut self, changed: Option<PathBuf>) {
        let Workers { workspace, day, settings, .. } = self.context;
        if settings.keys.is_some() {
            self.own_files = Snapshot::of([
                inputs::own(workspace, day),
                inputs::own_answers(workspace, day).path,
            ]);
        }
        self.handle(Event::Scanned {
            scan: scan::scan(workspace, day, settings),
            is_by_user: changed.is_some(),
        });
        if let Some(path) = changed {
            self.note_change(path);
        }
    }

    fn show(&mut self) {
        let Some(screen) = self.context.screen else { return self.print_if_idle() };
        let size = Size::of_terminal();
        if std::mem::replace(&mut self.size, size) != size {
            self.with_screen(Screen::invalidate);
            self.handle(Event::Resized { rows: size.rows });
        }
        let machine = &self.machine;
        let footer = footer::render(machine, &self.labels, size);
        let is_shown = |id| machine.shown_runs().any(|run| run.id == id);
        let current: Vec<_> = machine.runs.all.iter().map(|run| run.id).collect();
        let hidden = current
            .iter()
            .copied()
            .filter(|&id| machine.pager.is_some() || !is_shown(id))
            .collect();
        screen.lock().expect("no thread panics").draw(footer.lines, &current, hidden);
        self.handle(Event::Drawn { shows_input: footer.shows_input });
    }

    fn print_if_idle(&mut self) {
        self.machine.notices.drain(..).for_each(output::note);
        if self.machine.is_idle() && !std::mem::replace(&mut self.has_printed_idle, true) {
            if self.machine.runs.examples().next().is_none()
                && matches!(self.context.settings.source, Source::Examples)
            {
                self.note(&format!(
                    "{UNSURE}skipped:{UNSURE:#} there is no example: paste one into {}",
                    self.labels.example_path
                ));
            }
            if let Some(obstacle) = footer::obstacle(&self.machine) {
                self.note(&obstacle);
            }
            self.note(&format!(
                "{DIM}Watching {} for changes. Ctrl-C ends it.{DIM:#}",
                self.context.day
            ));
        }
    }

    fn note_change(&self, path: PathBuf) {
        self.note(&format!(
            "{DIM}{} has changed.{DIM:#}",
            self.context.workspace.path(path).display()
        ));
    }

    /// A line for the plain output. The screen shows the same by its state.
    fn note(&self, line: &str) {
        if self.context.screen.is_none() {
            if let Ok(mut printer) = self.context.printer.try_lock() {
                printer.end_cases();
            }
            output::note(line);
        }
    }

    fn with_screen(&self, change: fn(&mut Screen)) {
        if let Some(screen) = self.context.screen {
            change(&mut screen.lock().expect("no thread panics"));
        }
    }
}

fn labels(Workers { workspace, day, settings, .. }: Workers) -> Labels {
    let title = plain(&puzzle::title(workspace, day));
    Labels {
        title: if title.is_empty() { day.to_string() } else { format!("{day}: {title}") },
        code_path: workspace.crate_folder(day).join("src").join("lib.rs").display().to_string(),
        example_path: inputs::path(workspace, day, "example").display().to_string(),
        where_to_save: inputs::where_to_save(workspace, day),
        has_keys: settings.keys.is_some(),
        uses_site: settings.uses_site,
    }
}
