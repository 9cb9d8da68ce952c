//! A few moves on many boards, breadth first, with the lanes filled from all of them.
//!
//! For each number of moves played:
//!
//! 1. play the turns that are waiting;
//! 2. ask of each new board whether the next move merges two of the largest tiles that so many moves can
//!    make. Nothing else gives a larger tile with one move more;
//! 3. queue the turns that may still beat that.
//!
//! No line that first reaches the answer is dropped, since until then the answer beats the best tile. So the
//! last level that gains holds every shortest line.

use super::board::{Board, Tile};
use super::kernel::{CROSSWISE, Kernel, REVERSED, memory_needed, store, with_kernel};
use super::lines::load;
use super::rules::Direction;
use super::transpose::{Cell, Chunk, LANES, Sources, lanes, place_of};
use fearless_simd::{Level, prelude::*, u8x32};

/// With more moves than this, it pays to look for boards that come twice.
pub(super) const MOST_MOVES: usize = 5;
/// The boards of a flock hold about this many chunks, which bounds its time and its memory.
const CHUNKS: usize = 512;
/// The most that one flock takes: two levels of all lines, in vectors that may be twice as large.
pub(super) const MOST_BYTES: usize = 4 * (CHUNKS << (2 * MOST_MOVES - 4)) * size_of::<Chunk>();

/// A turn to play, in one word so that 32 are packed and unpacked as vectors.
#[derive(Clone, Copy)]
struct Job(u32);

impl Job {
    /// `start` is where its board begins among the stored ones, and `owner` the board that it comes from.
    /// `line` has the turns that lead up to it and itself, two bits each, the first one highest.
    #[inline(always)]
    fn new(start: usize, owner: u8, line: u8) -> Self {
        Self((start as u32) << 16 | u32::from(owner) << 8 | u32::from(line))
    }
}

/// The boards are scattered blocks, as the kernel left them.
#[derive(Default)]
struct Queue {
    boards: Vec<Chunk>,
    jobs: Vec<Job>,
}

pub(super) struct Flock {
    pub level: Level,
    side: usize,
    memory: Vec<u8>,
    queues: [Queue; 2],
    /// For each board, the highest rank that is known to be within reach.
    best: Cell,
    /// The number of moves and the turns of the lines that reach it first. They are kept for a lone board.
    lines: (usize, Vec<u16>),
}

impl Flock {
    pub fn new() -> Self {
        let (memory, queues, lines) = Default::default();
        Self { level: Level::new(), side: 0, memory, queues, best: [0; LANES], lines }
    }

    /// How many boards with this many bands go into one flock.
    pub fn size(bands: usize) -> usize {
        (CHUNKS / (bands * bands)).min(LANES)
    }

    /// The largest tile of each board. There are no more of them than [`Self::size`] allows.
    pub fn solve(&mut self, boards: &[Board], moves: usize) -> impl Iterator<Item = Tile> {
        self.side = boards.iter().map(Board::longer_side).fold(1, usize::max);
        let bands = self.side.div_ceil(4);
        self.memory.resize(memory_needed(bands), 0);
        self.lines.0 = 0;
        self.lines.1.clear();
        with_kernel!(self.level, bands, self.play(boards, moves));
        self.best[..boards.len()].iter().map(|&rank| Tile(rank))
    }

    /// After solving one board: the first of its shortest lines, in the order of [`Direction::ALL`].
    pub fn first_line(&self) -> Vec<Direction> {
        let (length, lines) = (self.lines.0, self.lines.1.iter());
        let first =
            lines.map(|&turns| directions(turns, length)).min_by_key(|line| line.map(|way| way as u8));
        first.map_or_else(Vec::new, |line| line[..length].to_vec())
    }

