//! The transposition table: boards that a search has already queued.
//!
//! A board that was queued with at least as many moves left will have every play tried that this copy
//! could start, against a best tile that is no higher than the final one. So this copy can be dropped.
//! Whole boards are compared, and forgetting one only costs time.

use super::transpose::Chunk;
use foldhash::fast::FixedState;
use hashbrown::hash_table::{Entry, HashTable};
use std::hash::{BuildHasher, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What a table may hold without asking its [`Allowance`]. It stays in the CPU's cache.
pub(super) const FIRST_BYTES: usize = 256 << 10;
/// What all the tables of one call may add to that.
const SHARED_BYTES: usize = 96 << 20;
/// The room that a table starts with, which most searches of small boards never outgrow.
const FIRST_BOARDS: usize = 448;
/// The index has up to 16/7 slots for each board, and its old half lingers while it grows.
const INDEX_BYTES_PER_BOARD: usize = 4 * size_of::<Slot>();

/// The memory that the tables of one call share.
pub(super) struct Allowance(AtomicUsize);

impl Allowance {
    pub fn new() -> Self {
        Self(AtomicUsize::new(SHARED_BYTES))
    }

    fn claim(&self, bytes: usize) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes)).is_ok()
    }
}

struct Slot {
    hash: u32,
    board: u32,
    moves: u8,
}

pub(super) struct Seen<'call> {
    index: HashTable<Slot>,
    boards: Vec<Chunk>,
    /// The bytes that the table may fill.
    room: usize,
    /// Duplicates found since the table was last full, of boards that one half its size would not hold.
    distant_hits: usize,
    allowance: &'call Allowance,
}

impl<'call> Seen<'call> {
    pub fn new(allowance: &'call Allowance) -> Self {
        Self { index: HashTable::new(), boards: Vec::new(), room: FIRST_BYTES, distant_hits: 0, allowance }
    }

    /// Notes a board, and says whether it is new or has more moves left than it had before.
    #[inline(always)]
    pub fn admit(&mut self, board: &[Chunk], moves: u8) -> bool {
        let capacity = self.room / (size_of_val(board) + INDEX_BYTES_PER_BOARD);
        if self.index.len() >= capacity.min(self.index.capacity()) {
            self.make_room(capacity, board.len());
        }
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(board.as_flattened());
        let hash = hasher.finish() as u32;
        let (known, count) = (&self.boards, self.index.len());
        let same = |slot: &Slot| {
            slot.hash == hash && known[slot.board as usize * board.len()..][..board.len()] == *board
        };
        match self.index.entry(spread(hash), same, |slot| spread(slot.hash)) {
            Entry::Occupied(entry) => {
                let slot = entry.into_mut();
                self.distant_hits += usize::from(count - slot.board as usize > capacity / 4);
                let is_deeper = moves > slot.moves;
                slot.moves = slot.moves.max(moves);
                is_deeper
            }
            Entry::Vacant(entry) => {
                entry.insert(Slot { hash, board: count as u32, moves });
                self.boards.extend_from_slice(board);
                true
            }
        }
    }

    /// Grows a table whose old boards still come back, and empties one whose boards do not.
    #[cold]
    fn make_room(&mut self, capacity: usize, chunks: usize) {
        let len = self.index.len();
        if len >= capacity {
            if self.distant_hits * 256 >= len && self.allowance.claim(self.room) {
                self.room *= 2;
            } else {
                self.index.clear();
                self.boards.clear();
            }
            self.distant_hits = 0;
        } else {
            self.index.reserve(len.max(FIRST_BOARDS.min(capacity)), |slot| spread(slot.hash));
        }
        let most = self.room / (chunks * size_of::<Chunk>() + INDEX_BYTES_PER_BOARD);
        self.boards.reserve_exact(self.index.capacity().min(most) * chunks - self.boards.len());
    }
}

impl Drop for Seen<'_> {
    fn drop(&mut self) {
        if self.room > FIRST_BYTES {
            self.allowance.0.fetch_add(self.room - FIRST_BYTES, Relaxed);
        }
    }
}

/// The index reads both ends of a 64-bit hash.
#[inline(always)]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
