//! The time and the threads that one call may use.
//!
//! Work comes as a closure that does one short step at a time. Everything that costs more than a small
//! search (reading the clock, starting threads, calling the host) waits until the work has proved long.

use std::cell::OnceCell;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Work runs alone this long: a few times what starting a thread costs.
const ALONE: Duration = Duration::from_micros(150);
/// A call keeps the host waiting this long. Python's own threads take turns of the same length.
const HOLD: Duration = Duration::from_millis(5);
/// The time between two check-ins with the host.
const SLICE: Duration = Duration::from_millis(25);
/// The longest that an idle step may wait.
pub(crate) const NAP: Duration = Duration::from_millis(1);

/// The program that called the solver. It is only ever called on its own thread.
pub trait Host {
    /// Runs one slice of long work, and may let the rest of the program run meanwhile.
    fn run_slice(&self, slice: &mut (dyn FnMut() + Send));
    /// Hears what share of the work is done, and says whether to go on.
    fn check_in(&self, progress: f64) -> ControlFlow<()>;
}

struct PatientHost;

impl Host for PatientHost {
    fn run_slice(&self, slice: &mut (dyn FnMut() + Send)) {
        slice();
    }

    fn check_in(&self, _progress: f64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The deadline passed.
    TimedOut,
    /// The host asked for it.
    Interrupted,
}

/// What a worker says after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    More,
    Done,
}

/// The limits of one call.
pub struct Budget<'host> {
    host: &'host dyn Host,
    deadline: Option<Instant>,
    threads: Option<NonZeroUsize>,
    proved_long: OnceCell<Instant>,
}

impl<'host> Budget<'host> {
    /// Without `threads`, every core may be used.
    pub fn new(host: &'host dyn Host, deadline: Option<Instant>, threads: Option<NonZeroUsize>) -> Self {
        Self { host, deadline, threads, proved_long: OnceCell::new() }
    }

    /// Every core, no deadline and no interruption.
    pub fn unlimited() -> Self {
        Self::patient(None, None)
    }

    /// A budget with a host that never interrupts.
    pub fn patient(timeout: Option<Duration>, threads: Option<NonZeroUsize>) -> Self {
        Self::new(&PatientHost, timeout.map(|timeout| Instant::now() + timeout), threads)
    }

    /// How many threads the call may use. This asks the operating system, so it is slow.
    pub(crate) fn threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// Steps one worker until it is done.
    pub(crate) fn run_alone(&self, worker: impl FnMut() -> Step + Send) -> Result<(), Stop> {
        self.run(worker, 1, || || Step::Done, || 0.0)
    }

    /// Runs `count` jobs of one step each, and returns their results in order.
    pub(crate) fn map<T: Send + Sync>(
        &self,
        count: usize,
        job: impl Fn(usize) -> T + Sync,
    ) -> Result<Vec<T>, Stop> {
        let (slots, job) = (Vec::from_iter((0..count).map(|_| OnceLock::new())), &job);
        self.run_cases(count, count, |index| {
            let slot = &slots[index];
            move || {
                slot.get_or_init(|| job(index));
                Step::Done
            }
        })?;
        Ok(slots.into_iter().filter_map(OnceLock::into_inner).collect())
    }

    /// Spreads `count` independent cases over the threads. `start(index)` gives a case's worker.
    pub(crate) fn run_cases<Case: FnMut() -> Step + Send>(
        &self,
        count: usize,
        most_threads: usize,
        start: impl Fn(usize) -> Case + Sync,
    ) -> Result<(), Stop> {
        let (next, done, start) = (&AtomicUsize::new(0), &AtomicUsize::new(0), &start);
        // Cases are claimed in runs, so that threads seldom write to one cache line.
        let run = (count / 4096).clamp(1, 64);
        let worker = || {
            let (mut claimed, mut current) = (0..0, None);
            move || {
                if current.is_none() && claimed.is_empty() {
                    let first = next.fetch_add(run, Relaxed);
                    claimed = first..count.min(first + run);
                }
                current = current.take().or_else(|| claimed.next().map(start));
                let Some(case) = &mut current else { return Step::Done };
                if case() == Step::Done {
                    current = None;
                    if claimed.is_empty() {
                        done.fetch_add(run, Relaxed);
                    }
                }
                Step::More
            }
        };
        self.run(worker(), most_threads.min(count), worker, || done.load(Relaxed) as f64 / count as f64)
    }

