//! The depth-first search that a learner writes for dice yut, played by a model's rules.

use super::model::{Model, Piece};
use crate::mistakes::Effort;
use crate::yut::{Die, Pieces, SQUARES, Square};
use std::array::from_fn;
use std::ops::RangeInclusive;

/// The bound is that of the real search, whose proof asks nothing of the track or of blocking: only that
/// a die goes to one piece at most.
type PerPrice = [i32; 4];
const PRICES: PerPrice = [0, 18, 24, 30];

/// Where the pieces stand, and a bit for each square that one has left.
#[derive(Clone, Copy)]
pub(super) struct State {
    all: [Piece; Pieces::MAX + 1],
    count: usize,
    left: u64,
    turn: usize,
}

impl State {
    pub fn start(model: &Model, pieces: Pieces) -> Self {
        let all = [Piece { square: Square::START, route: Square::START }; Pieces::MAX + 1];
        Self { all, count: pieces.count().saturating_add_signed(model.extra_pieces), left: 0, turn: 0 }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.all[..self.count]
    }

    /// The state after a move and its points, if the model allows it.
    pub fn after(mut self, model: &Model, mover: usize, die: Die) -> Option<(Self, i32)> {
        let origin = self.pieces().get(mover)?.square;
        if origin == Square::START && model.closed_start == Some(self.turn) {
            return None;
        }
        self.turn += 1;
        let (piece, points) = model.play(self.pieces(), self.left, mover, die)?;
        self.left |= u64::from(origin != piece.square) << origin.index();
        self.all[mover] = piece;
        Some((self, points.into()))
    }
}

pub(super) struct Solver<'run> {
    model: &'run Model,
    dice: &'run [Die],
    effort: &'run mut Effort,
    /// Only scores in this range matter: below it is "lower", and its end stops the search.
    wanted: RangeInclusive<i32>,
    /// The best profit of a lone piece, by turn and square. Without it the search is exhaustive.
    profits: Vec<[PerPrice; SQUARES]>,
    line: Vec<usize>,
    pub best: i32,
    pub best_line: Vec<usize>,
}

impl<'run> Solver<'run> {
    pub fn exhaustive(model: &'run Model, dice: &'run [Die], effort: &'run mut Effort) -> Self {
        let (line, best_line) = (Vec::with_capacity(dice.len()), Vec::new());
        Self { model, dice, effort, wanted: 0..=i32::MAX, profits: Vec::new(), line, best: 0, best_line }
    }

    pub fn new(
        model: &'run Model,
        dice: &'run [Die],
        wanted: RangeInclusive<i32>,
        effort: &'run mut Effort,
    ) -> Self {
        let mut profits = vec![[[0; 4]; SQUARES]; dice.len() + 1];
        for (turn, &die) in dice.iter().enumerate().rev() {
            let [.., now, later] = &mut profits[..turn + 2] else { unreachable!("there are two or more") };
            *now = *later;
            for origin in (0..SQUARES).filter(|&origin| origin != Square::GOAL.index()) {
                if let Some(target) = model.targets[origin][die as usize].map(Square::index) {
                    let points = i32::from(model.points[target]);
                    now[origin] = from_fn(|i| now[origin][i].max(later[target][i] + points - PRICES[i]));
                }
            }
        }
        Self { wanted, profits, ..Self::exhaustive(model, dice, effort) }
    }

    pub fn solve(&mut self, pieces: Pieces) -> Option<i32> {
        self.effort.spend(100 * (1 + self.dice.len()))?;
        self.visit(State::start(self.model, pieces), 0)?;
        Some(self.best)
    }

    fn is_hopeless(&self, state: &State, score: i32) -> bool {
        let Some(profits) = self.profits.get(self.line.len()) else { return false };
        let mut bounds = PRICES.map(|price| score + price * (self.dice.len() - self.line.len()) as i32);
        for piece in state.pieces() {
            bounds = from_fn(|i| bounds[i] + profits[piece.square.index()][i]);
        }
        let bound = bounds.into_iter().fold(i32::MAX, i32::min);
        bound <= self.best || bound < *self.wanted.start() || self.best >= *self.wanted.end()
    }

    fn visit(&mut self, state: State, score: i32) -> Option<()> {
        self.effort.spend(50)?;
        let (model, die) = (self.model, self.dice.get(self.line.len()));
        let is_over = || die.is_none() || state.pieces().iter().all(|piece| piece.square == Square::GOAL);
        if score > self.best && (!model.needs_every_die || is_over()) {
            self.best = score;
            self.best_line.clone_from(&self.line);
        }
        let Some(&die) = die.filter(|_| !self.is_hopeless(&state, score)) else { return Some(()) };
        let greedy_choice = model.greedy.and_then(|takes_first| {
            let gains = (0..state.count).filter_map(|mover| Some((mover, state.after(model, mover, die)?.1)));
            Some(gains.max_by_key(|&(mover, points)| (points, if takes_first { !mover } else { mover }))?.0)
        });
        for mover in 0..state.count {
            // Pieces that stand alike have the same futures.
            let is_tried =
                greedy_choice.map_or(!state.all[..mover].contains(&state.all[mover]), |only| only == mover);
            if is_tried && let Some((next, points)) = state.after(model, mover, die) {
                self.line.push(mover);
                self.visit(next, score + points)?;
                self.line.pop();
            }
        }
        Some(())
    }
}
