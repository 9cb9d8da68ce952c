//! The models of wrong programs, for the checker. Only malpan's own Python calls this.

use super::convert::{Case, Value, read_moves, read_pieces};
use super::host::{Arg, Limits};
use crate::budget::{Budget, Stop};
use crate::message::Message;
use crate::mistakes::{self, Effort, Model, Puzzle, Role, Rules, tiles, yut};
use crate::tiles::{Board, Direction};
use crate::yut::{Die, MAX_DICE};
use pyo3::prelude::*;

fn finish<T>(py: Python, work: impl FnOnce(&Budget) -> Result<T, Stop>) -> PyResult<T> {
    Limits::default().check(py)?.finish(work)
}

fn wrapped<C>(cases: Vec<C>) -> Vec<Case<C>> {
    cases.into_iter().map(Case).collect()
}

fn unwrapped<C>(cases: Vec<Case<C>>) -> Vec<C> {
    cases.into_iter().map(|case| case.0).collect()
}

/// pyo3 has no generic classes, so each puzzle gets its own two: its catalogue, and a model from it.
macro_rules! classes {
    ($Models:ident($Puzzle:ty), $Model:ident($Rules:ty), $Case:ty, { $($own:tt)* }) => {
        #[pyclass(frozen, eq, hash, from_py_object, module = "malpan._native")]
        #[derive(Clone, PartialEq, Hash)]
        pub(super) struct $Model(Model<$Rules>);

        #[pymethods]
        impl $Model {
            #[getter]
            fn claims(&self) -> Vec<Message> {
                self.0.claims.clone()
            }

            #[getter]
            fn name(&self) -> Option<&str> {
                self.0.name()
            }

            #[getter]
            fn is_probe(&self) -> bool {
                self.0.is_probe()
            }

            #[getter]
            fn is_rare(&self) -> bool {
                self.0.role == Role::Rare
            }
        }

        #[pyclass(frozen, module = "malpan._native")]
        pub(super) struct $Models($Puzzle);

        #[pymethods]
        impl $Models {
            $($own)*

            fn catalogue(&self) -> Vec<$Model> {
                self.0.catalogue().iter().cloned().map($Model).collect()
            }

            fn choose(&self, py: Python, known: bool, earlier: Vec<$Case>, count: usize, seed: u64) -> PyResult<Vec<$Case>> {
                finish(py, |budget| mistakes::choose(&self.0, known, &unwrapped(earlier), count, seed, budget)).map(wrapped)
            }

            fn random_cases(&self, py: Python, count: usize, seed: u64) -> PyResult<Vec<$Case>> {
                finish(py, |budget| mistakes::random_cases(&self.0, count, seed, budget)).map(wrapped)
            }

            /// The model with all these changes.
            fn combine(&self, changes: Vec<$Model>) -> $Model {
                let rules = changes.iter().fold(<$Rules>::default(), |all, change| all.and(&change.0.rules));
                $Model(Model { rules, claims: Vec::new(), role: Role::Rival })
            }

            fn fit(&self, py: Python, answers: Vec<($Case, u64)>, allowance: u64) -> PyResult<(Vec<Vec<$Model>>, u64)> {
                let answers = Vec::from_iter(answers.into_iter().map(|(case, answer)| (case.0, answer)));
                let model = |position: usize| $Model(self.0.catalogue()[position].clone());
                let (fits, spent) = finish(py, |budget| mistakes::fit(&self.0, &answers, allowance, budget))?;
                Ok((fits.into_iter().map(|changes| changes.into_iter().map(model).collect()).collect(), spent))
            }

            fn rarity(&self, py: Python, model: $Model) -> PyResult<(usize, usize)> {
                finish(py, |budget| mistakes::rarity(&self.0, &model.0.rules, budget))
            }

            fn witnesses(&self, py: Python, model: $Model, base: Option<$Model>, hints: Vec<$Case>, count: usize, seed: u64) -> PyResult<Vec<$Case>> {
                let (rules, base, hints) = (&model.0.rules, base.map(|base| base.0.rules), unwrapped(hints));
                finish(py, |budget| mistakes::witnesses(&self.0, rules, base.as_ref(), &hints, count, seed, budget)).map(wrapped)
            }

            /// Those of the models that were shown to be wrong, or `None` for a case that is slow to solve.
            fn expose(&self, case: $Case, models: Vec<Py<$Model>>, py: Python) -> Option<Vec<Py<$Model>>> {
                let rules = Vec::from_iter(models.iter().map(|model| &model.get().0.rules));
                let exposed = self.0.expose(&case.0, &rules, &mut { Effort::JOB })?;
                Some(exposed.into_iter().map(|index| models[index].clone_ref(py)).collect())
            }

            fn predict(&self, py: Python, case: $Case, models: Vec<$Model>) -> PyResult<Vec<Option<u64>>> {
                let predict = |index: usize| self.0.predict(&case.0, &models[index].0.rules, &mut { Effort::JOB });
                finish(py, |budget| budget.map(models.len(), predict))
            }
        }
    };
}

type Divergence<Move, Result> = Option<(Vec<Move>, Option<Result>)>;

classes!(TileModels(tiles::Tiles), TileModel(tiles::Rules), Case<Board>, {
    #[new]
    fn new(max_moves: Arg) -> PyResult<Self> {
        Ok(Self(tiles::Tiles::new(read_moves(max_moves)?)))
    }

    fn divergence(
        &self,
        py: Python,
        case: Case<Board>,
        model: TileModel,
    ) -> PyResult<Divergence<&str, Case<Board>>> {
        let found = finish(py, |budget| Ok(self.0.divergence(&case.0, &model.0.rules, budget)))?;
        Ok(found.map(|(line, instead)| (line.into_iter().map(Direction::name).collect(), instead.map(Case))))
    }
});

classes!(YutModels(yut::Yut), YutModel(yut::Rules), Case<Vec<Die>>, {
    #[new]
    fn new(dice_count: Arg, pieces: Arg) -> PyResult<Self> {
        let dice_count = Value::argument("dice_count", dice_count).integer_in(1..=MAX_DICE)?;
        Ok(Self(yut::Yut::new(dice_count, read_pieces(pieces)?)))
    }

    fn divergence(
        &self,
        py: Python,
        case: Case<Vec<Die>>,
        model: YutModel,
    ) -> PyResult<Divergence<usize, (&str, i32)>> {
        let found = finish(py, |budget| Ok(self.0.divergence(&case.0, &model.0.rules, budget)))?;
        Ok(found.map(|(line, instead)| (line, instead.map(|(square, points)| (square.label(), points)))))
    }
});
