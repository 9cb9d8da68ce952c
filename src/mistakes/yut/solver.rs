//! The depth-first search that a learner writes for dice yut, played by a model's rules.

use super::rules::{Piece, Rules};
use crate::mistakes::Effort;
use crate::yut::bound::{self, PRICES, Profits};
use crate::yut::{Die, Pieces, SQUARES, Square};
use std::array::from_fn;
use std::ops::RangeInclusive;

pub(super) const ANY_SCORE: RangeInclusive<i32> = 0..=i32::MAX;
/// A wrong arrow can make a loop, on which the profits of more dice would overflow.
const MOST_BOUNDED_DICE: usize = 64;

/// Where the pieces stand, and a bit for each square that one has left.
#[derive(Clone, Copy)]
struct State {
    all: [Piece; Pieces::MAX + 1],
    count: usize,
    left: u64,
    turn: usize,
}

impl State {
    fn start(rules: &Rules, pieces: Pieces) -> Self {
        let all = [Piece { square: Square::START, route: 0, beyond: 0 }; Pieces::MAX + 1];
        Self { all, count: pieces.count().saturating_add_signed(rules.extra_pieces), left: 0, turn: 0 }
    }

    fn pieces(&self) -> &[Piece] {
        &self.all[..self.count]
    }

    /// The state after a move and its points, if the rules allow it.
    fn after(mut self, rules: &Rules, mover: usize, die: Die) -> Option<(Self, i32)> {
        let origin = self.pieces().get(mover)?.square;
        if origin == Square::START && rules.closed_start == Some(self.turn) {
            return None;
        }
        self.turn += 1;
        let (piece, points) = rules.play(self.pieces(), self.left, mover, die)?;
        self.left |= u64::from(origin != piece.square) << origin.index();
        self.all[mover] = piece;
        Some((self, points.into()))
    }
}

/// The square and the points of each move of a line, for as long as the rules allow them.
pub(super) fn replay(
    rules: &Rules,
    pieces: Pieces,
    dice: &[Die],
    line: &[usize],
) -> impl Iterator<Item = (Square, i32)> {
    let dice = &dice[..dice.len().saturating_sub(rules.unplayed_dice)];
    line.iter().zip(dice).scan(State::start(rules, pieces), |state, (&mover, &die)| {
        let (next, points) = state.after(rules, mover, die)?;
        *state = next;
        Some((next.pieces()[mover].square, points))
    })
}

pub(super) struct Solver<'run> {
    rules: &'run Rules,
    dice: &'run [Die],
    effort: &'run mut Effort,
    /// Only scores in this range matter: below it is "lower", and its end stops the search.
    wanted: RangeInclusive<i32>,
    /// By turn. Without them the search is exhaustive.
    profits: Vec<Profits>,
    line: Vec<usize>,
    pub best: i32,
    pub best_line: Vec<usize>,
}

impl<'run> Solver<'run> {
    pub fn exhaustive(rules: &'run Rules, dice: &'run [Die], effort: &'run mut Effort) -> Self {
        let dice = &dice[..dice.len().saturating_sub(rules.unplayed_dice)];
        let (line, best_line) = (Vec::with_capacity(dice.len()), Vec::new());
        Self { rules, dice, effort, wanted: ANY_SCORE, profits: Vec::new(), line, best: 0, best_line }
    }

    pub fn new(
        rules: &'run Rules,
        dice: &'run [Die],
        wanted: RangeInclusive<i32>,
        effort: &'run mut Effort,
    ) -> Self {
        let (plain, mut profits) = (Self::exhaustive(rules, dice, effort), Vec::new());
        let dice = plain.dice;
        if dice.len() <= MOST_BOUNDED_DICE {
            profits.resize(dice.len() + 1, [[0; 8]; SQUARES]);
            bound::fill(&mut profits, dice, |origin, die| {
                let target =
                    rules.targets[origin.index()][die as usize].filter(|_| origin != Square::GOAL)?;
                Some((target, rules.points[target.index()]))
            });
        }
        Self { wanted, profits, ..plain }
    }

    pub fn solve(&mut self, pieces: Pieces) -> Option<i32> {
        self.effort.spend(100 * (1 + self.dice.len()))?;
        self.visit(State::start(self.rules, pieces), 0)?;
        Some(self.best)
    }

    fn is_hopeless(&self, state: &State, score: i32) -> bool {
        let Some(profits) = self.profits.get(self.line.len()) else { return false };
        let mut bounds = PRICES.map(|price| price * (self.dice.len() - self.line.len()) as i16);
        for piece in state.pieces() {
            bounds = from_fn(|i| bounds[i] + profits[piece.square.index()][i]);
        }
        let bound = score + i32::from(bounds.into_iter().fold(i16::MAX, i16::min));
        bound <= self.best || bound < *self.wanted.start() || self.best >= *self.wanted.end()
    }

    fn visit(&mut self, state: State, score: i32) -> Option<()> {
        self.effort.spend(50)?;
        let (rules, die) = (self.rules, self.dice.get(self.line.len()));
        if score > self.best && (!rules.needs_every_die || die.is_none()) {
            self.best = score;
            self.best_line.clone_from(&self.line);
        }
        let Some(&die) = die.filter(|_| !self.is_hopeless(&state, score)) else { return Some(()) };
        let greedy_choice = rules.greedy.and_then(|takes_first| {
            let gains = (0..state.count).filter_map(|mover| Some((mover, state.after(rules, mover, die)?.1)));
            Some(gains.max_by_key(|&(mover, points)| (points, if takes_first { !mover } else { mover }))?.0)
        });
        for mover in 0..state.count {
            // Pieces that stand alike have the same futures.
            let is_tried =
                greedy_choice.map_or(!state.all[..mover].contains(&state.all[mover]), |only| only == mover);
            if is_tried && let Some((next, points)) = state.after(rules, mover, die) {
                self.line.push(mover);
                self.visit(next, score + points)?;
                self.line.pop();
            }
        }
        Some(())
    }
}
