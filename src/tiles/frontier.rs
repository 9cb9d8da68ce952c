//! The moves that a search has still to play, and the order in which it takes them.

use super::bound::{MOST_WEIGHED_MOVES, Scale};
use super::kernel::CROSSWISE;
use super::sieve::{self, Beaten, Sieve};
use super::transpose::{Chunk, LANES};
use fearless_simd::Simd;

/// Far from the last move nothing can be weighed, so the order of play only matters for duplicates,
/// which breadth-first order finds best. A layer there may grow to this many bytes.
const BROAD_LAYER_BYTES: usize = 128 << 10;

/// The sieve costs as much for one board as for all that it can hold.
const FEWEST_SIFTED_TURNS: usize = 160;

/// What is left to do with a stored board.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// Bit `t` is set if turn `t` is to be played.
    pub turns: u8,
    /// What a move along the rows, and along the columns, would leave on a scale that pairs this rank.
    pub weights: [u8; 2],
    pub paired: u8,
}

impl Plan {
    /// The turns that may still beat `best`, which may have risen since the board was weighed.
    #[inline(always)]
    fn turns_above(self, best: u8) -> u8 {
        let needed = Scale::needed_to_beat(best, self.paired);
        let [along, across] = self.weights.map(|weight| 0b11 * u8::from(weight >= needed));
        self.turns & (along | across << CROSSWISE)
    }

    fn pack(self) -> Chunk {
        u128::from(u32::from_le_bytes([self.turns, self.weights[0], self.weights[1], self.paired]))
            .to_le_bytes()
    }

    fn unpack(chunk: &Chunk) -> Self {
        Self { turns: chunk[0], weights: [chunk[1], chunk[2]], paired: chunk[3] }
    }
}

/// A stack of boards that have the same number of moves left. Each is its chunks, then its packed plan.
#[derive(Default)]
pub(super) struct Layer {
    pub entries: Vec<Chunk>,
    /// The number of turns in all the plans.
    waiting: usize,
    /// How many turns have left the stack, for the estimate of progress.
    taken: u64,
    /// The best rank when its boards were sifted, or found too few for that. It is 0 if any has come since.
    sifted_for: u8,
}

/// Up to 32 turns to play. Unused lanes hold some legal turn of a stacked board.
pub(super) struct Batch {
    /// Where each board begins among the layer's entries.
    pub starts: [u32; LANES],
    pub turns: [u8; LANES],
    pub count: usize,
    /// The chunks that stay on the stack.
    pub rest: usize,
}

impl Layer {
    /// Adds a board, unless `admit` says no to it.
    #[inline(always)]
    pub fn push(
        &mut self,
        board: impl ExactSizeIterator<Item = Chunk>,
        plan: Plan,
        admit: impl FnOnce(&[Chunk]) -> bool,
    ) {
        if self.entries.capacity() == 0 {
            self.entries.reserve(LANES * (board.len() + 1));
        }
        let start = self.entries.len();
        self.entries.extend(board);
        if admit(&self.entries[start..]) {
            self.entries.push(plan.pack());
            self.waiting += plan.turns.count_ones() as usize;
            self.sifted_for = 0;
        } else {
            self.entries.truncate(start);
        }
    }

    /// Passes the boards at the top of the stack through the sieve, if there are enough to repay it.
    /// If `best` is beaten, the stack is left as it was.
    #[inline(always)]
    pub fn sift<S: Simd>(
        &mut self,
        simd: S,
        sieve: &mut Sieve,
        chunks: usize,
        best: u8,
    ) -> Result<(), Beaten> {
        let count = (self.entries.len() / (chunks + 1)).min(sieve::BOARDS);
        if std::mem::replace(&mut self.sifted_for, best) == best || self.waiting < FEWEST_SIFTED_TURNS {
            return Ok(());
        }
        let first = self.entries.len() - count * (chunks + 1);
        let (mut starts, mut turns) = ([first as u32; sieve::BOARDS], [0; sieve::BOARDS]);
        for (board, entry) in self.entries[first..].chunks_exact(chunks + 1).enumerate() {
            starts[board] += (board * (chunks + 1)) as u32;
            turns[board] = Plan::unpack(&entry[chunks]).turns_above(best);
        }
        sieve.sift(simd, &self.entries, &starts, &mut turns, best)?;
        let mut end = first;
        for (start, turns) in starts.into_iter().map(|start| start as usize).zip(turns).take(count) {
            let plan = Plan::unpack(&self.entries[start + chunks]);
            let struck = (plan.turns ^ turns).count_ones();
            self.waiting -= struck as usize;
            self.taken += u64::from(struck);
            if turns != 0 {
                self.entries.copy_within(start..start + chunks, end);
                self.entries[end + chunks] = Plan { turns, ..plan }.pack();
                end += chunks + 1;
            }
        }
        self.entries.truncate(end);
        Ok(())
    }