    /// Steps `first` on this thread and, if that takes long, one `helper()` on each further thread,
    /// until all are done. The threads end with the call, so a later `fork` finds none.
    pub(crate) fn run<Helper: FnMut() -> Step>(
        &self,
        mut first: impl FnMut() -> Step + Send,
        most_threads: usize,
        helper: impl Fn() -> Helper + Sync,
        progress: impl Fn() -> f64,
    ) -> Result<(), Stop> {
        if first() == Step::Done || self.drive(&mut first, Some(ALONE), &progress)? == Step::Done {
            return Ok(());
        }
        let stopped = AtomicBool::new(false);
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last helper has ended.
            let (alive, helpers) = mpsc::channel::<()>();
            for _ in 1..self.threads().min(most_threads) {
                let (alive, helper, stopped) = (alive.clone(), &helper, &stopped);
                let help = move || {
                    let mut step = helper();
                    while !stopped.load(Relaxed) && step() == Step::More {}
                    drop(alive);
                };
                if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                    break; // Fewer threads do the same work.
                }
            }
            drop(alive);
            let mut wait = move || match helpers.recv_timeout(NAP) {
                Err(RecvTimeoutError::Disconnected) => Step::Done,
                _ => Step::More,
            };
            let outcome =
                self.drive(&mut first, None, &progress).and_then(|_| self.drive(&mut wait, None, &progress));
            stopped.store(true, Relaxed);
            outcome.map(|_| ())
        })
    }

    /// Steps a worker until it is done or `span` has passed, minding the deadline and the host.
    fn drive(
        &self,
        step: &mut (dyn FnMut() -> Step + Send),
        span: Option<Duration>,
        progress: &dyn Fn() -> f64,
    ) -> Result<Step, Stop> {
        let mut now = Instant::now();
        let end = span.map(|span| now + span);
        let held_until = *self.proved_long.get_or_init(|| now) + HOLD;
        loop {
            let holding = now < held_until;
            let pause = if holding { held_until } else { now + SLICE };
            let pause = [end, self.deadline].into_iter().flatten().fold(pause, Instant::min);
            let mut state = Step::More;
            let mut slice = || {
                state = step();
                while state == Step::More && Instant::now() < pause {
                    state = step();
                }
            };
            if holding {
                slice();
            } else {
                self.host.run_slice(&mut slice);
                if self.host.check_in(progress()).is_break() {
                    return Err(Stop::Interrupted);
                }
            }
            if state == Step::Done {
                return Ok(state);
            }
            now = Instant::now();
            if self.deadline.is_some_and(|deadline| now >= deadline) {
                return Err(Stop::TimedOut);
            }
            if end.is_some_and(|end| now >= end) {
                return Ok(state);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct ImpatientHost;

    impl Host for ImpatientHost {
        fn run_slice(&self, slice: &mut (dyn FnMut() + Send)) {
            slice();
        }

        fn check_in(&self, _progress: f64) -> ControlFlow<()> {
            ControlFlow::Break(())
        }
    }

    fn endless(budget: &Budget) -> Result<(), Stop> {
        budget.run(|| Step::More, 3, || || Step::More, || 0.0)
    }

    #[test]
    fn the_deadline_and_the_host_end_every_thread() {
        let three = NonZeroUsize::new(3);
        assert_eq!(endless(&Budget::patient(Some(NAP), three)), Err(Stop::TimedOut));
        assert_eq!(endless(&Budget::new(&ImpatientHost, None, three)), Err(Stop::Interrupted));
    }

    #[test]
    fn only_long_work_starts_threads() {
        let started = AtomicUsize::new(0);
        let helper = || {
            started.fetch_add(1, Relaxed);
            || Step::Done
        };
        let budget = Budget::patient(None, NonZeroUsize::new(8));
        budget.run(|| Step::Done, 3, helper, || 0.0).unwrap();
        assert_eq!(started.load(Relaxed), 0);
        let until_helped = || if started.load(Relaxed) < 2 { Step::More } else { Step::Done };
        budget.run(until_helped, 3, helper, || 0.0).unwrap();
        assert_eq!(started.load(Relaxed), 2);
    }
}
