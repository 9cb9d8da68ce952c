//! Dice and a plain exhaustive search, for tests.

use super::{Die, Game};
use std::ops::RangeInclusive;

/// Dice that often favour some faces, since that is when pieces collide and get home.
pub(crate) fn random_dice(rng: &mut fastrand::Rng, count: RangeInclusive<usize>) -> Vec<Die> {
    let faces: Vec<_> = (0..rng.usize(1..12)).map(|_| Die::ALL[rng.usize(..5)]).collect();
    (0..rng.usize(count)).map(|_| faces[rng.usize(..faces.len())]).collect()
}

/// The highest score of every play that the plain rules allow.
pub(crate) fn exhaustive(game: &Game, dice: &[Die]) -> u16 {
    let Some((&die, later)) = dice.split_first() else { return 0 };
    let scores = (0..game.squares().len()).filter_map(|piece| {
        let mut game = game.clone();
        Some(game.play(piece, die).ok()?.target.points() + exhaustive(&game, later))
    });
    scores.max().unwrap_or(0)
}
