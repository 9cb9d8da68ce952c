//! Every back end of the kernel against the plain rules.

use super::*;
use crate::tiles::bound::Scale;
use crate::tiles::testing::{back_ends, random_board};
use crate::tiles::transpose::scattered;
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

fn stored(board: &Board) -> Vec<Chunk> {
    let (side, bands) = (board.width(), bands(board));
    let mut chunks = vec![[0; 16]; bands * bands];
    for (index, tile) in board.cells.iter().enumerate() {
        let (row, column) = (index / side, index % side);
        chunks[row / 4 * bands + column / 4][row % 4 * 4 + column % 4] = tile.0;
    }
    chunks
}

fn weight(board: &Board, scale: Scale) -> u8 {
    let heavy = board.cells.iter().filter(|tile| tile.0 > scale.paired);
    heavy.map(|tile| 1_u64 << (tile.0 - scale.paired - 1)).sum::<u64>().min(255) as u8
}

/// Plays 32 boards, and compares everything that the kernel says about them.
fn compare<const BANDS: usize>(boards: &[Board; LANES], turns: [u8; LANES], moves: usize) {
    let (before, bands) = (boards.each_ref().map(stored).concat(), bands(&boards[0]));
    let starts = std::array::from_fn(|lane| (lane * bands * bands) as u32);
    let after: [_; LANES] =
        std::array::from_fn(|lane| turned(&boards[lane], turns[lane]).slide(Direction::Left));
    let highest = after.iter().map(|board| board.largest().0).max().unwrap();
    let scale = Scale::new(highest + 1, moves).unwrap_or(Scale { paired: 1, needed: 4 });
    for level in back_ends() {
        // Blocks that are not in use must not be read.
        let mut memory = vec![7; memory_needed(bands)];
        let (slid, weights, can_merge, can_repeat, played) = dispatch!(level, simd => {
            let mut kernel = Kernel::<_, BANDS>::new(simd, boards[0].width(), &mut memory);
            kernel.load(Sources::new(simd, &before, &starts, 1));
            let slid = kernel.slide(&turns);
            let (weights, can_merge) = (kernel.weigh(&[scale.paired; LANES], scale.needed), kernel.can_merge(&[highest.max(1); LANES]));
            (slid, weights, can_merge, kernel.can_repeat(), kernel.scatter().to_vec())
        });
        assert_eq!(slid.highest, highest, "{level:?}");
        for (lane, board) in after.iter().enumerate() {
            assert_eq!(Vec::from_iter(scattered(&played, lane)), stored(board), "{level:?}");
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
                can_merge.map(|lanes| lanes >> lane & 1 == 1),
                [Direction::Left, Direction::Up].map(|way| next[way as usize].largest().0 > highest),
                "{level:?}"
            );
            assert_eq!(can_repeat >> lane & 1 == 1, next[Direction::Left as usize] != *board, "{level:?}");
        }
    }
}

fn compare_every_line<const SIDE: usize, const BANDS: usize>(kinds: usize) {
    let count = kinds.pow(SIDE as u32);
    let line =
        |number: usize| (0..SIDE as u32).map(move |place| Tile((number / kinds.pow(place) % kinds) as u8));
    for first in (0..count).step_by(SIDE * LANES) {
        for turn in 0..4 {
            let boards = std::array::from_fn(|lane| {
                let rows = (0..SIDE).flat_map(|row| line(first + lane * SIDE + row));
                turned(&Board::new(SIDE, rows.collect()).unwrap(), turn & CROSSWISE)
            });
            compare::<BANDS>(&boards, [turn; LANES], 1 + usize::from(turn));
        }
    }
}

#[test]
fn every_short_line_slides_by_the_rules() {
    compare_every_line::<4, 1>(7);
    compare_every_line::<5, 2>(6);
    compare_every_line::<6, 2>(5);
    compare_every_line::<7, 2>(4);
    compare_every_line::<8, 2>(4);
}

#[test]
fn long_lines_slide_by_the_rules() {
    let mut rng = fastrand::Rng::with_seed(9);
    for (side, moves) in [9, 10, 11, 12, 16, 17, 20, 24, 36, 64]
        .into_iter()
        .flat_map(|side| (1..=8).map(move |moves| (side, moves)))
    {
        // All lanes leave the same corner empty, so that bands differ in length.
        let reach = rng.usize(2..=2 * side);
        let boards = std::array::from_fn(|_| {
            let board = random_board(&mut rng, side, side);
            let lowest = board.largest().0.saturating_sub(8);
            let cell = |(index, tile): (usize, &Tile)| {
                Tile(tile.0.saturating_sub(lowest) * u8::from(index / side + index % side < reach))
            };
            Board::new(side, board.cells.iter().enumerate().map(cell).collect()).unwrap()
        });
        compare::<ANY_SIZE>(&boards, std::array::from_fn(|_| rng.u8(..4)), moves);
    }
}

fn compare_first_moves<const BANDS: usize>(board: &Board) {
    let after = [0, 1, 2, 3].map(|turn| turned(board, turn).slide(Direction::Left));
    let tiles = |board: &Board| board.cells.iter().filter(|tile| tile.0 > 0).count();
    for level in back_ends() {
        let mut memory = vec![70; memory_needed(bands(board))];
        let (slid, played) = dispatch!(level, simd => {
            let mut kernel = Kernel::<_, BANDS>::new(simd, board.width(), &mut memory);
            (kernel.open(board), kernel.scatter().to_vec())
        });
        assert_eq!(slid.highest, after.iter().map(|board| board.largest().0).max().unwrap(), "{level:?}");
        for (lane, after) in after.iter().cycle().take(LANES).enumerate() {
            assert_eq!(Vec::from_iter(scattered(&played, lane)), stored(after), "{board:?} on {level:?}");
            assert_eq!(slid.merged >> lane & 1 == 1, tiles(after) < tiles(board), "{board:?} on {level:?}");
        }
    }
}

#[test]
fn the_first_moves_of_every_side_are_those_of_the_rules() {
    let mut rng = fastrand::Rng::with_seed(13);
    for side in (1..=MAX_SIDE).chain((1..=8).cycle().take(200)) {
        let board = random_board(&mut rng, side, side);
        match bands(&board) {
            1 => compare_first_moves::<1>(&board),
            2 => compare_first_moves::<2>(&board),
            _ => compare_first_moves::<ANY_SIZE>(&board),
        }
    }
}
