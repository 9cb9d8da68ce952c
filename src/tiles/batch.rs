//! Many boards in one call, a board or a flock of them to a thread.

use super::board::Tile;
use super::flock::{self, Flock};
use super::packed::Packed;
use super::search::{Question, Search, WORKERS_BYTES};
use super::seen::Allowance;
use super::solve::{Unfinished, max_tile};
use crate::budget::{Budget, Step, Stop};
use std::borrow::Cow;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

/// Marks a rank as the final answer for its board.
const FINAL: u8 = 0x80;

/// [`max_tile`] of each board. `ranks` is room for the answers, a zero for each board, so that the caller can
/// see to it that there is memory. An error holds the index of the first board that is not finished.
pub fn max_tile_batch(
    boards: &Packed,
    moves: usize,
    ranks: &[AtomicU8],
    budget: &Budget,
) -> Result<(), (usize, Unfinished)> {
    if moves > flock::MOST_MOVES && boards.count() < budget.threads() {
        for (index, rank) in ranks.iter().enumerate() {
            let tile = max_tile(&boards.board(index), moves, budget).map_err(|stopped| (index, stopped))?;
            rank.store(tile.0, Relaxed);
        }
        return Ok(());
    }
    let solve = if moves <= flock::MOST_MOVES { in_flocks } else { one_by_one };
    let outcome = solve(boards, moves, ranks, budget);
    let unfinished = ranks.iter().position(|rank| rank.load(Relaxed) < FINAL);
    if let (Err(cause), Some(index)) = (outcome, unfinished) {
        let board = boards.board(index);
        let question = Question::largest(&board, moves);
        let best = Tile(ranks[index].load(Relaxed).max(question.to_beat));
        return Err((index, Unfinished { cause, best, bound: Tile(question.enough) }));
    }
    ranks.iter().for_each(|rank| rank.store(rank.load(Relaxed) ^ FINAL, Relaxed));
    Ok(())
}

fn in_flocks(boards: &Packed, moves: usize, ranks: &[AtomicU8], budget: &Budget) -> Result<(), Stop> {
    let next = &AtomicUsize::new(0);
    let bands_at = |index: usize| boards.longer_side(index).div_ceil(4);
    let worker = || {
        let (mut flock, mut unpacked) = (Flock::new(), Vec::new());
        move || {
            let mut end = 0;
            let claim = |start: usize| {
                let mut left = start..boards.count();
                let bands = bands_at(left.next()?);
                let others = left.take(Flock::size(bands) - 1).take_while(|&index| bands_at(index) <= bands);
                end = start + 1 + others.count();
                Some(end)
            };
            let Ok(start) = next.fetch_update(Relaxed, Relaxed, claim) else { return Step::Done };
            unpacked.resize_with(end - start, || boards.board(start));
            (start..end).zip(&mut unpacked).for_each(|(index, board)| boards.unpack_into(index, board));
            for (tile, rank) in flock.solve(&unpacked, moves).zip(&ranks[start..]) {
                rank.store(tile.0 | FINAL, Relaxed);
            }
            Step::More
        }
    };
    let progress = || next.load(Relaxed) as f64 / boards.count() as f64;
    budget.run(worker(), WORKERS_BYTES / flock::MOST_BYTES, worker, progress)
}

fn one_by_one(boards: &Packed, moves: usize, ranks: &[AtomicU8], budget: &Budget) -> Result<(), Stop> {
    let Some(widest) = (0..boards.count()).max_by_key(|&index| boards.longer_side(index)) else {
        return Ok(());
    };
    let (allowance, most_workers) =
        (&Allowance::new(), Question::largest(&boards.board(widest), moves).most_workers());
    budget.run_cases(boards.count(), most_workers, |index| {
        let board = boards.board(index);
        let mut search =
            Search::idle(Question::largest(&board, moves), allowance).starting_from(Cow::Owned(board));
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
            let (mut packed, ranks) =
                (Packed::default(), Vec::from_iter((0..count).map(|_| AtomicU8::new(0))));
            boards.iter().for_each(|board| packed.push(board).unwrap());
            max_tile_batch(&packed, moves, &ranks, &Budget::patient(None, NonZeroUsize::new(3))).unwrap();
            assert_eq!(Vec::from_iter(ranks.iter().map(|rank| Tile(rank.load(Relaxed)))), expected);
        }
    }
}
