//! One worker's branch and bound: take 32 moves from the frontier, play them, queue what has hope.

use super::board::Board;
use super::bound::Scale;
use super::frontier::{Batch, Frontier, Plan};
use super::kernel::{Kernel, Weights, memory_needed};
use super::seen::{Allowance, FIRST_BYTES, Seen};
use super::transpose::{Chunk, LANES};
use crate::budget::Step;
use fearless_simd::{Level, Simd, dispatch};
use std::array::from_fn;

/// A step plays about this many cells in each lane, which takes some tens of microseconds.
const CELLS_PER_STEP: usize = 8192;
/// With fewer moves left than this, playing a board costs less than looking it up.
const FEWEST_REMEMBERED_MOVES: usize = 5;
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

/// Turns whose boards are in the kernel. A narrow search stays there, and never needs its frontier.
struct Loaded {
    count: usize,
    turns: [u8; LANES],
    moves: usize,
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
            frontier: Frontier::new(chunks(side)),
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
        let mut loaded = None;
        if let Some(root) = self.root.take() {
            kernel.load_everywhere(root);
            loaded = Some(Loaded { count: 4, turns: from_fn(|lane| lane as u8 % 4), moves: self.moves });
        }
        let mut batches = 0;
        while loaded.is_some() || batches < CELLS_PER_STEP / (SIDE * SIDE) {
            batches += 1;
            let Loaded { count, turns, moves } = match loaded.take() {
                Some(loaded) => loaded,
                None => {
                    let Some(moves) = self.frontier.next_layer() else { return Step::Done };
                    let layer = self.frontier.layer(moves);
                    let Batch { boards, turns, count, rest } = layer.batch::<CHUNKS>(self.best);
                    kernel.load(&boards);
                    layer.truncate(rest);
                    Loaded { count, turns, moves }
                }
            };
            if count == 0 {
                continue;
            }
            let (slid, moves) = (kernel.slide(&turns), moves - 1);
            self.best = self.best.max(slid.highest);
            // The last move is not played: it gains something only if it merges two of the best tiles.
            if moves == 1 && self.best < self.enough && kernel.can_merge(self.best.max(1)) != 0 {
                self.best += 1;
            }
            if self.best >= self.enough {
                return Step::Done;
            }
            if moves <= 1 {
                continue;
            }

            let scale = Scale::new(self.best + 1, moves);
            let weights = if let Some(scale) = scale { kernel.weigh(scale) } else { Weights::UNKNOWN };
            let [along, across] = weights.hopeful.map(|lanes| lanes & u32::MAX >> (LANES - count));
            if along | across == 0 {
                continue;
            }
            // Two turns may go, since they lead to boards that fewer moves reach: sliding on, if it changes
            // nothing, and sliding back after a move that merged nothing, which is as if that move was left out.
            let lanes_by_turn = [along & kernel.can_repeat(), along & slid.merged, across, across];
            if self.frontier.is_unused()
                && lanes_by_turn.map(u32::count_ones).iter().sum::<u32>() <= LANES as u32
            {
                let (count, sources, turns) = list_turns(lanes_by_turn);
                kernel.deal(&sources);
                loaded = Some(Loaded { count, turns, moves });
                continue;
            }

            let (boards, layer) = (kernel.boards(), self.frontier.layer(moves));
            let paired = scale.map_or(0, |scale| scale.paired);
            let mut lanes = lanes_by_turn.into_iter().fold(0, |all, lanes| all | lanes);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let turns = (0..4).map(|turn| (lanes_by_turn[turn] >> lane & 1) << turn).sum::<u32>() as u8;
                let weights = [weights.along[lane], weights.across[lane]];
                if moves < FEWEST_REMEMBERED_MOVES || self.seen.admit(&boards[lane], moves as u8) {
                    layer.push(&boards[lane], Plan { turns, weights, paired });
                }
            }
        }
        Step::More
    }
}

/// How many turns there are, and for each its lane and which turn it is. The rest repeat a legal one.
#[inline(always)]
fn list_turns(lanes_by_turn: [u32; 4]) -> (usize, [u8; LANES], [u8; LANES]) {
    let mut left = lanes_by_turn.into_iter().rfold(0, |all, lanes| all << LANES | u128::from(lanes));
    let (count, mut codes) = (left.count_ones() as usize, [0; LANES]);
    for code in &mut codes[..count] {
        *code = left.trailing_zeros() as u8;
        left &= left - 1;
    }
    (count, codes.map(|code| code % LANES as u8), codes.map(|code| code / LANES as u8))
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
