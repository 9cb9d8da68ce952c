//! Branch and bound, for short games.
//!
//! At each turn, bound what every piece's move can lead to, and try the moves from the highest bound down
//! for as long as that beats the best score. A mispredicted branch costs as much as all the arithmetic of a
//! turn, so every piece is worked out, legal or not, and the moves are sorted without branches.

use super::bound::{self, PRICES, PerPrice, Profits};
use super::rules::Pieces;
use super::track::{Die, SQUARES, Square};
use std::array::from_fn;

/// The most dice that this search takes. Its cost grows exponentially with them.
pub(super) const MOST_DICE: usize = 12;

struct Search<'dice> {
    dice: &'dice [Die],
    /// Those after each die.
    profits: [Profits; MOST_DICE],
    line: [Square; MOST_DICE],
    best: i32,
    best_line: [Square; MOST_DICE],
}

/// The highest score from where the pieces stand, and where each turn of a play that reaches it begins.
/// An unplayed die has the goal.
pub(super) fn solve(dice: &[Die], squares: &[Square]) -> (u16, [Square; MOST_DICE]) {
    let line = [Square::GOAL; MOST_DICE];
    let Some(later) = dice.get(1..) else { return (0, line) };
    let mut search =
        Search { dice, profits: [[[0; 8]; SQUARES]; MOST_DICE], line, best: -1, best_line: line };
    bound::fill(&mut search.profits, later, |square, die| {
        Some((square.after(die), square.after(die).points() as i16))
    });
    // Pieces that do not exist are as good as home.
    let square = |piece: usize| squares.get(piece).copied().unwrap_or(Square::GOAL);
    let taken = squares.iter().fold(0, |taken, &square| taken | bit(square));
    if squares.len() <= 4 {
        search.visit::<4>(from_fn(square), taken, 0, 0);
    } else {
        search.visit::<{ Pieces::MAX }>(from_fn(square), taken, 0, 0);
    }
    (search.best as u16, search.best_line)
}

/// The goal is never taken.
#[inline(always)]
fn bit(square: Square) -> u64 {
    1 << square.index() & !(1 << Square::GOAL.index())
}

impl Search<'_> {
    fn visit<const PIECES: usize>(&mut self, squares: [Square; PIECES], taken: u64, turn: usize, score: i32) {
        let (die, profits, dice_left) = (self.dice[turn], &self.profits[turn], self.dice.len() - turn - 1);
        let mut standing = PRICES.map(|price| price * dice_left as i16);
        for square in squares {
            standing = from_fn(|i| standing[i] + profits[square.index()][i]);
        }

        // A key holds a move's bound, then its origin and its piece. That of an illegal move is negative.
        let (mut keys, mut spent) = ([0; PIECES], 1_u64 << Square::GOAL.index());
        for (piece, origin) in squares.into_iter().enumerate() {
            let target = origin.after(die);
            let (left, reached) = (profits[origin.index()], profits[target.index()]);
            let bounds: PerPrice = from_fn(|i| standing[i] - left[i] + reached[i]);
            let bound =
                score + i32::from(target.points()) + i32::from(bounds.into_iter().fold(i16::MAX, i16::min));
            // Of the pieces on the start, only the first moves.
            let is_illegal = (taken >> target.index() | spent >> origin.index()) & 1;
            spent |= 1 << origin.index();
            keys[piece] = (bound << 9 | (origin.index() << 3 | piece) as i32) | -(is_illegal as i32);
        }
        for sorted in 1..PIECES {
            for place in (0..sorted).rev() {
                let (first, second) = (keys[place], keys[place + 1]);
                (keys[place], keys[place + 1]) = (first.max(second), first.min(second));
            }
        }

        // With no die to follow the bound is the score, and with no legal move all pieces are home.
        if dice_left == 0 || keys[0] < 0 {
            if score.max(keys[0] >> 9) > self.best {
                (self.best, self.best_line) = (score.max(keys[0] >> 9), self.line);
                self.best_line[turn..].fill(Square::GOAL);
                if keys[0] >= 0 {
                    self.best_line[turn] = squares[keys[0] as usize % 8];
                }
            }
            return;
        }
        for key in keys {
            if key >> 9 <= self.best {
                return;
            }
            let origin = squares[key as usize % 8];
            let target = origin.after(die);
            let moved =
                from_fn::<_, PIECES, _>(
                    |piece| if piece == key as usize % 8 { target } else { squares[piece] },
                );
            self.line[turn] = origin;
            self.visit(
                moved,
                taken & !bit(origin) | bit(target),
                turn + 1,
                score + i32::from(target.points()),
            );
        }
    }
}
