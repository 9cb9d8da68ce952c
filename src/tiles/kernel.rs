//! The vector slide: 32 boards at once, one in each lane, each in a direction of its own.
//!
//! Boards are square here and every slide goes left; a lane chooses its direction by being turned
//! first. The board stays turned, since turning a board does not change what it can reach.

use super::board::Board;
use super::bound::Scale;
use super::transpose::{Cell, Chunk, LANES, gather, scatter};
use fearless_simd::{mask8x32, prelude::*, u8x16, u8x32};

/// A turn is a number below 4. With this bit, the rows are reversed before the slide.
pub(super) const REVERSED: u8 = 1;
/// With this bit of a turn, the columns become the rows first.
pub(super) const CROSSWISE: u8 = 2;

type Grid<const SIDE: usize> = [[Cell; SIDE]; SIDE];

/// Working memory for boards of `SIDE` x `SIDE` cells, each stored in `CHUNKS` chunks.
pub(super) struct Kernel<'memory, S, const SIDE: usize, const CHUNKS: usize> {
    simd: S,
    before: &'memory mut [[Cell; 16]; CHUNKS],
    after: &'memory mut [[Cell; 16]; CHUNKS],
}

/// The bytes of zeroed memory that a kernel needs, with room to align them.
pub(super) const fn memory_needed(chunks: usize) -> usize {
    2 * chunks * size_of::<[Cell; 16]>() + size_of::<Cell>()
}

/// What a slide did.
pub(super) struct Slid {
    /// The highest rank on any of the boards.
    pub highest: u8,
    /// A bit for each lane where something merged.
    pub merged: u32,
}

/// For each lane, what a move would leave on a [`Scale`].
pub(super) struct Weights {
    /// After a move along the rows.
    pub along: [u8; LANES],
    /// After a move along the columns.
    pub across: [u8; LANES],
    /// For those two axes, a bit for each lane where the weight is enough.
    pub hopeful: [u32; 2],
}

impl Weights {
    /// For boards that cannot be weighed.
    pub const UNKNOWN: Self =
        Self { along: [u8::MAX; LANES], across: [u8::MAX; LANES], hopeful: [u32::MAX; 2] };
}

impl<'memory, S: Simd, const SIDE: usize, const CHUNKS: usize> Kernel<'memory, S, SIDE, CHUNKS> {
    #[inline(always)]
    pub fn new(simd: S, memory: &'memory mut [u8]) -> Self {
        let misalignment = memory.as_ptr().addr().wrapping_neg() % size_of::<Cell>();
        let [before, after, ..] =
            memory[misalignment..].as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0
        else {
            unreachable!("the memory has the size that `memory_needed` gives")
        };
        Self { simd, before, after }
    }

    /// Puts a board into each lane.
    #[inline(always)]
    pub fn load(&mut self, boards: &[&[Chunk; CHUNKS]; LANES]) {
        gather(self.simd, boards, self.after);
    }

    /// Puts one board into every lane.
    #[inline(always)]
    pub fn load_everywhere(&mut self, board: &Board) {
        for (row, stored) in board.rows().zip(grid::<SIDE, CHUNKS>(self.after)) {
            row.iter().zip(stored).for_each(|(tile, cell)| *cell = [tile.0; LANES]);
        }
    }

    /// Gives each lane the board of the lane that `sources` names for it.
    #[inline(always)]
    pub fn deal(&mut self, sources: &[u8; LANES]) {
        let sources = load(self.simd, sources);
        for cell in grid::<SIDE, CHUNKS>(self.after).as_flattened_mut() {
            load(self.simd, cell).swizzle_dyn(sources).store_array(cell);
        }
    }

