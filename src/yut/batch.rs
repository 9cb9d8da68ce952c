//! Many games in one call.

use super::rules::Pieces;
use super::sweep::Sweep;
use super::track::Die;
use super::{JUDGE_DICE, Table, search};
use crate::budget::{Budget, Step, Stop};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

/// The table of all ten-dice games takes about as long as this many searches.
const SEARCHES_PER_TABLE: usize = 8_000;
const LOOK_UPS_PER_STEP: usize = 4096;
/// A long game with six pieces takes several megabytes.
const MOST_THREADS: usize = 16;

/// [`max_score`](super::max_score) of each list of dice.
pub fn max_score_batch(games: &[&[Die]], pieces: Pieces, budget: &Budget) -> Result<Vec<u16>, Stop> {
    let tables = games.len() / SEARCHES_PER_TABLE;
    let is_worth_it = tables > 0 && tables >= budget.threads().min(MOST_THREADS);
    if is_worth_it && games.iter().all(|dice| dice.len() == JUDGE_DICE) {
        let table = Table::new(JUDGE_DICE, pieces, budget)?;
        let parts: Vec<_> = games.chunks(LOOK_UPS_PER_STEP).collect();
        let look_up = |part: usize| Vec::from_iter(parts[part].iter().map(|dice| table.score(dice)));
        return Ok(budget.map(parts.len(), look_up)?.concat());
    }

    let scores = &Vec::from_iter(games.iter().map(|_| AtomicU16::new(0)));
    budget.run_cases(games.len(), MOST_THREADS, |index| {
        let dice = games[index];
        let mut sweep = (dice.len() > search::MOST_DICE).then(|| Sweep::new(dice, pieces.at_start()));
        move || {
            let (state, score) = match &mut sweep {
                Some(sweep) => (sweep.step(), sweep.score()),
                None => (Step::Done, search::solve(dice, pieces.at_start()).0),
            };
            scores[index].store(score, Relaxed);
            state
        }
    })?;
    Ok(scores.iter().map(|score| score.load(Relaxed)).collect())
}
