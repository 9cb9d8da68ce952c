//! The common case, read quickly: lists of plain `int`. Anything else, errors too, is left to `read`.
//!
//! Borrowing the items saves two calls into Python for each, which is half the time of reading a board.

#![allow(unsafe_code)]

use crate::tiles::{Board, MAX_SIDE, Tile};
use crate::yut::{Die, MAX_DICE};
use pyo3::ffi;
use pyo3::prelude::*;

/// The length and the borrowed items of an object that is exactly a `list`.
///
/// # Safety
/// The object is alive, the GIL is held, and no Python code runs while the items are in use.
#[inline(always)]
unsafe fn items(object: *mut ffi::PyObject) -> Option<impl ExactSizeIterator<Item = *mut ffi::PyObject>> {
    // SAFETY: it is a list, whose length cannot change without Python code running.
    unsafe {
        (ffi::PyList_CheckExact(object) != 0)
            .then(|| (0..ffi::PyList_Size(object)).map(move |index| ffi::PyList_GetItem(object, index)))
    }
}

/// Appends the converted integers of a list of at most `most`, and returns how many there were.
///
/// # Safety
/// As for [`items`]. `convert` runs no Python code.
#[inline(always)]
unsafe fn append<T>(
    list: *mut ffi::PyObject,
    most: usize,
    out: &mut Vec<T>,
    convert: impl Fn(i64) -> Option<T>,
) -> Option<usize> {
    // SAFETY: converting an exact `int` runs no Python code and raises nothing.
    unsafe {
        let items = items(list).filter(|items| items.len() <= most)?;
        let count = items.len();
        for item in items {
            let mut overflow = 0;
            let number = (ffi::PyLong_CheckExact(item) != 0)
                .then(|| ffi::PyLong_AsLongLongAndOverflow(item, &raw mut overflow))?;
            out.push(convert(number).filter(|_| overflow == 0)?);
        }
        Some(count)
    }
}

#[inline(always)]
pub(super) fn board(object: &Bound<PyAny>) -> Option<Board> {
    // SAFETY: a `Bound` is alive and holds the GIL, and nothing here runs Python code.
    unsafe {
        let rows = items(object.as_ptr()).filter(|rows| rows.len() <= MAX_SIDE)?;
        let (mut cells, mut width) = (Vec::with_capacity(rows.len().pow(2)), None);
        for row in rows {
            let count = append(row, MAX_SIDE, &mut cells, |value| Tile::new(value).ok())?;
            (*width.get_or_insert(count) == count).then_some(())?;
        }
        Board::new(width?, cells).ok()
    }
}

/// On giving up, this may have appended some of the dice.
#[inline(always)]
pub(super) fn append_dice(object: &Bound<PyAny>, dice: &mut Vec<Die>) -> Option<usize> {
    // SAFETY: as above.
    unsafe { append(object.as_ptr(), MAX_DICE, dice, Die::new) }
}
