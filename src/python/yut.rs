//! The dice yut functions.

use super::convert::{Value, append_dice, read_dice, read_pieces};
use super::host::{Arg, Limits};
use super::memory;
use crate::message::{Message, message};
use crate::yut::{self, Die, Game, JUDGE_DICE, MAX_DICE, Pieces, Square, Table};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pyo3::types::PyList;
use std::sync::atomic::AtomicU16;

/// The die, the piece, the points, and the squares from the origin to the target.
type Turn = (usize, usize, u16, Vec<&'static str>);
/// The dice as a list, the number of pieces, and the turns.
type Played = (Vec<usize>, usize, Vec<Turn>);

#[pyfunction]
pub(super) fn max_score(dice: Arg, pieces: Arg) -> PyResult<u16> {
    let host = Limits::default().check(dice.py())?;
    let (dice, pieces) = (read_dice(dice)?, read_pieces(pieces)?);
    host.finish(|budget| yut::max_score(&dice, pieces, budget))
}

/// The best game that begins with the moves of `after`.
#[pyfunction]
pub(super) fn solve_yut(dice: Arg, pieces: Arg, after: Arg) -> PyResult<Played> {
    let host = Limits::default().check(dice.py())?;
    let mut replay = Replay::new(dice, pieces, Value::argument("after", after))?;
    let (dice, game) = (&replay.dice[replay.turns.len()..], replay.game.clone());
    for piece in host.finish(|budget| yut::best_play(dice, game, budget))? {
        replay.play(piece).expect("the solvers play by the rules");
    }
    Ok(replay.finish())
}

/// Each piece that may move after the moves of `after`, and the best final score if it does.
#[pyfunction]
pub(super) fn max_score_by_move(dice: Arg, pieces: Arg, after: Arg) -> PyResult<Vec<(usize, u16)>> {
    let host = Limits::default().check(dice.py())?;
    let Replay { dice, game, turns } = Replay::new(dice, pieces, Value::argument("after", after))?;
    let scored: u16 = turns.iter().map(|&(_, _, points, _)| points).sum();
    let answers = host.finish(|budget| yut::max_score_by_move(&dice[turns.len()..], &game, budget))?;
    Ok(answers.into_iter().map(|(piece, score)| (piece, scored + score)).collect())
}

#[pyfunction]
pub(super) fn max_score_batch<'py>(
    dice_lists: Arg<'_, 'py>,
    pieces: Arg,
    threads: Option<Arg<'_, 'py>>,
    make_bar: Option<Arg<'_, 'py>>,
) -> PyResult<Bound<'py, PyList>> {
    let py = dice_lists.py();
    let (host, pieces) = (Limits { timeout: None, threads, make_bar }.check(py)?, read_pieces(pieces)?);
    let (mut dice, mut ends) = (Vec::new(), vec![0]);
    Value::argument("dice_lists", dice_lists).for_each_case(py, "games", None, |list| {
        dice.try_reserve(yut::MAX_DICE).and(ends.try_reserve(1)).map_err(memory::exhausted)?;
        append_dice(list, &mut dice)?;
        ends.push(dice.len());
        Ok(dice.len() - ends[ends.len() - 2])
    })?;
    let games = yut::Games { dice: &dice, ends: &ends };
    let scores = memory::collect((1..ends.len()).map(|_| AtomicU16::new(0)))?;
    host.finish(|budget| yut::max_score_batch(games, pieces, &scores, budget))?;
    memory::list(py, scores.into_iter().map(|score| score.into_inner().into()), |score| score as u64)
}

/// Appends the scores to an `array('H')`.
#[pyfunction]
pub(super) fn fill_yut_table(table: Arg) -> PyResult<()> {
    let py = table.py();
    let solved =
        Limits::default().check(py)?.finish(|budget| Table::new(JUDGE_DICE, Pieces::JUDGE, budget))?;
    for scores in solved.scores() {
        let bytes = PyBytes::new_with(py, size_of_val(&scores[..]), |bytes| {
            bytes
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(scores)
                .for_each(|(bytes, score)| *bytes = score.to_ne_bytes());
            Ok(())
        })?;
        table.call_method1("frombytes", (bytes,))?;
    }
    Ok(())
}

#[pyfunction]
pub(super) fn play_yut(dice: Arg, moves: Arg, pieces: Arg) -> PyResult<Played> {
    Ok(Replay::new(dice, pieces, Value::argument("moves", moves))?.finish())
}

struct Replay {
    dice: Vec<Die>,
    game: Game,
    turns: Vec<Turn>,
}

impl Replay {
    fn new(dice: Arg, pieces: Arg, moves: Value) -> PyResult<Self> {
        let (dice, pieces) = (read_dice(dice)?, read_pieces(pieces)?);
        let mut replay = Self { dice, game: Game::new(pieces), turns: Vec::new() };
        moves.for_each("moves", 0..=MAX_DICE, |choice, _| {
            replay.play(choice.integer_in(0..=pieces.count() - 1)?).map_err(|why| choice.refuse(why))
        })?;
        Ok(replay)
    }

    fn play(&mut self, piece: usize) -> Result<(), Message> {
        let die = *self.dice.get(self.turns.len()).ok_or_else(|| message!("no-die-left"))?;
        let turn = self.game.play(piece, die).map_err(|why| {
            let Message { key, facts } = why.into();
            Message { key: "illegal", facts: [facts, vec![("why", key.into())]].concat() }
        })?;
        let mut path = vec![turn.origin];
        path.extend(Die::ALL[..die.face()].iter().map(|&steps| turn.origin.after(steps)));
        path.dedup();
        self.turns.push((
            die.face(),
            piece,
            turn.target.points(),
            path.into_iter().map(Square::label).collect(),
        ));
        Ok(())
    }

    fn finish(self) -> Played {
        (self.dice.into_iter().map(Die::face).collect(), self.game.squares().len(), self.turns)
    }
}

/// Why the last move of a line is illegal, if it is. The moves before it are legal.
#[pyfunction]
pub(super) fn why_illegal(dice: Arg, moves: Vec<usize>, pieces: Arg) -> PyResult<Option<Message>> {
    let mut game = Game::new(read_pieces(pieces)?);
    let mut turns = moves.into_iter().zip(read_dice(dice)?);
    Ok(turns.find_map(|(piece, die)| game.play(piece, die).err()).map(Message::from))
}

/// Each square's label, and where its red and its blue arrow lead.
#[pyfunction]
pub(super) fn track() -> Vec<(&'static str, &'static str, Option<&'static str>)> {
    Square::all()
        .map(|square| (square.label(), square.red().label(), square.blue().map(Square::label)))
        .collect()
}
