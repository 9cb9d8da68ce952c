//! Dynamic programming, for long games: after each die, the best score of every position in reach.
//!
//! What can still be scored depends only on the position and the dice left, so the best way into a
//! position is the only one that matters. Positions are finite, so the cost is linear in the dice.

use super::position::Position;
use super::track::{Die, Square};
use crate::budget::{Budget, Step, Stop};
use hashbrown::HashMap;

const POSITIONS_PER_STEP: usize = 1024;

/// A position with its score above it, in one word to save memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored(u64);

impl Scored {
    fn new(position: Position, score: u16) -> Self {
        Self(u64::from(score) << Position::BITS | position.0)
    }

    fn position(self) -> Position {
        Position(self.0 & ((1 << Position::BITS) - 1))
    }

    fn score(self) -> u16 {
        (self.0 >> Position::BITS) as u16
    }
}

pub(super) struct Sweep<'dice> {
    dice: &'dice [Die],
    /// One for each die played so far, and one for the start.
    layers: Vec<Vec<Scored>>,
    keeps_old_layers: bool,
    /// How many positions of the last layer have been played into `next`.
    expanded: usize,
    next: HashMap<Position, u16>,
    /// The best entry of any layer, and that layer. Scores never fall and a game can always be played
    /// out, so this is the answer. Ties go to the later layer, which makes its play a whole game.
    best: (Scored, usize),
}

impl<'dice> Sweep<'dice> {
    pub fn new(dice: &'dice [Die], squares: &[Square]) -> Self {
        let start = Scored::new(Position::of(squares), 0);
        let layers = vec![vec![start]];
        Self { dice, layers, keeps_old_layers: false, expanded: 0, next: HashMap::new(), best: (start, 0) }
    }

    pub fn score(&self) -> u16 {
        self.best.0.score()
    }

    pub fn step(&mut self) -> Step {
        let turn = self.layers.len() - 1;
        let (layer, Some(&die)) = (&mut self.layers[turn], self.dice.get(turn)) else { return Step::Done };
        for scored in layer.iter().skip(self.expanded).take(POSITIONS_PER_STEP) {
            for (step, position) in scored.position().turns(die) {
                let score = self.next.entry(position).or_default();
                *score = (*score).max(scored.score() + step.target.points());
            }
        }
        self.expanded += POSITIONS_PER_STEP;
        if self.expanded >= layer.len() {
            if !self.keeps_old_layers {
                *layer = Vec::new();
            }
            let layer: Vec<_> =
                self.next.drain().map(|(position, score)| Scored::new(position, score)).collect();
            let Some(&top) = layer.iter().max() else { return Step::Done };
            if top.score() >= self.score() {
                self.best = (top, turn + 1);
            }
            self.layers.push(layer);
            self.expanded = 0;
        }
        Step::More
    }
}

/// Where each turn of a best play begins.
pub(super) fn best_origins(dice: &[Die], squares: &[Square], budget: &Budget) -> Result<Vec<Square>, Stop> {
    let mut sweep = Sweep { keeps_old_layers: true, ..Sweep::new(dice, squares) };
    budget.run_alone(|| sweep.step())?;
    let (mut reached, mut turn) = sweep.best;
    let mut origins = vec![Square::START; turn];
    budget.run_alone(|| {
        let Some(previous) = turn.checked_sub(1) else { return Step::Done };
        // A layer is in the hash map's order, so the choice among equals must not depend on the order.
        let (before, origin) = (sweep.layers[previous].iter())
            .filter_map(|&before| Some((before, origin_between(before, dice[previous], reached)?)))
            .max_by_key(|&(before, _)| before)
            .expect("each score came from the layer before");
        (turn, reached, origins[previous]) = (previous, before, origin);
        Step::More
    })?;
    Ok(origins)
}

fn origin_between(before: Scored, die: Die, after: Scored) -> Option<Square> {
    // A turn flips one bit for its target and at most three for its origin, which rules out most.
    if (before.position().0 ^ after.position().0).count_ones() > 4 {
        return None;
    }
    let mut turns = before.position().turns(die);
    let (step, _) =
        turns.find(|(step, next)| Scored::new(*next, before.score() + step.target.points()) == after)?;
    Some(step.origin)
}
