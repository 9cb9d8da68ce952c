//! Boards and a plain exhaustive search, for tests.

use super::{Board, Direction, Tile};
use fearless_simd::Level;
use std::collections::HashSet;

/// A board written as "2 0 / 0 2".
pub(crate) fn board(text: &str) -> Board {
    let cells: Vec<_> = text.split([' ', '/']).filter_map(|word| word.parse().ok()).collect();
    let width = cells.len() / text.split('/').count();
    Board::new(width, cells.into_iter().map(|value| Tile::new(value).unwrap()).collect()).unwrap()
}

/// A board of random density, whose few kinds of tile merge often.
pub(crate) fn random_board(rng: &mut fastrand::Rng, height: usize, width: usize) -> Board {
    let (fill, lowest, kinds) = (rng.f32() * 1.3, rng.u8(1..30), rng.u8(1..9));
    let mut cell = || if rng.f32() < fill { Tile(lowest + rng.u8(..kinds)) } else { Tile::EMPTY };
    Board::new(width, (0..height * width).map(|_| cell()).collect()).unwrap()
}

/// The largest tile within 0, 1, ... `moves` moves, from every board that the plain rules reach.
pub(crate) fn exhaustive(board: &Board, moves: usize) -> Vec<Tile> {
    let mut seen = HashSet::from([board.clone()]);
    let mut layer = vec![board.clone()];
    let mut answers = vec![board.largest()];
    for played in 0..moves {
        let children = layer.iter().flat_map(|board| Direction::ALL.map(|direction| board.slide(direction)));
        layer = children.filter(|child| seen.insert(child.clone())).collect();
        answers.push(layer.iter().map(Board::largest).fold(answers[played], Tile::max));
    }
    answers
}

/// Every vector back end that this CPU can run.
pub(crate) fn back_ends() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let native = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let native = [Some(best)];
    #[cfg(feature = "test-fallback")]
    let native = native.into_iter().chain([Some(Level::Fallback(fearless_simd::Fallback::new()))]);
    native.into_iter().flatten().collect()
}
