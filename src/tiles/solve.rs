//! The answer for one board, and the line of play that reaches it.

use super::board::{Board, Tile};
use super::bound::ceiling;
use super::flock::{self, Flock};
use super::rules::Direction;
use super::search::{Question, Search};
use super::seen::Allowance;
use super::{MAX_MOVES, team};
use crate::budget::{Budget, Step, Stop};

/// What is known after a search that was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unfinished {
    /// What stopped it.
    pub cause: Stop,
    /// Some play reaches this tile.
    pub best: Tile,
    /// No play reaches a larger one than this.
    pub bound: Tile,
}

impl<'board> Question<'board> {
    /// Asks for the largest tile of all.
    pub(super) fn largest(board: &'board Board, moves: usize) -> Self {
        assert!(moves <= MAX_MOVES, "a search takes at most {MAX_MOVES} moves");
        Self { board, moves, to_beat: board.largest().0, enough: ceiling(board.cells(), moves).0 }
    }
}

/// The largest tile that at most `moves` moves can put on the board.
///
/// # Panics
/// If `moves` is above [`MAX_MOVES`].
pub fn max_tile(board: &Board, moves: usize, budget: &Budget) -> Result<Tile, Unfinished> {
    let question = Question::largest(board, moves);
    let (best, outcome) = team::answer(question, budget);
    outcome.map_err(|cause| Unfinished { cause, best: Tile(best), bound: Tile(question.enough) })?;
    Ok(Tile(best))
}

/// For each direction that changes the board, the largest tile within `moves` moves that begin with it.
/// An error is about the board as a whole.
pub fn max_tile_by_move(
    board: &Board,
    moves: usize,
    budget: &Budget,
) -> Result<Vec<(Direction, Tile)>, Unfinished> {
    let Some(later) = moves.checked_sub(1) else { return Ok(Vec::new()) };
    let mut answers = Vec::new();
    for direction in Direction::ALL {
        let next = board.slide(direction);
        if next == *board {
            continue;
        }
        let tile = max_tile(&next, later, budget).map_err(|stopped| Unfinished {
            cause: stopped.cause,
            best: answers.iter().map(|&(_, tile)| tile).fold(stopped.best, Tile::max),
            bound: ceiling(board.cells(), moves),
        })?;
        answers.push((direction, tile));
    }
    Ok(answers)
}

/// [`max_tile`] on this thread, or `None` once `go_on`, which is asked between steps, says no.
pub(crate) fn max_tile_while(board: &Board, moves: usize, mut go_on: impl FnMut() -> bool) -> Option<Tile> {
    let allowance = Allowance::new();
    let mut search = Search::new(Question::largest(board, moves), &allowance);
    while search.step() == Step::More {
        go_on().then_some(())?;
    }
    Some(Tile(search.best))
}

/// [`max_tile`], and the first shortest line that reaches it, in the order of [`Direction::ALL`].
///
/// A long one is pieced together from answers to yes-or-no questions, so it does not depend on which thread
/// finds what first.
pub fn shortest_line(
    board: &Board,
    moves: usize,
    budget: &Budget,
) -> Result<(Tile, Vec<Direction>), Unfinished> {
    if ceiling(board.cells(), moves) == board.largest() {
        return Ok((board.largest(), Vec::new()));
    }
    let first_within = |board: &Board, moves: usize| {
        let mut flock = Flock::new();
        let best = flock.solve(std::slice::from_ref(board), moves).next().expect("there is one board");
        (best, flock.first_line())
    };
    if moves <= flock::MOST_MOVES {
        return Ok(first_within(board, moves));
    }
    let goal = max_tile(board, moves, budget)?;
    let reaches = |board: &Board, moves: usize| {
        if board.largest() == goal || ceiling(board.cells(), moves) < goal {
            return Ok(board.largest() == goal);
        }
        let (best, outcome) =
            team::answer(Question { board, moves, to_beat: goal.0 - 1, enough: goal.0 }, budget);
        outcome.map(|()| best == goal.0).map_err(|cause| Unfinished { cause, best: goal, bound: goal })
    };
    let mut length = flock::MOST_MOVES;
    while length < moves && !reaches(board, length)? {
        length += 1;
    }
    let (mut board, mut line) = (board.clone(), Vec::new());
    for left in (flock::MOST_MOVES..length).rev() {
        for direction in Direction::ALL {
            let next = board.slide(direction);
            // Some direction works, so the last one needs no search.
            if direction == Direction::Right || (next != board && reaches(&next, left)?) {
                board = next;
                line.push(direction);
                break;
            }
        }
    }
    line.extend(first_within(&board, flock::MOST_MOVES).1);
    Ok((goal, line))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::testing::{exhaustive, random_board};
    use std::num::NonZeroUsize;
    use std::time::Duration;

    fn first_line(board: &Board, goal: Tile, length: usize) -> Option<Vec<Direction>> {
        if length == 0 {
            return (board.largest() == goal).then(Vec::new);
        }
        let then = |way| Some([vec![way], first_line(&board.slide(way), goal, length - 1)?].concat());
        Direction::ALL.into_iter().find_map(then)
    }

    #[test]
    fn the_line_is_the_first_of_the_shortest() {
        let mut rng = fastrand::Rng::with_seed(5);
        for (side, moves) in (1..11).cycle().zip([7, 5, 3].into_iter().cycle()).take(300) {
            let board = random_board(&mut rng, side, side);
            let answers = exhaustive(&board, moves);
            let length = answers.iter().position(|&answer| answer == answers[moves]).unwrap();
            let expected = (answers[moves], first_line(&board, answers[moves], length).unwrap());
            assert_eq!(shortest_line(&board, moves, &Budget::unlimited()), Ok(expected), "{board:?}");
        }
    }

    #[test]
    fn threads_change_neither_answer_nor_line() {
        let mut rng = fastrand::Rng::with_seed(6);
        for side in [6, 8, 12, 16].repeat(3) {
            let board = random_board(&mut rng, side, side);
            let lines = [1, 2, 7]
                .map(|count| shortest_line(&board, 9, &Budget::patient(None, NonZeroUsize::new(count))));
            assert!(lines[0] == lines[1] && lines[0] == lines[2], "{board:?}");
            let end = lines[0]
                .iter()
                .flat_map(|(_, line)| line)
                .fold(board.clone(), |board, &direction| board.slide(direction));
            assert_eq!(end.largest(), exhaustive(&board, 9)[9]);
        }
    }

    #[test]
    fn a_stopped_search_brackets_the_answer() {
        let mut rng = fastrand::Rng::with_seed(7);
        let board = Board::new(20, (0..400).map(|_| Tile(rng.u8(2..12))).collect()).unwrap();
        let stopped = max_tile(&board, 10, &Budget::patient(Some(Duration::ZERO), None)).unwrap_err();
        assert_eq!(stopped.cause, Stop::TimedOut);
        assert!(
            (stopped.best..=stopped.bound).contains(&max_tile(&board, 10, &Budget::unlimited()).unwrap())
        );
    }
}
