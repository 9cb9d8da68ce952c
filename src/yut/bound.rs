//! A ceiling on what the remaining dice can score.
//!
//! Put a price on each die. Let every piece play alone, taking whichever of the remaining dice it likes
//! and paying the price for each. In a real game every die goes to one piece at most, so the real score
//! is at most the pieces' best profits plus the price of all the dice. That holds for any price from 0 up,
//! and asks nothing of the track or of blocking. Eight prices are tried at once, in one vector.

use super::track::{Die, SQUARES, Square};
use std::array::from_fn;

pub(crate) type PerPrice = [i16; 8];
pub(crate) const PRICES: PerPrice = [0, 12, 17, 21, 24, 27, 30, 34];
/// The best profit of a lone piece from some turn on, by its square.
pub(crate) type Profits = [PerPrice; SQUARES];

/// Fills in the profits before each die, from the zeros after the last. `play` gives a target and its points.
#[inline(always)]
pub(crate) fn fill(
    profits: &mut [Profits],
    dice: &[Die],
    play: impl Fn(Square, Die) -> Option<(Square, i16)>,
) {
    for (turn, &die) in dice.iter().enumerate().rev() {
        let [.., now, later] = &mut profits[..turn + 2] else { unreachable!("there are two or more") };
        let later = &*later;
        for square in Square::all() {
            let (target, points) = play(square, die).unwrap_or((square, 0));
            let (stay, go) = (later[square.index()], later[target.index()]);
            now[square.index()] = from_fn(|i| stay[i].max(go[i] + points - PRICES[i]));
        }
    }
}
