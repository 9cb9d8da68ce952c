//! The common case, read quickly: lists of plain `int`. Anything else, errors too, is left to `read`.

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// Converts the items of a list into `out`, or gives up at the first that is no `int` or does not convert.
///
/// Borrowing the items saves two calls into Python for each, which is half the time of reading a board.
#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn read_into<T>(
    list: &Bound<PyList>,
    out: &mut [T],
    convert: impl Fn(i64) -> Option<T>,
) -> Option<()> {
    (list.len() == out.len()).then_some(())?;
    for (index, slot) in out.iter_mut().enumerate() {
        let mut overflow = 0;
        // SAFETY: the GIL is held and no Python code runs in this loop, so the list keeps its length and
        // its items. For an exact `int`, the conversion raises nothing: one too large comes back as -1.
        let number = unsafe {
            let item = ffi::PyList_GetItem(list.as_ptr(), index as ffi::Py_ssize_t);
            (ffi::PyLong_CheckExact(item) != 0).then_some(())?;
            ffi::PyLong_AsLongLongAndOverflow(item, &raw mut overflow)
        };
        *slot = convert(number).filter(|_| overflow == 0)?;
    }
    Some(())
}
