//! A message, as the Python package holds one.

use crate::message::Message;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

impl<'py> IntoPyObject<'py> for Message {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        py.import("malpan._messages")?.call_method(
            "Message",
            (self.key,),
            Some(&self.facts.into_py_dict(py)?),
        )
    }
}
