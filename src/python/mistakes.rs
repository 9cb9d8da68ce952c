//! The modelled mistakes, for the checker. Only malpan's own Python calls this.

use super::host::{Arg, Limits};
use super::tiles::read_moves;
use super::yut::read_pieces;
use crate::budget::{Budget, Stop};
use crate::mistakes::tiles::Tiles;
use crate::mistakes::yut::Yut;
use crate::mistakes::{self, Case, Effort, Puzzle};
use crate::tiles::{Direction, Tile};
use pyo3::prelude::*;
use std::sync::Arc;

fn finish<T>(py: Python, work: impl FnOnce(&Budget) -> Result<T, Stop>) -> PyResult<T> {
    Limits::default().check(py)?.finish(work)
}

#[pyclass(frozen, subclass, module = "malpan._native")]
pub(super) struct Models(Arc<dyn Puzzle>);

#[pymethods]
impl Models {
    fn probes(&self) -> Vec<usize> {
        (0..self.0.suspects().len()).filter(|&index| self.0.suspects()[index].is_probe).collect()
    }

    /// The name and the explanation of each.
    fn suspects(&self) -> Vec<(Option<&'static str>, Option<String>)> {
        self.0.suspects().iter().map(|suspect| (suspect.name, suspect.explanation.clone())).collect()
    }

    fn choose(
        &self,
        py: Python,
        known: bool,
        earlier: Vec<Case>,
        count: usize,
        seed: u64,
    ) -> PyResult<Vec<Case>> {
        finish(py, |budget| mistakes::choose(&*self.0, known, &earlier, count, seed, budget))
    }

    fn random_cases(&self, py: Python, count: usize, seed: u64) -> PyResult<Vec<Case>> {
        finish(py, |budget| mistakes::random_cases(&*self.0, count, seed, budget))
    }

    fn witnesses(
        &self,
        py: Python,
        suspect: usize,
        hints: Vec<Case>,
        count: usize,
        seed: u64,
    ) -> PyResult<Vec<Case>> {
        finish(py, |budget| mistakes::witnesses(&*self.0, suspect, &hints, count, seed, budget))
    }

    /// Those of the suspects that were shown to be wrong, or `None` for a case that is slow to solve.
    fn examine(&self, case: Case, suspects: Vec<usize>) -> Option<Vec<usize>> {
        self.0.examine(&case, &suspects, &mut { Effort::JOB })
    }

    fn predict(&self, py: Python, case: Case, suspects: Vec<usize>) -> PyResult<Vec<Option<u32>>> {
        let predict = |index: usize| self.0.predict(&case, suspects[index], &mut { Effort::JOB });
        finish(py, |budget| budget.map(suspects.len(), predict))
    }
}

#[pyclass(frozen, extends = Models, module = "malpan._native")]
pub(super) struct TileModels(Arc<Tiles>);

/// The moves up to the one that matters, and the wrong cells after it.
type TileMoment = (Vec<&'static str>, Option<Vec<u64>>);

#[pymethods]
impl TileModels {
    #[new]
    fn new(max_moves: Arg) -> PyResult<PyClassInitializer<Self>> {
        let puzzle = Arc::new(Tiles::new(read_moves(max_moves)?));
        Ok(PyClassInitializer::from(Models(puzzle.clone())).add_subclass(Self(puzzle)))
    }

    fn moment(&self, py: Python, case: Case, suspect: usize) -> PyResult<Option<TileMoment>> {
        let moment = finish(py, |budget| Ok(self.0.moment(&case, suspect, budget)))?;
        Ok(moment.map(|moment| {
            let line = moment.line.into_iter().map(Direction::name).collect();
            (line, moment.instead.map(|cells| cells.into_iter().map(Tile::value).collect()))
        }))
    }
}

#[pyclass(frozen, extends = Models, module = "malpan._native")]
pub(super) struct YutModels(Arc<Yut>);

/// The moves up to the one that matters, and the square and the points that the suspect gets from it.
type YutMoment = (Vec<usize>, Option<(&'static str, i32)>);

#[pymethods]
impl YutModels {
    #[new]
    fn new(dice_count: usize, pieces: Arg) -> PyResult<PyClassInitializer<Self>> {
        let puzzle = Arc::new(Yut::new(dice_count, read_pieces(pieces)?));
        Ok(PyClassInitializer::from(Models(puzzle.clone())).add_subclass(Self(puzzle)))
    }

    fn moment(&self, py: Python, case: Case, suspect: usize) -> PyResult<Option<YutMoment>> {
        let moment = finish(py, |budget| Ok(self.0.moment(&case, suspect, budget)))?;
        Ok(moment
            .map(|moment| (moment.line, moment.instead.map(|(square, points)| (square.label(), points)))))
    }
}
