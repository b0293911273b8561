//! A small thread pool for the strips of a large grid.
//!
//! A batch of steps can take less than 100 µs, which is about as long as waking a sleeping thread.
//! So these threads spin between jobs for longer than those of a general-purpose pool do.

use std::mem;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, RwLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a waiting thread keeps checking before it goes to sleep.
const SPIN_TIME: Duration = Duration::from_millis(1);

/// A thread pool in which the calling thread takes part. Its other threads, the workers, end when
/// it is dropped. The default has no workers.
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
    shared: Arc<Shared>,
    workers: Vec<JoinHandle<()>>,
}

/// Called by each thread with its number. A call does all the work that no other call has begun.
type Job = Box<dyn Fn(usize) + Send + Sync>;

/// Does the work for one index of the items.
type Task<T> = Box<dyn Fn(&[Mutex<T>], usize) + Send + Sync>;

/// What the caller and the workers share.
#[derive(Default)]
struct Shared {
    /// A worker holds the read lock while it works, so getting the write lock waits for the job.
    job: RwLock<Option<Job>>,
    jobs_started: AtomicUsize,
    closed: AtomicBool,
}

impl Crew {
    /// A pool of `threads`, the caller included, or of as many as the system will start.
    pub fn new(threads: usize) -> Self {
        let mut crew = Self::default();
        crew.spawn_workers(threads);
        crew
    }

    /// Grows to `threads`, but to no more than there are cores.
    pub fn grow(&mut self, threads: usize) {
        // Counting the cores takes about as long as a whole puzzle.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        if threads > self.threads() {
            self.spawn_workers(threads.min(*CORES));
        }
    }

    /// The number of threads, the caller included.
    pub fn threads(&self) -> usize {
        self.workers.len() + 1
    }

    fn spawn_workers(&mut self, threads: usize) {
        for number in self.threads()..threads {
            let shared = Arc::clone(&self.shared);
            let Ok(worker) = thread::Builder::new().spawn(move || shared.run_worker(number)) else {
                return;
            };
            self.workers.push(worker);
        }
    }

    /// Calls `work` on every item, in any order.
    pub fn each<T: Send + 'static>(
        &self,
        items: &mut Vec<T>,
        work: impl Fn(&mut T) + Send + Sync + 'static,
    ) {
        if self.workers.is_empty() {
            for item in items {
                work(item);
            }
        } else {
            self.run_on_items(items, Box::new(move |slots, index| work(&mut lock(&slots[index]))));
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
        // Every thread locks the lower index first, which rules out a deadlock.
        let task = move |slots: &[Mutex<T>], index: usize| {
            if let Some(next) = slots.get(index + 1) {
                work(&mut lock(&slots[index]), &mut lock(next));
            } else {
                let mut first = lock(&slots[0]);
                work(&mut lock(&slots[index]), &mut first);
            }
        };
        self.run_on_items(items, Box::new(task));
    }

    /// Runs `task` for each item. The workers cannot borrow from the caller, so the items are moved
    /// into an `Arc` for that time.
    fn run_on_items<T: Send + 'static>(&self, items: &mut Vec<T>, task: Task<T>) {
        let mut slots = Vec::new();
        for item in mem::take(items) {
            slots.push(Mutex::new(item));
        }
        let slots = Arc::new(slots);
        let for_workers = Arc::clone(&slots);
        self.run_on_indices(slots.len(), Box::new(move |index| task(&for_workers, index)));
        for slot in Arc::into_inner(slots).expect("the job has been dropped") {
            items.push(slot.into_inner().expect("no worker has panicked"));
        }
    }

    /// Calls `task` for each index below `count`, on any thread, and waits until all are done.
    fn run_on_indices(&self, count: usize, task: Box<dyn Fn(usize) + Send + Sync>) {
        let threads = self.threads();
        let taken: Vec<_> = (0..count).map(|_| AtomicBool::new(false)).collect();
        // Each thread starts with the same items every time, which are still in its cache. Then it
        // takes what the others have not begun, in case one of them has no core to run on.
        let job = move |number: usize| {
            let own = count * number / threads..count * (number + 1) / threads;
            for index in own.clone().chain((0..own.start).rev()).chain((own.end..count).rev()) {
                if !taken[index].swap(true, Ordering::Relaxed) {
                    task(index);
                }
            }
        };
        self.shared.set_job(Some(Box::new(job)));
        self.shared.jobs_started.fetch_add(1, Ordering::Release);
        for worker in &self.workers {
            worker.thread().unpark();
        }
        self.shared.work(0);
        self.shared.set_job(None);
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.shared.closed.store(true, Ordering::Release);
        for worker in self.workers.drain(..) {
            worker.thread().unpark();
            // A worker's panic has already reached the thread that gave it the work.
            let _ = worker.join();
        }
    }
}

impl Shared {
    /// Replaces the job, once no thread is working on it.
    fn set_job(&self, job: Option<Job>) {
        let start = Instant::now();
        while self.job.try_write().is_err() && start.elapsed() < SPIN_TIME {
            thread::yield_now();
        }
        *self.job.write().expect("no writer panics") = job;
    }

    fn work(&self, number: usize) {
        if let Some(job) = &*self.job.read().expect("no writer panics") {
            job(number);
        }
    }

    /// The main loop of worker `number`.
    fn run_worker(&self, number: usize) {
        let (mut seen, mut idle_since) = (0, Instant::now());
        while !self.closed.load(Ordering::Acquire) {
            let started = self.jobs_started.load(Ordering::Acquire);
            if started != seen {
                self.work(number);
                (seen, idle_since) = (started, Instant::now());
            } else if idle_since.elapsed() < SPIN_TIME {
                thread::yield_now();
            } else {
                thread::park();
            }
        }
    }
}

fn lock<T>(slot: &Mutex<T>) -> MutexGuard<'_, T> {
    slot.lock().expect("no worker has panicked")
}

#[cfg(test)]
mod tests {
    use std::panic::{self, AssertUnwindSafe};
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn every_item_and_pair_is_visited_once_with_any_number_of_threads() {
        for threads in [1, 2, 3, 9] {
            let crew = Crew::new(threads);
            for count in 0..40 {
                let mut items: Vec<_> = (0..count).map(|index| (index, vec![])).collect();
                crew.each(&mut items, |(index, visits)| visits.push(*index));
                crew.each_pair(&mut items, |first, second| first.1.push(second.0));
                let visits = |index| (index, [index, (index + 1) % count][..count.min(2)].to_vec());
                assert_eq!(items, (0..count).map(visits).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn workers_that_have_gone_to_sleep_are_woken() {
        let crew = Crew::new(3);
        for _ in 0..2 {
            thread::sleep(5 * SPIN_TIME);
            let (all_at_once, mut ids) = (Barrier::new(3), vec![None; 3]);
            crew.each(&mut ids, move |id| {
                all_at_once.wait();
                *id = Some(thread::current().id());
            });
            assert!(ids[0] != ids[1] && ids[1] != ids[2]);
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
    fn there_are_never_more_threads_than_cores() {
        let mut crew = Crew::default();
        crew.grow(usize::MAX);
        assert_eq!(crew.threads(), thread::available_parallelism().unwrap().get());
    }
}
