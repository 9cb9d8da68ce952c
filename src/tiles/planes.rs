//! 256 boards as bit planes: a vector holds one bit of one cell of each, so a slide is only and, or and xor.
//!
//! All the boards play the same turn. As in [`super::kernel`], every slide goes left and a board stays turned.
//! A tile is held as a *code* of `BITS` bits: its rank, shifted so that the wanted rank is all ones. An empty
//! cell is 0.

use super::board::MAX_SIDE;
use super::kernel::{CROSSWISE, REVERSED};
use super::lines::{has_bit, load, ones};
use super::transpose::{Block, LANES, Sources};
use fearless_simd::{prelude::*, u8x32};
use std::array::from_fn;

/// Board `LANES * group + lane` has bit `group` of byte `lane`.
pub(super) const GROUPS: usize = 8;

/// One bit of each board.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Plane([u8; LANES]);

type Code<S, const BITS: usize> = [u8x32<S>; BITS];

#[inline(always)]
fn read<S: Simd, const BITS: usize>(simd: S, cell: &[Plane; BITS]) -> Code<S, BITS> {
    let mut code = [u8x32::splat(simd, 0); BITS];
    for bit in 0..BITS {
        code[bit] = load(simd, &cell[bit].0);
    }
    code
}

#[inline(always)]
fn is_tile<S: Simd, const BITS: usize>(code: &Code<S, BITS>) -> u8x32<S> {
    let mut any = code[0];
    for &plane in &code[1..] {
        any |= plane;
    }
    any
}

/// The boards whose tile is so many ranks below the wanted one.
#[inline(always)]
fn is_below_by<S: Simd, const BITS: usize>(code: &Code<S, BITS>, ranks: usize) -> u8x32<S> {
    let mut all = code[BITS - 1];
    for bit in (0..BITS - 1).rev() {
        all &= if ranks >> bit & 1 == 1 { !code[bit] } else { code[bit] };
    }
    all
}

#[inline(always)]
pub(super) fn is_clear<S: Simd>(plane: u8x32<S>) -> bool {
    plane.simd_eq(0).all_true()
}

/// What a move would leave on a [`super::bound::Scale`].
pub(super) struct Weighed<S: Simd> {
    /// The boards that have hope along the rows, and along the columns.
    pub hopeful: [u8x32<S>; 2],
    /// The boards that hold the wanted tile. A further slide may overflow their codes.
    pub reached: u8x32<S>,
}

pub(super) struct Planes {
    side: usize,
    /// Row by row, `BITS` for each cell.
    planes: Vec<Plane>,
    /// How many cells of each row are in use. The others count as empty, whatever their memory holds.
    lengths: [u8; MAX_SIDE],
}

impl Planes {
    pub fn new(side: usize) -> Self {
        Self { side, planes: Vec::new(), lengths: [0; MAX_SIDE] }
    }

    #[inline(always)]
    fn cells_mut<const BITS: usize>(&mut self) -> &mut [[Plane; BITS]] {
        let count = self.side * self.side * BITS;
        self.planes.reserve_exact(count.saturating_sub(self.planes.len()));
        self.planes.resize(count, Plane::default());
        self.planes.as_chunks_mut().0
    }

    /// Takes in stored boards that a slide made, none of whose tiles is above the `wanted` rank.
    #[inline(always)]
    pub fn load<S: Simd, const BITS: usize>(&mut self, simd: S, groups: &[Sources; GROUPS], wanted: u8) {
        let (side, bands, zero) = (self.side, self.side / 4, u8x32::splat(simd, 0));
        let shift = ((1_u8 << BITS) - 1).wrapping_sub(wanted);
        let (cells, mut lengths) = (self.cells_mut::<BITS>(), [0; MAX_SIDE]);
        let mut blocks: [Block; GROUPS] = [[[0; LANES]; 16]; GROUPS];
        for chunk in 0..bands * bands {
            for (sources, block) in groups.iter().zip(&mut blocks) {
                sources.gather(simd, chunk, block);
            }
            for index in 0..16 {
                let mut code = [zero; BITS];
                for block in blocks.iter().rev() {
                    let ranks = load(simd, &block[index]);
                    let codes = (ranks + shift) & !ones(ranks.simd_eq(zero));
                    for (bit, plane) in code.iter_mut().enumerate() {
                        *plane = *plane + *plane - ones(has_bit(codes, 1 << bit));
                    }
                }
                let (row, column) = (chunk / bands * 4 + index / 4, chunk % bands * 4 + index % 4);
                for (plane, stored) in code.iter().zip(&mut cells[row * side + column]) {
                    plane.store_array(&mut stored.0);
                }
                if !is_clear(is_tile(&code)) {
                    lengths[row] = column as u8 + 1;
                }
            }
        }
        self.lengths = lengths;
    }

