//! Wrong programs for 2048.

mod boards;
mod catalogue;
mod slide;
mod solver;

use super::{Case, Catalogue, Effort, Puzzle, Suspect};
use crate::budget::Budget;
use crate::tiles::{self, Board, Direction, MAX_MOVES, Tile};
use fastrand::Rng;
use slide::{LONGEST, Slip, slide};
use solver::{Fault, Solver};

/// How many boards of a kind compete to be the tight one.
const CONTESTANTS: usize = 30;
/// What a step of the real search costs, and a search that needs only part of one.
const STEP_EFFORT: usize = 30_000;
const CELL_EFFORT: usize = 40;

/// The longest side of a board that is held against every suspect, if there are many.
const SMALL: usize = 6;
const MANY_SUSPECTS: usize = 16;

/// 2048 with a limit on the moves.
pub struct Tiles {
    moves: usize,
    catalogue: Catalogue<Fault>,
}

/// The move at which a wrong program parts from the rules.
#[derive(Debug, PartialEq, Eq)]
pub struct Moment {
    /// The moves up to and including it. It is one too many if the line is longer than the limit.
    pub line: Vec<Direction>,
    /// The cells that the program gets from it, if they are wrong.
    pub instead: Option<Vec<Tile>>,
}

/// The board of a case, if the judge would accept its size and it holds tiles.
pub fn board(case: &Case) -> Option<Board> {
    let (side, cells) = (case.len().isqrt(), case.iter().map(|&cell| Tile::new(cell.into()).ok()));
    Board::new(side, cells.collect::<Option<_>>()?)
        .ok()
        .filter(|board| board.height() == side && side <= LONGEST)
}

fn right_tile(board: &Board, moves: usize, effort: &mut Effort) -> Option<Tile> {
    effort.spend(600 + CELL_EFFORT * board.cells().len())?;
    tiles::max_tile_while(board, moves, || effort.spend(STEP_EFFORT).is_some())
}

fn any_tile() -> std::ops::RangeInclusive<Tile> {
    Tile::EMPTY..=Tile::new(1 << 62).expect("a power of two")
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

    /// Where a suspect goes wrong on a case that exposes it, if one move is to blame.
    pub fn moment(&self, case: &Case, suspect: usize, budget: &Budget) -> Option<Moment> {
        let (board, fault, mut effort) = (board(case)?, &self.catalogue.models[suspect], Effort::JOB);
        if matches!(fault, Fault::ReadsGreatestRow { .. }) {
            return None;
        }
        let mut line = tiles::shortest_line(&board, self.moves, budget).ok()?;
        let boards_of = |line: &[Direction]| {
            let mut boards = vec![board.clone()];
            line.iter().for_each(|&direction| boards.push(boards[boards.len() - 1].slide(direction)));
            Vec::from_iter(boards.iter().map(|board| board.cells().to_vec()))
        };
        let slipped = |before: &[Tile], direction| {
            let mut cells = before.to_vec();
            slide(&mut cells, direction, fault.slip(board.width(), direction));
            cells
        };
        let best_play = boards_of(&line);
        let mut solver = Solver::new(fault, self.moves, any_tile(), &mut effort);
        solver.watched = (&best_play, 0);
        let overshoots = best_play[line.len()].iter().max() < Some(&solver.solve(board.cells())?);
        let (followed, own_line) = (solver.watched.1, solver.best_line);
        if overshoots {
            line = own_line;
        }
        let boards = boards_of(&line);
        let differs = |&index: &usize| slipped(&boards[index], line[index]) != boards[index + 1];
        let slip = (0..line.len()).find(differs);
        let index = slip.unwrap_or(if overshoots { self.moves } else { followed.checked_sub(1)? });
        let instead = slip.map(|index| slipped(&boards[index], line[index]));
        Some(Moment { line: line.get(..=index)?.to_vec(), instead })
    }
}

impl Puzzle for Tiles {
    fn suspects(&self) -> &[Suspect] {
        &self.catalogue.suspects
    }

    /// The heaviest board, the heaviest whose sum a narrow integer holds as 0, and one that becomes one tile.
    fn extremes(&self) -> Vec<Case> {
        [LONGEST, 16, 2].map(|side| vec![1 << boards::TOP; side * side]).to_vec()
    }

    fn draw(&self, rng: &mut Rng) -> Case {
        boards::Kind::random(self.moves, rng).draw(rng)
    }

