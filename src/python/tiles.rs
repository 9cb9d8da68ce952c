//! The 2048 functions.

use super::SearchTimeout;
use super::convert::{Value, read_board, read_direction, read_moves};
use super::host::{Arg, Limits};
use super::memory;
use crate::budget::Stop;
use crate::tiles::Packed;
use crate::tiles::{self, Board, Direction, Tile, Unfinished};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pyo3::types::PyList;
use std::borrow::Cow;
use std::sync::atomic::AtomicU8;

/// The most moves that can be replayed.
const MAX_LINE: usize = 1000;

type Rows = Vec<Vec<u64>>;
/// The cell index of every tile before and after a move.
type Trails = Vec<(usize, usize)>;

fn rows(board: &Board) -> Rows {
    board.rows().map(|row| row.iter().map(|tile| tile.value()).collect()).collect()
}

/// A game as it is quickest to hand over: the first board's ranks and width, the positions of the moves
/// among the directions, and the largest tile at the end.
type Game<'py> = (Bound<'py, PyBytes>, usize, Bound<'py, PyBytes>, u64);

fn game<'py>(py: Python<'py>, start: &Board, line: Vec<Direction>, tile: Tile) -> Game<'py> {
    let ranks = Vec::from_iter(start.cells().iter().map(|tile| tile.rank()));
    let moves = Vec::from_iter(line.into_iter().map(|direction| direction as u8));
    (PyBytes::new(py, &ranks), start.width(), PyBytes::new(py, &moves), tile.value())
}

fn timed_out(stopped: Unfinished, index: Option<usize>) -> PyErr {
    SearchTimeout::new_err((stopped.best.value(), stopped.bound.value(), index))
}

#[pyfunction]
pub(super) fn max_tile<'py>(
    board: Arg<'_, 'py>,
    max_moves: Arg,
    timeout: Option<Arg<'_, 'py>>,
    threads: Option<Arg<'_, 'py>>,
    make_bar: Option<Arg<'_, 'py>>,
) -> PyResult<u64> {
    let host = Limits { timeout, threads, make_bar }.check(board.py())?;
    let (board, moves) = (read_board(Value::argument("board", board))?, read_moves(max_moves)?);
    let tile = host.run(|budget| tiles::max_tile(&board, moves, budget))?;
    tile.map(Tile::value).map_err(|stopped| timed_out(stopped, None))
}

/// The position of each direction among them all, and its tile.
#[pyfunction]
pub(super) fn max_tile_by_move<'py>(
    board: Arg<'_, 'py>,
    max_moves: Arg,
    timeout: Option<Arg<'_, 'py>>,
    threads: Option<Arg<'_, 'py>>,
    make_bar: Option<Arg<'_, 'py>>,
) -> PyResult<Vec<(u8, u64)>> {
    let host = Limits { timeout, threads, make_bar }.check(board.py())?;
    let (board, moves) = (read_board(Value::argument("board", board))?, read_moves(max_moves)?);
    let answers = host.run(|budget| tiles::max_tile_by_move(&board, moves, budget))?;
    let answers = answers.map_err(|stopped| timed_out(stopped, None))?;
    Ok(answers.into_iter().map(|(direction, tile)| (direction as u8, tile.value())).collect())
}

/// The best game that begins with the moves of `after`.
#[pyfunction]
pub(super) fn solve_2048<'py>(
    board: Arg<'_, 'py>,
    max_moves: Arg,
    after: Arg,
    timeout: Option<Arg<'_, 'py>>,
    threads: Option<Arg<'_, 'py>>,
    make_bar: Option<Arg<'_, 'py>>,
) -> PyResult<Game<'py>> {
    let py = board.py();
    let host = Limits { timeout, threads, make_bar }.check(py)?;
    let (board, moves) = (read_board(Value::argument("board", board))?, read_moves(max_moves)?);
    let (reached, mut line) = replay(&board, Value::argument("after", after), moves)?;
    let rest = host.run(|budget| tiles::shortest_line(&reached, moves - line.len(), budget))?;
    let (tile, rest) = rest.map_err(|stopped| timed_out(stopped, None))?;
    line.extend(rest);
    Ok(game(py, &board, line, tile))
}

#[pyfunction]
pub(super) fn max_tile_batch<'py>(
    boards: Arg<'_, 'py>,
    max_moves: Arg,
    timeout: Option<Arg<'_, 'py>>,
    threads: Option<Arg<'_, 'py>>,
    make_bar: Option<Arg<'_, 'py>>,
) -> PyResult<Bound<'py, PyList>> {
    let py = boards.py();
    let (host, moves) = (Limits { timeout, threads, make_bar }.check(py)?, read_moves(max_moves)?);
    let mut checked = Packed::default();
    let is_read = Value::argument("boards", boards).for_each_case(py, "boards", host.deadline, |board| {
        let board = read_board(board)?;
        checked.push(&board).map_err(memory::exhausted)?;
        Ok(board.cells().len())
    })?;
    if !is_read {
        let first = checked.board(0);
        let (best, bound) = (first.largest(), tiles::ceiling(first.cells(), moves));
        return Err(timed_out(Unfinished { cause: Stop::TimedOut, best, bound }, Some(0)));
    }
    let ranks = memory::collect((0..checked.count()).map(|_| AtomicU8::new(0)))?;
    let solved = host.run(|budget| tiles::max_tile_batch(&checked, moves, &ranks, budget))?;
    solved.map_err(|(index, stopped)| timed_out(stopped, Some(index)))?;
    memory::list(py, ranks.into_iter().map(|rank| rank.into_inner().into()), |rank| (1_u64 << rank) >> 1)
}

#[pyfunction]
pub(super) fn slide(board: Arg, direction: Arg) -> PyResult<Rows> {
    let board = read_board(Value::argument("board", board))?;
    Ok(rows(&board.slide(read_direction(Value::argument("direction", direction))?)))
}

/// Where a move takes the tiles.
#[pyfunction]
pub(super) fn trace_slide(board: Arg, direction: Arg) -> PyResult<Trails> {
    let (board, mut trails) = (read_board(Value::argument("board", board))?, Vec::new());
    board.slide_traced(read_direction(Value::argument("direction", direction))?, |from, to| {
        trails.push((from, to))
    });
    Ok(trails)
}

#[pyfunction]
pub(super) fn play_2048<'py>(board: Arg<'_, 'py>, moves: Arg) -> PyResult<Game<'py>> {
    let (py, start) = (board.py(), read_board(Value::argument("board", board))?);
    let (board, line) = replay(&start, Value::argument("moves", moves), MAX_LINE)?;
    Ok(game(py, &start, line, board.largest()))
}

/// Reads up to `most` moves. Returns the board after them, and the moves.
fn replay<'start>(
    start: &'start Board,
    moves: Value,
    most: usize,
) -> PyResult<(Cow<'start, Board>, Vec<Direction>)> {
    let (mut board, mut line) = (Cow::Borrowed(start), Vec::new());
    moves.for_each("directions", 0..=most, |direction, _| {
        let direction = read_direction(direction)?;
        board = Cow::Owned(board.slide(direction));
        line.push(direction);
        Ok(())
    })?;
    Ok((board, line))
}

#[pyfunction]
pub(super) fn check_board(board: Arg) -> PyResult<()> {
    read_board(Value::argument("board", board)).map(drop)
}

#[pyfunction]
pub(super) fn vector_path() -> String {
    tiles::vector_path()
}