    #[inline(always)]
    fn play<S: Simd, const BANDS: usize>(&mut self, simd: S, boards: &[Board], moves: usize) {
        let mut kernel = Kernel::<S, BANDS>::new(simd, self.side, &mut self.memory);
        let ([now, next], chunks) = (&mut self.queues, kernel.chunks());
        now.boards.clear();
        now.boards.resize(LANES * chunks, [0; 16]);
        now.jobs.clear();
        for (owner, board) in boards.iter().enumerate() {
            store(board, self.side.div_ceil(4), &mut now.boards[owner..], LANES);
            self.best[owner] = board.largest().0;
            now.jobs.push(Job::new(owner, owner as u8, 0));
        }
        for played in 0..moves {
            let (reached, left, count) = (load(simd, &self.best).max(1), moves - played, now.jobs.len());
            next.boards.clear();
            next.jobs.clear();
            now.jobs.resize(count.next_multiple_of(LANES), Job(0));
            for (number, jobs) in now.jobs.as_chunks::<LANES>().0.iter().enumerate() {
                let used = u32::MAX >> ((number + 1) * LANES).saturating_sub(count);
                let (mut starts, mut owners, mut lines) = ([0; LANES], [0; LANES], [0; LANES]);
                for (lane, job) in jobs.iter().enumerate() {
                    (starts[lane], owners[lane], lines[lane]) =
                        (job.0 >> 16, (job.0 >> 8) as u8, job.0 as u8);
                }
                kernel.load(Sources::new(simd, &now.boards, &starts, LANES));
                let slid = if played > 0 { Some(kernel.slide(&lines)) } else { None };

                let ranks = reached.swizzle_dyn(load(simd, &owners)).to_array();
                let gains = kernel.can_merge(&ranks).map(|lanes| lanes & used);
                for lane in lanes(gains[0] | gains[1]) {
                    self.best[usize::from(owners[lane]) % LANES] = ranks[lane] + 1;
                    if boards.len() == 1 {
                        if self.lines.0 <= played {
                            self.lines.0 = played + 1;
                            self.lines.1.clear();
                        }
                        let turns = (0..4).filter(|&turn| gains[usize::from(turn / 2)] >> lane & 1 == 1);
                        self.lines.1.extend(turns.map(|turn| u16::from(lines[lane]) << 2 | turn));
                    }
                }
                if left == 1 {
                    continue;
                }

                let best = load(simd, &self.best).swizzle_dyn(load(simd, &owners));
                let lanes_by_turn = match slid {
                    Some(slid) => {
                        kernel.next_turns(&slid, hopeful(&kernel, best, left).map(|lanes| lanes & used))
                    }
                    None => [used; 4],
                };
                if lanes_by_turn == [0; 4] {
                    continue;
                }
                let mut children = [Job(0); LANES];
                for (lane, child) in children.iter_mut().enumerate() {
                    *child = Job::new(next.boards.len() + place_of(lane), owners[lane], lines[lane] << 2);
                }
                next.boards.extend_from_slice(kernel.scatter().as_flattened().as_flattened().as_chunks().0);
                for (turn, mut kept) in (0..).zip(lanes_by_turn) {
                    next.jobs.extend((0..kept.count_ones()).map(|_| {
                        let child = children[kept.trailing_zeros() as usize % LANES];
                        kept &= kept - 1;
                        Job(child.0 | turn)
                    }));
                }
            }
            std::mem::swap(now, next);
        }
    }
}

/// For each axis, the lanes in which it may lead past the `best` rank within `left` moves.
#[inline(always)]
fn hopeful<S: Simd, const BANDS: usize>(kernel: &Kernel<S, BANDS>, best: u8x32<S>, left: usize) -> [u32; 2] {
    let paired = best.saturating_sub(left as u8 - 1);
    let has_no_scale = paired.simd_eq(0).to_bitmask() as u32;
    kernel.weigh(&paired.to_array(), 1 << (left - 1)).hopeful.map(|lanes| lanes | has_no_scale)
}

/// What some turns are on the board as it was given.
fn directions(turns: u16, length: usize) -> [Direction; MOST_MOVES] {
    let (mut line, mut left, mut up) = ([Direction::Up; MOST_MOVES], Direction::Left, Direction::Up);
    for (direction, place) in line.iter_mut().zip((0..length).rev()) {
        let turn = (turns >> (2 * place)) as u8;
        if turn & CROSSWISE != 0 {
            (left, up) = (up, left);
        }
        // Opposite directions are neighbours in `ALL`.
        left = Direction::ALL[left as usize ^ usize::from(turn & REVERSED)];
        *direction = left;
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::testing::{back_ends, exhaustive, random_board};

    #[test]
    fn boards_of_mixed_sizes_agree_with_exhaustive_search() {
        let mut rng = fastrand::Rng::with_seed(10);
        for (longest, moves) in [(4, 0), (4, 1), (4, 2), (4, 5), (8, 3), (8, 5), (13, 5), (26, 4)].repeat(3) {
            let mut draw = || {
                let (height, width) = (rng.usize(1..=longest), rng.usize(1..=longest));
                let board = random_board(&mut rng, height, width);
                // Low ranks leave no scale to weigh on.
                let lower_by = board.largest().0.saturating_sub(rng.u8(1..12));
                Board::new(
                    width,
                    board.cells.iter().map(|tile| Tile(tile.0.saturating_sub(lower_by))).collect(),
                )
                .unwrap()
            };
            let boards = Vec::from_iter((0..Flock::size(usize::div_ceil(longest, 4))).map(|_| draw()));
            let expected = Vec::from_iter(boards.iter().map(|board| exhaustive(board, moves)[moves]));
            for level in back_ends() {
                assert_eq!(
                    Vec::from_iter(Flock { level, ..Flock::new() }.solve(&boards, moves)),
                    expected,
                    "{level:?}"
                );
            }
        }
    }
}
