"""The README of a test set."""

from collections.abc import Mapping, Sequence
from typing import Any

from .. import _native
from .._cases.puzzle import Puzzle
from .._messages import Message


def readme(
    puzzle: Puzzle[Any], command: str, answers: Mapping[str, int], exposing: Mapping[str, Sequence[str]]
) -> str:
    """`answers` go by the name of a case, and `exposing` gives the cases for each trap and known mistake."""
    columns = Message("set-case-columns").text().split("|")
    lines = [
        f"# {Message('set-title')}",
        "",
        Message("set-written", version=_native.VERSION, command=command),
        "",
    ]
    lines += [f"## {Message('set-rules')}", "", puzzle.task, ""]
    lines += [f"## {Message('set-cases')}", "", Message("set-exposing"), ""]
    lines += [f"| {' | '.join(columns)} |", "|---" * len(columns) + "|"]
    for case, answer in answers.items():
        lines.append(
            f"| {case} | {answer} | {', '.join(name for name in exposing if case in exposing[name])} |"
        )
    for count, key in enumerate(("set-none", "set-only-one")):
        if names := tuple(name for name, cases in exposing.items() if len(cases) == count):
            lines += ["", Message(key, names=names)]
    return "\n".join(map(str, lines)) + "\n"