    /// Of some boards of one kind, the first whose answer needs the most moves.
    fn draw_tight(&self, suspect: Option<usize>, rng: &mut Rng, effort: &mut Effort) -> Case {
        let fault = suspect.map(|suspect| &self.catalogue.models[suspect]);
        let moves = (self.moves + usize::from(matches!(fault, Some(Fault::ExtraMoves(1))))).min(MAX_MOVES);
        let mut kind = boards::Kind::random(moves, rng);
        while matches!(fault, Some(Fault::Slides(_, _, LONGEST))) && kind.side < LONGEST {
            kind = boards::Kind::random(moves, rng);
        }
        let (mut tightest, mut needed, reserve) = (kind.draw(rng), 0, effort.0 - effort.0 / 8);
        for _ in 0..CONTESTANTS {
            if needed == moves || effort.0 <= reserve {
                break;
            }
            let case = kind.draw(rng);
            if let Some(more) = board(&case).and_then(|board| needs_more_than(needed, &board, moves, effort))
            {
                (tightest, needed) = (case, more);
            }
        }
        tightest
    }

    fn vary(&self, case: &Case, rng: &mut Rng) -> Case {
        boards::vary(case, rng)
    }

    fn predict(&self, case: &Case, suspect: usize, effort: &mut Effort) -> Option<u32> {
        let mut solver = Solver::new(&self.catalogue.models[suspect], self.moves, any_tile(), effort);
        solver.solve(board(case)?.cells())?.value().try_into().ok()
    }

    fn examine(&self, case: &Case, suspects: &[usize], effort: &mut Effort) -> Option<Vec<usize>> {
        let board = board(case)?;
        let (right, side) = (right_tile(&board, self.moves, effort)?, board.width());
        let mut relevant = suspects.to_vec();
        // Large boards are slow, so among many suspects they serve only those that small ones cannot expose.
        relevant.retain(|&suspect| match self.catalogue.models[suspect] {
            Fault::Slides(_, _, LONGEST) => side == LONGEST,
            Fault::Slides(Slip::Inert(_), ..) | Fault::Overlooks(_) => true,
            _ => side <= SMALL || suspects.len() < MANY_SUSPECTS,
        });
        let mut solve = |fault: &Fault, guide: &[Direction]| {
            // One costly suspect must leave effort for the others.
            let allowed = effort.0.min(Effort::JOB.0 / suspects.len().isqrt() as u64);
            let overshoot_counts = !fault.plays_fair() && (side <= SMALL || suspects.len() < MANY_SUSPECTS);
            let (mut share, enough) =
                (Effort(allowed), if overshoot_counts { right.doubled() } else { right });
            let mut solver = Solver::new(fault, self.moves, right..=enough, &mut share);
            solver.guide = guide;
            let found = solver.solve(board.cells()).map(|tile| (tile, solver.best_line));
            effort.0 -= allowed - share.0;
            found
        };
        let best_line =
            (relevant.len() > 1).then(|| solve(&Fault::ExtraMoves(0), &[])).flatten().unwrap_or_default().1;
        relevant.retain(|&suspect| {
            solve(&self.catalogue.models[suspect], &best_line).is_some_and(|(tile, _)| tile != right)
        });
        Some(relevant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_cases(puzzle: &Tiles, count: usize) -> Vec<Case> {
        let mut rng = Rng::with_seed(1);
        std::iter::repeat_with(|| puzzle.draw(&mut rng)).filter(|case| case.len() <= 16).take(count).collect()
    }

    #[test]
    fn without_a_fault_the_model_is_right() {
        let puzzle = Tiles::new(5);
        for board in small_cases(&puzzle, 300).iter().filter_map(board) {
            let mut effort = Effort::JOB;
            let answer = Solver::new(&Fault::ExtraMoves(0), 5, any_tile(), &mut effort).solve(board.cells());
            assert_eq!(answer, Some(tiles::testing::exhaustive(&board, 5)[5]));
        }
    }

    #[test]
    fn shortcuts_change_no_suspects_answer() {
        let puzzle = Tiles::new(6);
        for (index, case) in small_cases(&puzzle, 40).iter().enumerate() {
            for (suspect, fault) in puzzle.catalogue.models.iter().enumerate().skip(index % 8).step_by(8) {
                let mut effort = Effort(u64::MAX);
                let mut solver = Solver::new(fault, 6, any_tile(), &mut effort);
                solver.shortcuts = false;
                let plain = solver.solve(board(case).unwrap().cells()).unwrap().value() as u32;
                assert_eq!(puzzle.predict(case, suspect, &mut effort), Some(plain), "{case:?} {suspect}");
                let right = right_tile(&board(case).unwrap(), 6, &mut effort).unwrap().value() as u32;
                let exposed = puzzle.examine(case, &[suspect; 2], &mut effort).unwrap();
                assert_eq!(exposed.is_empty(), plain == right, "{case:?} {suspect}");
            }
        }
    }
}
