//! One worker's branch and bound: take 32 moves from the frontier, play them, queue what has hope.

use super::board::Board;
use super::bound::Scale;
use super::flock;
use super::frontier::{Batch, Frontier, Plan};
use super::kernel::{ANY_SIZE, Kernel, Weights, bands, memory_needed, with_kernel};
use super::seen::{Allowance, FIRST_BYTES, Seen};
use super::sieve::{self, Sieve};
use super::transpose::{Block, LANES, Sources, lanes, scattered};
use crate::budget::Step;
use fearless_simd::{Level, Simd};
use std::array::from_fn;
use std::borrow::Cow;

/// A step plays about this many chunks in each lane, which takes some tens of microseconds.
const CHUNKS_PER_STEP: usize = 512;
/// With fewer moves left than this, playing a board costs less than looking it up.
const FEWEST_REMEMBERED_MOVES: usize = 5;
/// What the workers of one call may take together, beside the tables' [`Allowance`].
pub(super) const WORKERS_BYTES: usize = 96 << 20;

/// In its first batches a search looks for a good tile to prune with. It asks whether the next move beats the
/// best one, plays the heaviest of large boards first, and does not wait to fill the sieve.
const EAGER_BATCHES: usize = 8;
/// With fewer moves left, ordering the boards costs more than it saves.
const FEWEST_ORDERED_MOVES: usize = 4;
/// To order boards, their weight is that of its tiles from so many ranks below the best one, pairs included.
const PROMISING_RANKS: u8 = 2;
/// A shorter search never has enough boards to fill the sieve. Up to 8x8, the kernel alone is faster.
const FEWEST_SIFTED_MOVES: usize = 9;

/// The vector instructions that searches use on this CPU.
pub fn vector_path() -> String {
    let level = format!("{:?}", Level::new());
    level.split('(').next().unwrap_or_default().to_uppercase().replace('_', ".")
}

/// What a search is asked: the highest rank within `moves` that lies in `to_beat + 1..=enough`.
#[derive(Clone, Copy)]
pub(super) struct Question<'board> {
    pub board: &'board Board,
    pub moves: usize,
    /// No lower than any rank on the board.
    pub to_beat: u8,
    pub enough: u8,
}

impl Question<'_> {
    /// How many workers fit in memory at once.
    pub fn most_workers(&self) -> usize {
        let bands = bands(self.board);
        let working = memory_needed(bands) + Sieve::most_bytes(bands) + FIRST_BYTES;
        (WORKERS_BYTES / (Frontier::most_bytes(self.moves, bands * bands) + working)).max(1)
    }
}

/// Turns whose boards are in the kernel. A narrow search stays there, and never needs its frontier.
struct Loaded {
    /// A bit for each lane that the search needs. The others play some legal turn.
    used: u32,
    turns: [u8; LANES],
    moves: usize,
}

pub(super) struct Search<'call> {
    /// The highest rank known to be within reach, or the question's `to_beat`.
    pub best: u8,
    pub frontier: Frontier,
    /// The first board, if this search has it.
    root: Option<Cow<'call, Board>>,
    is_root_waiting: bool,
    /// Whether to dive first. On a small board a dive mostly finds the answer, and often that is the ceiling.
    dives: bool,
    moves: usize,
    enough: u8,
    side: usize,
    batches: usize,
    level: Level,
    seen: Seen<'call>,
    memory: Vec<u8>,
    sieve: Option<Box<Sieve>>,
}

impl<'call> Search<'call> {
    /// A search with nothing to do until it adopts another's boards.
    pub fn idle(question: Question, allowance: &'call Allowance) -> Self {
        let bands = bands(question.board);
        Self {
            best: question.to_beat,
            frontier: Frontier::new(bands * bands),
            root: None,
            is_root_waiting: false,
            dives: false,
            moves: question.moves,
            enough: question.enough,
            side: question.board.longer_side(),
            batches: 0,
            level: Level::new(),
            seen: Seen::new(allowance),
            memory: Vec::new(),
            sieve: (question.moves >= FEWEST_SIFTED_MOVES && bands > 2)
                .then(|| Box::new(Sieve::new(question.board))),
        }
    }

