//! The vector kernel: 32 boards at once, one in each lane, each in a direction of its own.
//!
//! Every slide goes left; a lane chooses its direction by being turned first. The board stays turned, since
//! turning a board does not change what it can reach. So the tiles gather in the top left corner, and as
//! they merge, more and more of the board is empty in every lane. It is cut into blocks of four by four
//! cells, a row of which is a band, and only the blocks in use are touched.
//!
//! A board is padded with empty cells to a square of whole blocks. That changes nothing: after any move the
//! tiles stand as they would have, shifted as a whole towards a farther wall.

use super::board::{Board, MAX_SIDE, Tile};
use super::folding::{FOLDED_LINES, LINES_IN_LANES, each_turn, fold, unfold};
use super::lines::{self, ANY_LENGTH, Sliding, four_times, has_bit, load, ones};
use super::transpose::{Block, Cell, Chunk, LANES, Sources, scatter};
use fearless_simd::{mask8x32, prelude::*, u8x16, u8x32};

/// A turn is a number below 4. With this bit, the rows are reversed before the slide.
pub(super) const REVERSED: u8 = 1;
/// With this bit of a turn, the columns become the rows first.
pub(super) const CROSSWISE: u8 = 2;
const MOST_BANDS: usize = MAX_SIDE / 4;
/// As a kernel's `BANDS`: the number is only known at run time, and may be as high as this.
pub(super) const ANY_SIZE: usize = MOST_BANDS;

/// The widest loads take two cells, which must not straddle two of these.
const CACHE_LINE: usize = 64;

static EMPTY: Block = [[0; LANES]; 16];

/// Repeats a block for the cells in the first rows and columns of a block of the board.
macro_rules! each_cell {
    ($y:ident < $height:expr, $x:ident < $width:expr => $body:block) => {
        four_times!($y => { if $y < $height { four_times!($x => { if $x < $width $body }); } })
    };
}

/// How many bands a board is padded to.
pub(super) fn bands(board: &Board) -> usize {
    board.longer_side().div_ceil(4)
}

/// Writes a board in stored form into every `stride`th of some empty chunks.
#[inline(always)]
pub(super) fn store(board: &Board, bands: usize, chunks: &mut [Chunk], stride: usize) {
    if let (4, Ok(tiles)) = (board.width, <&[Tile; 16]>::try_from(board.cells())) {
        return chunks[0] = tiles.map(|tile| tile.0);
    }
    let (mut rest, mut index) = (board.cells(), 0);
    while let Some((row, below)) = rest.split_at_checked(board.width) {
        let (first, (fours, last)) = (index / 4 * bands, row.as_chunks::<4>());
        for (place, tiles) in fours.iter().enumerate() {
            chunks[(first + place) * stride].as_chunks_mut().0[index % 4] = tiles.map(|tile| tile.0);
        }
        for (column, tile) in last.iter().enumerate() {
            chunks[(first + fours.len()) * stride][index % 4 * 4 + column] = tile.0;
        }
        (rest, index) = (below, index + 1);
    }
}

/// The bytes of memory that a kernel needs, with room to align them.
pub(super) const fn memory_needed(bands: usize) -> usize {
    2 * bands * bands * size_of::<Block>() + CACHE_LINE
}

/// Working memory. Small boards have code of their own, in which `BANDS` is their number of bands.
pub(super) struct Kernel<'memory, S, const BANDS: usize> {
    simd: S,
    /// No tile is ever in a row or a column past this many.
    side: usize,
    bands: usize,
    boards: &'memory mut [Block],
    spare: &'memory mut [Block],
    /// How many blocks of each band are in use. The others count as empty, whatever their memory holds.
    lengths: [u8; MOST_BANDS],
}

/// What a slide did.
pub(super) struct Slid {
    /// The highest rank on any of the boards.
    pub highest: u8,
    /// A bit for each lane where something merged.
    pub merged: u32,
}

impl Slid {
    #[inline(always)]
    fn new<S: Simd>(simd: S, sliding: &Sliding) -> Self {
        let merged = !load(simd, &sliding.merged).simd_eq(0).to_bitmask() as u32;
        Self { highest: load(simd, &sliding.highest).reduce_max(), merged }
    }
}

