//! Many boards in one call, a board or a flock of them to a thread.

use super::board::{Board, Tile};
use super::flock::{self, Flock};
use super::kernel::bands;
use super::search::{Question, Search, WORKERS_BYTES};
use super::seen::Allowance;
use super::solve::{Unfinished, max_tile};
use crate::budget::{Budget, Step, Stop};
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

/// Marks a rank as the final answer for its board.
const FINAL: u8 = 0x80;

/// [`max_tile`] of each board. An error holds the index of the first board that is not finished.
pub fn max_tile_batch(
    boards: &[Board],
    moves: usize,
    budget: &Budget,
) -> Result<Vec<Tile>, (usize, Unfinished)> {
    if moves > flock::MOST_MOVES && boards.len() < budget.threads() {
        let solve = |(index, board)| max_tile(board, moves, budget).map_err(|stopped| (index, stopped));
        return boards.iter().enumerate().map(solve).collect();
    }
    let ranks = &Vec::from_iter(boards.iter().map(|_| AtomicU8::new(0)));
    let solve = if moves <= flock::MOST_MOVES { in_flocks } else { one_by_one };
    let outcome = solve(boards, moves, ranks, budget);
    let unfinished = ranks.iter().position(|rank| rank.load(Relaxed) < FINAL);
    if let (Err(cause), Some(index)) = (outcome, unfinished) {
        let question = Question::largest(&boards[index], moves);
        let best = Tile(ranks[index].load(Relaxed).max(question.beaten));
        return Err((index, Unfinished { cause, best, bound: Tile(question.enough) }));
    }
    Ok(ranks.iter().map(|rank| Tile(rank.load(Relaxed) ^ FINAL)).collect())
}

fn in_flocks(boards: &[Board], moves: usize, ranks: &[AtomicU8], budget: &Budget) -> Result<(), Stop> {
    let next = &AtomicUsize::new(0);
    let worker = || {
        let mut flock = Flock::new();
        move || {
            let mut end = 0;
            let claim = |start: usize| {
                let size = bands(boards.get(start)?);
                end = start
                    + boards[start..]
                        .iter()
                        .take(Flock::size(size))
                        .take_while(|board| bands(board) <= size)
                        .count();
                Some(end)
            };
            let Ok(start) = next.fetch_update(Relaxed, Relaxed, claim) else { return Step::Done };
            for (tile, rank) in flock.solve(&boards[start..end], moves).zip(&ranks[start..]) {
                rank.store(tile.0 | FINAL, Relaxed);
            }
            Step::More
        }
    };
    let progress = || next.load(Relaxed) as f64 / boards.len() as f64;
    budget.run(worker(), WORKERS_BYTES / flock::MOST_BYTES, worker, progress)
}

fn one_by_one(boards: &[Board], moves: usize, ranks: &[AtomicU8], budget: &Budget) -> Result<(), Stop> {
    let Some(widest) = boards.iter().max_by_key(|board| bands(board)) else { return Ok(()) };
    let allowance = &Allowance::new();
    budget.run_cases(boards.len(), Question::largest(widest, moves).most_workers(), |index| {
        let mut search = Search::new(Question::largest(&boards[index], moves), allowance);
        move || {
            let state = search.step();
            ranks[index].store(search.best | if state == Step::Done { FINAL } else { 0 }, Relaxed);
            state
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::testing::{exhaustive, random_board};
    use std::num::NonZeroUsize;

    #[test]
    fn answers_come_in_order_for_any_number_of_boards() {
        let mut rng = fastrand::Rng::with_seed(8);
        for (count, moves) in [(0, 3), (2, 3), (2500, 3), (0, 6), (2, 6), (300, 6)] {
            let boards: Vec<_> = (0..count).map(|index| random_board(&mut rng, 1 + index % 5, 4)).collect();
            let expected: Vec<_> = boards.iter().map(|board| exhaustive(board, moves)[moves]).collect();
            assert_eq!(
                max_tile_batch(&boards, moves, &Budget::patient(None, NonZeroUsize::new(3))),
                Ok(expected)
            );
        }
    }
}
