//! One worker's branch and bound: take 32 moves from the frontier, play them, queue what has hope.

use super::board::Board;
use super::bound::Scale;
use super::frontier::{Frontier, Plan};
use super::kernel::{Kernel, memory_needed};
use super::seen::{Allowance, FIRST_BYTES, Seen};
use super::transpose::{Chunk, LANES};
use crate::budget::Step;
use fearless_simd::{Level, Simd, dispatch};

/// A step plays about this many cells in each lane, which takes some tens of microseconds.
const CELLS_PER_STEP: usize = 8192;
/// With fewer moves left than this, playing a board costs less than looking it up.
const FEWEST_REMEMBERED_MOVES: usize = 3;
/// What the workers of one call may take together, beside the tables' [`Allowance`].
const WORKERS_BYTES: usize = 96 << 20;

/// Lists the sides that the kernel is compiled for.
///
/// A board is padded with empty cells up to the next of them. That changes nothing: after any move the
/// tiles stand as they would have, shifted as a whole towards a farther wall.
macro_rules! padded_sides {
    ($($side:literal)*) => {
        const SIDES: &[usize] = &[$($side),*];

        impl Search<'_> {
            fn play_some(&mut self) -> Step {
                match self.side {
                    $($side => dispatch!(self.level, simd => self.play::<_, $side, { chunks($side) }>(simd)),)*
                    _ => unreachable!("the side is one of `SIDES`"),
                }
            }
        }
    };
}
padded_sides!(4 6 8 12 16 20 24 32 48 64);

pub(super) const fn chunks(side: usize) -> usize {
    (side * side).div_ceil(size_of::<Chunk>())
}

fn padded_side(board: &Board) -> usize {
    let longest = board.width().max(board.height());
    SIDES[SIDES.partition_point(|&side| side < longest)]
}

/// The vector instructions that searches use on this CPU.
pub fn vector_path() -> String {
    let level = format!("{:?}", Level::new());
    level.split('(').next().unwrap_or_default().to_uppercase().replace('_', ".")
}

/// What a search is asked: the highest rank within `moves` that lies in `beaten + 1..=enough`.
#[derive(Clone, Copy)]
pub(super) struct Question<'board> {
    pub board: &'board Board,
    pub moves: usize,
    /// No lower than any rank on the board.
    pub beaten: u8,
    pub enough: u8,
}

impl Question<'_> {
    /// How many workers fit in memory at once.
    pub fn most_workers(&self) -> usize {
        let chunks = chunks(padded_side(self.board));
        (WORKERS_BYTES / (Frontier::most_bytes(self.moves, chunks) + memory_needed(chunks) + FIRST_BYTES))
            .max(1)
    }
}

pub(super) struct Search<'call> {
    /// The highest rank seen, or the question's `beaten`.
    pub best: u8,
    pub frontier: Frontier,
    enough: u8,
    side: usize,
    level: Level,
    seen: Seen<'call>,
    memory: Vec<u8>,
}

impl<'call> Search<'call> {
    /// A search with nothing to do until it adopts another's boards.
    pub fn idle(question: Question, allowance: &'call Allowance) -> Self {
        let side = padded_side(question.board);
        Self {
            best: question.beaten,
            frontier: Frontier::new(question.moves, chunks(side)),
            enough: question.enough,
            side,
            level: Level::new(),
            seen: Seen::new(allowance),
            memory: vec![0; memory_needed(chunks(side))],
        }
    }

    pub fn new(question: Question, allowance: &'call Allowance) -> Self {
        let mut search = Self::idle(question, allowance);
        if question.moves > 0 {
            let root = &mut search.memory[..chunks(search.side) * size_of::<Chunk>()];
            for (row, padded) in question.board.rows().zip(root.chunks_mut(search.side)) {
                row.iter().zip(padded).for_each(|(tile, cell)| *cell = tile.0);
            }
            let plan = Plan { turns: Plan::EVERY_TURN, ceilings: [question.enough; 2] };
            search.frontier.layers[question.moves].push(root.as_chunks().0, plan);
        }
        search
    }

