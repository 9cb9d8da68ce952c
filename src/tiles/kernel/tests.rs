//! Every back end of the kernel against the plain rules.

use super::*;
use crate::tiles::search::chunks;
use crate::tiles::testing::{back_ends, random_board};
use crate::tiles::{Board, Direction, Tile};
use fearless_simd::dispatch;

fn turned(board: &Board, turn: u8) -> Board {
    let side = board.width();
    let cell = |index: usize| {
        let (line, place) = (index / side, index % side);
        let place = if turn & REVERSED == 0 { place } else { side - 1 - place };
        board.cells[if turn & CROSSWISE == 0 { line * side + place } else { place * side + line }]
    };
    Board::new(side, (0..side * side).map(cell).collect()).unwrap()
}

fn stored<const CHUNKS: usize>(board: &Board) -> [Chunk; CHUNKS] {
    let mut chunks = [[0; 16]; CHUNKS];
    chunks.as_flattened_mut().iter_mut().zip(&board.cells).for_each(|(byte, tile)| *byte = tile.0);
    chunks
}

fn weight(board: &Board, scale: Scale) -> u8 {
    let heavy = board.cells.iter().filter(|tile| tile.0 > scale.paired);
    heavy.map(|tile| 1_u64 << (tile.0 - scale.paired - 1)).sum::<u64>().min(255) as u8
}

/// Plays 32 boards, and compares everything that the kernel says about them.
fn compare<const SIDE: usize, const CHUNKS: usize>(
    boards: &[Board; LANES],
    turns: [u8; LANES],
    moves: usize,
) {
    let before = boards.each_ref().map(stored::<CHUNKS>);
    let after: [_; LANES] =
        std::array::from_fn(|lane| turned(&boards[lane], turns[lane]).slide(Direction::Left));
    let highest = after.iter().map(|board| board.largest().0).max().unwrap();
    let scale = Scale::new(highest + 1, moves).unwrap_or(Scale { paired: 1, needed: 4 });
    for level in back_ends() {
        let mut memory = vec![0; memory_needed(CHUNKS)];
        let (slid, weights, can_merge, can_repeat, played) = dispatch!(level, simd => {
            let mut kernel = Kernel::<_, SIDE, CHUNKS>::new(simd, &mut memory);
            kernel.load(&before.each_ref());
            let slid = kernel.slide(&turns);
            (slid, kernel.weigh(scale), kernel.can_merge(highest.max(1)), kernel.can_repeat(), kernel.boards().to_vec())
        });
        assert_eq!(slid.highest, highest, "{level:?}");
        for (lane, board) in after.iter().enumerate() {
            assert_eq!(played[lane], stored(board), "{level:?}");
            let next = Direction::ALL.map(|direction| board.slide(direction));
            let (along, across) = (weights.along[lane], weights.across[lane]);
            assert_eq!(
                next.each_ref().map(|next| weight(next, scale)),
                [across, across, along, along],
                "{level:?}"
            );
            assert_eq!(
                weights.hopeful.map(|lanes| lanes >> lane & 1 == 1),
                [along, across].map(|weight| weight >= scale.needed),
                "{level:?}"
            );
            let tiles = |board: &Board| board.cells.iter().filter(|tile| tile.0 > 0).count();
            assert_eq!(slid.merged >> lane & 1 == 1, tiles(board) < tiles(&boards[lane]), "{level:?}");
            assert_eq!(
                can_merge >> lane & 1 == 1,
                next.iter().any(|next| next.largest().0 > highest),
                "{level:?}"
            );
            assert_eq!(can_repeat >> lane & 1 == 1, next[Direction::Left as usize] != *board, "{level:?}");
        }
    }
}

fn compare_every_line<const SIDE: usize, const CHUNKS: usize>(kinds: usize) {
    let count = kinds.pow(SIDE as u32);
    let line =
        |number: usize| (0..SIDE as u32).map(move |place| Tile((number / kinds.pow(place) % kinds) as u8));
    for first in (0..count).step_by(SIDE * LANES) {
        for turn in 0..4 {
            let boards = std::array::from_fn(|lane| {
                let rows = (0..SIDE).flat_map(|row| line(first + lane * SIDE + row));
                turned(&Board::new(SIDE, rows.collect()).unwrap(), turn & CROSSWISE)
            });
            compare::<SIDE, CHUNKS>(&boards, [turn; LANES], 1 + usize::from(turn));
        }
    }
}

#[test]
fn every_short_line_slides_by_the_rules() {
    compare_every_line::<4, 1>(7);
    compare_every_line::<6, 3>(5);
    compare_every_line::<8, 4>(4);
}

#[test]
fn long_lines_slide_by_the_rules() {
    let mut rng = fastrand::Rng::with_seed(9);
    macro_rules! compare_sides {
        ($($side:literal)*) => {$(
            for moves in 1..=8 {
                let boards = std::array::from_fn(|_| {
                    let board = random_board(&mut rng, $side, $side);
                    let lowest = board.largest().0.saturating_sub(8);
                    Board::new($side, board.cells.iter().map(|tile| Tile(tile.0.saturating_sub(lowest))).collect()).unwrap()
                });
                compare::<$side, { chunks($side) }>(&boards, std::array::from_fn(|_| rng.u8(..4)), moves);
            }
        )*};
    }
    compare_sides!(12 16 20 24 32 48 64);
}
