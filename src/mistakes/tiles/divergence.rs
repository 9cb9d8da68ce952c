//! Single moves of a model, and the one at which it parts from the rules.

use super::slide::slide;
use super::solver::{ANY_TILE, Solver};
use super::{Rules, Tiles};
use crate::budget::Budget;
use crate::mistakes::Effort;
use crate::tiles::{self, Board, Direction};

impl Tiles {
    /// What a model makes of one move of a square board. There is none if a tile grows out of range.
    pub fn slide(board: &Board, direction: Direction, rules: &Rules) -> Option<Board> {
        let mut cells = board.cells().to_vec();
        slide(&mut cells, direction, rules.slide(board.width(), direction));
        Board::new(board.width(), cells).ok()
    }

    /// If one move is to blame on a case that exposes these rules: the line up to and including it, which
    /// may be longer than the limit, and the board that the model gets from it, if that is wrong.
    pub fn divergence(
        &self,
        board: &Board,
        rules: &Rules,
        budget: &Budget,
    ) -> Option<(Vec<Direction>, Option<Board>)> {
        if rules.reads_greatest_row || rules.overlooks.is_some() {
            return None;
        }
        let boards_of = |line: &[Direction]| {
            let mut boards = vec![board.clone()];
            line.iter().for_each(|&direction| boards.push(boards[boards.len() - 1].slide(direction)));
            Vec::from_iter(boards.iter().map(|board| board.cells().to_vec()))
        };
        let (_, best_line) = tiles::shortest_line(board, self.moves, budget).ok()?;
        let (best_play, mut effort) = (boards_of(&best_line), Effort::JOB);
        let mut solver = Solver::new(rules, self.moves, ANY_TILE, &mut effort);
        solver.watched = (&best_play, 0);
        let overshoots = best_play[best_line.len()].iter().max() < Some(&solver.solve(board.cells())?);
        let line = if overshoots { &solver.best_line } else { &best_line };
        let boards = boards_of(line);
        for (index, &direction) in line.iter().enumerate() {
            let mut cells = boards[index].clone();
            slide(&mut cells, direction, rules.slide(board.width(), direction));
            if cells != boards[index + 1] {
                return Some((line[..=index].to_vec(), Board::new(board.width(), cells).ok()));
            }
        }
        let last = if overshoots { self.moves } else { solver.watched.1.checked_sub(1)? };
        Some((line.get(..=last)?.to_vec(), None))
    }
}
