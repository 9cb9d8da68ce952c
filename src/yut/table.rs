//! The answers to all games of a given length, worked out backwards for every ending at once.
//!
//! With `n` dice to go, a position has a row of 5^n best scores, one for each ending. The part of the row
//! that starts with some die is the maximum, over that die's turns, of a later row plus the turn's points:
//! long, plain loops that the compiler turns into vector code.

use super::position::Position;
use super::rules::Pieces;
use super::track::{Die, FACES};
use crate::budget::{Budget, Step, Stop};
use hashbrown::HashMap;

/// Where a game of these dice stands in a [`score_table`].
pub(super) fn index(dice: &[Die]) -> usize {
    dice.iter().fold(0, |index, &die| index * FACES + die as usize)
}

/// The highest score of every list of `dice` dice, indexed by the faces less one as digits in base 5,
/// the first die being the most significant.
pub fn score_table(dice: usize, pieces: Pieces, budget: &Budget) -> Result<Vec<u16>, Stop> {
    // For each turn, the positions that some dice can reach, each with the number of its row.
    let mut layers = vec![HashMap::<Position, usize>::from_iter([(Position::start(pieces), 0)])];
    budget.run_alone(|| {
        if layers.len() >= dice {
            return Step::Done;
        }
        let mut next = HashMap::new();
        for position in layers[layers.len() - 1].keys() {
            for (_, reached) in Die::ALL.into_iter().flat_map(|die| position.turns(die)) {
                let row = next.len();
                next.entry(reached).or_insert(row);
            }
        }
        layers.push(next);
        Step::More
    })?;

    let (mut scores, mut later) = (vec![0_u16], Vec::new());
    for turn in (0..dice).rev() {
        let endings = FACES.pow((dice - turn - 1) as u32);
        std::mem::swap(&mut scores, &mut later);
        // Fresh pages cost more than the arithmetic, so the two buffers take turns.
        scores.resize(layers[turn].len() * FACES * endings, 0);
        let mut parts =
            layers[turn].iter().flat_map(|(&position, &row)| Die::ALL.map(|die| (position, row, die)));
        budget.run_alone(|| {
            let Some((position, row, die)) = parts.next() else { return Step::Done };
            let part = &mut scores[(row * FACES + die as usize) * endings..][..endings];
            part.fill(0);
            for (step, reached) in position.turns(die) {
                // After the last die, every position has the one row that holds a 0.
                let row = layers.get(turn + 1).map_or(0, |layer| layer[&reached]);
                let points = step.target.points();
                for (best, &rest) in part.iter_mut().zip(&later[row * endings..]) {
                    *best = (*best).max(rest + points);
                }
            }
            Step::More
        })?;
    }
    Ok(scores)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yut::Game;
    use crate::yut::testing::{exhaustive, random_dice};

    #[test]
    fn the_table_agrees_with_exhaustive_search() {
        let mut rng = fastrand::Rng::with_seed(3);
        for (count, pieces) in [(0, 4), (1, 4), (7, 1), (8, 2), (7, 4), (6, 6)] {
            let pieces = Pieces::new(pieces).unwrap();
            let table = score_table(count, pieces, &Budget::unlimited()).unwrap();
            assert_eq!(table.len(), FACES.pow(count as u32));
            for dice in (0..100).map(|_| random_dice(&mut rng, count..=count)) {
                assert_eq!(table[index(&dice)], exhaustive(&Game::new(pieces), &dice), "{dice:?} {pieces:?}");
            }
        }
    }
}
