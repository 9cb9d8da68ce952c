//! Allocations that grow with a batch. Rust's own would abort the interpreter where memory runs out.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};
use std::collections::TryReserveError;

pub(super) fn exhausted(_: TryReserveError) -> PyErr {
    PyMemoryError::new_err(())
}

pub(super) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> PyResult<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len()).map_err(exhausted)?;
    all.extend(items);
    Ok(all)
}

/// The `value` of each of some small keys. Equal answers share one object.
pub(super) fn list<'py>(
    py: Python<'py>,
    keys: impl Iterator<Item = usize>,
    value: impl Fn(usize) -> u64,
) -> PyResult<Bound<'py, PyList>> {
    let (list, mut objects) = (PyList::empty(py), Vec::new());
    for key in keys {
        if objects.len() <= key {
            objects.resize(key + 1, None);
        }
        list.append(&*objects[key].get_or_insert_with(|| PyInt::new(py, value(key))))?;
    }
    Ok(list)
}