/// For each lane, what a move would leave on a [`super::bound::Scale`].
pub(super) struct Weights {
    /// After a move along the rows.
    pub along: Cell,
    /// After a move along the columns.
    pub across: Cell,
    /// For those two axes, a bit for each lane where the weight is enough.
    pub hopeful: [u32; 2],
}

impl Weights {
    /// For boards that cannot be weighed.
    pub const UNKNOWN: Self =
        Self { along: [u8::MAX; LANES], across: [u8::MAX; LANES], hopeful: [u32::MAX; 2] };
}

impl<'memory, S: Simd, const BANDS: usize> Kernel<'memory, S, BANDS> {
    #[inline(always)]
    pub fn new(simd: S, side: usize, memory: &'memory mut [u8]) -> Self {
        let bands = if BANDS == ANY_SIZE { side.div_ceil(4) } else { BANDS };
        let misalignment = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let blocks = &mut memory[misalignment..].as_chunks_mut().0.as_chunks_mut().0[..2 * bands * bands];
        let (boards, spare) = blocks.split_at_mut(bands * bands);
        Self { simd, side, bands, boards, spare, lengths: [bands as u8; MOST_BANDS] }
    }

    #[inline(always)]
    fn bands(&self) -> usize {
        if BANDS == ANY_SIZE { self.bands } else { BANDS }
    }

    /// How many chunks a stored board has.
    #[inline(always)]
    pub fn chunks(&self) -> usize {
        self.bands() * self.bands()
    }

    #[inline(always)]
    fn length(&self, band: usize) -> usize {
        if BANDS == ANY_SIZE { self.lengths[band].into() } else { BANDS }
    }

    #[inline(always)]
    fn band(&self, band: usize) -> &[Block] {
        &self.boards[band * self.bands()..][..self.length(band)]
    }

    /// How many rows of this band, or columns at this place, are no padding. Only small boards gain by asking.
    #[inline(always)]
    fn extent(&self, index: usize) -> usize {
        if BANDS == 2 && index == 1 { self.side - 4 } else { 4 }
    }

    /// Puts a board into each lane.
    #[inline(always)]
    pub fn load(&mut self, sources: Sources) {
        for band in 0..self.bands() {
            let first = band * self.bands();
            if BANDS == ANY_SIZE {
                let last = (0..self.bands).rfind(|place| !sources.is_empty(first + place));
                self.lengths[band] = last.map_or(0, |place| place as u8 + 1);
            }
            for index in first..first + self.length(band) {
                sources.gather(self.simd, index, &mut self.boards[index]);
            }
        }
    }

    /// Plays the first move. Each lane gets what the turn `lane % 4` makes of the board.
    ///
    /// Four boards would leave most lanes idle, so here the lanes hold the four turns of eight lines.
    #[inline(always)]
    pub fn open(&mut self, board: &Board) -> Slid {
        let (simd, bands) = (self.simd, self.bands());
        let stored = &mut self.spare.as_flattened_mut().as_flattened_mut().as_chunks_mut().0[..bands * bands];
        stored.fill([0; 16]);
        store(board, bands, stored, 1);
        fold(simd, stored, bands, self.boards);
        let (blocks, reversed) =
            (self.side.div_ceil(FOLDED_LINES) * bands, has_bit(each_turn(simd), REVERSED));
        let mut sliding = Sliding::new(reversed, mask8x32::splat(simd, false));
        for (band, slid) in self.spare[..blocks].chunks_exact_mut(bands).enumerate() {
            let lines = &self.boards[band * bands..][..bands];
            let rows = (self.side - FOLDED_LINES * band).div_ceil(LINES_IN_LANES).min(4);
            let sources = |place: usize| (&lines[place], &lines[place]);
            slide_band::<S, BANDS>(simd, sources, slid, rows, self.side, &mut sliding);
        }
        for (band, blocks) in self.boards.chunks_exact_mut(bands).enumerate() {
            unfold(simd, self.spare, band, blocks);
            self.lengths[band] = used_length(simd, blocks);
        }
        let Slid { highest, merged } = Slid::new(simd, &sliding);
        // A turn has merged if it has in any of its lines.
        let merged = [4, 8, 16].into_iter().fold(merged, |lanes, by| lanes | lanes.rotate_left(by));
        Slid { highest, merged }
    }