    pub fn has_enough(&self) -> bool {
        self.best >= self.enough
    }

    /// Searches on for a short while.
    pub fn step(&mut self) -> Step {
        if self.has_enough() { Step::Done } else { self.play_some() }
    }

    #[inline(always)]
    fn play<S: Simd, const SIDE: usize, const CHUNKS: usize>(&mut self, simd: S) -> Step {
        let mut kernel = Kernel::<S, SIDE, CHUNKS>::new(simd, &mut self.memory);
        for _ in 0..CELLS_PER_STEP / (SIDE * SIDE) {
            let Some(moves) = self.frontier.next_layer() else { return Step::Done };
            let layer = &mut self.frontier.layers[moves];
            let batch = layer.batch::<CHUNKS>(self.best);
            let (played, rest) = (batch.len, batch.rest);
            if played > 0 {
                self.best = self.best.max(kernel.slide(&batch.boards, &batch.turns));
            }
            layer.truncate(rest);
            if self.best >= self.enough {
                return Step::Done;
            }
            let moves = moves - 1;
            if played == 0 || moves == 0 {
                continue;
            }

            let weighed = match Scale::new(self.best + 1, moves) {
                Some(scale) => Some((scale, kernel.weigh(scale))),
                None => None,
            };
            let mut lanes =
                u32::MAX >> (LANES - played) & weighed.as_ref().map_or(u32::MAX, |(_, w)| w.hopeful);
            if lanes == 0 {
                continue;
            }
            let can_repeat = kernel.can_repeat();
            let boards = kernel.boards();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                // A move that changes nothing leaves this board with fewer moves, so turn 0 may go.
                let turns = Plan::EVERY_TURN ^ u8::from(can_repeat >> lane & 1 == 0);
                let ceilings = match &weighed {
                    Some((scale, weights)) => {
                        [weights.along[lane], weights.across[lane]].map(|w| scale.ceiling(w))
                    }
                    None => [u8::MAX; 2],
                };
                let plan = Plan { turns: Plan { turns, ceilings }.turns_above(self.best), ceilings };
                if moves < FEWEST_REMEMBERED_MOVES || self.seen.admit(&boards[lane], moves as u8) {
                    self.frontier.layers[moves].push(&boards[lane], plan);
                }
            }
        }
        Step::More
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::testing::{back_ends, exhaustive, random_board};

    /// Without a ceiling to stop at, the search has to prove every answer.
    fn agrees_with_exhaustive_search(board: &Board, most_moves: usize) {
        for (moves, answer) in exhaustive(board, most_moves).into_iter().enumerate() {
            for level in back_ends() {
                let allowance = Allowance::new();
                let question = Question { board, moves, beaten: board.largest().0, enough: 64 };
                let mut search = Search { level, ..Search::new(question, &allowance) };
                while search.step() == Step::More {}
                assert_eq!(search.best, answer.0, "{board:?} in {moves} on {level:?}");
            }
        }
    }

    #[test]
    fn small_boards_agree_with_exhaustive_search() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..400 {
            let (height, width) = (rng.usize(1..8), rng.usize(1..8));
            agrees_with_exhaustive_search(&random_board(&mut rng, height, width), 7);
        }
    }

    #[test]
    fn long_games_agree_with_exhaustive_search() {
        let mut rng = fastrand::Rng::with_seed(3);
        for (side, moves) in [(3, 24), (4, 16), (5, 11)].repeat(10) {
            agrees_with_exhaustive_search(&random_board(&mut rng, side, side), moves);
        }
    }

    #[test]
    fn every_padding_agrees_with_exhaustive_search() {
        let mut rng = fastrand::Rng::with_seed(4);
        for side in SIDES.iter().flat_map(|&side| [side - 1, side, (side + 1).min(64)]) {
            let other = rng.usize(1..=side);
            for (height, width) in [(side, side), (other, side), (side, other)] {
                agrees_with_exhaustive_search(&random_board(&mut rng, height, width), 4);
            }
        }
    }
}
