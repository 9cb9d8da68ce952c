//! Python as the host of long work: other threads run, Ctrl-C is seen, and a progress bar is fed.

use super::convert::Value;
use crate::budget::{Budget, Host, Stop};
use crate::message::message;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

const MAX_THREADS: usize = 1024;

pub(super) type Arg<'a, 'py> = &'a Bound<'py, PyAny>;

/// The options of a call that may take long.
#[derive(Default)]
pub(super) struct Limits<'a, 'py> {
    pub timeout: Option<Arg<'a, 'py>>,
    pub threads: Option<Arg<'a, 'py>>,
    /// Makes an object with `update(share)` and `close()`. It is called once the work has proved long.
    pub make_bar: Option<Arg<'a, 'py>>,
}

pub(super) struct Interpreter<'a, 'py> {
    py: Python<'py>,
    pub deadline: Option<Instant>,
    threads: Option<NonZeroUsize>,
    make_bar: Option<Arg<'a, 'py>>,
    bar: RefCell<Option<Bound<'py, PyAny>>>,
    raised: RefCell<Option<PyErr>>,
}

impl<'a, 'py> Limits<'a, 'py> {
    pub fn check(self, py: Python<'py>) -> PyResult<Interpreter<'a, 'py>> {
        let timeout = self.timeout.map(|seconds| read_seconds("timeout", seconds)).transpose()?;
        let threads = self.threads.map(|count| Value::argument("threads", count).integer_in(1..=MAX_THREADS));
        let threads = threads.transpose()?.and_then(NonZeroUsize::new);
        Ok(Interpreter {
            py,
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            threads,
            make_bar: self.make_bar,
            bar: None.into(),
            raised: None.into(),
        })
    }
}

/// Checks an option of a function that is written in Python, with the same errors.
#[pyfunction]
pub(super) fn check_seconds(name: &str, value: Arg) -> PyResult<f64> {
    Ok(read_seconds(name, value)?.as_secs_f64())
}

fn read_seconds(name: &str, object: Arg) -> PyResult<Duration> {
    let value = Value::argument(name, object);
    let seconds = object.extract::<f64>().ok().filter(|_| !object.is_instance_of::<PyBool>());
    let seconds = seconds.ok_or_else(|| value.wrong_type("seconds"))?;
    if seconds >= 0.0 {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    } else {
        Err(value.refuse(message!("negative-seconds", number = seconds)))
    }
}

impl Interpreter<'_, '_> {
    /// Runs `work`. If it was interrupted, its result is dropped and the interruption is raised.
    pub fn run<T>(&self, work: impl FnOnce(&Budget) -> T) -> PyResult<T> {
        let result = work(&Budget::new(self, self.deadline, self.threads));
        if let Some(bar) = self.bar.take() {
            bar.call_method0("close")?;
        }
        self.raised.take().map_or(Ok(result), Err)
    }

    /// Runs `work` that has no deadline, so that only an interruption can stop it.
    pub fn finish<T>(&self, work: impl FnOnce(&Budget) -> Result<T, Stop>) -> PyResult<T> {
        Ok(self.run(work)?.expect("there is no deadline, and an interruption has been raised"))
    }

    fn attend(&self, progress: f64) -> PyResult<()> {
        self.py.check_signals()?;
        let Some(make_bar) = self.make_bar else { return Ok(()) };
        let bar = self.bar.take().map_or_else(|| make_bar.call0(), Ok)?;
        self.bar.replace(Some(bar.clone()));
        bar.call_method1("update", (progress,)).map(drop)
    }
}

impl Host for Interpreter<'_, '_> {
    fn run_slice(&self, slice: &mut (dyn FnMut() + Send)) {
        self.py.detach(slice);
    }

    fn check_in(&self, progress: f64) -> ControlFlow<()> {
        match self.attend(progress) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => {
                self.raised.replace(Some(error));
                ControlFlow::Break(())
            }
        }
    }
}
