"""Puts every patch into one copy, each behind a switch, so that one build serves for all.

A switch is an element of the recorder's array `on`. It is 0 when off, and else `BIAS` more than the value.
"""

import re
from collections.abc import Iterator, Sequence

from .._mutation.mutant import VALUE, Patch, Span
from .._source.code import TABLES, Code
from .bounds import Bound
from .instrumentation import Instrumentation
from .wraps import Rank, Wrap, copied

BIAS = 1 << 30


def bound_wrap(code: Code, bound: Bound, cut: str) -> Wrap:
    """Lowers a bound.

    A number is made less by `cut`, and a count of plays divided by two to that power.

    A list loses so many, and a statement that makes a move is left out.
    """
    span, division = Span.of(bound.node), "//" if code.grammar == "python" else "/"
    if bound.node in code.block_of:
        return Wrap(span, Rank.BOUND, code.when(f"{cut} == 0"))
    if bound.node.type in TABLES:
        return Wrap(span, Rank.BOUND, "(", f")[: -{cut} or None]")
    return Wrap(
        span, Rank.BOUND, "((", f") {division} (1 << {cut}))" if bound.counts_plays else f") - {cut})"
    )


def guard(instrumentation: Instrumentation, patch: Patch, number: int, wraps: Sequence[Wrap]) -> Wrap:
    """The wrap that holds a patch. Its text stands between marks, so that an error in it can be traced."""
    data, host = instrumentation.code.source.data, Span.of(patch.host)
    switch = f"{instrumentation.recorder}on[{number}]"
    is_on, value = f"{switch} != 0", f"({switch} - {BIAS})"
    parts = (
        (value if part == VALUE else part) if isinstance(part, str) else copied(data, part, wraps, host)
        for part in patch.fragments
    )
    text = "".join(parts) if patch.is_addition else patch.switched or "".join(parts)

    def marked(added: str) -> str:
        # In JavaScript, a line break after `return` would end the statement.
        return (
            added + " "
            if instrumentation.code.grammar == "javascript"
            else f"\n/*<{number}*/ {added} /*>*/\n"
        )

    if patch.form == "definition":
        return Wrap(host, Rank.FRAME, f"\n/*<{number}*/ {patch.switched} /*>*/\n")
    if patch.form == "expression":
        return Wrap(host, Rank.EXPRESSION, marked(f"({is_on} ? ({text}) :") + "(", "))")
    if patch.form == "statement":
        return Wrap(host, Rank.STATEMENT, marked(f"if ({is_on}) {{ {text} }} else"))
    addition = marked(patch.switched.replace(VALUE, is_on) or f"if ({is_on}) {{ {text} }}")
    return (
        Wrap(host, Rank.ADDITION, addition)
        if patch.form == "before"
        else Wrap(host, Rank.ADDITION, "", addition)
    )


def blamed(text: str, file_name: str, said: str) -> Iterator[int]:
    """The switches on whose lines the compiler found fault. An error beside them costs all of its line."""
    lines, switch_at, beside = text.split("\n"), dict[int, int](), dict[int, list[int]]()
    current, group = None, list[int]()
    for number, line in enumerate(lines, 1):
        if opened := re.match(r"/\*<(\d+)\*/", line):
            group.append(current := int(opened[1]))
        elif current is None and not lines[number - 2].endswith("/*>*/"):
            group = []
        beside[number] = group
        if current is not None:
            switch_at[number] = current
        if line.endswith("/*>*/"):
            current = None
    faulty = {int(found[1]) for found in re.finditer(rf"{re.escape(file_name)}:(\d+)\b(?!.*: note:)", said)}
    direct = {switch_at[number] for number in faulty & switch_at.keys()}
    yield from direct
    for number in faulty:
        yield from beside.get(number, []) if direct.isdisjoint(beside.get(number, [])) else ()