    pub fn new(question: Question<'call>, allowance: &'call Allowance) -> Self {
        Self::idle(question, allowance).starting_from(Cow::Borrowed(question.board))
    }

    /// Gives an idle search the board of its question.
    pub fn starting_from(self, root: Cow<'call, Board>) -> Self {
        let may_climb = self.enough > self.best + 1;
        let dives = may_climb && self.side <= 8 && self.moves > flock::MOST_MOVES;
        Self { root: Some(root), is_root_waiting: self.moves > 0, dives, ..self }
    }

    pub fn has_enough(&self) -> bool {
        self.best >= self.enough
    }

    /// Searches on for a short while.
    pub fn step(&mut self) -> Step {
        if self.has_enough() {
            Step::Done
        } else {
            with_kernel!(self.level, self.side.div_ceil(4), self.play())
        }
    }

    /// In outline, until the step is over:
    ///
    /// 1. take up to 32 turns, which in a wide search have passed the sieve, and play them;
    /// 2. note the best tile, and the one that the next move would make;
    /// 3. weigh the new boards, to learn on which axes they still have hope;
    /// 4. keep their turns in the kernel if they fit there, and else queue the boards that are new.
    ///
    /// A dive is the same loop, except that in step 4 it drops the turns that do not fit. So it proves
    /// nothing, and if it dropped any, the search starts again from the root with the best tile that it found.
    #[inline(always)]
    fn play<S: Simd, const BANDS: usize>(&mut self, simd: S) -> Step {
        // For small boards, an allocation would be a tenth of the whole search.
        let mut on_heap = std::mem::take(&mut self.memory);
        let memory: &mut [u8] = match BANDS {
            1 => &mut [0; memory_needed(1)],
            2 => &mut [0; memory_needed(2)],
            _ => {
                on_heap.resize(memory_needed(self.side.div_ceil(4)), 0);
                &mut on_heap
            }
        };
        let step = self.play_on(simd, &mut Kernel::<S, BANDS>::new(simd, self.side, memory));
        self.memory = on_heap;
        step
    }

