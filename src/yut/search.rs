//! Branch and bound, for short games.
//!
//! At each turn, bound what every piece's move can lead to, and try the moves from the highest bound down
//! for as long as that beats the best score. A mispredicted branch costs as much as all the arithmetic of a
//! turn, so every piece is worked out, legal or not, and the moves are sorted without branches.

use super::bound::{self, PRICES, Profits};
use super::rules::Pieces;
use super::track::{Die, SQUARES, Square};
use fearless_simd::{Level, dispatch, i16x8, prelude::*};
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
    // Pieces that do not exist are as good as home.
    let square = |piece: usize| squares.get(piece).copied().unwrap_or(Square::GOAL);
    let taken = squares.iter().fold(0, |taken, &square| taken | bit(square));
    dispatch!(Level::new(), simd => {
        bound::fill(&mut search.profits, later, #[inline(always)] |square, die| Some((square.after(die), square.gain(die))));
        if squares.len() <= 4 {
            search.visit::<_, 4>(simd, from_fn(square), taken, 0, 0);
        } else {
            search.visit::<_, { Pieces::MAX }>(simd, from_fn(square), taken, 0, 0);
        }
    });
    (search.best as u16, search.best_line)
}

/// The goal is never taken.
#[inline(always)]
fn bit(square: Square) -> u64 {
    1 << square.index() & !(1 << Square::GOAL.index())
}

impl Search<'_> {
    /// Recursion cannot be inlined, so each call turns the vector instructions on anew.
    #[inline(always)]
    fn visit<S: Simd, const PIECES: usize>(
        &mut self,
        simd: S,
        squares: [Square; PIECES],
        taken: u64,
        turn: usize,
        score: i32,
    ) {
        simd.vectorize(
            #[inline(always)]
            move || self.branch(simd, squares, taken, turn, score),
        );
    }

    #[inline(always)]
    fn branch<S: Simd, const PIECES: usize>(
        &mut self,
        simd: S,
        squares: [Square; PIECES],
        taken: u64,
        turn: usize,
        score: i32,
    ) {
        let (die, profits, dice_left) = (self.dice[turn], &self.profits[turn], self.dice.len() - turn - 1);
        let mut standing = i16x8::load_array(simd, PRICES) * dice_left as i16;
        for square in squares {
            standing += i16x8::load_array_ref(simd, &profits[square.index()]);
        }

        // A key holds a move's bound, then its origin and its piece. That of an illegal move is negative.
        let (mut keys, mut spent) = ([0; PIECES], 1_u64 << Square::GOAL.index());
        for (piece, origin) in squares.into_iter().enumerate() {
            let target = origin.after(die);
            let left = i16x8::load_array_ref(simd, &profits[origin.index()]);
            let bounds = standing - left + i16x8::load_array_ref(simd, &profits[target.index()]);
            // No bound is negative, and x86 has an instruction for the least of unsigned numbers.
            let bound = score + i32::from(origin.gain(die)) + i32::from(bounds.cast_unsigned().reduce_min());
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
            let mut moved = squares;
            moved[key as usize % 8] = target;
            self.line[turn] = origin;
            self.visit(
                simd,
                moved,
                taken & !bit(origin) | bit(target),
                turn + 1,
                score + i32::from(origin.gain(die)),
            );
        }
    }
}
