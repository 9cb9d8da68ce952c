//! Many boards in one call, a board to a thread.

use super::board::{Board, Tile};
use super::search::{Question, Search};
use super::seen::Allowance;
use super::solve::{Unfinished, max_tile};
use crate::budget::{Budget, Step};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Marks a rank as the final answer for its board.
const FINAL: u8 = 0x80;

/// [`max_tile`] of each board. An error holds the index of the first board that is not finished.
pub fn max_tile_batch(
    boards: &[Board],
    moves: usize,
    budget: &Budget,
) -> Result<Vec<Tile>, (usize, Unfinished)> {
    let Some(widest) = boards.iter().max_by_key(|board| board.width().max(board.height())) else {
        return Ok(Vec::new());
    };
    if boards.len() < budget.threads() {
        let solve = |(index, board)| max_tile(board, moves, budget).map_err(|stopped| (index, stopped));
        return boards.iter().enumerate().map(solve).collect();
    }

    let allowance = &Allowance::new();
    let ranks = &Vec::from_iter(boards.iter().map(|_| AtomicU8::new(0)));
    let outcome = budget.run_cases(boards.len(), Question::largest(widest, moves).most_workers(), |index| {
        let mut search = Search::new(Question::largest(&boards[index], moves), allowance);
        move || {
            let state = search.step();
            ranks[index].store(search.best | if state == Step::Done { FINAL } else { 0 }, Relaxed);
            state
        }
    });

    let unfinished = ranks.iter().position(|rank| rank.load(Relaxed) < FINAL);
    if let (Err(cause), Some(index)) = (outcome, unfinished) {
        let question = Question::largest(&boards[index], moves);
        let best = Tile(ranks[index].load(Relaxed).max(question.beaten));
        return Err((index, Unfinished { cause, best, bound: Tile(question.enough) }));
    }
    Ok(ranks.iter().map(|rank| Tile(rank.load(Relaxed) ^ FINAL)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::testing::{exhaustive, random_board};
    use std::num::NonZeroUsize;

    #[test]
    fn answers_come_in_order_for_any_number_of_boards() {
        let mut rng = fastrand::Rng::with_seed(8);
        for count in [0, 2, 2500] {
            let boards: Vec<_> = (0..count).map(|index| random_board(&mut rng, 1 + index % 5, 4)).collect();
            let expected: Vec<_> = boards.iter().map(|board| exhaustive(board, 3)[3]).collect();
            assert_eq!(
                max_tile_batch(&boards, 3, &Budget::patient(None, NonZeroUsize::new(3))),
                Ok(expected)
            );
        }
    }
}
