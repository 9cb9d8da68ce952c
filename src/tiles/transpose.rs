//! Converts between stored boards and the kernel's form, where one vector holds one cell of 32 boards.

use fearless_simd::{prelude::*, u8x16, u8x32};

/// How many boards the kernel plays at once.
pub(super) const LANES: usize = 32;

/// Sixteen consecutive cells of one stored board.
pub(super) type Chunk = [u8; 16];
/// One cell of each of 32 boards.
pub(super) type Cell = [u8; LANES];

/// Transposes two 16x16 blocks of bytes that lie side by side.
#[inline(always)]
fn transpose_blocks<S: Simd>(mut rows: [u8x32<S>; 16]) -> [u8x32<S>; 16] {
    // Each round rotates a byte's 8-bit address by one bit, so four swap its row and its column.
    for _ in 0..4 {
        let before = rows;
        for row in 0..8 {
            // The compiler joins the halves again, into one instruction where the CPU has it.
            let ((a_left, a_right), (b_left, b_right)) = (before[row].split(), before[row + 8].split());
            rows[2 * row] = a_left.zip_low(b_left).combine(a_right.zip_low(b_right));
            rows[2 * row + 1] = a_left.zip_high(b_left).combine(a_right.zip_high(b_right));
        }
    }
    rows
}

/// Puts each board into its own lane of `cells`.
#[inline(always)]
pub(super) fn gather<S: Simd, const CHUNKS: usize>(
    simd: S,
    boards: &[&[Chunk; CHUNKS]; LANES],
    cells: &mut [[Cell; 16]; CHUNKS],
) {
    for (chunk, cells) in cells.iter_mut().enumerate() {
        let mut rows = [u8x32::splat(simd, 0); 16];
        for (lane, row) in rows.iter_mut().enumerate() {
            let left = u8x16::load_array_ref(simd, &boards[lane][chunk]);
            *row = left.combine(u8x16::load_array_ref(simd, &boards[lane + 16][chunk]));
        }
        for (row, cell) in transpose_blocks(rows).into_iter().zip(cells) {
            row.store_array(cell);
        }
    }
}

/// The reverse of [`gather`].
#[inline(always)]
pub(super) fn scatter<S: Simd, const CHUNKS: usize>(
    simd: S,
    cells: &[[Cell; 16]; CHUNKS],
    boards: &mut [[Chunk; CHUNKS]; LANES],
) {
    for (chunk, cells) in cells.iter().enumerate() {
        let mut rows = [u8x32::splat(simd, 0); 16];
        for (row, cell) in rows.iter_mut().zip(cells) {
            *row = u8x32::load_array_ref(simd, cell);
        }
        for (lane, row) in transpose_blocks(rows).into_iter().enumerate() {
            let (left, right) = row.split();
            left.store_array(&mut boards[lane][chunk]);
            right.store_array(&mut boards[lane + 16][chunk]);
        }
    }
}
