//! Slides four lines of 32 boards, one board in each lane.
//!
//! For each line: read it in the direction of the lane's turn, merge its tiles where they stand, and close
//! the gaps.

use super::transpose::{Block, Cell};
use fearless_simd::{mask8x32, prelude::*, u8x32};

/// The longest line. Its code has loops, where that of a shorter one is unrolled.
pub(super) const ANY_LENGTH: usize = super::MAX_SIDE;

/// Repeats a block for 0, 1, 2 and 3. The compiler would keep such a loop, and its state in memory.
macro_rules! four_times {
    ($index:pat => $body:block) => {
        four_times!(@ $index => $body 0 1 2 3)
    };
    (@ $index:pat => $body:block $($value:literal)*) => {$({
        let $index: usize = $value;
        $body
    })*};
}
pub(super) use four_times;

/// What goes into a slide and what it has done, in each lane.
pub(super) struct Sliding<S: Simd> {
    pub reversed: mask8x32<S>,
    pub crosswise: mask8x32<S>,
    pub highest: u8x32<S>,
    /// Zero if nothing merged.
    pub merged: u8x32<S>,
}

/// `sources(place)` gives the block at that place along the rows, and the one along the columns. Only the
/// first `rows` rows, and the first `LENGTH` cells of each, can hold a tile.
#[inline(always)]
pub(super) fn slide<'block, S: Simd, const LENGTH: usize>(
    simd: S,
    sources: impl Fn(usize) -> (&'block Block, &'block Block),
    band: &mut [Block],
    rows: usize,
    sliding: &mut Sliding<S>,
) {
    let band = if LENGTH == ANY_LENGTH { band } else { &mut band[..LENGTH.div_ceil(4)] };
    let Sliding { reversed, crosswise, mut highest, mut merged } = *sliding;
    let empty = u8x32::splat(simd, 0);
    let (mut line, mut gaps) = ([empty; LENGTH], [empty; LENGTH]);
    let length = LENGTH.min(4 * band.len());
    let (line, gaps) = (&mut line[..length], &mut gaps[..length]);
    for row in 0..rows.min(4) {
        for (place, cells) in line.chunks_mut(4).enumerate() {
            let (along, across) = sources(place);
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = crosswise
                    .select(load(simd, &across[4 * column + row]), load(simd, &along[4 * row + column]));
            }
        }
        for near in 0..line.len() / 2 {
            let far = line.len() - 1 - near;
            let swap = (line[near] ^ line[far]) & ones(reversed);
            (line[near], line[far]) = (line[near] ^ swap, line[far] ^ swap);
        }
        merged |= merge(simd, line, gaps, &mut highest);
        close_gaps(line, gaps);
        for (place, block) in band.iter_mut().enumerate() {
            for (column, cell) in block[4 * row..][..4].iter_mut().enumerate() {
                line.get(4 * place + column).unwrap_or(&empty).store_array(cell);
            }
        }
    }
    for row in rows..4 {
        band.iter_mut().flat_map(|block| &mut block[4 * row..][..4]).for_each(|cell| empty.store_array(cell));
    }
    (sliding.highest, sliding.merged) = (highest, merged);
}

/// 255, which also serves as -1, in the lanes of the mask, and 0 elsewhere.
#[inline(always)]
pub(super) fn ones<S: Simd>(mask: mask8x32<S>) -> u8x32<S> {
    mask.to_vector().cast_unsigned()
}

#[inline(always)]
pub(super) fn has_bit<S: Simd>(bytes: u8x32<S>, bit: u8) -> mask8x32<S> {
    (bytes & bit).simd_eq(bit)
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, cell: &Cell) -> u8x32<S> {
    u8x32::load_array_ref(simd, cell)
}

/// Merges a line and keeps its order, but leaves gaps anywhere, and counts those before each place.
/// Returns zero in the lanes where nothing merged.
#[inline(always)]
fn merge<S: Simd>(simd: S, line: &mut [u8x32<S>], gaps: &mut [u8x32<S>], highest: &mut u8x32<S>) -> u8x32<S> {
    let zero = u8x32::splat(simd, 0);
    // A tile is held back until the next one shows whether it merges.
    let (mut held, mut merged, mut count) = (line[0], zero, zero);
    let mut first = 0;
    macro_rules! block {
        () => {
            four_times!(offset => {
                let place = first + offset;
                if place > 0 && place < line.len() {
                    let cell = line[place];
                    let (empty, equal) = (ones(cell.simd_eq(zero)), ones(cell.simd_eq(held)));
                    let settled = (held - equal) & !empty;
                    count -= ones(settled.simd_eq(zero));
                    (line[place - 1], gaps[place], *highest) = (settled, count, highest.max(settled));
                    merged |= cell & equal;
                    held = (held & empty) | (cell & !equal);
                }
            });
            first += 4;
        };
    }
    four_times!(_ => { block!(); });
    while first < line.len() {
        block!();
    }
    (line[line.len() - 1], *highest) = (held, highest.max(held));
    merged
}

/// Moves each tile left by the number of gaps before it: by 1, 2, 4, ... for each bit of that number.
///
/// The counts need not move with the tiles. A tile that has gone `d` places passed at most `d` gaps, and
/// `d` is the low bits of its count, so the count at its new place has the same high bits as its own.
#[inline(always)]
fn close_gaps<S: Simd>(line: &mut [u8x32<S>], gaps: &[u8x32<S>]) {
    shift::<S, 1>(line, gaps);
    shift::<S, 2>(line, gaps);
    shift::<S, 4>(line, gaps);
    shift::<S, 8>(line, gaps);
    shift::<S, 16>(line, gaps);
    shift::<S, 32>(line, gaps);
}

#[inline(always)]
fn shift<S: Simd, const BY: usize>(line: &mut [u8x32<S>], gaps: &[u8x32<S>]) {
    for place in BY..line.len() {
        let moving = line[place] & ones(has_bit(gaps[place], BY as u8));
        line[place] ^= moving;
        line[place - BY] |= moving;
    }
}