    /// Gives each lane the board of the lane that `sources` names for it.
    #[inline(always)]
    pub fn deal(&mut self, sources: &Cell) {
        let sources = load(self.simd, sources);
        for band in 0..self.bands() {
            let (first, length) = (band * self.bands(), self.length(band));
            for place in 0..length {
                let (height, width) = (self.extent(band), self.extent(place));
                let block = &mut self.boards[first + place];
                each_cell!(y < height, x < width => {
                    let cell = &mut block[4 * y + x];
                    load(self.simd, cell).swizzle_dyn(sources).store_array(cell);
                });
            }
        }
    }

    /// Turns and slides the board in each lane.
    #[inline(always)]
    pub fn slide(&mut self, turns: &Cell) -> Slid {
        let (simd, bands) = (self.simd, self.bands());
        let turns = load(simd, turns);
        let mut sliding = Sliding::new(has_bit(turns, REVERSED), has_bit(turns, CROSSWISE));
        let mut lengths = self.lengths;
        for (band, slid) in self.spare.chunks_exact_mut(bands).enumerate() {
            let (boards, used) = (&*self.boards, &self.lengths);
            let rows = (self.side - 4 * band).min(4);
            if BANDS != ANY_SIZE {
                let sources = |place: usize| (&boards[band * bands + place], &boards[place * bands + band]);
                slide_band::<S, BANDS>(simd, sources, slid, rows, self.side, &mut sliding);
                continue;
            }
            let height = used[..bands]
                .iter()
                .rposition(|&length| usize::from(length) > band)
                .map_or(0, |last| last + 1);
            let slid = &mut slid[..height.max(used[band].into())];
            let block = |band: usize, place: usize| {
                if place < used[band].into() { &boards[band * bands + place] } else { &EMPTY }
            };
            let sources = |place: usize| (block(band, place), block(place, band));
            slide_band::<S, BANDS>(simd, sources, slid, rows, self.side, &mut sliding);
            lengths[band] = used_length(simd, slid);
        }
        std::mem::swap(&mut self.boards, &mut self.spare);
        self.lengths = lengths;
        Slid::new(simd, &sliding)
    }

    /// Weighs boards that a slide made, each on the scale that pairs its lane's rank.
    #[inline(always)]
    pub fn weigh(&self, paired: &Cell, needed: u8) -> Weights {
        let simd = self.simd;
        let (zero, paired) = (u8x32::splat(simd, 0), load(simd, paired));
        let units = [0, 1, 2, 4, 8, 16, 32, 64, 128, 255, 255, 255, 255, 255, 255, 255];
        let units = u8x32::block_splat(u8x16::load_array(simd, units));
        let (mut heavier, mut along, mut across) = (zero, zero, zero);
        // A line is open, all ones, while its last tile has the paired rank and no partner yet.
        let mut open_columns = [[zero; 4]; BANDS];
        for band in 0..self.bands() {
            let (mut open_rows, mut pairs_along, mut pairs_across) = ([zero; 4], zero, zero);
            for (place, (block, open_columns)) in self.band(band).iter().zip(&mut open_columns).enumerate() {
                each_cell!(y < self.extent(band), x < self.extent(place) => {
                    let cell = load(simd, &block[4 * y + x]);
                    let (row, column) = (&mut open_rows[y], &mut open_columns[x]);
                    let unit = units.swizzle_dyn_within_blocks(cell.saturating_sub(paired));
                    heavier = heavier.saturating_add(unit);
                    let (matches, empty) = (ones(cell.simd_eq(paired)), ones(cell.simd_eq(zero)));
                    pairs_along -= matches & *row;
                    pairs_across -= matches & *column;
                    // The slide left no gaps in the rows.
                    (*row, *column) = (matches & !*row, (matches & !*column) | (empty & *column));
                });
            }
            (along, across) = (along.saturating_add(pairs_along), across.saturating_add(pairs_across));
        }
        let (along, across) = (heavier.saturating_add(along), heavier.saturating_add(across));
        let needed = u8x32::splat(simd, needed);
        let hopeful = [along.simd_ge(needed).to_bitmask() as u32, across.simd_ge(needed).to_bitmask() as u32];
        Weights { along: along.to_array(), across: across.to_array(), hopeful }
    }

