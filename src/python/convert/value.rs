//! Walks nested sequences and arrays of integers, and names the place of whatever is wrong in them.

use super::array::{Array, Slab};
use crate::message::{Message, message};
use crate::python::InputError;
use pyo3::exceptions::{PyOverflowError, PyTimeoutError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyInt, PyIterator, PyList, PySequence, PyString, PyTuple};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// The most cases in a batch.
const MAX_CASES: usize = 50_000_000;
/// An iterator may never end, so it meets its limits before the memory does.
const MAX_ITERATED_CASES: usize = 10_000_000;
const MAX_ITERATED_NUMBERS: usize = 200_000_000;
/// How long reading a batch keeps other Python threads waiting. They only ask for a turn after 5 ms.
const READING_TURN: Duration = Duration::from_millis(20);
const NUMBERS_PER_LOOK: usize = 4096;

/// The way to a value from an argument, such as `board[2][1]`.
#[derive(Clone, Copy)]
pub enum Place<'outer> {
    Argument(&'outer str),
    Item(&'outer Place<'outer>, usize),
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Argument(name) => f.write_str(name),
            Self::Item(outer, index) => write!(f, "{outer}[{index}]"),
        }
    }
}

#[derive(Clone, Copy)]
enum Source<'a, 'py> {
    Object(&'a Bound<'py, PyAny>),
    Slab(Slab<'a>),
}

enum Container<'a, 'py> {
    Slab(Slab<'a>),
    Array(Array),
    /// With its length.
    Sequence(Bound<'py, PyAny>, usize),
}

/// Something that the caller passed, not yet checked.
#[derive(Clone, Copy)]
pub struct Value<'a, 'py> {
    source: Source<'a, 'py>,
    pub place: Place<'a>,
}

impl<'a, 'py> Value<'a, 'py> {
    pub fn argument(name: &'a str, object: &'a Bound<'py, PyAny>) -> Self {
        Self { source: Source::Object(object), place: Place::Argument(name) }
    }

    /// The object, unless this is part of an array.
    #[inline(always)]
    pub fn object(&self) -> Option<&'a Bound<'py, PyAny>> {
        if let Source::Object(object) = self.source { Some(object) } else { None }
    }

    /// The integers of an array, unless this is none or they are not plain.
    #[inline(always)]
    pub(super) fn with_slab<T>(&self, read: impl FnOnce(Slab) -> Option<T>) -> Option<T> {
        match self.source {
            Source::Slab(slab) => read(slab),
            Source::Object(object) if object.is_instance_of::<PyTuple>() => None,
            Source::Object(object) => read(Array::open(object)?.whole()),
        }
    }

    /// The sentence of a message about this place.
    fn sentence(&self, mut message: Message) -> PyResult<String> {
        message.facts.push(("place", self.place.to_string()));
        Python::attach(|py| Ok(message.into_pyobject(py)?.str()?.to_string()))
    }

    #[cold]
    pub fn refuse(&self, complaint: Message) -> PyErr {
        self.sentence(complaint).map_or_else(|error| error, InputError::new_err)
    }

    /// `wanted` is the key of a sentence.
    #[cold]
    pub fn wrong_type(&self, wanted: &str) -> PyErr {
        let found: String = match self.source {
            Source::Object(object) if object.is_none() => "None".into(),
            Source::Object(object) => {
                object.get_type().name().map_or_else(|_| "?".into(), |name| name.to_string())
            }
            Source::Slab(slab) => if slab.len().is_some() { "array" } else { "int" }.into(),
        };
        let complaint = if wanted == "an-integer" && found == "list" {
            message!("list-for-integer")
        } else {
            message!("wrong-type", wanted = wanted, found = found)
        };
        self.sentence(complaint).map_or_else(|error| error, PyTypeError::new_err)
    }

    pub fn text(&self, wanted: &str) -> PyResult<String> {
        let Source::Object(object) = self.source else { return Err(self.wrong_type(wanted)) };
        Ok(object.cast::<PyString>().map_err(|_| self.wrong_type(wanted))?.to_string_lossy().into())
    }

    #[inline(always)]
    pub fn integer(&self) -> PyResult<i64> {
        let number = match self.source {
            Source::Object(object) if object.is_exact_instance_of::<PyInt>() => object.extract().ok(),
            Source::Object(object) => self.integer_like(object)?,
            Source::Slab(slab) => slab.number().ok_or_else(|| self.wrong_type("an-integer"))?.try_into().ok(),
        };
        number.ok_or_else(|| self.refuse(message!("beyond-64-bits")))
    }

    fn integer_like(&self, object: &Bound<PyAny>) -> PyResult<Option<i64>> {
        let py = object.py();
        // NumPy before 2.3 lets its booleans serve as integers, and every version its masked values.
        if object.is_instance_of::<PyBool>()
            || matches!(&*object.get_type().name()?.to_cow()?, "bool" | "bool_" | "MaskedConstant")
        {
            return Err(self.wrong_type("an-integer"));
        }
        match object.extract::<i64>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(py) => Ok(None),
            Err(error) if error.is_instance_of::<PyTypeError>(py) => Err(self.wrong_type("an-integer")),
            other => other.map(Some),
        }
    }

    pub fn integer_in(&self, range: RangeInclusive<usize>) -> PyResult<usize> {
        let number = self.integer()?;
        let (lowest, highest) = (range.start(), range.end());
        (usize::try_from(number).ok().filter(|number| range.contains(number))).ok_or_else(|| {
            self.refuse(message!("out-of-range", number = number, lowest = lowest, highest = highest))
        })
    }

    /// Checks that this has an allowed number of items, then visits each. `visit` also hears how many
    /// there are. `items` is the key of their name.
    #[inline(always)]
    pub fn for_each(
        &self,
        items: &str,
        lengths: RangeInclusive<usize>,
        mut visit: impl FnMut(Value<'_, 'py>, usize) -> PyResult<()>,
    ) -> PyResult<()> {
        if let Some(Ok(list)) = self.object().map(Bound::cast_exact::<PyList>) {
            let len = self.check_length(list.len(), items, lengths)?;
            for index in 0..len {
                visit(self.item(index, Source::Object(&list.get_item(index)?)), len)?;
            }
            return Ok(());
        }
        self.for_each_of_any_kind(items, lengths, visit)
    }

    fn for_each_of_any_kind(
        &self,
        items: &str,
        lengths: RangeInclusive<usize>,
        mut visit: impl FnMut(Value<'_, 'py>, usize) -> PyResult<()>,
    ) -> PyResult<()> {
        let container = self.container(items, *lengths.end())?;
        let slab = match &container {
            Container::Slab(slab) => *slab,
            Container::Array(array) => array.whole(),
            Container::Sequence(sequence, len) => {
                for index in 0..self.check_length(*len, items, lengths)? {
                    visit(self.item(index, Source::Object(&sequence.get_item(index)?)), *len)?;
                }
                return Ok(());
            }
        };
        let len = self.check_length(slab.len().ok_or_else(|| self.not_a_sequence(items))?, items, lengths)?;
        (0..len).try_for_each(|index| visit(self.item(index, Source::Slab(slab.item(index))), len))
    }

    /// How the items of this value are to be reached.
    fn container(&self, items: &str, most: usize) -> PyResult<Container<'a, 'py>> {
        let object = match self.source {
            Source::Slab(slab) => return Ok(Container::Slab(slab)),
            Source::Object(object) => self.as_plain(object, items, most)?,
        };
        if object.is_instance_of::<PyString>()
            || object.is_instance_of::<PyBytes>()
            || object.is_instance_of::<PyByteArray>()
        {
            return Err(self.not_a_sequence(items));
        }
        if !object.is_instance_of::<PyTuple>()
            && let Some(array) = Array::open(&object)
        {
            return Ok(Container::Array(array));
        }
        // NumPy's arrays are no `Sequence`. Those of floats get their error at the first cell.
        let is_sequence = object.cast::<PySequence>().is_ok()
            || object.hasattr(intern!(object.py(), "__array_interface__"))?;
        let len = object.len().ok().filter(|_| is_sequence).ok_or_else(|| self.not_a_sequence(items))?;
        Ok(Container::Sequence(object, len))
    }

    #[cold]
    fn not_a_sequence(&self, items: &str) -> PyErr {
        self.wrong_type(&format!("sequence-of-{items}"))
    }

    /// An iterator as a list, a frame or a series of pandas as an array, and anything else as it is.
    fn as_plain(&self, object: &Bound<'py, PyAny>, items: &str, most: usize) -> PyResult<Bound<'py, PyAny>> {
        let py = object.py();
        if let Ok(iterator) = object.cast::<PyIterator>() {
            let list = iterator.clone().take(most + 1).collect::<PyResult<Vec<_>>>()?;
            if list.len() > most {
                return Err(self.refuse(message!("too-long", items = items, most = most)));
            }
            Ok(PyList::new(py, list)?.into_any())
        } else if !object.is_instance_of::<PyTuple>() && object.get_type().hasattr(intern!(py, "iloc"))? {
            object.call_method0(intern!(py, "to_numpy"))
        } else {
            Ok(object.clone())
        }
    }

    /// Visits the cases of a batch, and says whether it got to the end before the deadline. `visit` returns
    /// how many numbers a case has. There may be millions, so Ctrl-C and other threads get their turn.
    pub fn for_each_case(
        &self,
        py: Python,
        cases: &str,
        deadline: Option<Instant>,
        mut visit: impl FnMut(Value<'_, 'py>) -> PyResult<usize>,
    ) -> PyResult<bool> {
        let (mut turn_began, mut unclocked, mut is_late) = (Instant::now(), 0, false);
        let mut read = |case: Value<'_, 'py>, weight: usize| {
            let numbers = visit(case)?;
            unclocked += weight + numbers;
            if unclocked > NUMBERS_PER_LOOK {
                unclocked = 0;
                if turn_began.elapsed() > READING_TURN {
                    py.detach(|| ());
                    py.check_signals()?;
                    turn_began = Instant::now();
                    is_late = deadline.is_some_and(|deadline| turn_began > deadline);
                }
            }
            if is_late { Err(PyTimeoutError::new_err(())) } else { Ok(numbers) }
        };
        let outcome = match self.object().and_then(|object| object.cast::<PyIterator>().ok()) {
            None => self.for_each(cases, 0..=MAX_CASES, |case, _| read(case, 1).map(drop)),
            Some(iterator) => iterator
                .clone()
                .enumerate()
                .try_fold(0, |numbers, (index, case)| {
                    if index == MAX_ITERATED_CASES || numbers > MAX_ITERATED_NUMBERS {
                        let (cases, numbers) = (MAX_ITERATED_CASES, MAX_ITERATED_NUMBERS);
                        return Err(self.refuse(message!("endless-batch", cases = cases, numbers = numbers)));
                    }
                    // Any of its steps may be slow.
                    Ok(numbers + read(self.item(index, Source::Object(&case?)), NUMBERS_PER_LOOK)?)
                })
                .map(drop),
        };
        if is_late { Ok(false) } else { outcome.map(|()| true) }
    }

    #[inline(always)]
    fn check_length(&self, len: usize, items: &str, lengths: RangeInclusive<usize>) -> PyResult<usize> {
        if lengths.contains(&len) {
            return Ok(len);
        }
        let (lowest, highest) = lengths.into_inner();
        Err(self.refuse(message!(
            "wrong-length",
            count = len,
            items = items,
            lowest = lowest,
            highest = highest
        )))
    }

    #[inline(always)]
    fn item<'b>(&'b self, index: usize, source: Source<'b, 'py>) -> Value<'b, 'py> {
        Value { source, place: Place::Item(&self.place, index) }
    }
}

/// Checks an option of a function that is written in Python, with the same errors.
#[pyfunction]
pub fn integer_in(name: &str, value: &Bound<PyAny>, lowest: usize, highest: usize) -> PyResult<usize> {
    Value::argument(name, value).integer_in(lowest..=highest)
}
