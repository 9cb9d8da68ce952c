//! Boards, dice and their options.

use super::Value;
use super::array::Slab;
use crate::message::message;
use crate::python::host::Arg;
use crate::tiles::{Board, Direction, MAX_MOVES, MAX_SIDE, Tile, TileError};
use crate::yut::{Die, JUDGE_DICE, MAX_DICE, Pieces};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

#[inline(always)]
pub fn read_board(board: Value) -> PyResult<Board> {
    #[cfg(not(Py_GIL_DISABLED))]
    if let Some(board) = board.object().and_then(super::plain::board) {
        return Ok(board);
    }
    board.with_slab(array_board).map_or_else(|| read_any_board(board), Ok)
}

/// Errors are left to `read_any_board`, which names their place.
#[inline(always)]
fn array_board(slab: Slab) -> Option<Board> {
    let (width, cells) = slab.grid(MAX_SIDE, |value| Tile::new(value).ok())?;
    Board::new(width, cells).ok()
}

fn read_any_board(board: Value) -> PyResult<Board> {
    let (mut cells, mut width) = (Vec::new(), 0);
    board.for_each("rows", 1..=MAX_SIDE, |row, height| {
        row.for_each("cells", 1..=MAX_SIDE, |cell, len| {
            if len != width {
                if width > 0 {
                    return Err(row.refuse(message!("ragged", count = len, width = width)));
                }
                width = len;
                cells.reserve_exact(height * width);
            }
            let value = cell.integer()?;
            let key = |why| if why == TileError::Negative { "negative" } else { "not-a-power" };
            cells.push(Tile::new(value).map_err(|why| cell.refuse(message!(key(why), number = value)))?);
            Ok(())
        })
    })?;
    Board::new(width, cells).map_err(|why| board.refuse(why.into()))
}

pub fn read_direction(direction: Value) -> PyResult<Direction> {
    let name = direction.text("a-direction")?;
    (Direction::ALL.into_iter().find(|known| known.name() == name))
        .ok_or_else(|| direction.refuse(message!("no-direction", name = format_args!("{name:.20}"))))
}

pub fn read_moves(max_moves: Arg) -> PyResult<usize> {
    Value::argument("max_moves", max_moves).integer_in(0..=MAX_MOVES)
}

pub fn append_dice(list: Value, dice: &mut Vec<Die>) -> PyResult<()> {
    let start = dice.len();
    #[cfg(not(Py_GIL_DISABLED))]
    if list.object().and_then(|list| super::plain::append_dice(list, dice)).is_some() {
        return Ok(());
    }
    dice.truncate(start);
    list.for_each("dice", 0..=MAX_DICE, |die, _| {
        let face = die.integer()?;
        dice.push(Die::new(face).ok_or_else(|| die.refuse(message!("not-a-face", number = face)))?);
        Ok(())
    })
}

pub fn read_dice(list: Arg) -> PyResult<Vec<Die>> {
    let mut dice = Vec::with_capacity(JUDGE_DICE);
    append_dice(Value::argument("dice", list), &mut dice)?;
    Ok(dice)
}

pub fn read_pieces(pieces: Arg) -> PyResult<Pieces> {
    let count = Value::argument("pieces", pieces).integer_in(1..=Pieces::MAX)?;
    Ok(Pieces::new(count).expect("the count is in range"))
}

/// A board or dice for the checker, which holds them as tuples so that they can be hashed.
pub struct Case<C>(pub C);

impl FromPyObject<'_, '_> for Case<Board> {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        read_board(Value::argument("board", &object)).map(Self)
    }
}

impl FromPyObject<'_, '_> for Case<Vec<Die>> {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        read_dice(&object).map(Self)
    }
}

impl<'py> IntoPyObject<'py> for Case<Board> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let rows = self.0.rows().map(|row| PyTuple::new(py, row.iter().map(|tile| tile.value())));
        PyTuple::new(py, rows.collect::<PyResult<Vec<_>>>()?)
    }
}

impl<'py> IntoPyObject<'py> for Case<Vec<Die>> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0.into_iter().map(Die::face))
    }
}
