//! 2048, as the choice of cases sees it.

use super::cases::{self, Kind};
use super::slide::LONGEST;
use super::solver::{ANY_TILE, Solver};
use super::{Rules, catalogue};
use crate::mistakes::{Effort, Model, Modelled, OutOfEffort};
use crate::tiles::{self, Board, Direction, MAX_MOVES, Tile};
use fastrand::Rng;

/// How many boards of a kind compete to be the tight one.
const CONTESTANTS: usize = 30;
/// What a step of the real search costs, and a search that needs only part of one.
const STEP_EFFORT: usize = 30_000;
const CELL_EFFORT: usize = 40;

/// The longest side of a board that is held against every model, if there are many.
const SMALL: usize = 6;
const MANY_MODELS: usize = 16;

/// 2048 with a limit on the moves.
pub struct Tiles {
    pub(super) moves: usize,
    catalogue: Vec<Model<Rules>>,
}

fn right_tile(board: &Board, moves: usize, effort: &mut Effort) -> Option<Tile> {
    effort.spend(600 + CELL_EFFORT * board.cells().len())?;
    tiles::max_tile_while(board, moves, || effort.spend(STEP_EFFORT).is_some())
}

/// How many of `moves` moves the answer needs, if more than `known`.
fn needs_more_than(known: usize, board: &Board, moves: usize, effort: &mut Effort) -> Option<usize> {
    let answer = right_tile(board, moves, effort)?;
    let mut needed = known;
    while needed < moves && right_tile(board, needed, effort)? < answer {
        needed += 1;
    }
    (needed > known).then_some(needed)
}

impl Tiles {
    /// The puzzle with at most `moves` moves.
    pub fn new(moves: usize) -> Self {
        Self { moves, catalogue: catalogue::catalogue(moves) }
    }
}

impl Modelled for Tiles {
    type Case = Board;
    type Rules = Rules;

    fn catalogue(&self) -> &[Model<Rules>] {
        &self.catalogue
    }

    fn size(board: &Board) -> usize {
        board.cells().len()
    }

    /// The heaviest board, the heaviest whose sum a narrow integer holds as 0, and one that becomes one tile.
    /// Then the largest boards whose answer never leaves a corner: a program that does not read an edge,
    /// or does not look for the largest tile there, misses it.
    fn extremes(&self) -> Vec<Board> {
        let heavy = [LONGEST, 16, 2].map(|side| vec![1 << cases::TOP; side * side]);
        let cornered = (0..4).map(|corner| cases::cornered(LONGEST, 64 << corner, corner));
        heavy.into_iter().chain(cornered).map(cases::board).collect()
    }

    fn draw(&self, rng: &mut Rng) -> Board {
        Kind::random(self.moves, rng).draw(rng)
    }

    /// Of some boards of one kind, the first whose answer needs the most moves.
    fn draw_tight(&self, rules: Option<&Rules>, rng: &mut Rng, effort: &mut Effort) -> Board {
        let extra = rules.map_or(0, |rules| rules.extra_moves.max(0) as usize);
        let moves = (self.moves + rng.usize(extra.min(1)..=extra)).min(MAX_MOVES);
        let mut kind = Kind::random(moves, rng);
        while rules.is_some_and(|rules| kind.side < rules.from_side) {
            kind = Kind::random(moves, rng);
        }
        let (mut tightest, mut needed, reserve) = (kind.draw(rng), 0, effort.0 - effort.0 / 8);
        for _ in 0..CONTESTANTS {
            if needed == moves || effort.0 <= reserve {
                break;
            }
            let board = kind.draw(rng);
            if let Some(more) = needs_more_than(needed, &board, moves, effort) {
                (tightest, needed) = (board, more);
            }
        }
        tightest
    }

    fn vary(&self, board: &Board, rng: &mut Rng) -> Board {
        cases::vary(board, rng)
    }

