//! Dice yut, as the choice of cases sees it.

use super::rules::RIGHT;
use super::solver::{ANY_SCORE, Solver, replay};
use super::{Rules, cases, catalogue};
use crate::budget::Budget;
use crate::mistakes::{Effort, Model, Modelled, OutOfEffort};
use crate::yut::{self, Die, JUDGE_DICE, Pieces, SQUARES, Square};
use fastrand::Rng;

/// Dice yut with a number of dice and of pieces.
pub struct Yut {
    dice: usize,
    pub(super) pieces: Pieces,
    catalogue: Vec<Model<Rules>>,
}

impl Yut {
    /// The puzzle with this many dice and pieces.
    pub fn new(dice: usize, pieces: Pieces) -> Self {
        Self { dice, pieces, catalogue: catalogue::catalogue() }
    }
}

impl Modelled for Yut {
    type Case = Vec<Die>;
    type Rules = Rules;

    fn catalogue(&self) -> &[Model<Rules>] {
        &self.catalogue
    }

    fn size(dice: &Vec<Die>) -> usize {
        dice.len()
    }

    /// A game with one of the highest scores, which is where a narrow integer overflows.
    fn extremes(&self) -> Vec<Vec<Die>> {
        let (mut rng, budget) = (Rng::with_seed(0), Budget::unlimited());
        let games = (0..if self.dice <= JUDGE_DICE { 2000 } else { 0 }).map(|_| self.draw(&mut rng));
        Vec::from_iter(games.max_by_key(|dice| yut::max_score(dice, self.pieces, &budget).ok()))
    }

    fn rare_cases(&self) -> Vec<Vec<Die>> {
        let dice = |line: &str| line.chars().map(|digit| Die::new(digit.to_digit(10)?.into())).collect();
        include_str!("rare_dice.txt")
            .lines()
            .filter(|line| line.len() == self.dice)
            .filter_map(dice)
            .collect()
    }

    fn draw(&self, rng: &mut Rng) -> Vec<Die> {
        cases::loaded(self.dice, rng)
    }

    fn draw_uniform(&self, rng: &mut Rng) -> Option<Vec<Die>> {
        Some((0..self.dice).map(|_| cases::any_die(rng)).collect())
    }

    fn draw_tight(&self, rules: Option<&Rules>, rng: &mut Rng, effort: &mut Effort) -> Vec<Die> {
        let _ = effort.spend(1000);
        let changed = rules.and_then(|rules| rng.choice(rules.changed_squares()));
        let square = changed.or_else(|| Square::all().nth(rng.usize(..SQUARES))).unwrap_or(Square::START);
        cases::meeting_on(square, self.dice, rng)
    }

    fn vary(&self, dice: &Vec<Die>, rng: &mut Rng) -> Vec<Die> {
        let (mut dice, from, to) = (dice.clone(), rng.usize(..dice.len()), rng.usize(..dice.len()));
        dice.remove(from);
        dice.insert(if rng.bool() { from } else { to }, cases::any_die(rng));
        dice
    }

    fn predict(&self, dice: &Vec<Die>, rules: &Rules, effort: &mut Effort) -> Option<u64> {
        Solver::new(rules, dice, ANY_SCORE, effort).solve(self.pieces)?.try_into().ok()
    }

    /// The real solver is quick on every case, even where the models are not.
    fn is_cheap(&self, _dice: &Vec<Die>, _effort: &mut Effort) -> bool {
        true
    }

    fn expose(
        &self,
        dice: &Vec<Die>,
        all: &[&Rules],
        effort: &mut Effort,
    ) -> Result<Vec<usize>, OutOfEffort> {
        let mut solver = Solver::new(&RIGHT, dice, ANY_SCORE, effort);
        let right = solver.solve(self.pieces).ok_or(OutOfEffort)?;
        let line = solver.best_line;
        let is_exposed = |&index: &usize| {
            let (rules, is_fair) = (all[index], all[index].plays_fair());
            // A model that cannot beat the answer is right if it makes the best play.
            let is_right = is_fair
                && !rules.needs_every_die
                && rules.greedy.is_none()
                && replay(rules, self.pieces, dice, &line).map(|(_, points)| points).sum::<i32>() == right;
            if effort.spend(20 * line.len()).is_none() || is_right {
                return false;
            }
            let mut solver = Solver::new(rules, dice, right..=right + i32::from(!is_fair), effort);
            solver.solve(self.pieces).is_some_and(|answer| answer != right)
        };
        Ok((0..all.len()).filter(is_exposed).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mistakes::Rules as _;
    use crate::yut::{Game, testing};

    #[test]
    fn the_default_rules_are_right() {
        let mut rng = Rng::with_seed(1);
        for pieces in (1..=4).filter_map(Pieces::new).cycle().take(200) {
            let (dice, mut effort) = (testing::random_dice(&mut rng, 0..=9), Effort::JOB);
            let score = Solver::new(&Rules::default(), &dice, ANY_SCORE, &mut effort).solve(pieces);
            assert_eq!(score, Some(testing::exhaustive(&Game::new(pieces), &dice).into()));
        }
    }

    #[test]
    fn shortcuts_change_no_answer_of_one_change_or_two() {
        let (puzzle, mut rng) = (Yut::new(9, Pieces::new(3).unwrap()), Rng::with_seed(2));
        for model in &puzzle.catalogue {
            for _ in 0..if model.is_probe() { 8 } else { 1 } {
                let second = rng.choice(&puzzle.catalogue[..100]).filter(|_| rng.bool());
                let rules = second.map_or(model.rules.clone(), |second| model.rules.and(&second.rules));
                let (dice, mut effort) = (puzzle.draw(&mut rng), Effort(u64::MAX));
                let plain =
                    Solver::exhaustive(&rules, &dice, &mut effort).solve(puzzle.pieces).unwrap() as u64;
                assert_eq!(puzzle.predict(&dice, &rules, &mut effort), Some(plain), "{dice:?} {rules:?}");
                let right = u64::from(testing::exhaustive(&Game::new(puzzle.pieces), &dice));
                let exposed = puzzle.expose(&dice, &[&rules], &mut effort).unwrap();
                assert_eq!(exposed.is_empty(), plain == right, "{dice:?} {rules:?}");
            }
        }
    }
}
