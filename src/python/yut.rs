//! The dice yut functions.

use super::convert::{Value, append_dice, read_dice, read_pieces};
use super::host::{Arg, Limits};
use crate::message::Message;
use crate::yut::{self, Die, Game, JUDGE_DICE, MAX_DICE, Pieces, Square, Table};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// The die, the piece, the points, and the squares from the origin to the target.
type Turn = (usize, usize, u16, Vec<&'static str>);

#[pyfunction]
pub(super) fn max_score(dice: Arg, pieces: Arg) -> PyResult<u16> {
    let host = Limits::default().check(dice.py())?;
    let (dice, pieces) = (read_dice(dice)?, read_pieces(pieces)?);
    host.finish(|budget| yut::max_score(&dice, pieces, budget))
}

/// The piece that takes each die in a best play.
#[pyfunction]
pub(super) fn solve_yut(dice: Arg, pieces: Arg) -> PyResult<Vec<usize>> {
    let host = Limits::default().check(dice.py())?;
    let (dice, pieces) = (read_dice(dice)?, read_pieces(pieces)?);
    host.finish(|budget| yut::best_play(&dice, pieces, budget))
}

#[pyfunction]
pub(super) fn max_score_batch<'py>(
    dice_lists: Arg<'_, 'py>,
    pieces: Arg,
    threads: Option<Arg<'_, 'py>>,
    make_bar: Option<Arg<'_, 'py>>,
) -> PyResult<Vec<u16>> {
    let py = dice_lists.py();
    let (host, pieces) = (Limits { timeout: None, threads, make_bar }.check(py)?, read_pieces(pieces)?);
    let (mut dice, mut ends) = (Vec::new(), vec![0]);
    Value::argument("dice_lists", dice_lists).for_each_case(py, "dice lists", |list| {
        append_dice(list, &mut dice)?;
        ends.push(dice.len());
        Ok(())
    })?;
    let games: Vec<_> = ends.windows(2).map(|ends| &dice[ends[0]..ends[1]]).collect();
    host.finish(|budget| yut::max_score_batch(&games, pieces, budget))
}

/// An `array('H')`.
#[pyfunction]
pub(super) fn yut_table(py: Python) -> PyResult<Bound<PyAny>> {
    let solved =
        Limits::default().check(py)?.finish(|budget| Table::new(JUDGE_DICE, Pieces::JUDGE, budget))?;
    let table = py.import("array")?.call_method1("array", ("H",))?;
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
    Ok(table)
}

/// The dice as a list, the number of pieces, and the turns.
#[pyfunction]
pub(super) fn play_yut(dice: Arg, moves: Arg, pieces: Arg) -> PyResult<(Vec<usize>, usize, Vec<Turn>)> {
    let (dice, pieces) = (read_dice(dice)?, read_pieces(pieces)?);
    let (mut game, mut turns) = (Game::new(pieces), Vec::new());
    Value::argument("moves", moves).for_each("moves", 0..=MAX_DICE, |choice, _| {
        let piece = choice.integer_in(0..=pieces.count() - 1)?;
        let die = *dice.get(turns.len()).ok_or_else(|| choice.refuse("has no die: all have been played"))?;
        let turn = match game.play(piece, die) {
            Ok(turn) => turn,
            Err(why) => {
                return Err(choice
                    .refuse(format_args!("is illegal: {}", Message::from(why).into_pyobject(moves.py())?)));
            }
        };
        let mut path = vec![turn.origin];
        path.extend(Die::ALL[..die.face()].iter().map(|&steps| turn.origin.after(steps)));
        path.dedup();
        turns.push((die.face(), piece, turn.target.points(), path.into_iter().map(Square::label).collect()));
        Ok(())
    })?;
    Ok((dice.into_iter().map(Die::face).collect(), pieces.count(), turns))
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
