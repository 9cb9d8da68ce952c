//! The answers to all games of a given length, from both ends.
//!
//! Backwards, a position with `n` dice to go gets a row of 5^n best scores, one for each ending. The part
//! of the row that starts with some die is the maximum, over that die's turns, of a later row plus the
//! turn's points: long, plain loops that become vector code. Forwards, each opening leads to a few
//! positions. The two meet in the middle, which keeps the rows small enough for the CPU's cache.

use super::position::Position;
use super::rules::Pieces;
use super::track::{Die, FACES};
use crate::budget::{Budget, Step, Stop};
use fearless_simd::{Level, dispatch};
use hashbrown::HashMap;

const POSITIONS_PER_STEP: usize = 64;

/// The number of a position among those of its turn, and some points that come with it.
type Link = (u32, u16);

/// For each position of a turn and each die, the positions of the next turn that it leads to.
#[derive(Default)]
struct Layer {
    links: Vec<Link>,
    /// Where the links of each position and die end.
    ends: Vec<usize>,
}

impl Layer {
    fn links(&self, position: usize, die: usize) -> &[Link] {
        let index = position * FACES + die;
        &self.links[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

/// The highest score of every list of some number of dice.
pub struct Table {
    /// For each opening, the positions that it can reach, with the best score on the way to each.
    openings: Vec<Vec<Link>>,
    /// For each of those positions, the best score of every ending.
    rows: Vec<u16>,
    endings: usize,
}

fn layers(dice: usize, pieces: Pieces, budget: &Budget) -> Result<Vec<Layer>, Stop> {
    let (mut layers, mut positions) = (Vec::new(), vec![Position::start(pieces)]);
    for _ in 0..dice {
        let (mut layer, mut numbers, mut reached) = (Layer::default(), HashMap::new(), Vec::new());
        let mut chunks = positions.chunks(POSITIONS_PER_STEP);
        budget.run_alone(|| {
            let Some(chunk) = chunks.next() else { return Step::Done };
            for &position in chunk {
                for die in Die::ALL {
                    let turns = position.turns(die).map(|(turn, next)| (next, turn.target.points()));
                    // A game that is over stays as it is.
                    for (next, points) in turns.chain(position.is_over().then_some((position, 0))) {
                        let number = numbers.entry(next).or_insert_with(|| {
                            reached.push(next);
                            reached.len() as u32 - 1
                        });
                        layer.links.push((*number, points));
                    }
                    layer.ends.push(layer.links.len());
                }
            }
            Step::More
        })?;
        layers.push(layer);
        positions = reached;
    }
    Ok(layers)
}

/// Raises each score to that of the best link: its points plus its position's row.
fn raise(scores: &mut [u16], links: &[Link], rows: &[u16]) {
    dispatch!(Level::new(), _ => {
        for &(position, points) in links {
            let row = &rows[position as usize * scores.len()..][..scores.len()];
            for (best, &rest) in scores.iter_mut().zip(row) {
                *best = (*best).max(rest + points);
            }
        }
    });
}

fn extend(opening: &[Link], layer: &Layer, die: usize) -> Vec<Link> {
    let mut reached = Vec::new();
    for &(position, score) in opening {
        reached
            .extend(layer.links(position as usize, die).iter().map(|&(next, points)| (next, score + points)));
    }
    reached.sort_unstable_by_key(|&(position, score)| (position, !score));
    reached.dedup_by_key(|link| link.0);
    reached
}

impl Table {
    /// Works the table out.
    pub fn new(dice: usize, pieces: Pieces, budget: &Budget) -> Result<Self, Stop> {
        let layers = layers(dice, pieces, budget)?;
        let (early, late) = layers.split_at(dice / 2);
        let mut openings = vec![vec![(0, 0)]];
        for layer in early {
            openings = openings
                .iter()
                .flat_map(|opening| (0..FACES).map(|die| extend(opening, layer, die)))
                .collect();
        }
        let last_positions =
            layers.last().and_then(|layer| layer.links.iter().max()).map_or(1, |link| link.0 + 1);
        let (mut rows, mut endings) = (vec![0; last_positions as usize], 1);
        for layer in late.iter().rev() {
            let mut earlier = vec![0; layer.ends.len() * endings];
            let mut parts = earlier.chunks_mut(endings).enumerate().peekable();
            budget.run_alone(|| {
                for (index, part) in parts.by_ref().take(POSITIONS_PER_STEP * FACES) {
                    raise(part, layer.links(index / FACES, index % FACES), &rows);
                }
                if parts.peek().is_some() { Step::More } else { Step::Done }
            })?;
            (rows, endings) = (earlier, endings * FACES);
        }
        Ok(Self { openings, rows, endings })
    }

    /// The highest score of one game of the table's length.
    pub fn score(&self, dice: &[Die]) -> u16 {
        let index = dice.iter().fold(0, |index, &die| index * FACES + die as usize);
        let (opening, ending) = (&self.openings[index / self.endings], index % self.endings);
        opening
            .iter()
            .map(|&(position, score)| score + self.rows[position as usize * self.endings + ending])
            .fold(0, u16::max)
    }

    /// All the scores, in pieces. A game's place has its faces less one as digits in base 5, the first
    /// die being the most significant.
    pub fn scores(&self) -> impl Iterator<Item = Vec<u16>> {
        self.openings.iter().map(|opening| {
            let mut scores = vec![0; self.endings];
            raise(&mut scores, opening, &self.rows);
            scores
        })
    }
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
            let table = Table::new(count, pieces, &Budget::unlimited()).unwrap();
            let scores: Vec<_> = table.scores().flatten().collect();
            assert_eq!(scores.len(), FACES.pow(count as u32));
            for dice in (0..100).map(|_| random_dice(&mut rng, count..=count)) {
                let expected = exhaustive(&Game::new(pieces), &dice);
                let index = dice.iter().fold(0, |index, &die| index * FACES + die as usize);
                assert_eq!((table.score(&dice), scores[index]), (expected, expected), "{dice:?} {pieces:?}");
            }
        }
    }
}
