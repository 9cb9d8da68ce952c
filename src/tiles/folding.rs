//! One board spread over the lanes, so that its four first moves take an eighth of a slide.
//!
//! Lane `4 * line + turn` holds one of eight lines: a row for the turns along the rows, and a column for the
//! crosswise ones. What the kernel takes for the four rows of a band are four such groups of lines.

use super::kernel::CROSSWISE;
use super::lines::{goes_in_pairs, has_bit};
use super::transpose::{Block, Chunk, LANES, side_by_side};
use fearless_simd::{prelude::*, u8x32, u32x8};
use std::array::from_fn;

pub(super) const LINES_IN_LANES: usize = LANES / 4;
/// How many lines a folded band holds.
pub(super) const FOLDED_LINES: usize = 4 * LINES_IN_LANES;

/// The turn of each lane.
#[inline(always)]
pub(super) fn each_turn<S: Simd>(simd: S) -> u8x32<S> {
    u8x32::load_array(simd, from_fn(|lane| lane as u8 % 4))
}

/// Spreads a stored board over some blocks. Several groups are written in pairs, as a wide slide reads them.
#[inline(always)]
pub(super) fn fold<S: Simd>(simd: S, stored: &[Chunk], bands: usize, folded: &mut [Block]) {
    let chunk = |band: usize, place: usize| {
        if band.max(place) < bands { &stored[band * bands + place] } else { &[0; 16] }
    };
    let is_crosswise = has_bit(each_turn(simd), CROSSWISE);
    // Each half of a vector takes its four lines from one chunk.
    let lines = u8x32::load_array(simd, from_fn(|lane| lane as u8 / 4 % 4));
    let groups = bands.div_ceil(2);
    let groups = if goes_in_pairs(4 * bands, groups) { groups.next_multiple_of(2) } else { groups };
    for group in 0..groups {
        let (near, far) = (2 * group, 2 * group + 1);
        for place in 0..bands {
            let rows = side_by_side(simd, chunk(near, place), chunk(far, place));
            let columns = side_by_side(simd, chunk(place, near), chunk(place, far));
            for (step, cell) in (0..).zip(&mut folded[group / 4 * bands + place][group % 4 * 4..][..4]) {
                let along = rows.swizzle_dyn_within_blocks(lines * 4 + step);
                let across = columns.swizzle_dyn_within_blocks(lines + 4 * step);
                is_crosswise.select(across, along).store_array(cell);
            }
        }
    }
}

/// Fills the blocks of one band with the four boards, each in every fourth lane.
#[inline(always)]
pub(super) fn unfold<S: Simd>(simd: S, folded: &[Block], band: usize, blocks: &mut [Block]) {
    let (bands, group) = (blocks.len(), band / 2);
    for (source, block) in folded[group / 4 * bands..].iter().zip(blocks) {
        for (column, lines) in source[group % 4 * 4..][..4].iter().enumerate() {
            for (row, turns) in lines.as_chunks::<16>().0[band % 2].as_chunks().0.iter().enumerate() {
                let cell: u8x32<S> = u32x8::splat(simd, u32::from_ne_bytes(*turns)).bitcast();
                cell.store_array(&mut block[4 * row + column]);
            }
        }
    }
}
