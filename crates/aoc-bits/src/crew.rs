//! Threads that share the strips of a large grid.

use std::mem;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, RwLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Waking a thread can take as long as a whole job, so a thread stays awake for this long.
const PATIENCE: Duration = Duration::from_millis(1);

/// The calling thread and its helpers, which last as long as the crew. The default has no helpers.
///
/// ```
/// let crew = aoc_bits::Crew::new(2);
/// let mut strips = vec![[1, 0], [2, 0], [3, 0]];
/// crew.each(&mut strips, |[own, _]| *own *= 10);
/// crew.each_pair(&mut strips, |[_, ghost], [own, _]| *ghost = *own);
/// assert_eq!(strips, [[10, 20], [20, 30], [30, 10]]);
/// ```
#[derive(Default)]
pub struct Crew {
    board: Arc<Board>,
    helpers: Vec<JoinHandle<()>>,
}

/// Called by each thread with its number. Any one call finishes all that no other has begun.
type Job = Box<dyn Fn(usize) + Send + Sync>;

/// Does the work for one index of the items.
type Task<T> = Box<dyn Fn(&[Mutex<T>], usize) + Send + Sync>;

#[derive(Default)]
struct Board {
    /// A helper holds the read lock while it works, so whoever gets to write finds the job done.
    job: RwLock<Option<Job>>,
    jobs_posted: AtomicUsize,
    closed: AtomicBool,
}

impl Crew {
    /// A crew of `threads`, the caller included, or of as many as the system will start.
    pub fn new(threads: usize) -> Self {
        let mut crew = Self::default();
        crew.hire(threads);
        crew
    }

    /// Grows to `threads`, but to no more than there are cores.
    pub fn grow(&mut self, threads: usize) {
        // Counting the cores takes about as long as a whole puzzle.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        if threads > self.threads() {
            self.hire(threads.min(*CORES));
        }
    }

    /// The number of threads, the caller included.
    pub fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    fn hire(&mut self, threads: usize) {
        for number in self.threads()..threads {
            let board = Arc::clone(&self.board);
            let Ok(helper) = thread::Builder::new().spawn(move || board.serve(number)) else {
                return;
            };
            self.helpers.push(helper);
        }
    }

    /// Calls `work` on every item, in any order.
    pub fn each<T: Send + 'static>(
        &self,
        items: &mut Vec<T>,
        work: impl Fn(&mut T) + Send + Sync + 'static,
    ) {
        if self.helpers.is_empty() {
            for item in items {
                work(item);
            }
        } else {
            self.lend(items, Box::new(move |slots, index| work(&mut lock(&slots[index]))));
        }
    }

    /// Calls `work` on every item and the one after it, in any order. If there are several, the
    /// first comes after the last.
    pub fn each_pair<T: Send + 'static>(
        &self,
        items: &mut Vec<T>,
        work: impl Fn(&mut T, &mut T) + Send + Sync + 'static,
    ) {
        if items.len() < 2 {
            return;
        }
        // Everyone locks the lower index first, so nobody waits in a circle.
        let task = move |slots: &[Mutex<T>], index: usize| {
            if let Some(next) = slots.get(index + 1) {
                work(&mut lock(&slots[index]), &mut lock(next));
            } else {
                let mut first = lock(&slots[0]);
                work(&mut lock(&slots[index]), &mut first);
            }
        };
        self.lend(items, Box::new(task));
    }

    /// The helpers outlive any borrow, so the items move to where all can reach them, and back.
    fn lend<T: Send + 'static>(&self, items: &mut Vec<T>, task: Task<T>) {
        let mut slots = Vec::new();
        for item in mem::take(items) {
            slots.push(Mutex::new(item));
        }
        let slots = Arc::new(slots);
        let lent = Arc::clone(&slots);
        self.share(slots.len(), Box::new(move |index| task(&lent, index)));
        for slot in Arc::into_inner(slots).expect("the job is gone") {
            items.push(slot.into_inner().expect("no helper has panicked"));
        }
    }

    /// Has someone call `task` for each index below `count`, and waits for that.
    fn share(&self, count: usize, task: Box<dyn Fn(usize) + Send + Sync>) {
        let threads = self.threads();
        let taken: Vec<_> = (0..count).map(|_| AtomicBool::new(false)).collect();
        // Each thread starts with the same items every time, which are still in its cache. Then it
        // takes what the others have not begun, so that nobody waits for a thread without a core.
        let job = move |number: usize| {
            let own = count * number / threads..count * (number + 1) / threads;
            for index in own.clone().chain((0..own.start).rev()).chain((own.end..count).rev()) {
                if !taken[index].swap(true, Ordering::Relaxed) {
                    task(index);
                }
            }
        };
        self.board.post(Some(Box::new(job)));
        self.board.jobs_posted.fetch_add(1, Ordering::Release);
        for helper in &self.helpers {
            helper.thread().unpark();
        }
        self.board.work(0);
        self.board.post(None);
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.board.closed.store(true, Ordering::Release);
        for helper in self.helpers.drain(..) {
            helper.thread().unpark();
            // A helper's panic has already reached the thread that gave it the work.
            let _ = helper.join();
        }
    }
}