    #[inline(always)]
    fn play_on<S: Simd, const BANDS: usize>(&mut self, simd: S, kernel: &mut Kernel<S, BANDS>) -> Step {
        let last_batch = self.batches + CHUNKS_PER_STEP / kernel.chunks();
        let mut loaded = None;
        while loaded.is_some() || self.is_root_waiting || self.batches < last_batch {
            let (slid, used, moves) = if loaded.is_none()
                && std::mem::take(&mut self.is_root_waiting)
                && let Some(root) = &self.root
            {
                self.dives &= self.batches == 0;
                self.batches += 1;
                (kernel.open(root), first_lanes(4), self.moves - 1)
            } else {
                // `or_else` may not be inlined, and its closure would then lose the vector instructions.
                let next = if loaded.is_some() { loaded.take() } else { self.load_next(simd, kernel) };
                let Some(Loaded { used, turns, moves }) = next else { return Step::Done };
                self.batches += 1;
                if used == 0 {
                    continue;
                }
                (kernel.slide(&turns), used, moves - 1)
            };

            // The turns after the first move all fit the kernel, so a close look at its boards saves no batch.
            // It may end the search of a tiny board, though.
            let is_first = moves + 1 == self.moves;
            let looks_closely = BANDS == 1 || !is_first;
            self.note_best(kernel, slid.highest, moves, looks_closely);
            if self.has_enough() {
                return Step::Done;
            }
            if moves <= 1 {
                continue;
            }

            let scale = Scale::new(self.best + 1, moves).filter(|_| looks_closely);
            let weights = match scale {
                Some(scale) => kernel.weigh(&[scale.paired; LANES], scale.needed),
                None => Weights::UNKNOWN,
            };
            let hopeful = weights.hopeful.map(|lanes| lanes & used);
            if hopeful == [0; 2] {
                continue;
            }

            let mut lanes_by_turn = kernel.next_turns(&slid, hopeful);
            if is_first {
                // Every fourth lane has the same board already, so none need be dealt.
                let used = (0..4).map(|turn| lanes_by_turn[turn] << (4 * turn)).sum();
                loaded = Some(Loaded { used, turns: from_fn(|lane| lane as u8 / 4 % 4), moves });
                continue;
            }
            let fits = lanes_by_turn.map(u32::count_ones).iter().sum::<u32>() <= LANES as u32;
            if self.dives && !fits {
                self.is_root_waiting = true;
                lanes_by_turn = preferring(slid.merged, hopeful, lanes_by_turn);
            }
            if self.dives || (fits && self.frontier.is_unused()) {
                let (count, sources, turns) = list_turns(lanes_by_turn);
                kernel.deal(&sources);
                loaded = Some(Loaded { used: first_lanes(count), turns, moves });
                continue;
            }
            let paired = scale.map_or(0, |scale| scale.paired);
            let plan = |lane: usize| Plan {
                turns: (0..4).map(|turn| (lanes_by_turn[turn] >> lane & 1) << turn).sum::<u32>() as u8,
                weights: [weights.along[lane], weights.across[lane]],
                paired,
            };
            let queued = lanes(lanes_by_turn.into_iter().fold(0, |all, lanes| all | lanes));
            if BANDS == ANY_SIZE && self.batches <= EAGER_BATCHES && moves >= FEWEST_ORDERED_MOVES {
                let order = self.heaviest_last(kernel, queued);
                self.queue(kernel.scatter(), order.into_iter(), plan, moves);
            } else {
                self.queue(kernel.scatter(), queued, plan, moves);
            }
        }
        Step::More
    }

    /// The order of play is no rule of pruning: it only finds a good tile sooner.
    #[inline(always)]
    fn heaviest_last<S: Simd, const BANDS: usize>(
        &self,
        kernel: &Kernel<S, BANDS>,
        lanes: impl Iterator<Item = usize>,
    ) -> Vec<usize> {
        let weights = kernel.weigh(&[self.best.saturating_sub(PROMISING_RANKS).max(1); LANES], 0);
        let mut lanes = Vec::from_iter(lanes);
        lanes.sort_by_key(|&lane| weights.along[lane].max(weights.across[lane]));
        lanes
    }

    /// Stacks the new ones among the `boards` of these lanes, which have so many `moves` left.
    #[inline(always)]
    fn queue(
        &mut self,
        boards: &[Block],
        lanes: impl Iterator<Item = usize>,
        plan: impl Fn(usize) -> Plan,
        moves: usize,
    ) {
        let layer = self.frontier.layer(moves);
        for lane in lanes {
            let is_new = |board: &[_]| moves < FEWEST_REMEMBERED_MOVES || self.seen.admit(board, moves as u8);
            layer.push(scattered(boards, lane), plan(lane), is_new);
        }
    }

    /// Loads the next turns of the frontier. `None` is the end of the search.
    #[inline(always)]
    fn load_next<S: Simd, const BANDS: usize>(
        &mut self,
        simd: S,
        kernel: &mut Kernel<S, BANDS>,
    ) -> Option<Loaded> {
        let sieve = self.sieve.as_mut().filter(|_| BANDS == ANY_SIZE && self.batches > EAGER_BATCHES);
        let moves = self.frontier.next_layer(sieve.is_some())?;
        let layer = self.frontier.layer(moves);
        if let Some(sieve) = sieve.filter(|_| moves == sieve::MOVES) {
            let is_beaten = layer.sift(simd, sieve, kernel.chunks(), self.best).is_err();
            self.best += u8::from(is_beaten);
            if is_beaten || layer.entries.is_empty() {
                return (self.best < self.enough).then_some(Loaded { used: 0, turns: [0; LANES], moves });
            }
        }
        let Batch { starts, turns, count, rest } = layer.batch(kernel.chunks(), self.best);
        if count > 0 {
            kernel.load(Sources::new(simd, &layer.entries, &starts, 1));
        }
        layer.entries.truncate(rest);
        Some(Loaded { used: first_lanes(count), turns, moves })
    }

