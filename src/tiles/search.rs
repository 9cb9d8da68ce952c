//! One worker's branch and bound: take 32 moves from the frontier, play them, queue what has hope.

use super::board::Board;
use super::bound::Scale;
use super::frontier::{Frontier, Plan};
use super::kernel::{CROSSWISE, Kernel, REVERSED, memory_needed};
use super::seen::{Allowance, FIRST_BYTES, Seen};
use super::transpose::{Chunk, LANES};
use crate::budget::Step;
use fearless_simd::{Level, Simd, dispatch};
use std::array::from_fn;

/// A step plays about this many cells in each lane, which takes some tens of microseconds.
const CELLS_PER_STEP: usize = 8192;
/// With fewer moves left than this, playing a board costs less than looking it up.
const FEWEST_REMEMBERED_MOVES: usize = 4;
/// The first two moves take sixteen lanes.
const OPENING_LANES: u32 = 0xffff;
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
    /// The first board, until it has been played.
    root: Option<&'call Board>,
    moves: usize,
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
            root: None,
            moves: question.moves,
            enough: question.enough,
            side,
            level: Level::new(),
            seen: Seen::new(allowance),
            memory: Vec::new(),
        }
    }

    pub fn new(question: Question<'call>, allowance: &'call Allowance) -> Self {
        Self { root: (question.moves > 0).then_some(question.board), ..Self::idle(question, allowance) }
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
        // For the smallest boards, an allocation would be a tenth of the whole search.
        let mut on_stack = [0; memory_needed(1)];
        if CHUNKS > 1 {
            self.memory.resize(memory_needed(CHUNKS), 0);
        }
        let mut kernel =
            Kernel::<S, SIDE, CHUNKS>::new(simd, if CHUNKS > 1 { &mut self.memory } else { &mut on_stack });
        // Lanes in use, their turns, and the moves left before those, if the boards are in the kernel already.
        let mut loaded = self.root.take().map(|root| {
            kernel.load_everywhere(root);
            (OPENING_LANES, from_fn(|lane| lane as u8 / 4 % 4), self.moves)
        });
        for _ in 0..CELLS_PER_STEP / (SIDE * SIDE) {
            let (mut lanes, turns, moves) = match loaded.take() {
                Some(loaded) => loaded,
                None => {
                    let Some(moves) = self.frontier.next_layer() else { return Step::Done };
                    let layer = &mut self.frontier.layers[moves];
                    let batch = layer.batch::<CHUNKS>(self.best);
                    kernel.load(&batch.boards);
                    let (played, turns, rest) = (batch.len, batch.turns, batch.rest);
                    layer.truncate(rest);
                    if played == 0 {
                        continue;
                    }
                    (u32::MAX >> (LANES - played), turns, moves)
                }
            };
            let (slid, moves) = (kernel.slide(&turns), moves - 1);
            self.best = self.best.max(slid.highest);
            // The last move is not played: it gains something only if it merges two of the best tiles.
            if moves == 1 && self.best < self.enough && kernel.can_merge(self.best) != 0 {
                self.best += 1;
            }
            if self.best >= self.enough {
                return Step::Done;
            }
            if moves <= 1 {
                continue;
            }
            if moves + 1 == self.moves {
                // The second move is played in place: four lanes hold each board that the first one made.
                loaded =
                    Some((OPENING_LANES & (slid.merged | !0x2222), from_fn(|lane| lane as u8 % 4), moves));
                continue;
            }

            let weighed = Scale::new(self.best + 1, moves).map(
                #[inline(always)]
                |scale| (scale, kernel.weigh(scale)),
            );
            lanes &= weighed.as_ref().map_or(u32::MAX, |(_, weights)| weights.hopeful);
            if lanes == 0 {
                continue;
            }
            let can_repeat = kernel.can_repeat();
            let boards = kernel.boards();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                // Two turns may go, since they lead to boards that fewer moves reach. Sliding on may change
                // nothing. And sliding back, after a move that merged nothing, is as if that move had been left out.
                let turns = (can_repeat >> lane & 1) as u8
                    | ((slid.merged >> lane & 1) as u8) << REVERSED
                    | 0b11 << CROSSWISE;
                let ceilings = match &weighed {
                    Some((scale, weights)) => {
                        [weights.along[lane], weights.across[lane]].map(|w| scale.ceiling(w))
                    }
                    None => [u8::MAX; 2],
                };
                let plan = Plan { turns: Plan { turns, ceilings }.turns_above(self.best), ceilings };
                if plan.turns != 0
                    && (moves < FEWEST_REMEMBERED_MOVES || self.seen.admit(&boards[lane], moves as u8))
                {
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