    fn predict(&self, board: &Board, rules: &Rules, effort: &mut Effort) -> Option<u64> {
        Some(Solver::new(rules, self.moves, ANY_TILE, effort).solve(board.cells())?.value())
    }

    fn is_cheap(&self, board: &Board, effort: &mut Effort) -> bool {
        right_tile(board, self.moves, effort).is_some()
    }

    fn expose(&self, board: &Board, all: &[&Rules], effort: &mut Effort) -> Result<Vec<usize>, OutOfEffort> {
        let right = right_tile(board, self.moves, effort).ok_or(OutOfEffort)?;
        let side = board.width();
        // Large boards are slow, so among many models they serve only those that small ones cannot expose.
        let is_affordable = side <= SMALL || all.len() < MANY_MODELS;
        let is_relevant = |rules: &Rules| match rules.from_side {
            0 => is_affordable || rules.overlooks.is_some() || rules.slides[0].inert != Tile::EMPTY,
            from_side => side >= from_side || !rules.changes_only_slides(),
        };
        let mut exposed = Vec::from_iter((0..all.len()).filter(|&index| is_relevant(all[index])));
        let mut solve = |rules: &Rules, guide: &[Direction]| {
            // One costly model must leave effort for the others.
            let allowed = effort.0.min(Effort::JOB.0 / all.len().isqrt() as u64);
            let enough = if is_affordable && !rules.traits().plays_fair { right.doubled() } else { right };
            let mut share = Effort(allowed);
            let mut solver = Solver::new(rules, self.moves, right..=enough, &mut share);
            solver.guide = guide;
            let found = solver.solve(board.cells()).map(|tile| (tile, solver.best_line));
            effort.0 -= allowed - share.0;
            found
        };
        let best_line =
            (exposed.len() > 1).then(|| solve(&Rules::default(), &[])).flatten().unwrap_or_default().1;
        exposed.retain(|&index| solve(all[index], &best_line).is_some_and(|(tile, _)| tile != right));
        Ok(exposed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mistakes::Rules as _;

    fn small_boards(puzzle: &Tiles, count: usize) -> Vec<Board> {
        let mut rng = Rng::with_seed(1);
        std::iter::repeat_with(|| puzzle.draw(&mut rng))
            .filter(|board| board.width() <= 4)
            .take(count)
            .collect()
    }

    #[test]
    fn the_default_rules_are_right() {
        let puzzle = Tiles::new(5);
        for board in small_boards(&puzzle, 300) {
            let answer = puzzle.predict(&board, &Rules::default(), &mut { Effort::JOB });
            assert_eq!(answer, Some(tiles::testing::exhaustive(&board, 5)[5].value()));
        }
    }

    #[test]
    fn shortcuts_change_no_answer_of_one_change_or_two() {
        let (puzzle, mut rng) = (Tiles::new(6), Rng::with_seed(2));
        for (index, board) in small_boards(&puzzle, 40).iter().enumerate() {
            for model in puzzle.catalogue.iter().skip(index % 8).step_by(8) {
                let second = rng.choice(&puzzle.catalogue).filter(|_| rng.bool());
                let rules = second.map_or(model.rules.clone(), |second| model.rules.and(&second.rules));
                let rules = Rules { extra_moves: rules.extra_moves.min(1), ..rules };
                let mut effort = Effort(u64::MAX);
                let mut solver = Solver::new(&rules, 6, ANY_TILE, &mut effort);
                solver.shortcuts = false;
                let plain = solver.solve(board.cells()).unwrap();
                assert_eq!(
                    puzzle.predict(board, &rules, &mut effort),
                    Some(plain.value()),
                    "{board:?} {rules:?}"
                );
                let is_right = plain == right_tile(board, 6, &mut effort).unwrap();
                let exposed = puzzle.expose(board, &[&rules; 2], &mut effort).unwrap();
                assert_eq!(exposed.is_empty(), is_right, "{board:?} {rules:?}");
            }
        }
    }
}
