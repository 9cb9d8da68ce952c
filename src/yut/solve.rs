//! The answer for one game, by whichever method suits its length.

use super::rules::{Game, Pieces};
use super::search;
use super::sweep::{self, Sweep};
use super::track::{Die, Square};
use crate::budget::{Budget, Stop};

/// The highest score.
pub fn max_score(dice: &[Die], pieces: Pieces, budget: &Budget) -> Result<u16, Stop> {
    max_score_from(dice, pieces.at_start(), budget)
}

fn max_score_from(dice: &[Die], squares: &[Square], budget: &Budget) -> Result<u16, Stop> {
    if dice.len() <= search::MOST_DICE {
        return Ok(search::solve(dice, squares).0);
    }
    let mut sweep = Sweep::new(dice, squares);
    budget.run_alone(|| sweep.step())?;
    Ok(sweep.score())
}

/// For each piece that may take the first die, the most that the dice can score if it does.
pub fn max_score_by_move(dice: &[Die], game: &Game, budget: &Budget) -> Result<Vec<(usize, u16)>, Stop> {
    let Some((&die, later)) = dice.split_first() else { return Ok(Vec::new()) };
    let mut answers: Vec<(usize, u16)> = Vec::new();
    for piece in 0..game.squares().len() {
        let mut next = game.clone();
        let Ok(turn) = next.play(piece, die) else { continue };
        // The pieces on the start are interchangeable.
        let score = match answers.iter().find(|&&(twin, _)| game.squares()[twin] == turn.origin) {
            Some(&(_, score)) => score,
            None => turn.target.points() + max_score_from(later, next.squares(), budget)?,
        };
        answers.push((piece, score));
    }
    Ok(answers)
}

/// Which piece takes each die in a best play from this point of a game. Pieces leave the start in order.
/// The list is shorter than the dice only if all pieces get home.
pub fn best_play(dice: &[Die], mut game: Game, budget: &Budget) -> Result<Vec<usize>, Stop> {
    let origins = if dice.len() <= search::MOST_DICE {
        search::solve(dice, game.squares()).1.to_vec()
    } else {
        sweep::best_origins(dice, game.squares(), budget)?
    };
    let turns = origins.into_iter().take_while(|&origin| origin != Square::GOAL).zip(dice);
    let play = turns.map(|(origin, &die)| {
        let piece = game.squares().iter().position(|&square| square == origin).expect("a piece stands there");
        game.play(piece, die).expect("the solvers play by the rules");
        piece
    });
    Ok(play.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yut::testing::{exhaustive, random_dice};

    #[test]
    fn both_methods_agree_with_exhaustive_search() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in (1..=Pieces::MAX).cycle().take(600) {
            let (pieces, dice) = (Pieces::new(count).unwrap(), random_dice(&mut rng, 0..=13 - count));
            let expected = exhaustive(&Game::new(pieces), &dice);
            assert_eq!(search::solve(&dice, pieces.at_start()).0, expected, "{dice:?} {pieces:?}");
            let mut sweep = Sweep::new(&dice, pieces.at_start());
            Budget::unlimited().run_alone(|| sweep.step()).unwrap();
            assert_eq!(sweep.score(), expected, "{dice:?} {pieces:?}");
        }
    }

    #[test]
    fn the_methods_agree_on_the_longest_games_that_are_searched() {
        let mut rng = fastrand::Rng::with_seed(3);
        for count in (1..=Pieces::MAX).cycle().take(60) {
            let dice = random_dice(&mut rng, search::MOST_DICE..=search::MOST_DICE);
            let squares = Pieces::new(count).unwrap().at_start();
            let mut sweep = Sweep::new(&dice, squares);
            Budget::unlimited().run_alone(|| sweep.step()).unwrap();
            assert_eq!(search::solve(&dice, squares).0, sweep.score(), "{dice:?} {count}");
        }
    }

    #[test]
    fn the_best_play_is_a_whole_game_with_the_best_score() {
        let mut rng = fastrand::Rng::with_seed(2);
        for count in (1..=4).cycle().take(400) {
            let (pieces, dice) = (Pieces::new(count).unwrap(), random_dice(&mut rng, 0..=40));
            let play = best_play(&dice, Game::new(pieces), &Budget::unlimited()).unwrap();
            let mut game = Game::new(pieces);
            let score =
                play.iter().zip(&dice).map(|(&piece, &die)| game.play(piece, die).unwrap().target.points());
            assert_eq!(Ok(score.sum()), max_score(&dice, pieces, &Budget::unlimited()));
            assert!(play.len() == dice.len() || game.squares().iter().all(|&square| square == Square::GOAL));
        }
    }
}