    /// Lengthens each row to the longest below it, so that the columns have no holes. Slides from these boards
    /// need that.
    #[inline(always)]
    pub fn fill_in<const BITS: usize>(&mut self) {
        let (side, mut lengths) = (self.side, self.lengths);
        let mut longest = 0;
        for (row, length) in self.cells_mut::<BITS>().chunks_exact_mut(side).zip(&mut lengths).rev() {
            longest = longest.max(*length);
            row[usize::from(*length)..usize::from(longest)].fill([Plane::default(); BITS]);
            *length = longest;
        }
        self.lengths = lengths;
    }

    /// Becomes what a turn makes of `before`, and returns the boards where something merged.
    #[inline(always)]
    pub fn slide<S: Simd, const BITS: usize>(&mut self, simd: S, before: &Self, turn: u8) -> u8x32<S> {
        let (side, given) = (self.side, before.planes.as_chunks::<BITS>().0);
        let (mut merged, mut lengths) = (u8x32::splat(simd, 0), [0; MAX_SIDE]);
        let mut gaps = [merged; MAX_SIDE];
        let mut height = side;
        for (index, row) in self.cells_mut::<BITS>().chunks_exact_mut(side).enumerate() {
            while height > 0 && usize::from(before.lengths[height - 1]) <= index {
                height -= 1;
            }
            let (first, step, length) = match turn & CROSSWISE {
                0 => (index * side, 1, usize::from(before.lengths[index])),
                _ => (index, side, height),
            };
            if length == 0 {
                break;
            }
            let (first, step) = match turn & REVERSED {
                0 => (first, step),
                _ => (first + (length - 1) * step, step.wrapping_neg()),
            };
            let line = (0..length).map(|place| &given[first.wrapping_add(place.wrapping_mul(step))]);
            let (mut row, gaps) = (&mut row[..length], &mut gaps[..length]);
            merged |= merge(simd, line, row, gaps);
            close_gaps(simd, row, gaps);
            while let [rest @ .., last] = row
                && is_clear(is_tile(&read(simd, last)))
            {
                lengths[index] += 1;
                row = rest;
            }
            lengths[index] = length as u8 - lengths[index];
        }
        self.lengths = lengths;
        merged
    }

    /// Weighs boards that a slide made, and that have `MOVES` left, as [`super::bound::Scale`] does.
    #[inline(always)]
    pub fn weigh<S: Simd, const BITS: usize, const MOVES: usize>(&self, simd: S) -> Weighed<S> {
        let zero = u8x32::splat(simd, 0);
        let (mut along, mut across, mut reached) = ([zero; MOVES], [zero; MOVES], zero);
        // A line is open while its last tile has the paired rank and no partner yet.
        let mut open_columns = [zero; MAX_SIDE];
        for (row, &length) in self.planes.as_chunks::<BITS>().0.chunks_exact(self.side).zip(&self.lengths) {
            let mut open_row = zero;
            for (cell, open_column) in row[..length.into()].iter().zip(&mut open_columns) {
                let code = read(simd, cell);
                let is_paired = is_below_by(&code, MOVES);
                add_weight(&mut along, &code, is_paired & open_row);
                add_weight(&mut across, &code, is_paired & *open_column);
                reached |= is_below_by(&code, 0);
                // The slide left no gaps in the rows.
                open_row = is_paired & !open_row;
                *open_column = (is_paired & !*open_column) | (*open_column & !is_tile(&code));
            }
        }
        Weighed { hopeful: [along[MOVES - 1], across[MOVES - 1]], reached }
    }
}

