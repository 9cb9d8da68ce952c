//! Wrong programs for dice yut.

mod catalogue;
mod model;
mod solver;

use super::{Case, Catalogue, Effort, Puzzle, Suspect};
use crate::budget::Budget;
use crate::yut::{self, Die, Pieces, Square};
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

    /// The real solver always finishes, so this only counts what it costs.
    fn charge(&self, effort: &mut Effort) {
        let positions = if self.dice > 12 { 5_usize.pow(self.pieces.count() as u32 + 3) } else { 400 };
        let _ = effort.spend(1000 + positions * self.dice.min(60));
    }
}

impl Puzzle for Yut {
    fn suspects(&self) -> &[Suspect] {
        &self.catalogue.suspects
    }

    /// Loaded dice, since pieces meet and get home when some faces are common.
    fn draw(&self, rng: &mut Rng) -> Case {
        let faces: Vec<_> = (0..rng.usize(2..30)).map(|_| rng.u16(1..=5)).collect();
        (0..self.dice).map(|_| faces[rng.usize(..faces.len())]).collect()
    }

    fn vary(&self, case: &Case, rng: &mut Rng) -> Case {
        let (mut case, from, to) = (case.clone(), rng.usize(..case.len()), rng.usize(..case.len()));
        case.remove(from);
        case.insert(if rng.bool() { from } else { to }, rng.u16(1..=5));
        case
    }

    fn answer(&self, case: &Case, effort: &mut Effort) -> Option<u32> {
        self.examine(case, &[], effort).map(|(answer, _)| answer)
    }

    fn predict(&self, case: &Case, suspect: usize, effort: &mut Effort) -> Option<u32> {
        let score = Solver::new(&self.catalogue.models[suspect], &dice(case)?, 0..=i32::MAX, effort)
            .solve(self.pieces);
        score?.try_into().ok()
    }

    fn examine(&self, case: &Case, suspects: &[usize], effort: &mut Effort) -> Option<(u32, Vec<usize>)> {
        self.charge(effort);
        let dice = dice(case)?;
        let line = yut::best_play(&dice, self.pieces, &Budget::unlimited()).ok()?;
        let score = |model| {
            replay(model, self.pieces, &dice, &line)
                .fold((0, 0), |(n, sum), (_, points)| (n + 1, sum + points))
        };
        let right_model = Model::default();
        let best_play = score(&right_model);
        let right = best_play.1;
        let exposes = |&suspect: &usize| {
            let model = &self.catalogue.models[suspect];
            // A model that cannot beat the answer, and allows the best play, is right.
            if effort.spend(15 * line.len()).is_none() || (model.plays_fair && score(model) == best_play) {
                return false;
            }
            let enough = right + i32::from(!model.plays_fair);
            Solver::new(model, &dice, right..=enough, effort)
                .solve(self.pieces)
                .is_some_and(|answer| answer != right)
        };
        Some((right as u32, suspects.iter().copied().filter(exposes).collect()))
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
                let (right, exposed) = puzzle.examine(&case, &[suspect], &mut effort).unwrap();
                assert_eq!(exposed.is_empty(), plain == right, "{case:?} {suspect}");
            }
        }
    }
}
