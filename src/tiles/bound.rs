//! Ceilings on the tile that a board can still make. Tiles are named by rank here.
//!
//! Both rest on one fact. A tile merges at most once a move, so its rank grows by at most one a move.
//! A tile of rank `r` that stands after `k` moves is therefore made only of tiles that have rank
//! `r - k` or more today, and since merging keeps the sum, those must sum to its value or more.

use super::board::Tile;

/// With more moves left than this, the weight that a [`Scale`] asks for does not fit in a byte.
pub(super) const MOST_WEIGHED_MOVES: usize = 8;

/// The largest tile that passes the test above.
pub(crate) fn ceiling(cells: &[Tile], moves: usize) -> Tile {
    let (mut counts, mut rank) = ([0_u16; 64], 0);
    for tile in cells {
        counts[usize::from(tile.0 % 64)] += 1;
        rank = rank.max(tile.0);
    }
    let weight_of = |rank: u8| u64::from(counts[usize::from(rank)]) * Tile(rank).value();
    let mut weight: u64 = ((rank + 1).saturating_sub(moves as u8).max(1)..rank + 1).map(weight_of).sum();
    // A higher rank needs more weight from fewer tiles, so the first failure is final.
    while rank < 63 && weight >= Tile(rank + 1).value() {
        rank += 1;
        weight -= weight_of(rank.saturating_sub(moves as u8));
    }
    Tile(rank)
}

/// Applies the test to the board that a move would make, without making the move.
///
/// With `k` moves left and rank `r` wanted, the board after the move is weighed from rank `r - k + 1`.
/// That counts today's tiles of that rank or more, whatever they merge with, and one more such tile
/// for each pair of rank `r - k` that the move merges. Opposite directions merge equally many pairs,
/// half of each run of equal tiles rounded down, so one count serves an axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// The rank whose pairs count. Weights are in units of the next rank.
    pub paired: u8,
    /// The least weight that leaves hope.
    pub needed: u8,
}

impl Scale {
    /// The scale for a board with `moves` left, if a useful one exists.
    pub fn new(wanted: u8, moves: usize) -> Option<Self> {
        ((1..=MOST_WEIGHED_MOVES).contains(&moves) && usize::from(wanted) > moves)
            .then(|| Self { paired: wanted - moves as u8, needed: 1 << (moves - 1) })
    }

    /// The least weight, on a scale that pairs this rank, that leaves hope of beating `best`. A rank above
    /// the wanted one draws on fewer tiles than were weighed, so the weight bounds it too. A weight that
    /// filled its byte bounds nothing.
    #[inline(always)]
    pub fn needed_to_beat(best: u8, paired: u8) -> u8 {
        (1_u64 << (best - paired)).min(u8::MAX.into()) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::testing::{board, exhaustive, random_board};

    #[test]
    fn the_ceiling_counts_only_tiles_that_can_arrive_in_time() {
        let ladder = board("2 2 4 8 16");
        let ceilings = [0, 1, 3, 4, 100].map(|moves| ceiling(ladder.cells(), moves).value());
        assert_eq!(ceilings, [16, 16, 16, 32, 32]);
        assert_eq!(ceiling(board("0 0").cells(), 5), Tile::EMPTY);
    }

    #[test]
    fn no_play_passes_the_ceiling() {
        let mut rng = fastrand::Rng::with_seed(1);
        for side in (1..6).cycle().take(500) {
            let board = random_board(&mut rng, side, side);
            for (moves, answer) in exhaustive(&board, 5).into_iter().enumerate() {
                assert!(answer <= ceiling(board.cells(), moves), "{board:?} in {moves}");
            }
        }
    }
}
