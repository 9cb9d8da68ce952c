"""How the parts of a program did, as a table."""

from collections import defaultdict
from collections.abc import Sequence

from .._messages import Message
from .._values.entries import PartEntry
from .._values.figure import Table

_MOVE = "move-"


def parts_table(parts: Sequence[PartEntry]) -> Table:
    """Those that did alike share a row, and the wrong ones come last. None is said to be right."""
    rows = defaultdict[tuple[str, bool], list[PartEntry]](list)
    for part in sorted(parts, key=lambda part: ("held", "untested", "failed").index(part["state"])):
        rows[part["state"], part["part"].startswith(_MOVE)].append(part)
    return Table(
        tuple((part_names([part["part"] for part in alike]), _result(alike)) for alike in rows.values())
    )


def part_names(parts: Sequence[str]) -> Message:
    if all(part.startswith(_MOVE) for part in parts):
        return Message("part-moves", directions=tuple(Message(part.removeprefix(_MOVE)) for part in parts))
    return Message("listed", items=tuple(Message(f"part-{part}") for part in parts))


def _result(alike: Sequence[PartEntry]) -> Message:
    state, counts = alike[0]["state"], [part["tests"] for part in alike]
    if state != "held":
        return Message(f"part-{state}")
    if alike[0]["part"].startswith(_MOVE):
        return Message("moves-held" if len(alike) > 1 else "move-held", count=min(counts))
    return Message("parts-held" if len(alike) > 1 else "part-held", count=min(counts))