    /// Turns and slides the board in each lane.
    #[inline(always)]
    pub fn slide(&mut self, turns: &[u8; LANES]) -> Slid {
        let simd = self.simd;
        std::mem::swap(&mut self.before, &mut self.after);
        let turns = load(simd, turns);
        let (reversed, crosswise) = (has_bit(turns, REVERSED), has_bit(turns, CROSSWISE));
        let before: &Grid<SIDE> = grid(self.before);
        let zero = u8x32::splat(simd, 0);
        let (mut highest, mut merged) = (zero, zero);
        let mut gaps = [zero; SIDE];
        for (index, line) in grid::<SIDE, CHUNKS>(self.after).iter_mut().enumerate() {
            for near in 0..SIDE.div_ceil(2) {
                let far = SIDE - 1 - near;
                let at_near =
                    crosswise.select(load(simd, &before[near][index]), load(simd, &before[index][near]));
                let at_far =
                    crosswise.select(load(simd, &before[far][index]), load(simd, &before[index][far]));
                reversed.select(at_far, at_near).store_array(&mut line[near]);
                reversed.select(at_near, at_far).store_array(&mut line[far]);
            }
            merged |= merge(simd, line, &mut gaps, &mut highest);
            close_gaps(simd, line, &gaps);
        }
        self.after.as_flattened_mut()[SIDE * SIDE..].fill([0; LANES]);
        Slid { highest: highest.reduce_max(), merged: !merged.simd_eq(zero).to_bitmask() as u32 }
    }

    /// Weighs the boards that the last slide made. No rank on them exceeds the one that `scale` wants.
    #[inline(always)]
    pub fn weigh(&mut self, scale: Scale) -> Weights {
        let simd = self.simd;
        let zero = u8x32::splat(simd, 0);
        let paired = u8x32::splat(simd, scale.paired);
        let units = [0, 1, 2, 4, 8, 16, 32, 64, 128, 255, 255, 255, 255, 255, 255, 255];
        let units = u8x32::block_splat(u8x16::load_array(simd, units));
        let after: &Grid<SIDE> = grid(self.after);
        let (mut heavier, mut along, mut across) = (zero, zero, zero);
        for (index, row) in after.iter().enumerate() {
            // An open lane is all ones: its last tile has the paired rank and no partner yet.
            let (mut open_along, mut pairs_along) = (zero, zero);
            let (mut open_across, mut pairs_across) = (zero, zero);
            for (place, cell) in row.iter().enumerate() {
                let cell = load(simd, cell);
                heavier =
                    heavier.saturating_add(units.swizzle_dyn_within_blocks(cell.saturating_sub(paired)));
                // The slide left no gaps in the rows.
                let matches = ones(cell.simd_eq(paired));
                pairs_along -= matches & open_along;
                open_along = matches & !open_along;

                let cell = load(simd, &after[place][index]);
                let matches = ones(cell.simd_eq(paired));
                pairs_across -= matches & open_across;
                open_across = (matches & !open_across) | (ones(cell.simd_eq(zero)) & open_across);
            }
            along = along.saturating_add(pairs_along);
            across = across.saturating_add(pairs_across);
        }
        let (along, across) = (heavier.saturating_add(along), heavier.saturating_add(across));
        let needed = u8x32::splat(simd, scale.needed);
        let hopeful = [along.simd_ge(needed).to_bitmask() as u32, across.simd_ge(needed).to_bitmask() as u32];
        Weights { along: along.to_array(), across: across.to_array(), hopeful }
    }

    /// A bit for each lane where the next move can merge two tiles of this rank.
    #[inline(always)]
    pub fn can_merge(&mut self, rank: u8) -> u32 {
        let simd = self.simd;
        let (zero, rank) = (u8x32::splat(simd, 0), u8x32::splat(simd, rank));
        let after: &Grid<SIDE> = grid(self.after);
        let mut found = zero;
        for (index, row) in after.iter().enumerate() {
            let (mut last_along, mut last_across) = (zero, zero);
            for (place, cell) in row.iter().enumerate() {
                let matches = ones(load(simd, cell).simd_eq(rank));
                found |= matches & last_along;
                last_along = matches;

                let cell = load(simd, &after[place][index]);
                let matches = ones(cell.simd_eq(rank));
                found |= matches & last_across;
                last_across = matches | (ones(cell.simd_eq(zero)) & last_across);
            }
        }
        !found.simd_eq(zero).to_bitmask() as u32
    }