/// Adds a cell's tile, or the `pair` that it completes, to a binary count whose highest bit sticks.
///
/// A cell adds one power of two at most, so a carry and a tile never meet at a bit.
#[inline(always)]
fn add_weight<S: Simd, const BITS: usize, const MOVES: usize>(
    count: &mut [u8x32<S>; MOVES],
    code: &Code<S, BITS>,
    pair: u8x32<S>,
) {
    let mut carry = pair;
    for (bit, digit) in count[..MOVES - 1].iter_mut().enumerate() {
        let added = carry | is_below_by(code, MOVES - 1 - bit);
        (*digit, carry) = (*digit ^ added, *digit & added);
    }
    count[MOVES - 1] |= carry;
}

/// Merges a line into `row` and keeps its order, but leaves gaps anywhere. `gaps` tells of each place whether
/// the one before it is a gap. Returns the boards where something merged.
#[inline(always)]
fn merge<'cell, S: Simd, const BITS: usize>(
    simd: S,
    mut line: impl Iterator<Item = &'cell [Plane; BITS]>,
    row: &mut [[Plane; BITS]],
    gaps: &mut [u8x32<S>],
) -> u8x32<S> {
    let zero = u8x32::splat(simd, 0);
    // A tile is held back until the next one shows whether it merges.
    let mut held = read(simd, line.next().expect("a line has a cell"));
    let (mut holds_tile, mut merged) = (is_tile(&held), zero);
    gaps[0] = zero;
    for ((cell, settled), gap) in line.zip(&mut *row).zip(&mut gaps[1..]) {
        let code = read(simd, cell);
        let (has_tile, mut differs) = (is_tile(&code), zero);
        for bit in 0..BITS {
            differs |= code[bit] ^ held[bit];
        }
        let mut carry = has_tile & !differs;
        merged |= carry;
        for bit in 0..BITS {
            let released = held[bit] & has_tile;
            (released ^ carry).store_array(&mut settled[bit].0);
            carry &= released;
            held[bit] = (held[bit] ^ released) | (code[bit] & differs);
        }
        *gap = !(has_tile & holds_tile);
        holds_tile = (holds_tile & !has_tile) | (has_tile & differs);
    }
    for (plane, stored) in held.iter().zip(&mut row[row.len() - 1]) {
        plane.store_array(&mut stored.0);
    }
    merged
}

/// Moves each tile left by the number of gaps before it, a bit of that number at a time, as
/// [`super::lines`] does. The parity of the gaps is that bit, and every second gap is kept for the next.
#[inline(always)]
fn close_gaps<S: Simd, const BITS: usize>(simd: S, row: &mut [[Plane; BITS]], gaps: &mut [u8x32<S>]) {
    let zero = u8x32::splat(simd, 0);
    let mut distance = 1;
    while distance < row.len() {
        let (mut moves, mut remaining) = (zero, zero);
        // No tile goes past the wall, so the places before `distance` have no gap left.
        for place in distance..row.len() {
            moves ^= gaps[place];
            gaps[place] &= !moves;
            remaining |= gaps[place];
            let (tile, target) = (read(simd, &row[place]), read(simd, &row[place - distance]));
            for bit in 0..BITS {
                (tile[bit] & !moves).store_array(&mut row[place][bit].0);
                (target[bit] | (tile[bit] & moves)).store_array(&mut row[place - distance][bit].0);
            }
        }
        if is_clear(remaining) {
            break;
        }
        distance *= 2;
    }
}

/// A plane with the bit of each board for which `is_set` holds.
#[inline(always)]
pub(super) fn plane_of<S: Simd>(simd: S, is_set: impl Fn(usize) -> bool) -> u8x32<S> {
    let byte = |lane| (0..GROUPS).map(|group| u8::from(is_set(LANES * group + lane)) << group).sum();
    u8x32::load_array(simd, from_fn(byte))
}