    /// For moves along the rows and along the columns, a bit for each lane where one merges two tiles of
    /// the lane's rank. No rank on its board is higher, and the rank is not 0.
    #[inline(always)]
    pub fn can_merge(&self, ranks: &Cell) -> [u32; 2] {
        let simd = self.simd;
        let (zero, ranks) = (u8x32::splat(simd, 0), load(simd, ranks));
        let (mut along, mut across, mut open_columns) = (zero, zero, [[zero; 4]; BANDS]);
        for band in 0..self.bands() {
            let mut open_rows = [zero; 4];
            for (place, (block, open_columns)) in self.band(band).iter().zip(&mut open_columns).enumerate() {
                each_cell!(y < self.extent(band), x < self.extent(place) => {
                    let cell = load(simd, &block[4 * y + x]);
                    let (row, column) = (&mut open_rows[y], &mut open_columns[x]);
                    let (matches, empty) = (ones(cell.simd_eq(ranks)), ones(cell.simd_eq(zero)));
                    (along, across) = (along | (matches & *row), across | (matches & *column));
                    (*row, *column) = (matches | (empty & *row), matches | (empty & *column));
                });
            }
        }
        [!along.simd_eq(zero).to_bitmask() as u32, !across.simd_eq(zero).to_bitmask() as u32]
    }

    /// A bit for each lane where sliding left once more would change the board.
    #[inline(always)]
    fn can_repeat(&self) -> u32 {
        let zero = u8x32::splat(self.simd, 0);
        let mut merging = zero;
        for band in 0..self.bands() {
            let mut last = [zero; 4];
            for (place, block) in self.band(band).iter().enumerate() {
                each_cell!(y < self.extent(band), x < self.extent(place) => {
                    let cell = load(self.simd, &block[4 * y + x]);
                    merging |= cell & ones(cell.simd_eq(last[y]));
                    last[y] = cell;
                });
            }
            if BANDS == ANY_SIZE && !merging.simd_eq(zero).any_true() {
                break;
            }
        }
        !merging.simd_eq(zero).to_bitmask() as u32
    }

    /// For each turn, the lanes in which it is worth playing, of those where its axis is `hopeful`.
    ///
    /// Two turns may go, since they lead to boards that fewer moves reach: sliding on, if it changes
    /// nothing, and sliding back after a move that merged nothing, which is as if that move was left out.
    #[inline(always)]
    pub fn next_turns(&self, slid: &Slid, [along, across]: [u32; 2]) -> [u32; 4] {
        [if along == 0 { 0 } else { along & self.can_repeat() }, along & slid.merged, across, across]
    }

    /// Turns the boards into stored form, for [`super::transpose::scattered`]. A load must follow.
    #[inline(always)]
    pub fn scatter(&mut self) -> &[Block] {
        for band in 0..self.bands() {
            let (bands, length) = (self.bands(), self.length(band));
            let (used, unused) = self.boards[band * bands..][..bands].split_at_mut(length);
            for block in used {
                scatter(self.simd, block);
            }
            unused.fill(EMPTY);
        }
        &self.boards[..self.chunks()]
    }
}

/// How many blocks of a band that has been slid hold a tile.
#[inline(always)]
fn used_length<S: Simd>(simd: S, band: &[Block]) -> u8 {
    let mut length = band.len();
    while length > 0 && is_empty(simd, &band[length - 1]) {
        length -= 1;
    }
    length as u8
}

