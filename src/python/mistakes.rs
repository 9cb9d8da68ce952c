//! The models of wrong programs, for the checker. Only malpan's own Python calls this.
//!
//! A model is a list of changes from one catalogue. The empty list is the right rules.

use super::convert::{Case, Value, read_direction, read_moves, read_pieces};
use super::host::{Arg, Limits};
use crate::budget::{Budget, Stop};
use crate::message::Message;
use crate::mistakes::{
    Effort, Modelled, Role, Rules, choose_for_known_mistakes, choose_for_probes, fit, random_cases, rarity,
    tiles, witnesses, yut,
};
use crate::tiles::Direction;
use crate::yut::MAX_DICE;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

type Object<'py> = PyResult<Bound<'py, PyAny>>;
type Model = Vec<Py<Change>>;

/// One entry of a catalogue.
#[pyclass(frozen, eq, hash, module = "malpan._native")]
#[derive(PartialEq, Hash)]
pub(super) struct Change {
    position: usize,
    #[pyo3(get)]
    claims: Vec<Message>,
    #[pyo3(get)]
    name: Option<&'static str>,
    #[pyo3(get)]
    is_probe: bool,
    #[pyo3(get)]
    is_rare: bool,
}

enum Puzzle {
    Tiles(tiles::Tiles),
    Yut(yut::Yut),
}

/// The catalogue of one puzzle.
#[pyclass(frozen, module = "malpan._native")]
pub(super) struct Models(Puzzle);

/// Compiles an expression for each puzzle, since pyo3 has no generic classes.
macro_rules! for_either {
    ($models:expr, $puzzle:ident => $work:expr) => {
        match &$models.0 {
            Puzzle::Tiles($puzzle) => $work,
            Puzzle::Yut($puzzle) => $work,
        }
    };
}

#[pymethods]
impl Models {
    #[staticmethod]
    fn of_tiles(max_moves: Arg) -> PyResult<Self> {
        Ok(Self(Puzzle::Tiles(tiles::Tiles::new(read_moves(max_moves)?))))
    }

    #[staticmethod]
    fn of_yut(dice_count: Arg, pieces: Arg) -> PyResult<Self> {
        let dice_count = Value::argument("dice_count", dice_count).integer_in(1..=MAX_DICE)?;
        Ok(Self(Puzzle::Yut(yut::Yut::new(dice_count, read_pieces(pieces)?))))
    }

    fn catalogue(&self) -> Vec<Change> {
        for_either!(self, puzzle => changes(puzzle, 0..puzzle.catalogue().len()))
    }

