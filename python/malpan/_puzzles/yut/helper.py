"""The text of the helper that joins the names of the shared squares, in each language."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import TypeAlias

from ..._mutation.layout import indentation
from ..._source.code import Code, function_of

Name: TypeAlias = tuple[int, ...]
"""What a program calls a square: a number, or a route and a step."""
Shared: TypeAlias = Mapping[str, Sequence[Name]]
"""By each square that has several, its names."""

NAME = "\1"
"""In a text, it stands for the name of the helper."""
UNTYPED = ("python", "javascript")


def free_name(code: Code, wanted: str) -> str:
    if code.grammar in ("java", "javascript"):
        wanted = re.sub("_(.)", lambda letter: letter[1].upper(), wanted)
    names = (f"{wanted}{number or ''}" for number in count())
    return next(name for name in names if not re.search(rf"\b{name}\b", code.source.text))


def namers(code: Code, shared: Shared, names: Sequence[Name], arguments: int) -> list[str]:
    """Functions from a name to one that stands for all of its square. A pair may be a tuple or a list."""
    parameters = _parameters(names) if arguments == len(names[0]) else ["spot"]
    if arguments < len(names[0]):
        spellings = (tuple, list) if code.grammar == "python" else ()
        return [
            _function(
                code,
                "",
                parameters,
                [
                    (f"spot in {list(map(spelt, alike))}", str(spelt(alike[0])), square)
                    for square, alike in shared.items()
                ],
                "spot",
            )
            for spelt in spellings
        ]
    # No route has a hundred squares.
    cases = [
        (
            _is_any(code, parameters, alike),
            str(sum(number * 100**place for place, number in enumerate(alike[0][::-1]))),
            square,
        )
        for square, alike in shared.items()
    ]
    return [_function(code, "int", parameters, cases, " * 100 + ".join(parameters))]


def marks_reader(code: Code, shared: Shared, names: Sequence[Name], marks: str) -> str:
    """A function that reads the mark of a square under each of its names."""
    parameters, either = _parameters(names), f" {code.word('||')} "
    handed = marks_parameter(code, marks)
    array = "marks" if handed else marks

    def element(indices: Sequence[object]) -> str:
        return array + "".join(f"[{index}]" for index in indices)

    cases = [
        (_is_any(code, parameters, alike), either.join(map(element, alike)), square)
        for square, alike in shared.items()
    ]
    given = [handed, *parameters] if handed else parameters
    return _function(code, "boolean" if code.grammar == "java" else "int", given, cases, element(parameters))


def marks_parameter(code: Code, marks: str) -> str:
    """The parameter by which the helper gets the marks. It is empty where the helper can name them itself."""
    if code.grammar in UNTYPED:
        return "marks"
    declarator = code.declarator_of(marks)
    if code.grammar != "java" or not (declarator and function_of(declarator)):
        return ""
    dimensions = re.search(rf"\b{marks}((?:\[[^]\[]+\])+)", code.source.text)
    return f"boolean{'[]' * (dimensions[1].count('[') if dimensions else 1)} marks"


def _parameters(names: Sequence[Name]) -> list[str]:
    """Names the numbers that make up a square's name. There are fewer routes than steps."""
    values = [len(set(numbers)) for numbers in zip(*names, strict=True)]
    return ["spot"] if len(values) != 2 else ["route", "step"] if values[0] < values[1] else ["step", "route"]


def _is_any(code: Code, parameters: Sequence[str], names: Sequence[Name]) -> str:
    if code.grammar == "python":
        if len(parameters) == 1:
            return f"{parameters[0]} in {[name[0] for name in names]}"
        return f"({', '.join(parameters)}) in {list(names)}"
    tests = (
        " && ".join(
            f"{parameter} {code.word('==')} {number}"
            for parameter, number in zip(parameters, name, strict=False)
        )
        for name in names
    )
    return " || ".join(f"({test})" if len(parameters) > 1 else test for test in tests)


def _function(
    code: Code, kind: str, parameters: Sequence[str], cases: Sequence[tuple[str, str, str]], otherwise: str
) -> str:
    """Writes the helper. Each case is a test, a result, and the square that they are about."""
    indents = (indentation(code, statement.start_byte) for statement in code.block_of)
    indent = min(filter(None, indents), key=len, default="    ")
    return "\n".join(line.replace("\t", indent) for line in _lines(code, kind, parameters, cases, otherwise))


def _lines(
    code: Code, kind: str, parameters: Sequence[str], cases: Sequence[tuple[str, str, str]], otherwise: str
) -> Iterator[str]:
    listed = ", ".join(
        name if code.grammar in UNTYPED or " " in name else f"int {name}" for name in parameters
    )
    if code.grammar == "python":
        yield f"def {NAME}({listed}):"
        for test, result, square in cases:
            yield from (f"\tif {test}:  # {square.rstrip(chr(39))}", f"\t\treturn {result}")
        yield f"\treturn {otherwise}"
        return
    head = {"cpp": kind, "java": f"static {kind}", "javascript": "function"}[code.grammar]
    yield f"{head} {NAME}({listed}) {{"
    for test, result, square in cases:
        yield from (f"\tif ({test})  // {square.rstrip(chr(39))}", f"\t\treturn {result};")
    yield from (f"\treturn {otherwise};", "}")
