//! Looks a few moves ahead of 256 stored boards at once, and strikes out the turns that lead to no hope.
//!
//! On a large board the bound prunes only the last few moves, so most of a search makes boards just to drop
//! them. [`Planes`] make a board for much less than the kernel does, as long as most of them play the same turn.
//! So the sieve plays every line until few of its boards have hope, and leaves those to the search. If it sees the
//! best tile beaten, it stops at once: held against the new one, most of its lines end a move sooner.
//!
//! It applies the search's own rules and no other: the bound, and those of `Kernel::next_turns`. A turn is
//! struck out only if they end every line that begins with it.

use super::board::Board;
use super::kernel::{CROSSWISE, REVERSED, bands};
use super::planes::{GROUPS, Plane, Planes, is_clear, plane_of};
use super::transpose::{Chunk, LANES, Sources};
use fearless_simd::{prelude::*, u8x32};
use std::array::from_fn;

/// How many boards are sifted at once.
pub(super) const BOARDS: usize = GROUPS * LANES;
/// The moves that they have left.
pub(super) const MOVES: usize = 5;
/// By the moves left, the fewest boards with hope for which to play on. Others are left to the search, which
/// has to make them again: that is cheap after one move, and dear after three.
const FEWEST_PLAYING: [u32; MOVES] = [1, 1, 1, 20, 40];
const MOST_BITS: usize = 5;

/// Some board reaches the rank above the best one within its moves.
#[derive(Debug)]
pub(super) struct Beaten;

pub(super) struct Sieve {
    /// The boards, and then those of each move of the line that is being played. The last move is not played.
    line: [Planes; MOVES],
    /// No tile has a lower rank.
    lowest: u8,
}

impl Sieve {
    /// For the boards that come from this one.
    pub fn new(root: &Board) -> Self {
        let lowest = root.cells().iter().map(|tile| tile.0.wrapping_sub(1)).fold(u8::MAX, u8::min);
        Self { line: from_fn(|_| Planes::new(4 * bands(root))), lowest: lowest.saturating_add(1) }
    }

    pub const fn most_bytes(bands: usize) -> usize {
        MOVES * 16 * bands * bands * MOST_BITS * size_of::<Plane>()
    }

    /// Takes from each board's `turns`, a bit for each, those that cannot lead past the `best` rank.
    /// `starts` has where each board begins among the `stored` chunks. If `best` is beaten, only some
    /// turns have been looked at, and the boards are to be sifted again for the next rank.
    #[inline(never)]
    pub fn sift<S: Simd>(
        &mut self,
        simd: S,
        stored: &[Chunk],
        starts: &[u32; BOARDS],
        turns: &mut [u8; BOARDS],
        best: u8,
    ) -> Result<(), Beaten> {
        let starts = starts.as_chunks::<LANES>().0;
        let groups = from_fn(|group| Sources::new(simd, stored, &starts[group], 1));
        simd.vectorize(
            #[inline(always)]
            // The codes must tell apart the empty cell and every rank from the lowest to the wanted one.
            || match (best + 1).saturating_sub(self.lowest) {
                ..15 => self.sift_with::<S, 4>(simd, &groups, turns, best + 1),
                15..31 => self.sift_with::<S, MOST_BITS>(simd, &groups, turns, best + 1),
                _ => Ok(()),
            },
        )
    }

    #[inline(always)]
    fn sift_with<S: Simd, const BITS: usize>(
        &mut self,
        simd: S,
        groups: &[Sources; GROUPS],
        turns: &mut [u8; BOARDS],
        wanted: u8,
    ) -> Result<(), Beaten> {
        self.line[0].load::<S, BITS>(simd, groups, wanted);
        self.line[0].fill_in::<BITS>();
        for turn in 0..4 {
            let playing = plane_of(simd, |board| turns[board] >> turn & 1 == 1);
            let struck =
                (playing & !unrefuted::<S, BITS>(simd, &mut self.line, MOVES, turn, playing)?).to_array();
            for (board, turns) in turns.iter_mut().enumerate() {
                *turns ^= (struck[board % LANES] >> (board / LANES) & 1) << turn;
            }
        }
        Ok(())
    }
}

/// Of the boards that are `playing` a turn from the first of the `line`, those that may yet reach the wanted
/// tile within their `moves`. The other boards play along, and what they reach is as real.
fn unrefuted<S: Simd, const BITS: usize>(
    simd: S,
    line: &mut [Planes],
    moves: usize,
    turn: u8,
    playing: u8x32<S>,
) -> Result<u8x32<S>, Beaten> {
    simd.vectorize(
        #[inline(always)]
        || {
            let [before, line @ ..] = line else { unreachable!("a line has its first boards") };
            if is_clear(playing) {
                return Ok(playing);
            }
            let merged = line[0].slide::<S, BITS>(simd, before, turn);
            // Sliding on changes a board only if it merges.
            let playing = if turn == 0 { playing & merged } else { playing };
            let weighed = match moves - 1 {
                4 => line[0].weigh::<S, BITS, 4>(simd),
                3 => line[0].weigh::<S, BITS, 3>(simd),
                2 => line[0].weigh::<S, BITS, 2>(simd),
                _ => line[0].weigh::<S, BITS, 1>(simd),
            };
            // With one move left, hope is two tiles that the move merges into the wanted one.
            let is_within_reach = moves - 1 == 1 && !is_clear(weighed.hopeful[0] | weighed.hopeful[1]);
            if is_within_reach || !is_clear(weighed.reached) {
                return Err(Beaten);
            }
            let mut kept = u8x32::splat(simd, 0);
            for (axis, hopeful) in [(CROSSWISE, weighed.hopeful[1]), (0, weighed.hopeful[0])] {
                let hopeful = playing & hopeful & !kept;
                if count(hopeful) < FEWEST_PLAYING[moves - 1] {
                    kept |= hopeful;
                    continue;
                }
                line[0].fill_in::<BITS>();
                kept |= unrefuted::<S, BITS>(simd, line, moves - 1, axis, hopeful)?;
                let going_back = if axis == CROSSWISE { hopeful } else { hopeful & merged };
                kept |= unrefuted::<S, BITS>(simd, line, moves - 1, axis | REVERSED, going_back & !kept)?;
            }
            Ok(kept)
        },
    )
}

