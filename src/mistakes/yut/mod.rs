//! Wrong programs for dice yut.

mod catalogue;
mod model;
mod solver;

use super::{Case, Catalogue, Effort, Puzzle, Suspect};
use crate::budget::Budget;
use crate::yut::{self, Die, JUDGE_DICE, Pieces, SQUARES, Square};
use fastrand::Rng;
use model::Model;
use solver::{Solver, State};

/// Dice yut with a number of dice and of pieces.
pub struct Yut {
    dice: usize,
    pieces: Pieces,
    catalogue: Catalogue<Model>,
}

/// The move at which a wrong program parts from the rules.
#[derive(Debug, PartialEq, Eq)]
pub struct Moment {
    /// The pieces that move, up to and including it.
    pub line: Vec<usize>,
    /// Where the program puts that piece and what it scores, or `None` if it never makes the move.
    pub instead: Option<(Square, i32)>,
}

/// The dice of a case, if each is one.
pub fn dice(case: &Case) -> Option<Vec<Die>> {
    case.iter().map(|&face| Die::new(face.into())).collect()
}

/// The square and the points of each move of a line, for as long as the model allows them.
fn replay(
    model: &Model,
    pieces: Pieces,
    dice: &[Die],
    line: &[usize],
) -> impl Iterator<Item = (Square, i32)> {
    line.iter().zip(dice).scan(State::start(model, pieces), |state, (&mover, &die)| {
        let (next, points) = state.after(model, mover, die)?;
        *state = next;
        Some((next.pieces()[mover].square, points))
    })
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

impl Yut {
    /// The puzzle with this many dice and pieces.
    pub fn new(dice: usize, pieces: Pieces) -> Self {
        Self { dice, pieces, catalogue: catalogue::catalogue() }
    }

    /// Where a suspect goes wrong on a case that exposes it, if one move is to blame.
    pub fn moment(&self, case: &Case, suspect: usize, budget: &Budget) -> Option<Moment> {
        let (dice, model, mut effort) = (dice(case)?, &self.catalogue.models[suspect], Effort::JOB);
        let mut solver = Solver::new(model, &dice, 0..=i32::MAX, &mut effort);
        let overshoots = solver.solve(self.pieces)? > yut::max_score(&dice, self.pieces, budget).ok()?.into();
        let best_play = yut::best_play(&dice, self.pieces, budget).ok()?;
        let line = if overshoots { &solver.best_line } else { &best_play };
        let right: Vec<_> = replay(&Model::default(), self.pieces, &dice, line).collect();
        let mut own: Vec<_> = replay(model, self.pieces, &dice, line).collect();
        if model.greedy.is_some() {
            let taken = replay(model, self.pieces, &dice, &solver.best_line);
            own.truncate(taken.zip(&right).take_while(|(taken, right)| taken == *right).count());
        }
        let index = (0..line.len()).find(|&index| own.get(index) != right.get(index))?;
        Some(Moment { line: line[..=index].to_vec(), instead: own.get(index).copied() })
    }
}

impl Puzzle for Yut {
    fn suspects(&self) -> &[Suspect] {
        &self.catalogue.suspects
    }

    /// A game with one of the highest scores, which is where a narrow integer overflows.
    fn extremes(&self) -> Vec<Case> {
        let (mut rng, budget) = (Rng::with_seed(0), Budget::unlimited());
        let games = (0..if self.dice <= JUDGE_DICE { 2000 } else { 0 }).map(|_| self.draw(&mut rng));
        Vec::from_iter(games.max_by_key(|case| yut::max_score(&dice(case)?, self.pieces, &budget).ok()))
    }

    fn rare_cases(&self) -> Vec<Case> {
        let lines = include_str!("rare_dice.txt")
            .lines()
            .filter(|line| !line.starts_with('#') && line.len() == self.dice);
        lines.map(|line| line.bytes().map(|digit| u16::from(digit - b'0')).collect()).collect()
    }

    /// Loaded dice, since pieces meet and get home when some faces are common.
    fn draw(&self, rng: &mut Rng) -> Case {
        let faces: Vec<_> = (0..rng.usize(2..30)).map(|_| rng.u16(1..=5)).collect();
        (0..self.dice).map(|_| faces[rng.usize(..faces.len())]).collect()
    }

    /// Dice that can take two pieces to one square, shuffled together, and others around them.
    fn draw_tight(&self, suspect: Option<usize>, rng: &mut Rng, effort: &mut Effort) -> Case {
        let _ = effort.spend(1000);
        let mut case = self.draw(rng);
        let focus = suspect.and_then(|suspect| self.catalogue.models[suspect].focus);
        let meeting = focus.or_else(|| Square::all().nth(rng.usize(..SQUARES))).unwrap_or(Square::START);
        let mut ways = [way_to(meeting, rng), way_to(meeting, rng)];
        let mut spare = rng.usize(..=case.len().saturating_sub(ways[0].len() + ways[1].len()));
        for face in &mut case {
            let piece = if rng.usize(..=ways[0].len() + ways[1].len()) < ways[0].len() { 0 } else { 1 };
            if spare > 0 && rng.u8(..4) == 0 {
                spare -= 1;
            } else if let Some(die) = ways[piece].pop().or_else(|| ways[1 - piece].pop()) {
                *face = die.face() as u16;
            }
        }
        case
    }

    fn vary(&self, case: &Case, rng: &mut Rng) -> Case {
        let (mut case, from, to) = (case.clone(), rng.usize(..case.len()), rng.usize(..case.len()));
        case.remove(from);
        case.insert(if rng.bool() { from } else { to }, rng.u16(1..=5));
        case
    }

    fn predict(&self, case: &Case, suspect: usize, effort: &mut Effort) -> Option<u32> {
        let score = Solver::new(&self.catalogue.models[suspect], &dice(case)?, 0..=i32::MAX, effort)
            .solve(self.pieces);
        score?.try_into().ok()
    }

    /// The real solver is quick on every case, even where the models are not.
    fn examine(&self, case: &Case, suspects: &[usize], effort: &mut Effort) -> Option<Vec<usize>> {
        if suspects.is_empty() {
            return Some(Vec::new());
        }
        let (dice, right_model) = (dice(case)?, Model::default());
        let mut solver = Solver::new(&right_model, &dice, 0..=i32::MAX, effort);
        let Some(right) = solver.solve(self.pieces) else { return Some(Vec::new()) };
        let line = solver.best_line;
        let exposes = |&suspect: &usize| {
            let model = &self.catalogue.models[suspect];
            // A model that cannot beat the answer is right if it allows the best play.
            let is_right = || {
                model.plays_fair
                    && !model.needs_every_die
                    && replay(model, self.pieces, &dice, &line).map(|(_, points)| points).sum::<i32>()
                        == right
            };
            if effort.spend(20 * line.len()).is_none() || is_right() {
                return false;
            }
            let enough = right + i32::from(!model.plays_fair);
            Solver::new(model, &dice, right..=enough, effort)
                .solve(self.pieces)
                .is_some_and(|answer| answer != right)
        };
        Some(suspects.iter().copied().filter(exposes).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yut::{Game, testing};

    #[test]
    fn without_a_fault_the_model_is_right() {
        let mut rng = Rng::with_seed(1);
        for pieces in (1..=4).filter_map(Pieces::new).cycle().take(200) {
            let (dice, mut effort) = (testing::random_dice(&mut rng, 0..=9), Effort::JOB);
            let score = Solver::new(&Model::default(), &dice, 0..=i32::MAX, &mut effort).solve(pieces);
            assert_eq!(score, Some(testing::exhaustive(&Game::new(pieces), &dice).into()));
        }
    }

    #[test]
    fn shortcuts_change_no_suspects_answer() {
        let (puzzle, mut rng) = (Yut::new(9, Pieces::new(3).unwrap()), Rng::with_seed(2));
        for (suspect, model) in puzzle.catalogue.models.iter().enumerate() {
            for _ in 0..if puzzle.suspects()[suspect].is_probe { 8 } else { 1 } {
                let (case, mut effort) = (puzzle.draw(&mut rng), Effort(u64::MAX));
                let plain = Solver::exhaustive(model, &dice(&case).unwrap(), &mut effort)
                    .solve(puzzle.pieces)
                    .unwrap() as u32;
                assert_eq!(puzzle.predict(&case, suspect, &mut effort), Some(plain), "{case:?} {suspect}");
                let right = u32::from(testing::exhaustive(&Game::new(puzzle.pieces), &dice(&case).unwrap()));
                let exposed = puzzle.examine(&case, &[suspect], &mut effort).unwrap();
                assert_eq!(exposed.is_empty(), plain == right, "{case:?} {suspect}");
            }
        }
    }
}