/// The tiles have gone left, so a block is empty if its first column is.
#[inline(always)]
fn is_empty<S: Simd>(simd: S, block: &Block) -> bool {
    let column =
        load(simd, &block[0]) | load(simd, &block[4]) | load(simd, &block[8]) | load(simd, &block[12]);
    column.simd_eq(0).all_true()
}

/// Slides a band with the code for its length. [`lines::slide`] describes the arguments.
#[inline(always)]
fn slide_band<'block, S: Simd, const BANDS: usize>(
    simd: S,
    sources: impl Fn(usize) -> (&'block Block, &'block Block),
    band: &mut [Block],
    rows: usize,
    side: usize,
    sliding: &mut Sliding,
) {
    match (BANDS, side) {
        (1, _) => lines::slide::<S, 4>(simd, sources, band, rows, sliding),
        (2, 5) => lines::slide::<S, 5>(simd, sources, band, rows, sliding),
        (2, 6) => lines::slide::<S, 6>(simd, sources, band, rows, sliding),
        (2, _) => lines::slide::<S, 8>(simd, sources, band, rows, sliding),
        _ => {
            let mut listed = [(&EMPTY, &EMPTY); MOST_BANDS];
            for (place, listed) in listed[..band.len()].iter_mut().enumerate() {
                *listed = sources(place);
            }
            slide_any(simd, &listed, band, rows, side, sliding);
        }
    }
}

/// The code for each length is compiled once, and serves boards of every size.
#[inline(never)]
fn slide_any<S: Simd>(
    simd: S,
    sources: &[(&Block, &Block); MOST_BANDS],
    band: &mut [Block],
    rows: usize,
    side: usize,
    sliding: &mut Sliding,
) {
    let sources = |place: usize| sources[place];
    simd.vectorize(
        #[inline(always)]
        || match band.len() {
            0 => (),
            1 => lines::slide::<S, 4>(simd, sources, band, rows, sliding),
            2 => lines::slide::<S, 8>(simd, sources, band, rows, sliding),
            3 if side <= 10 => lines::slide::<S, 10>(simd, sources, band, rows, sliding),
            3 => lines::slide::<S, 12>(simd, sources, band, rows, sliding),
            4 => lines::slide::<S, 16>(simd, sources, band, rows, sliding),
            5 => lines::slide::<S, 20>(simd, sources, band, rows, sliding),
            8 => lines::slide::<S, 32>(simd, sources, band, rows, sliding),
            _ => lines::slide::<S, ANY_LENGTH>(simd, sources, band, rows, sliding),
        },
    );
}

/// Calls a method that is generic over the vector instructions and a kernel's `BANDS`.
macro_rules! with_kernel {
    ($level:expr, $bands:expr, $receiver:ident.$method:ident $arguments:tt) => {{
        let small = match $bands {
            1 => with_kernel!(@small $level, simd => with_kernel!(@call $receiver.$method, 1, simd, $arguments)),
            2 => with_kernel!(@small $level, simd => with_kernel!(@call $receiver.$method, 2, simd, $arguments)),
            _ => None,
        };
        small.unwrap_or_else(|| {
            fearless_simd::dispatch!($level, simd => {
                with_kernel!(@call $receiver.$method, { super::kernel::ANY_SIZE }, simd, $arguments)
            })
        })
    }};
    (@call $receiver:ident.$method:ident, $bands:tt, $simd:ident, ($($argument:expr),*)) => {
        $receiver.$method::<_, $bands>($simd, $($argument),*)
    };
    // On x86 before AVX2 the general code serves small boards too, which is less to compile.
    (@small $level:expr, $simd:ident => $call:expr) => {{
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let result = match ($level.as_avx512(), $level.as_avx2()) {
            (Some($simd), _) => Some(fearless_simd::Simd::vectorize($simd, #[inline(always)] || $call)),
            (_, Some($simd)) => Some(fearless_simd::Simd::vectorize($simd, #[inline(always)] || $call)),
            _ => None,
        };
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let result = Some(fearless_simd::dispatch!($level, $simd => $call));
        result
    }};
}
pub(super) use with_kernel;

#[cfg(test)]
mod tests;