    fn choose_for_known_mistakes<'py>(&self, py: Python<'py>, count: usize, seed: u64) -> Object<'py> {
        for_either!(self, puzzle => {
            find_cases(py, |budget| choose_for_known_mistakes(puzzle, count, seed, budget))
        })
    }

    fn choose_for_probes<'py>(&self, earlier: Arg<'_, 'py>, count: usize, seed: u64) -> Object<'py> {
        for_either!(self, puzzle => {
            let cases = read_cases(earlier)?;
            find_cases(earlier.py(), |budget| choose_for_probes(puzzle, &cases, count, seed, budget))
        })
    }

    fn random_cases<'py>(&self, py: Python<'py>, count: usize, seed: u64) -> Object<'py> {
        for_either!(self, puzzle => find_cases(py, |budget| random_cases(puzzle, count, seed, budget)))
    }

    fn witnesses<'py>(
        &self,
        model: Model,
        base: Model,
        hints: Arg<'_, 'py>,
        count: usize,
        seed: u64,
    ) -> Object<'py> {
        for_either!(self, puzzle => {
            let (rules, cases) = (rules_of(puzzle, &model), read_cases(hints)?);
            let base = (!base.is_empty()).then(|| rules_of(puzzle, &base));
            let base = base.as_ref();
            find_cases(hints.py(), |budget| witnesses(puzzle, &rules, base, &cases, count, seed, budget))
        })
    }

    fn fit(&self, cases: Arg, answers: Vec<u64>, allowance: u64) -> PyResult<(Vec<Vec<Change>>, u64)> {
        for_either!(self, puzzle => {
            let answers = Vec::from_iter(read_cases(cases)?.into_iter().zip(answers));
            let (fits, spent) = finish(cases.py(), |budget| fit(puzzle, &answers, allowance, budget))?;
            Ok((fits.into_iter().map(|fit| changes(puzzle, fit)).collect(), spent))
        })
    }

    fn rarity(&self, py: Python, model: Model) -> PyResult<(usize, usize)> {
        for_either!(self, puzzle => {
            let rules = rules_of(puzzle, &model);
            finish(py, |budget| rarity(puzzle, &rules, budget))
        })
    }

    fn is_cheap(&self, case: Arg) -> PyResult<bool> {
        for_either!(self, puzzle => Ok(puzzle.is_cheap(&read_case(case)?, &mut { Effort::JOB })))
    }

    /// Those of the changes that were shown to give a wrong answer, or `None` if the case is too costly.
    fn expose(&self, case: Arg, changes: Vec<Py<Change>>) -> PyResult<Option<Vec<Py<Change>>>> {
        let exposed = for_either!(self, puzzle => {
            let rules = each_rules(puzzle, &changes);
            puzzle.expose(&read_case(case)?, &Vec::from_iter(rules), &mut { Effort::JOB })
        });
        Ok(exposed
            .ok()
            .map(|found| found.into_iter().map(|index| changes[index].clone_ref(case.py())).collect()))
    }

    /// The answer of each model, or `None` where that is too costly.
    fn predict(&self, case: Arg, models: Vec<Model>) -> PyResult<Vec<Option<u64>>> {
        for_either!(self, puzzle => {
            let converted = read_case(case)?;
            let rules = Vec::from_iter(models.iter().map(|model| rules_of(puzzle, model)));
            let predict = |index: usize| puzzle.predict(&converted, &rules[index], &mut { Effort::JOB });
            finish(case.py(), |budget| budget.map(rules.len(), predict))
        })
    }

    /// The board that each change makes of one move of 2048.
    fn slide<'py>(&self, case: Arg<'_, 'py>, direction: Arg, changes: Vec<Py<Change>>) -> Object<'py> {
        let Puzzle::Tiles(puzzle) = &self.0 else { return Err(PyTypeError::new_err(())) };
        let (board, direction) = (read_case(case)?, read_direction(Value::argument("direction", direction))?);
        let boards = each_rules(puzzle, &changes).map(|rules| tiles::Tiles::slide(&board, direction, rules));
        Vec::from_iter(boards.map(|board| board.map(Case))).into_bound_py_any(case.py())
    }

    /// For each change, how many moves of a line of dice yut it allows, and what they score.
    fn replay(&self, case: Arg, line: Vec<usize>, changes: Vec<Py<Change>>) -> PyResult<Vec<(usize, i32)>> {
        let Puzzle::Yut(puzzle) = &self.0 else { return Err(PyTypeError::new_err(())) };
        let dice: Vec<_> = read_case(case)?;
        Ok(each_rules(puzzle, &changes).map(|rules| puzzle.replay(&dice, &line, rules)).collect())
    }

    /// The moves up to the one at which a model goes wrong, and what it makes of that one.
    fn divergence<'py>(&self, case: Arg<'_, 'py>, model: Model) -> Object<'py> {
        let py = case.py();
        match &self.0 {
            Puzzle::Tiles(puzzle) => {
                let (board, rules) = (read_case(case)?, rules_of(puzzle, &model));
                let found = finish(py, |budget| Ok(puzzle.divergence(&board, &rules, budget)))?;
                let names = |line: Vec<Direction>| Vec::from_iter(line.into_iter().map(Direction::name));
                found.map(|(line, instead)| (names(line), instead.map(Case))).into_bound_py_any(py)
            }
            Puzzle::Yut(puzzle) => {
                let (dice, rules) = (read_case::<Vec<_>>(case)?, rules_of(puzzle, &model));
                let found = finish(py, |budget| Ok(puzzle.divergence(&dice, &rules, budget)))?;
                let labelled = |(square, points): (crate::yut::Square, i32)| (square.label(), points);
                found.map(|(line, instead)| (line, instead.map(labelled))).into_bound_py_any(py)
            }
        }
    }
}

fn finish<T>(py: Python, work: impl FnOnce(&Budget) -> Result<T, Stop>) -> PyResult<T> {
    Limits::default().check(py)?.finish(work)
}

fn find_cases<'py, C>(py: Python<'py>, work: impl FnOnce(&Budget) -> Result<Vec<C>, Stop>) -> Object<'py>
where
    Case<C>: IntoPyObject<'py>,
{
    Vec::from_iter(finish(py, work)?.into_iter().map(Case)).into_bound_py_any(py)
}

fn read_case<C>(case: Arg) -> PyResult<C>
where
    Case<C>: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
{
    Ok(case.extract::<Case<C>>()?.0)
}

fn read_cases<C>(cases: Arg) -> PyResult<Vec<C>>
where
    Case<C>: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
{
    cases.try_iter()?.map(|case| read_case(&case?)).collect()
}

fn changes(puzzle: &impl Modelled, positions: impl IntoIterator<Item = usize>) -> Vec<Change> {
    let change = |position: usize| {
        let model = &puzzle.catalogue()[position];
        let (claims, is_rare) = (model.claims.clone(), model.role == Role::Rare);
        Change { position, claims, name: model.name(), is_probe: model.is_probe(), is_rare }
    };
    positions.into_iter().map(change).collect()
}

fn rules_of<P: Modelled>(puzzle: &P, model: &Model) -> P::Rules {
    each_rules(puzzle, model).fold(P::Rules::default(), |all, one| all.and(one))
}

fn each_rules<'a, P: Modelled>(puzzle: &'a P, changes: &[Py<Change>]) -> impl Iterator<Item = &'a P::Rules> {
    changes.iter().map(|change| &puzzle.catalogue()[change.get().position].rules)
}
