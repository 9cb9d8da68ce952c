//! Spreads one search over threads: a worker that runs dry is handed boards by one that has some.

use super::frontier::Parcel;
use super::search::{Question, Search};
use super::seen::Allowance;
use crate::budget::{Budget, NAP, Step, Stop};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

struct Pool {
    best: u8,
    parcels: Vec<Parcel>,
    /// Workers that hold boards. The search is over when there are none, and no parcels.
    busy: usize,
    /// Workers that wait for boards.
    hungry: usize,
    turns_done: f64,
    turns_to_come: f64,
}

struct Team {
    pool: Mutex<Pool>,
    news: Condvar,
}

struct Worker<'call> {
    search: Search<'call>,
    is_busy: bool,
    reported: (f64, f64),
}

impl Team {
    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn step(&self, worker: &mut Worker) -> Step {
        let search = &mut worker.search;
        let ran_dry = worker.is_busy && search.step() == Step::Done;
        let (done, to_come) = search.frontier.workload();

        let mut pool = self.pool();
        pool.turns_done += done - worker.reported.0;
        pool.turns_to_come = (pool.turns_to_come - worker.reported.1).max(0.0) + to_come;
        worker.reported = (done, to_come);
        // A parcel is taken under the same lock, so no board arrives with a rank above `search.best`.
        pool.best = pool.best.max(search.best);
        search.best = pool.best;
        if ran_dry {
            worker.is_busy = false;
            pool.busy -= 1;
        }
        if search.has_enough() || (pool.busy == 0 && pool.parcels.is_empty()) {
            self.news.notify_all();
            return Step::Done;
        }
        if worker.is_busy {
            if pool.hungry > pool.parcels.len() {
                pool.parcels.extend(search.frontier.split());
                self.news.notify_one();
            }
        } else if let Some(parcel) = pool.parcels.pop() {
            search.frontier.adopt(parcel);
            worker.is_busy = true;
            pool.busy += 1;
        } else {
            pool.hungry += 1;
            self.news.wait_timeout(pool, NAP).unwrap_or_else(PoisonError::into_inner).0.hungry -= 1;
        }
        Step::More
    }
}

/// The best rank that was found, and whether the search came to its end.
pub(super) fn answer(question: Question, budget: &Budget) -> (u8, Result<(), Stop>) {
    if question.to_beat >= question.enough {
        return (question.to_beat, Ok(()));
    }
    let allowance = Allowance::new();
    let mut search = Search::new(question, &allowance);
    if search.step() == Step::Done {
        return (search.best, Ok(()));
    }
    let pool = Pool {
        best: search.best,
        parcels: Vec::new(),
        busy: 1,
        hungry: 0,
        turns_done: 0.0,
        turns_to_come: 0.0,
    };
    let team = &Team { pool: Mutex::new(pool), news: Condvar::new() };
    let enlist = |search, is_busy| {
        let mut worker = Worker { search, is_busy, reported: (0.0, 0.0) };
        move || team.step(&mut worker)
    };
    let progress = || {
        let pool = team.pool();
        pool.turns_done / (pool.turns_done + pool.turns_to_come).max(1.0)
    };
    let helper = || enlist(Search::idle(question, &allowance), false);
    let outcome = budget.run(enlist(search, true), question.most_workers(), helper, progress);
    let best = team.pool().best;
    (best, outcome)
}
