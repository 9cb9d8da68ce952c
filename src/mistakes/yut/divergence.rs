//! Single plays of a model, and the move at which it parts from the rules.

use super::rules::RIGHT;
use super::solver::{ANY_SCORE, Solver, replay};
use super::{Rules, Yut};
use crate::budget::Budget;
use crate::mistakes::Effort;
use crate::yut::{self, Die, Square};

/// Where a move puts its piece, and what it scores.
type Landing = (Square, i32);

impl Yut {
    /// How many moves of a line a model allows, and what they score.
    pub fn replay(&self, dice: &[Die], line: &[usize], rules: &Rules) -> (usize, i32) {
        let moves = replay(rules, self.pieces, dice, line);
        moves.fold((0, 0), |(count, score), (_, points)| (count + 1, score + points))
    }

    /// If one move is to blame on a case that exposes these rules: the pieces that move, up to and
    /// including it, and what the model makes of it, if it makes that move at all.
    pub fn divergence(
        &self,
        dice: &[Die],
        rules: &Rules,
        budget: &Budget,
    ) -> Option<(Vec<usize>, Option<Landing>)> {
        let mut effort = Effort::JOB;
        let mut solver = Solver::new(rules, dice, ANY_SCORE, &mut effort);
        let overshoots = solver.solve(self.pieces)? > yut::max_score(dice, self.pieces, budget).ok()?.into();
        let best_play = yut::best_play(dice, yut::Game::new(self.pieces), budget).ok()?;
        let line = if overshoots { &solver.best_line } else { &best_play };
        let right: Vec<_> = replay(&RIGHT, self.pieces, dice, line).collect();
        let mut modelled: Vec<_> = replay(rules, self.pieces, dice, line).collect();
        if rules.greedy.is_some() {
            let taken = replay(rules, self.pieces, dice, &solver.best_line);
            modelled.truncate(taken.zip(&right).take_while(|(taken, right)| taken == *right).count());
        }
        let index = (0..line.len()).find(|&index| modelled.get(index) != right.get(index))?;
        Some((line[..=index].to_vec(), modelled.get(index).copied()))
    }
}