impl Board {
    /// Replaces the job, once nobody is working on it.
    fn post(&self, job: Option<Job>) {
        let start = Instant::now();
        while self.job.try_write().is_err() && start.elapsed() < PATIENCE {
            thread::yield_now();
        }
        *self.job.write().expect("no writer panics") = job;
    }

    fn work(&self, number: usize) {
        if let Some(job) = &*self.job.read().expect("no writer panics") {
            job(number);
        }
    }

    fn serve(&self, number: usize) {
        let (mut seen, mut idle_since) = (0, Instant::now());
        while !self.closed.load(Ordering::Acquire) {
            let posted = self.jobs_posted.load(Ordering::Acquire);
            if posted != seen {
                self.work(number);
                (seen, idle_since) = (posted, Instant::now());
            } else if idle_since.elapsed() < PATIENCE {
                thread::yield_now();
            } else {
                thread::park();
            }
        }
    }
}

fn lock<T>(slot: &Mutex<T>) -> MutexGuard<'_, T> {
    slot.lock().expect("no helper has panicked")
}

#[cfg(test)]
mod tests {
    use std::panic::{self, AssertUnwindSafe};
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn every_item_and_pair_has_one_turn_with_any_number_of_threads() {
        for threads in [1, 2, 3, 9] {
            let crew = Crew::new(threads);
            for count in 0..40 {
                let mut items: Vec<_> = (0..count).map(|index| (index, vec![])).collect();
                crew.each(&mut items, |(index, met)| met.push(*index));
                crew.each_pair(&mut items, |first, second| first.1.push(second.0));
                let met = |index| (index, [index, (index + 1) % count][..count.min(2)].to_vec());
                assert_eq!(items, (0..count).map(met).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn helpers_that_have_gone_to_sleep_are_woken() {
        let crew = Crew::new(3);
        for _ in 0..2 {
            thread::sleep(5 * PATIENCE);
            let (all_at_once, mut workers) = (Barrier::new(3), vec![None; 3]);
            crew.each(&mut workers, move |worker| {
                all_at_once.wait();
                *worker = Some(thread::current().id());
            });
            assert!(workers[0] != workers[1] && workers[1] != workers[2]);
        }
    }

    #[test]
    fn a_panic_on_either_thread_reaches_the_caller() {
        let caller = thread::current().id();
        for on_caller in [false, true] {
            let both_at_once = Barrier::new(2);
            let work = move |_: &mut u8| {
                both_at_once.wait();
                assert_ne!(thread::current().id() == caller, on_caller);
            };
            let run = AssertUnwindSafe(|| Crew::new(2).each(&mut vec![0, 0], work));
            assert!(panic::catch_unwind(run).is_err());
        }
    }

    #[test]
    fn a_crew_never_outgrows_the_cores() {
        let mut crew = Crew::default();
        crew.grow(usize::MAX);
        assert_eq!(crew.threads(), thread::available_parallelism().unwrap().get());
    }
}