#[inline(always)]
fn count<S: Simd>(plane: u8x32<S>) -> u32 {
    plane.to_array().as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word).count_ones()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::kernel::store;
    use crate::tiles::testing::{back_ends, exhaustive};
    use crate::tiles::{Direction, Tile};
    use fearless_simd::dispatch;

    /// What each turn is on a board that is stored as it stands.
    const TURNS: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

    /// A board that a slide made, with ranks up to `best`, most of them close to it.
    fn slid_board(rng: &mut fastrand::Rng, side: usize, lowest: u8, best: u8) -> Board {
        loop {
            let fill = rng.f32() * 1.3;
            let mut cell = |_| match rng.f32() < fill {
                true if rng.u8(..4) == 0 => Tile(rng.u8(lowest..best)),
                true => Tile(
                    best.saturating_sub(rng.u8(..if side > 8 { 40 } else { 6 }).min(rng.u8(2..7)))
                        .max(lowest),
                ),
                false => Tile::EMPTY,
            };
            let board =
                Board::new(side, (0..side * side).map(&mut cell).collect()).unwrap().slide(Direction::Left);
            if board.largest().0 <= best {
                return board;
            }
        }
    }

    /// A bit for each turn that begins a shortest line past the `best` rank.
    fn needed_turns(board: &Board, best: u8) -> u8 {
        let lengths =
            TURNS.map(|way| exhaustive(&board.slide(way), MOVES - 1).iter().position(|tile| tile.0 > best));
        let shortest = lengths.iter().flatten().min().copied();
        (0..4).map(|turn| u8::from(shortest.is_some() && lengths[turn] == shortest) << turn).sum()
    }

    /// On each vector path, the turns that are left to these boards, which repeat until they fill the sieve.
    fn sifted(boards: &[&Board], lowest: u8, best: u8) -> Vec<Result<[u8; BOARDS], Beaten>> {
        let chunks = bands(boards[0]).pow(2);
        let mut stored = vec![[0; 16]; BOARDS * chunks];
        for (board, room) in boards.iter().cycle().zip(stored.chunks_mut(chunks)) {
            store(board, bands(board), room, 1);
        }
        let sift = |level| {
            let (mut sieve, mut turns) = (Sieve { lowest, ..Sieve::new(boards[0]) }, [0b1111; BOARDS]);
            let starts = from_fn(|board| (board * chunks) as u32);
            dispatch!(level, simd => sieve.sift(simd, &stored, &starts, &mut turns, best)).map(|()| turns)
        };
        back_ends().into_iter().map(sift).collect()
    }

    #[test]
    fn the_best_tile_is_beaten_only_in_truth_and_else_no_turn_of_a_shortest_line_is_struck_out() {
        let mut rng = fastrand::Rng::with_seed(11);
        let (mut all_struck, mut all_beaten, mut all_left) = (0, 0, 0);
        // Both widths of code, each at its edge, and ranks too low for a scale.
        for (side, lowest, best) in
            [(3, 1, 3), (5, 1, 14), (5, 1, 15), (6, 20, 49), (8, 2, 9), (9, 3, 12), (5, 1, 31)]
        {
            let boards: [Board; BOARDS] = from_fn(|_| slid_board(&mut rng, side, lowest, best));
            let (losing, winning): (Vec<_>, Vec<_>) =
                boards.iter().partition(|board| needed_turns(board, best) == 0);
            for turns in sifted(&losing, lowest, best) {
                all_struck +=
                    turns.expect("none can win").iter().map(|left| 4 - left.count_ones()).sum::<u32>();
            }
            for winner in winning {
                // Among few others, it is on enough of the boards to be played out.
                let others = if rng.bool() { &losing[..] } else { &losing[..losing.len().min(3)] };
                let needed = needed_turns(winner, best);
                for outcome in sifted(&[&[winner], others].concat(), lowest, best) {
                    let Ok(turns) = outcome.inspect_err(|_| all_beaten += 1) else { continue };
                    assert_eq!(turns[0] & needed, needed, "{winner:?}");
                    all_left += 1;
                }
            }
        }
        assert!(
            all_struck > 1000 && all_beaten > 100 && all_left > 20,
            "{all_struck} {all_beaten} {all_left}"
        );
    }
}
