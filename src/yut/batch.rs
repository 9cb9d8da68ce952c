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

/// Lists of dice, one after another. `ends` begins with 0.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Games<'dice> {
    pub dice: &'dice [Die],
    pub ends: &'dice [usize],
}

impl Games<'_> {
    fn get(&self, index: usize) -> &[Die] {
        &self.dice[self.ends[index]..self.ends[index + 1]]
    }
}

/// Puts the [`max_score`](super::max_score) of each game into `scores`.
pub fn max_score_batch(
    games: Games,
    pieces: Pieces,
    scores: &[AtomicU16],
    budget: &Budget,
) -> Result<(), Stop> {
    let (count, tables) = (scores.len(), scores.len() / SEARCHES_PER_TABLE);
    let is_worth_it = tables > 0 && tables >= budget.threads().min(MOST_THREADS);
    if is_worth_it && (0..count).all(|index| games.get(index).len() == JUDGE_DICE) {
        let table = Table::new(JUDGE_DICE, pieces, budget)?;
        let look_up = |part: usize| {
            let indices = (part * LOOK_UPS_PER_STEP..count).take(LOOK_UPS_PER_STEP);
            indices.for_each(|index| scores[index].store(table.score(games.get(index)), Relaxed));
        };
        return budget.map(count.div_ceil(LOOK_UPS_PER_STEP), look_up).map(drop);
    }

    let games = &games;
    budget.run_cases(count, MOST_THREADS, |index| {
        let dice = games.get(index);
        let mut sweep = (dice.len() > search::MOST_DICE).then(|| Sweep::new(dice, pieces.at_start()));
        move || {
            let (state, score) = match &mut sweep {
                Some(sweep) => (sweep.step(), sweep.score()),
                None => (Step::Done, search::solve(dice, pieces.at_start()).0),
            };
            scores[index].store(score, Relaxed);
            state
        }
    })
}
