"""Rewrites what NumPy prints and saves as plain numbers and brackets. Every line keeps its place."""

import re

from .frames import number_in

_SCALAR = re.compile(r"\b(?:np|numpy)\.(?:u?int|float)\d*\(([0-9.e+]{1,40})\)")
_INNER_ARRAY = re.compile(r"(?<=[\[,(])(\s*+)array\((\[[^()]*\])((?:,\s*dtype=[^()]*)?)\)")
_FLOAT = r"[0-9]++(?:\.[0-9]*+(?:e\+[0-9]{2})?|e\+[0-9]{2})"
_SPELT_OUT = r"[0-9]++(?:\.[0-9]++(?:e\+[0-9]{2})?|e\+[0-9]{2})"
# One float among integers, as in "2 2.0 4", is more likely damage. NumPy writes all cells alike.
_ONLY_FLOATS = re.compile(
    rf"(?<=\[)\s*+{_FLOAT}(?:[\s,]++{_FLOAT})*+\s*+(?=\])"
    rf"|^ *+{_SPELT_OUT}(?:[ \t,;]++{_SPELT_OUT})++ *+$"
    r"|^[0-9]\.[0-9]++e\+[0-9]{2} *+$",
    re.MULTILINE,
)


def as_plain(text: str) -> str:
    if "(" in text:
        text = _SCALAR.sub(r"\1", text)
        text = _INNER_ARRAY.sub(lambda array: array[1] + array[2] + "\n" * array[3].count("\n"), text)
    return _ONLY_FLOATS.sub(_as_integers, text) if "." in text or "e+" in text else text


def _as_integers(floats: re.Match[str]) -> str:
    """Makes integers of the whole floats. A float that is no whole number stays, to be refused."""

    def as_integer(written: re.Match[str]) -> str:
        return written[0] if (number := number_in(written[0])) is None else str(number)

    return re.sub(_FLOAT, as_integer, floats[0])
