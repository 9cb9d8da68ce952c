//! Branch and bound, for short games.

use super::bound::{self, PRICES, PerPrice, Profits};
use super::position::Position;
use super::rules::Pieces;
use super::track::{Die, SQUARES, Square};
use std::array::from_fn;

/// The most dice that this search takes. Its cost grows exponentially with them.
pub(super) const MOST_DICE: usize = 12;

struct Search<'dice> {
    dice: &'dice [Die],
    profits: [Profits; MOST_DICE + 1],
    line: [Square; MOST_DICE],
    best: i16,
    best_line: [Square; MOST_DICE],
}

/// The highest score, and where each turn of a play that reaches it begins. An unplayed die has the goal.
pub(super) fn solve(dice: &[Die], pieces: Pieces) -> (u16, [Square; MOST_DICE]) {
    let line = [Square::GOAL; MOST_DICE];
    let mut search =
        Search { dice, profits: [[[0; 8]; SQUARES]; MOST_DICE + 1], line, best: -1, best_line: line };
    // Nothing asks what could be gained before the first die.
    bound::fill(&mut search.profits[1..], dice.get(1..).unwrap_or_default(), |square, die| {
        Some((square.after(die), square.after(die).points() as i16))
    });
    search.visit(Position::start(pieces), 0, 0);
    (search.best as u16, search.best_line)
}

impl Search<'_> {
    fn visit(&mut self, position: Position, turn: usize, score: i16) {
        if turn == self.dice.len() || position.is_over() {
            if score > self.best {
                self.best = score;
                self.best_line = from_fn(|index| if index < turn { self.line[index] } else { Square::GOAL });
            }
            return;
        }
        let profits = &self.profits[turn + 1];
        let dice_left = (self.dice.len() - turn - 1) as i16;
        // `origins` names the start once, however many pieces wait there.
        let others_waiting = position.waiting().saturating_sub(1) as i16;
        let mut standing: PerPrice = from_fn(|i| PRICES[i] * dice_left + others_waiting * profits[0][i]);
        for square in position.origins() {
            standing = from_fn(|i| standing[i] + profits[square.index()][i]);
        }

        let mut children = [(0, Square::GOAL, 0, position); Pieces::MAX];
        let mut count = 0;
        for (step, next) in position.turns(self.dice[turn]) {
            let (left, reached) = (profits[step.origin.index()], profits[step.target.index()]);
            let bounds: PerPrice = from_fn(|i| standing[i] - left[i] + reached[i]);
            let score = score + step.target.points() as i16;
            let bound = score + bounds.into_iter().fold(i16::MAX, i16::min);
            children[count] = (bound, step.origin, score, next);
            count += usize::from(bound > self.best);
        }
        // The most promising child goes first, so that a good score cuts the others.
        while let Some(child) = children[..count].iter_mut().max_by_key(|child| child.0) {
            let (bound, origin, score, next) = *child;
            if bound <= self.best {
                return;
            }
            child.0 = i16::MIN;
            self.line[turn] = origin;
            self.visit(next, turn + 1, score);
        }
    }
}
