//! Converts between stored boards and the kernel's form, where one vector holds one cell of 32 boards.

use fearless_simd::{prelude::*, u8x16, u8x32, u32x16};

/// How many boards the kernel plays at once.
pub(super) const LANES: usize = 32;

/// Four by four cells of one stored board, row by row.
pub(super) type Chunk = [u8; 16];
/// One cell of each of 32 boards.
pub(super) type Cell = [u8; LANES];
/// One chunk of each of 32 boards, cell by cell.
pub(super) type Block = [Cell; 16];

#[inline(always)]
pub(super) fn side_by_side<S: Simd>(simd: S, left: &Chunk, right: &Chunk) -> u8x32<S> {
    u8x16::load_array_ref(simd, left).combine(u8x16::load_array_ref(simd, right))
}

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

/// A stored board for each lane. Its chunks lie `stride` apart.
pub(super) struct Sources<'stored> {
    stored: &'stored [Chunk],
    starts: &'stored [u32; LANES],
    stride: usize,
    /// The highest of the starts.
    last: usize,
}

impl<'stored> Sources<'stored> {
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        stored: &'stored [Chunk],
        starts: &'stored [u32; LANES],
        stride: usize,
    ) -> Self {
        let highest = u32x16::from_slice(simd, &starts[..16]).max(u32x16::from_slice(simd, &starts[16..]));
        Self { stored, starts, stride, last: highest.reduce_max() as usize }
    }

    #[inline(always)]
    pub fn is_empty(&self, index: usize) -> bool {
        self.starts.iter().all(|&start| self.stored[start as usize + index * self.stride] == [0; 16])
    }

    /// Puts one chunk of every board into a block.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn gather<S: Simd>(&self, simd: S, index: usize, block: &mut Block) {
        let chunks = &self.stored[index * self.stride..][..=self.last];
        let mut rows = [u8x32::splat(simd, 0); 16];
        for (lane, row) in rows.iter_mut().enumerate() {
            let (left, right) = (self.starts[lane] as usize, self.starts[lane + 16] as usize);
            // SAFETY: no start is above `last`. A check for each would double the instructions.
            let (left, right) = unsafe { (chunks.get_unchecked(left), chunks.get_unchecked(right)) };
            *row = side_by_side(simd, left, right);
        }
        for (row, cell) in transpose_blocks(rows).into_iter().zip(block) {
            row.store_array(cell);
        }
    }
}

/// The reverse of a gather, in place: the block comes to hold the chunks of lanes 0, 16, 1, 17 and so on.
#[inline(always)]
pub(super) fn scatter<S: Simd>(simd: S, block: &mut Block) {
    let mut rows = [u8x32::splat(simd, 0); 16];
    for (row, cell) in rows.iter_mut().zip(&*block) {
        *row = u8x32::load_array_ref(simd, cell);
    }
    for (row, pair) in transpose_blocks(rows).into_iter().zip(block) {
        row.store_array(pair);
    }
}

/// Where a lane's chunk stands in a block that has been scattered.
#[inline(always)]
pub(super) const fn place_of(lane: usize) -> usize {
    lane % 16 * 2 + lane / 16 % 2
}

/// The board of one lane, from blocks that have been scattered.
#[inline(always)]
pub(super) fn scattered(blocks: &[Block], lane: usize) -> impl ExactSizeIterator<Item = Chunk> {
    blocks.iter().map(move |block| block.as_flattened().as_chunks().0[place_of(lane)])
}

/// The lanes whose bits are set, in order.
#[inline(always)]
pub(super) fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}
