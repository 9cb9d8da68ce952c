//! Slides four lines of 32 boards, one board in each lane.
//!
//! For each line: read it in the direction of the lane's turn, merge its tiles where they stand, and close
//! the gaps.

use super::transpose::{Block, Cell, LANES};
use fearless_simd::{mask8x32, prelude::*, u8x32, u8x64};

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
pub(super) struct Sliding {
    /// 255 where the line is reversed, and else 0.
    reversed: Cell,
    /// Likewise where it is a column.
    crosswise: Cell,
    pub highest: Cell,
    /// Zero if nothing merged.
    pub merged: Cell,
}

impl Sliding {
    #[inline(always)]
    pub fn new<S: Simd>(reversed: mask8x32<S>, crosswise: mask8x32<S>) -> Self {
        let (reversed, crosswise) = (ones(reversed).to_array(), ones(crosswise).to_array());
        Self { reversed, crosswise, highest: [0; LANES], merged: [0; LANES] }
    }
}

/// One place of one row of 32 boards, or of two rows where a register has room for both.
trait Rows<S: Simd>: SimdInt<S, Element = u8> {
    const COUNT: usize = Self::LEN / LANES;

    /// From the cells of the first row and of the last.
    fn join(first: u8x32<S>, last: u8x32<S>) -> Self;
    fn first_and_last(self) -> (u8x32<S>, u8x32<S>);
    /// 255, which also serves as -1, where the two are equal, and 0 elsewhere.
    fn ones_at(self, other: Self) -> Self;

    #[inline(always)]
    fn read(simd: S, first: &Cell, last: &Cell) -> Self {
        Self::join(load(simd, first), load(simd, last))
    }
}

impl<S: Simd> Rows<S> for u8x32<S> {
    #[inline(always)]
    fn join(first: Self, _: Self) -> Self {
        first
    }

    #[inline(always)]
    fn first_and_last(self) -> (Self, Self) {
        (self, self)
    }

    #[inline(always)]
    fn ones_at(self, other: Self) -> Self {
        ones(self.simd_eq(other))
    }
}

impl<S: Simd> Rows<S> for u8x64<S> {
    #[inline(always)]
    fn join(first: u8x32<S>, last: u8x32<S>) -> Self {
        first.combine(last)
    }

    #[inline(always)]
    fn first_and_last(self) -> (u8x32<S>, u8x32<S>) {
        self.split()
    }

    #[inline(always)]
    fn ones_at(self, other: Self) -> Self {
        self.simd_eq(other).to_vector().cast_unsigned()
    }
}

/// Whether a register with room for two rows takes two. A lone short row, as the fifth of a 5x5 board is,
/// would only wait for an empty one.
#[inline(always)]
pub(super) fn goes_in_pairs(length: usize, rows: usize) -> bool {
    length > 8 || rows > 1
}

/// `sources(place)` gives the block at that place along the rows, and the one along the columns. Only the
/// first `rows` rows, and the first `LENGTH` cells of each, can hold a tile.
#[inline(always)]
pub(super) fn slide<'block, S: Simd, const LENGTH: usize>(
    simd: S,
    sources: impl Fn(usize) -> (&'block Block, &'block Block),
    band: &mut [Block],
    rows: usize,
    sliding: &mut Sliding,
) {
    if const { S::u8s::LEN == 2 * LANES } && goes_in_pairs(LENGTH, rows) {
        slide_rows::<S, u8x64<S>, LENGTH>(simd, sources, band, rows, sliding);
    } else {
        slide_rows::<S, u8x32<S>, LENGTH>(simd, sources, band, rows, sliding);
    }
}

#[inline(always)]
fn slide_rows<'block, S: Simd, V: Rows<S>, const LENGTH: usize>(
    simd: S,
    sources: impl Fn(usize) -> (&'block Block, &'block Block),
    band: &mut [Block],
    rows: usize,
    sliding: &mut Sliding,
) {
    let band = if LENGTH == ANY_LENGTH { band } else { &mut band[..LENGTH.div_ceil(4)] };
    let empty = V::splat(simd, 0);
    let reversed = V::read(simd, &sliding.reversed, &sliding.reversed);
    let is_along = V::read(simd, &sliding.crosswise, &sliding.crosswise).simd_eq(empty);
    let (mut highest, mut merged) = (empty, empty);
    let (mut line, mut gaps) = ([empty; LENGTH], [empty; LENGTH]);
    let length = LENGTH.min(4 * band.len());
    let (line, gaps) = (&mut line[..length], &mut gaps[..length]);
    for step in 0..rows.min(4).div_ceil(V::COUNT) {
        let (first, last) = (step * V::COUNT, (step + 1) * V::COUNT - 1);
        for (place, cells) in line.chunks_mut(4).enumerate() {
            let (along, across) = sources(place);
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = is_along.select(
                    V::read(simd, &along[4 * first + column], &along[4 * last + column]),
                    V::read(simd, &across[4 * column + first], &across[4 * column + last]),
                );
            }
        }
        for near in 0..line.len() / 2 {
            let far = line.len() - 1 - near;
            let swap = (line[near] ^ line[far]) & reversed;
            (line[near], line[far]) = (line[near] ^ swap, line[far] ^ swap);
        }
        merged |= merge(simd, line, gaps, &mut highest);
        close_gaps(simd, line, gaps);
        for (place, block) in band.iter_mut().enumerate() {
            for column in 0..4 {
                let cells = line.get(4 * place + column).unwrap_or(&empty).first_and_last();
                cells.0.store_array(&mut block[4 * first + column]);
                cells.1.store_array(&mut block[4 * last + column]);
            }
        }
    }
    for row in rows..4 {
        band.iter_mut().flat_map(|block| &mut block[4 * row..][..4]).for_each(|cell| *cell = [0; LANES]);
    }
    let (highest, merged) = (highest.first_and_last(), merged.first_and_last());
    sliding.highest = highest.0.max(highest.1).max(load(simd, &sliding.highest)).to_array();
    sliding.merged = (merged.0 | merged.1 | load(simd, &sliding.merged)).to_array();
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
fn merge<S: Simd, V: Rows<S>>(simd: S, line: &mut [V], gaps: &mut [V], highest: &mut V) -> V {
    let zero = V::splat(simd, 0);
    // A tile is held back until the next one shows whether it merges.
    let (mut held, mut merged, mut count) = (line[0], zero, zero);
    let mut first = 0;
    macro_rules! block {
        () => {
            four_times!(offset => {
                let place = first + offset;
                if place > 0 && place < line.len() {
                    let cell = line[place];
                    let (empty, equal) = (cell.ones_at(zero), cell.ones_at(held));
                    let settled = (held - equal) & !empty;
                    count -= settled.ones_at(zero);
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
fn close_gaps<S: Simd, V: Rows<S>>(simd: S, line: &mut [V], gaps: &[V]) {
    shift::<S, V, 1>(simd, line, gaps);
    shift::<S, V, 2>(simd, line, gaps);
    shift::<S, V, 4>(simd, line, gaps);
    shift::<S, V, 8>(simd, line, gaps);
    shift::<S, V, 16>(simd, line, gaps);
    shift::<S, V, 32>(simd, line, gaps);
}

#[inline(always)]
fn shift<S: Simd, V: Rows<S>, const BY: usize>(simd: S, line: &mut [V], gaps: &[V]) {
    let bit = V::splat(simd, BY as u8);
    for place in BY..line.len() {
        let moving = line[place] & (gaps[place] & bit).ones_at(bit);
        line[place] ^= moving;
        line[place - BY] |= moving;
    }
}
