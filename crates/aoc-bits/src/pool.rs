//! Runs the strips of a large grid on several threads, through rayon.

use std::sync::LazyLock;
use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// A rayon thread pool, or just the calling thread, which is the default.
///
/// ```
/// let pool = aoc_bits::Pool::new(2);
/// let mut strips = [[1, 0], [2, 0], [3, 0]];
/// pool.each(&mut strips, |[own, _]| *own *= 10);
/// pool.each_pair(&mut strips, |[_, ghost], [own, _]| *ghost = *own);
/// assert_eq!(strips, [[10, 20], [20, 30], [30, 10]]);
/// ```
#[derive(Default)]
pub struct Pool {
    rayon: Option<ThreadPool>,
    /// The most threads that were asked for, so that a failure to start them is not repeated.
    requested: usize,
}

/// A closure as a trait object. With it, rayon's generic code is compiled once, and not again for
/// each vector type of each day.
type Task<'a> = &'a mut (dyn FnMut() + Send);

impl Pool {
    /// A pool of `threads`. If the system will not start them, the calling thread does all the work.
    pub fn new(threads: usize) -> Self {
        Self::from_builder(ThreadPoolBuilder::new(), threads)
    }

    fn from_builder(builder: ThreadPoolBuilder, threads: usize) -> Self {
        let rayon = if threads > 1 { builder.num_threads(threads).build().ok() } else { None };
        Self { rayon, requested: threads }
    }

    /// Grows to `threads`, but to no more than there are cores.
    pub fn grow(&mut self, threads: usize) {
        // Counting the cores takes about as long as a whole puzzle.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        if threads > 1 && threads.min(*CORES) > self.requested {
            *self = Self::new(threads.min(*CORES));
        }
    }

    /// The number of threads that share the work.
    pub fn threads(&self) -> usize {
        self.rayon.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `task` on one of the pool's threads, and waits for it.
    ///
    /// Handing work over takes about as long as a short batch of steps. So put a loop of
    /// [`each`](Self::each) and [`each_pair`](Self::each_pair) inside one call of this.
    pub fn install(&self, task: Task) {
        match &self.rayon {
            Some(rayon) => rayon.install(task),
            None => task(),
        }
    }

    /// Calls `work` on every item, in any order.
    pub fn each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        self.each_by_halves(items, &work);
    }

    /// Calls `work` on every item and the one after it, in any order. If there are several, the
    /// first comes after the last.
    pub fn each_pair<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T, &mut T) + Sync) {
        if let [first, .., last] = items {
            work(last, first);
            self.each_pair_by_halves(items, &work);
        }
    }

    fn each_by_halves<T: Send>(&self, items: &mut [T], work: &(impl Fn(&mut T) + Sync)) {
        match items {
            [] => {}
            [only] => work(only),
            _ => self.on_halves(items, &|half| self.each_by_halves(half, work)),
        }
    }

    fn each_pair_by_halves<T: Send>(
        &self,
        items: &mut [T],
        work: &(impl Fn(&mut T, &mut T) + Sync),
    ) {
        // The pair in the middle has an item in each half, so it cannot run beside them.
        if let ([.., before], [after, ..]) = items.split_at_mut(items.len() / 2) {
            work(before, after);
            self.on_halves(items, &|half| self.each_pair_by_halves(half, work));
        }
    }

    /// Calls `work` on both halves of `items`, at the same time if a thread is free.
    fn on_halves<T: Send>(&self, items: &mut [T], work: &(dyn Fn(&mut [T]) + Sync)) {
        let (first, second) = items.split_at_mut(items.len() / 2);
        self.join(&mut || work(first), &mut || work(second));
    }

    fn join(&self, first: Task, second: Task) {
        if self.rayon.is_some() {
            self.install(&mut || _ = rayon_core::join(&mut *first, &mut *second));
        } else {
            first();
            second();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{self, AssertUnwindSafe};
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn every_item_and_pair_is_visited_once_with_any_number_of_threads() {
        for threads in [1, 2, 3, 9] {
            let pool = Pool::new(threads);
            for count in 0..40 {
                let mut items: Vec<_> = (0..count).map(|index| (index, vec![])).collect();
                pool.each(&mut items, |(index, visits)| visits.push(*index));
                pool.each_pair(&mut items, |first, second| first.1.push(second.0));
                let visits = |index| (index, [index, (index + 1) % count][..count.min(2)].to_vec());
                assert_eq!(items, (0..count).map(visits).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn all_threads_work_at_once() {
        let (pool, all_at_once) = (Pool::new(3), Barrier::new(3));
        for _ in 0..2 {
            let mut ids = [None; 3];
            pool.each(&mut ids, |id| {
                all_at_once.wait();
                *id = Some(thread::current().id());
            });
            assert!(ids[0] != ids[1] && ids[1] != ids[2]);
        }
    }

    #[test]
    fn a_panic_on_either_thread_reaches_the_caller() {
        for mut panics in [[false, true], [true, false]] {
            let both_at_once = Barrier::new(2);
            let work = |panics: &mut bool| {
                both_at_once.wait();
                assert!(!*panics);
            };
            let run = AssertUnwindSafe(|| Pool::new(2).each(&mut panics, work));
            assert!(panic::catch_unwind(run).is_err());
        }
    }

    #[test]
    fn the_caller_does_the_work_if_no_thread_can_start() {
        // No system has room for this stack.
        let pool = Pool::from_builder(ThreadPoolBuilder::new().stack_size(usize::MAX / 4), 2);
        let mut ids = [None; 3];
        pool.install(&mut || pool.each(&mut ids, |id| *id = Some(thread::current().id())));
        assert_eq!((pool.threads(), ids), (1, [Some(thread::current().id()); 3]));
    }

    #[test]
    fn there_are_never_more_threads_than_cores() {
        let mut pool = Pool::default();
        pool.grow(usize::MAX);
        assert_eq!(pool.threads(), thread::available_parallelism().unwrap().get());
    }
}
