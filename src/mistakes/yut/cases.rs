//! Random dice, of the kinds on which programs go wrong.

use crate::yut::{Die, Square};
use fastrand::Rng;

pub(super) fn any_die(rng: &mut Rng) -> Die {
    Die::ALL[rng.usize(..Die::ALL.len())]
}

/// Loaded dice, since pieces meet and get home when some faces are common.
pub(super) fn loaded(count: usize, rng: &mut Rng) -> Vec<Die> {
    let faces: Vec<_> = (0..rng.usize(2..30)).map(|_| any_die(rng)).collect();
    (0..count).map(|_| faces[rng.usize(..faces.len())]).collect()
}

/// Random dice that take a lone piece to a square, the last one first. Large faces leave more dice over.
fn way_to(target: Square, rng: &mut Rng) -> Vec<Die> {
    let (mut square, mut way) = (Square::START, Vec::new());
    while square != target {
        if square == Square::GOAL {
            (square, way) = (Square::START, Vec::new());
        }
        let die = Die::ALL[rng.usize(..5).max(rng.usize(..5))];
        square = square.after(die);
        way.insert(0, die);
    }
    way
}

/// Dice that can take two pieces to one square, shuffled together, and others around them.
pub(super) fn meeting_on(square: Square, count: usize, rng: &mut Rng) -> Vec<Die> {
    let (mut dice, mut ways) = (loaded(count, rng), [way_to(square, rng), way_to(square, rng)]);
    let mut spare = rng.usize(..=count.saturating_sub(ways[0].len() + ways[1].len()));
    for die in &mut dice {
        let piece = if rng.usize(..=ways[0].len() + ways[1].len()) < ways[0].len() { 0 } else { 1 };
        if spare > 0 && rng.u8(..4) == 0 {
            spare -= 1;
        } else {
            *die = ways[piece].pop().or_else(|| ways[1 - piece].pop()).unwrap_or(*die);
        }
    }
    dice
}
