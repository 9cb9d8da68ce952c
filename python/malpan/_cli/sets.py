"""What a folder of cases says of itself: the rules that it was written for, and what is amiss with it."""

import os
import re
from collections.abc import Iterator, Sequence

from .._errors import refusal
from .._messages import Message
from .files import read_bytes

README = "README"
"""online-judge-tools refuses a folder with any file that has another extension than a case."""


def remembered_rules(names: Sequence[str], applying: Sequence[str]) -> dict[str, int]:
    """Those of the `applying` options that the command in the README beside these files has."""
    found = {}
    for path in dict.fromkeys(
        os.path.join(os.path.dirname(name), README) for name in names if name.endswith(".in")
    ):
        command = (
            re.search(rb"`malpan tests \S+ DIR ([^`\n]*)`", read_bytes(path))
            if os.path.isfile(path)
            else None
        )
        flags = (
            re.findall(r"--([a-z-]+) ([0-9]{1,4})\b", command[1].decode(errors="replace")) if command else []
        )
        if rules := {
            name: int(value) for flag, value in flags if (name := flag.replace("-", "_")) in applying
        }:
            found[path] = rules
    first, *others = found.values() or [{}]
    if any(other != first for other in others):
        raise refusal("sets-differ", names=tuple(found))
    return first


def remarks(names: Sequence[str]) -> Iterator[Message]:
    """The warnings about a test set.

    For files that have been validated, so that equal cases have equal bytes.
    """
    first_with: dict[bytes, str] = {}
    for name in (name for name in names if os.path.isfile(name)):
        if (other := first_with.setdefault(read_bytes(name), name)) != name:
            yield Message("set-duplicate", name=name, other=other)
        if name.endswith(".in") and not os.path.isfile(f"{name.removesuffix('.in')}.out"):
            yield Message("set-no-answer", name=name)
    yield Message("set-valid", count=len(names))