    /// Notes the `highest` rank in the kernel, or the one above it if one of the `moves` left would make that.
    #[inline(always)]
    fn note_best<S: Simd, const BANDS: usize>(
        &mut self,
        kernel: &Kernel<S, BANDS>,
        highest: u8,
        moves: usize,
        looks_closely: bool,
    ) {
        self.best = self.best.max(highest);
        // The last move is not played: it gains something only if it merges two of the best tiles.
        let looks_ahead = moves == 1 || (moves > 1 && looks_closely && self.batches <= EAGER_BATCHES);
        if looks_ahead && highest == self.best && kernel.can_merge(&[self.best.max(1); LANES]) != [0; 2] {
            self.best += 1;
        }
        self.best = self.best.min(self.enough);
    }
}

/// A bit for each of so many lanes.
#[inline(always)]
fn first_lanes(count: usize) -> u32 {
    ((1_u64 << count) - 1) as u32
}

/// The turns of the `favoured` lanes, if any of those has hope, and else all.
#[inline(always)]
fn preferring(favoured: u32, hopeful: [u32; 2], lanes_by_turn: [u32; 4]) -> [u32; 4] {
    let has_hope = favoured & (hopeful[0] | hopeful[1]) != 0;
    if has_hope { lanes_by_turn.map(|lanes| lanes & favoured) } else { lanes_by_turn }
}

/// Up to 32 turns, the crosswise ones first: how many, and for each its lane and which turn it is.
/// The rest repeat a legal one.
#[inline(always)]
fn list_turns(lanes_by_turn: [u32; 4]) -> (usize, [u8; LANES], [u8; LANES]) {
    let mut left = lanes_by_turn.into_iter().fold(0, |all, lanes| all << LANES | u128::from(lanes));
    let (count, mut codes) = ((left.count_ones() as usize).min(LANES), [0; LANES]);
    for code in &mut codes[..count] {
        *code = left.trailing_zeros() as u8;
        left &= left - 1;
    }
    (count, codes.map(|code| code % LANES as u8), codes.map(|code| 3 - code / LANES as u8))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::Tile;
    use crate::tiles::testing::{back_ends, exhaustive, random_board};

    /// Without a ceiling to stop at, the search has to prove every answer.
    fn agrees_with_exhaustive_search(board: &Board, most_moves: usize) {
        for (moves, answer) in exhaustive(board, most_moves).into_iter().enumerate() {
            for level in back_ends() {
                let allowance = Allowance::new();
                let question = Question { board, moves, to_beat: board.largest().0, enough: 64 };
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
        for (side, moves) in [(3, 24), (4, 16), (4, 9), (5, 11), (10, 8)].repeat(8) {
            agrees_with_exhaustive_search(&random_board(&mut rng, side, side), moves);
        }
    }

    #[test]
    fn searches_that_fill_the_sieve_agree_with_exhaustive_search() {
        let mut rng = fastrand::Rng::with_seed(12);
        for (side, kinds) in [(10, 10), (12, 4), (13, 18), (16, 9)] {
            let cells = (0..side * side).map(|_| Tile(rng.u8(1..=kinds)));
            agrees_with_exhaustive_search(&Board::new(side, cells.collect()).unwrap(), 10);
        }
    }

    #[test]
    fn every_padding_agrees_with_exhaustive_search() {
        let mut rng = fastrand::Rng::with_seed(4);
        for side in (3..26).chain([31, 32, 33, 47, 63, 64]) {
            let other = rng.usize(1..=side);
            for (height, width) in [(side, side), (other, side), (side, other)] {
                agrees_with_exhaustive_search(&random_board(&mut rng, height, width), 4);
            }
        }
    }
}