    /// The turns from the top of the stack that may beat `best`. Once they are loaded, their entries go.
    #[inline(always)]
    pub fn batch(&mut self, chunks: usize, best: u8) -> Batch {
        let mut rest = self.entries.len();
        // Every turn is written and only a wanted one is kept, which needs a spare lane but no branch.
        let (mut starts, mut turns, mut len) = ([(rest - chunks - 1) as u32; LANES + 1], [0; LANES + 1], 0);
        let mut taken = 0;
        while rest > 0 {
            let plan = Plan::unpack(&self.entries[rest - 1]);
            let wanted = plan.turns_above(best);
            if len + wanted.count_ones() as usize > LANES {
                break;
            }
            rest -= chunks + 1;
            for turn in 0..4 {
                (starts[len], turns[len]) = (rest as u32, turn);
                len += usize::from(wanted >> turn & 1);
            }
            taken += plan.turns.count_ones() as usize;
        }
        self.waiting -= taken;
        self.taken += taken as u64;
        let ([starts @ .., _], [turns @ .., _]) = (starts, turns);
        Batch { starts, turns, count: len, rest }
    }
}

/// Boards that one worker hands to another.
pub(super) struct Parcel {
    moves: usize,
    entries: Vec<Chunk>,
}

/// One layer for each number of moves left.
pub(super) struct Frontier {
    layers: Vec<Layer>,
    chunks: usize,
}

impl Frontier {
    pub fn new(chunks: usize) -> Self {
        Self { layers: Vec::new(), chunks }
    }

    /// Whether nothing has ever been queued.
    pub fn is_unused(&self) -> bool {
        self.layers.is_empty()
    }

    #[inline(always)]
    pub fn layer(&mut self, moves: usize) -> &mut Layer {
        if moves >= self.layers.len() {
            self.layers.resize_with(moves + 1, Layer::default);
        }
        &mut self.layers[moves]
    }

    /// The most memory that a frontier can take. A layer is only added to while it is not full, by one
    /// batch, and its vector is at most twice as large as it has been.
    pub fn most_bytes(moves: usize, chunks: usize) -> usize {
        let entry = (chunks + 1) * size_of::<Chunk>();
        let broad = moves.saturating_sub(MOST_WEIGHED_MOVES) * BROAD_LAYER_BYTES;
        2 * ((moves * 2 * LANES + sieve::BOARDS) * entry + broad)
    }

    /// The layer to play from: the deepest full one, which bounds the memory, or else the shallowest,
    /// which fills those below it so that few lanes stay empty.
    #[inline(always)]
    pub fn next_layer(&self, sifts: bool) -> Option<usize> {
        let mut shallowest = None;
        for (moves, layer) in self.layers.iter().enumerate() {
            let broad = moves > MOST_WEIGHED_MOVES && size_of_val(&layer.entries[..]) < BROAD_LAYER_BYTES;
            let is_full = if sifts && moves == sieve::MOVES {
                let boards = layer.entries.len() / (self.chunks + 1);
                boards + LANES > sieve::BOARDS || (layer.sifted_for > 0 && layer.waiting > 0)
            } else {
                layer.waiting >= LANES && !broad
            };
            if is_full {
                return Some(moves);
            }
            if layer.waiting > 0 {
                shallowest = Some(moves);
            }
        }
        shallowest
    }

    /// Gives away half the boards of the shallowest layer, which have the most work below them.
    pub fn split(&mut self) -> Option<Parcel> {
        let entry = self.chunks + 1;
        let (moves, layer) = self.layers.iter_mut().enumerate().rfind(|(_, layer)| layer.waiting > 0)?;
        let given = (layer.entries.len() / entry).div_ceil(2);
        let entries: Vec<_> = layer.entries.drain(..given * entry).collect();
        let plans = entries.chunks(entry).map(|entry| Plan::unpack(&entry[self.chunks]));
        layer.waiting -= plans.map(|plan| plan.turns.count_ones() as usize).sum::<usize>();
        Some(Parcel { moves, entries })
    }

    pub fn adopt(&mut self, parcel: Parcel) {
        let chunks = self.chunks;
        for entry in parcel.entries.chunks(chunks + 1) {
            self.layer(parcel.moves).push(
                entry[..chunks].iter().copied(),
                Plan::unpack(&entry[chunks]),
                |_| true,
            );
        }
    }

    /// The turns taken so far, and a guess at those to come if each layer branches as it has.
    pub fn workload(&self) -> (f64, f64) {
        let (mut done, mut to_come, mut above_done, mut above_to_come) = (0.0, 0.0, 0.0_f64, 0.0);
        for layer in self.layers.iter().rev() {
            let (taken, waiting) = (layer.taken as f64, layer.waiting as f64);
            let branching = ((taken + waiting) / above_done.max(1.0)).min(4.0);
            (above_done, above_to_come) = (taken, waiting + above_to_come * branching);
            done += above_done;
            to_come += above_to_come;
        }
        (done, to_come)
    }
}