    /// A bit for each lane where sliding left once more would change the board.
    #[inline(always)]
    pub fn can_repeat(&mut self) -> u32 {
        let zero = u8x32::splat(self.simd, 0);
        let mut merging = zero;
        for row in grid::<SIDE, CHUNKS>(self.after) {
            for place in 1..SIDE {
                let cell = load(self.simd, &row[place]);
                merging |= cell & ones(cell.simd_eq(load(self.simd, &row[place - 1])));
            }
        }
        !merging.simd_eq(zero).to_bitmask() as u32
    }

    /// The boards that the last slide made, in stored form.
    #[inline(always)]
    pub fn boards(&mut self) -> &[[Chunk; CHUNKS]; LANES] {
        let bytes = self.before.as_flattened_mut().as_flattened_mut();
        let boards = &mut bytes.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0[0];
        scatter(self.simd, self.after, boards);
        boards
    }
}

#[inline(always)]
fn grid<const SIDE: usize, const CHUNKS: usize>(cells: &mut [[Cell; 16]; CHUNKS]) -> &mut Grid<SIDE> {
    &mut cells.as_flattened_mut().as_chunks_mut().0.as_chunks_mut().0[0]
}

/// 255, which also serves as -1, in the lanes of the mask, and 0 elsewhere.
#[inline(always)]
fn ones<S: Simd>(mask: mask8x32<S>) -> u8x32<S> {
    mask.to_vector().cast_unsigned()
}

#[inline(always)]
fn has_bit<S: Simd>(bytes: u8x32<S>, bit: u8) -> mask8x32<S> {
    (bytes & bit).simd_eq(bit)
}

#[inline(always)]
fn load<S: Simd>(simd: S, cell: &Cell) -> u8x32<S> {
    u8x32::load_array_ref(simd, cell)
}

/// Merges a line and keeps its order, but leaves gaps anywhere, and counts those before each place.
/// Returns zero in the lanes where nothing merged.
#[inline(always)]
fn merge<S: Simd, const SIDE: usize>(
    simd: S,
    line: &mut [Cell; SIDE],
    gaps: &mut [u8x32<S>; SIDE],
    highest: &mut u8x32<S>,
) -> u8x32<S> {
    let zero = u8x32::splat(simd, 0);
    // A tile is held back until the next one shows whether it merges.
    let (mut held, mut merged, mut count) = (load(simd, &line[0]), zero, zero);
    for place in 1..SIDE {
        let cell = load(simd, &line[place]);
        let (empty, equal) = (ones(cell.simd_eq(zero)), ones(cell.simd_eq(held)));
        let settled = (held - equal) & !empty;
        settled.store_array(&mut line[place - 1]);
        count -= ones(settled.simd_eq(zero));
        (gaps[place], *highest) = (count, highest.max(settled));
        merged |= cell & equal;
        held = (held & empty) | (cell & !equal);
    }
    held.store_array(&mut line[SIDE - 1]);
    *highest = highest.max(held);
    merged
}

/// Moves each tile left by the number of gaps before it: by 1, 2, 4, ... for each bit of that number.
///
/// The counts need not move with the tiles. A tile that has gone `d` places passed at most `d` gaps, and
/// `d` is the low bits of its count, so the count at its new place has the same high bits as its own.
#[inline(always)]
fn close_gaps<S: Simd, const SIDE: usize>(simd: S, line: &mut [Cell; SIDE], gaps: &[u8x32<S>; SIDE]) {
    shift::<S, SIDE, 1>(simd, line, gaps);
    shift::<S, SIDE, 2>(simd, line, gaps);
    shift::<S, SIDE, 4>(simd, line, gaps);
    shift::<S, SIDE, 8>(simd, line, gaps);
    shift::<S, SIDE, 16>(simd, line, gaps);
    shift::<S, SIDE, 32>(simd, line, gaps);
}

#[inline(always)]
fn shift<S: Simd, const SIDE: usize, const BY: usize>(
    simd: S,
    line: &mut [Cell; SIDE],
    gaps: &[u8x32<S>; SIDE],
) {
    for place in BY..SIDE {
        let cell = load(simd, &line[place]);
        let moving = cell & ones(has_bit(gaps[place], BY as u8));
        (cell ^ moving).store_array(&mut line[place]);
        (load(simd, &line[place - BY]) | moving).store_array(&mut line[place - BY]);
    }
}

#[cfg(test)]
mod tests;
