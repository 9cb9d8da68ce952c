"""The README of a test set."""

from collections.abc import Mapping, Sequence
from typing import Any

from .. import _native
from .._cases.puzzle import Puzzle
from .._messages import Message


def readme(
    puzzle: Puzzle[Any], command: str, answers: Mapping[str, int], exposing: Mapping[str, Sequence[str]]
) -> str:
    """`answers` go by the name of a case, and `exposing` gives the cases for each known mistake."""
    rules = Message("set-rules-2048" if "max_moves" in puzzle.options else "set-rules-yut", **puzzle.options)
    lines = [
        f"# {Message('set-title')}",
        "",
        Message("set-written", version=_native.VERSION, command=command),
        "",
    ]
    lines += [f"## {Message('set-rules')}", "", rules, ""]
    lines += [f"## {Message('set-mistakes')}", "", Message("set-exposing"), "", *_head("set-mistake-columns")]
    for name, cases in exposing.items():
        remark = "" if len(cases) > 1 else Message("set-only-one" if cases else "set-none")
        title = " ".join(dict.fromkeys([name, Message(f"title-{name}").text()]))
        lines.append(f"| {title} | {' '.join(cases)} | {remark} |")
    lines += ["", f"## {Message('set-cases')}", "", *_head("set-case-columns")]
    for case, answer in answers.items():
        lines.append(
            f"| {case} | {answer} | {', '.join(name for name in exposing if case in exposing[name])} |"
        )
    return "\n".join(map(str, lines)) + "\n"


def _head(key: str) -> list[str]:
    columns = Message(key).text().split("|")
    return [f"| {' | '.join(columns)} |", "|---" * len(columns) + "|"]
