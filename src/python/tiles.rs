//! The 2048 functions.

use super::SearchTimeout;
use super::convert::{Value, read_board, read_direction, read_moves};
use super::host::{Arg, Limits};
use crate::budget::Stop;
use crate::tiles::{self, Board, Direction, Tile, Unfinished};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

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

#[pyfunction]
pub(super) fn solve_2048<'py>(
    board: Arg<'_, 'py>,
    max_moves: Arg,
    timeout: Option<Arg<'_, 'py>>,
    threads: Option<Arg<'_, 'py>>,
    make_bar: Option<Arg<'_, 'py>>,
) -> PyResult<Game<'py>> {
    let py = board.py();
    let host = Limits { timeout, threads, make_bar }.check(py)?;
    let (board, moves) = (read_board(Value::argument("board", board))?, read_moves(max_moves)?);
    let line = host.run(|budget| tiles::shortest_line(&board, moves, budget))?;
    let (tile, line) = line.map_err(|stopped| timed_out(stopped, None))?;
    Ok(game(py, &board, line, tile))
}

#[pyfunction]
pub(super) fn max_tile_batch<'py>(
    boards: Arg<'_, 'py>,
    max_moves: Arg,
    timeout: Option<Arg<'_, 'py>>,
    threads: Option<Arg<'_, 'py>>,
    make_bar: Option<Arg<'_, 'py>>,
) -> PyResult<Vec<u64>> {
    let (host, moves) = (Limits { timeout, threads, make_bar }.check(boards.py())?, read_moves(max_moves)?);
    let mut checked = Vec::new();
    let is_read =
        Value::argument("boards", boards).for_each_case(boards.py(), "boards", host.deadline, |board| {
            checked.push(read_board(board)?);
            Ok(checked[checked.len() - 1].cells().len())
        })?;
    if !is_read {
        let (best, bound) = (checked[0].largest(), tiles::ceiling(checked[0].cells(), moves));
        return Err(timed_out(Unfinished { cause: Stop::TimedOut, best, bound }, Some(0)));
    }
    let answers = host.run(|budget| tiles::max_tile_batch(&checked, moves, budget))?;
    let answers = answers.map_err(|(index, stopped)| timed_out(stopped, Some(index)))?;
    Ok(answers.into_iter().map(Tile::value).collect())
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
    let (mut board, mut line) = (start.clone(), Vec::new());
    Value::argument("moves", moves).for_each("directions", 0..=MAX_LINE, |direction, _| {
        let direction = read_direction(direction)?;
        board = board.slide(direction);
        line.push(direction);
        Ok(())
    })?;
    Ok(game(py, &start, line, board.largest()))
}

#[pyfunction]
pub(super) fn check_board(board: Arg) -> PyResult<()> {
    read_board(Value::argument("board", board)).map(drop)
}

#[pyfunction]
pub(super) fn vector_path() -> String {
    tiles::vector_path()
}
