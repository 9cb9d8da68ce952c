//! The common case, read quickly: lists of plain `int`. Anything else, errors too, is left to `value`.
//!
//! Borrowing the items saves two calls into Python for each, which is half the time of reading a board.

#![allow(unsafe_code)]

use crate::tiles::{Board, MAX_SIDE, Tile};
use crate::yut::{Die, MAX_DICE};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyInt;

/// How many large tiles wait to be read at most. A whole row must fit.
const PUT_ASIDE: usize = MAX_SIDE;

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

/// The value of an object that is exactly an `int`, if it fits.
///
/// # Safety
/// The object is alive and the GIL is held.
#[inline(always)]
unsafe fn integer(object: *mut ffi::PyObject) -> Option<i64> {
    let mut overflow = 0;
    // SAFETY: converting an exact `int` runs no Python code and raises nothing.
    let number = unsafe {
        (ffi::PyLong_CheckExact(object) != 0)
            .then(|| ffi::PyLong_AsLongLongAndOverflow(object, &raw mut overflow))
    };
    number.filter(|_| overflow == 0)
}

/// Python shares one object for each small `int`, so most tiles are known by their address alone.
struct SmallTiles {
    by_address: [(usize, Tile); Self::SLOTS],
    /// While these live, no other object can have their addresses.
    _objects: Vec<Py<PyInt>>,
}

impl SmallTiles {
    const SLOTS: usize = 512;

    fn slot(object: *mut ffi::PyObject) -> usize {
        object.addr() / 32 % Self::SLOTS
    }

    fn new(py: Python) -> Self {
        let (mut by_address, mut objects) = ([(0, Tile::EMPTY); Self::SLOTS], Vec::new());
        for (value, tile) in (0..=256).filter_map(|value| Some((value, Tile::new(value).ok()?))) {
            let object = PyInt::new(py, value).unbind();
            by_address[Self::slot(object.as_ptr())] = (object.as_ptr().addr(), tile);
            objects.push(object);
        }
        Self { by_address, _objects: objects }
    }

    /// The tile that an object would be, and whether it is that one.
    #[inline(always)]
    fn guess(&self, object: *mut ffi::PyObject) -> (Tile, bool) {
        let (address, tile) = self.by_address[Self::slot(object)];
        (tile, address == object.addr())
    }
}

#[inline(always)]
pub(super) fn board(object: &Bound<PyAny>) -> Option<Board> {
    static SMALL_TILES: PyOnceLock<SmallTiles> = PyOnceLock::new();
    let small_tiles = SMALL_TILES.get_or_init(object.py(), || SmallTiles::new(object.py()));
    // SAFETY: a `Bound` is alive and holds the GIL, and nothing here runs Python code.
    unsafe {
        let mut rows = items(object.as_ptr()).filter(|rows| rows.len() <= MAX_SIDE)?.peekable();
        let width =
            items(*rows.peek()?).map(|cells| cells.len()).filter(|width| (1..=MAX_SIDE).contains(width))?;
        let mut cells = vec![Tile::EMPTY; rows.len() * width];
        // Large tiles are put aside and read together, since a branch for each would often be mispredicted.
        let (mut large, mut places, mut count) = ([object.as_ptr(); PUT_ASIDE], [0_u16; PUT_ASIDE], 0);
        for (row, first) in rows.zip((0..).step_by(width)) {
            let tiles = cells[first..][..width].iter_mut().zip(first..);
            for (item, (tile, place)) in items(row).filter(|items| items.len() == width)?.zip(tiles) {
                let (guess, is_right) = small_tiles.guess(item);
                (*tile, large[count % PUT_ASIDE], places[count % PUT_ASIDE]) = (guess, item, place as u16);
                count += usize::from(!is_right);
            }
            if count + width > PUT_ASIDE || first + width == cells.len() {
                for (&item, &place) in large.iter().zip(&places).take(std::mem::take(&mut count)) {
                    cells[usize::from(place)] = Tile::new(integer(item)?).ok()?;
                }
            }
        }
        Board::new(width, cells).ok()
    }
}

/// On giving up, this may have appended some of the dice.
#[inline(always)]
pub(super) fn append_dice(object: &Bound<PyAny>, dice: &mut Vec<Die>) -> Option<usize> {
    // SAFETY: as above.
    unsafe {
        let items = items(object.as_ptr()).filter(|items| items.len() <= MAX_DICE)?;
        let count = items.len();
        for item in items {
            dice.push(Die::new(integer(item)?)?);
        }
        Some(count)
    }
}
