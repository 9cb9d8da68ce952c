"""Turns patches into edits of the text, laid out as a person would write them."""

import textwrap
from collections.abc import Callable, Sequence

from tree_sitter import Node

from .._source.code import Code, is_bare, statements_of
from .._source.source import Edit
from .mutant import VALUE, Patch, Span

Render = Callable[[Span], str]


def indentation(code: Code, place: int) -> str:
    """The indentation of the line that holds a place."""
    line = code.source.data[code.source.data.rfind(b"\n", 0, place) + 1 : place].decode()
    return line[: len(line) - len(line.lstrip())]


def begins_line(code: Code, node: Node) -> bool:
    return len(indentation(code, node.start_byte).encode()) == node.start_point[1]


def new_text(code: Code, patch: Patch, render: Render) -> str:
    texts = []
    for part in patch.fragments:
        if isinstance(part, str):
            texts.append(str(patch.value) if part == VALUE else part)
        elif patch.is_addition:
            texts.append(_reindented(code, render(part), part.start, patch.host.start_byte))
        else:
            texts.append(render(part))
    return "".join(texts)


def _reindented(code: Code, text: str, origin: int, target: int) -> str:
    lines = textwrap.dedent(indentation(code, origin) + text)
    return textwrap.indent(lines, indentation(code, target)).lstrip()


def edits_of(code: Code, patch: Patch, render: Render) -> list[Edit]:
    host, text = patch.host, new_text(code, patch, render)
    if patch.form == "definition":
        margin = indentation(code, host.start_byte)
        gap = "\n\n\n" if code.grammar == "python" else "\n\n"
        return [
            Edit.at(host.start_byte, textwrap.indent(text, margin).lstrip() + gap + margin),
            Edit.at(host.end_byte, ""),
        ]
    if not patch.is_addition:
        return [Edit.replacing(host, text or ("pass" if code.grammar == "python" else "{}"))]
    has_no_braces = is_bare(code.block_of[host])
    is_on_own_line = begins_line(code, host) and not has_no_braces
    gap = f"\n{indentation(code, host.start_byte)}" if is_on_own_line else " "
    before, after = (text + gap, "") if patch.form == "before" else ("", gap + text)
    if has_no_braces:
        before, after = f"{{ {before}", f"{after} }}"
    return [Edit.at(host.start_byte, before), Edit.at(host.end_byte, after)]


def final_edits(code: Code, patches: Sequence[Patch]) -> list[Edit]:
    """The edits for the user to see. A deleted statement takes its line along."""
    data, edits = code.source.data, []
    deleted = {patch.host for patch in patches if not patch.fragments}
    for patch in patches:
        if not patch.fragments and (edit := _removal(code, patch.host, deleted, patches)):
            edits.append(edit)
        else:
            changes = edits_of(code, patch, lambda span: data[span.start : span.end].decode())
            edits += [_after_remark(code, edit) if patch.form == "after" else edit for edit in changes]
    return edits


def _after_remark(code: Code, edit: Edit) -> Edit:
    """A new line goes below the comment at the end of the line before it."""
    rest = code.source.data[edit.start :].partition(b"\n")[0].rstrip(b"\r")
    is_remark = edit.text.startswith("\n") and rest.strip().startswith((b"#", b"//"))
    return Edit.at(edit.start + len(rest), edit.text) if is_remark else edit


def _removal(code: Code, statement: Node, deleted: set[Node], patches: Sequence[Patch]) -> Edit | None:
    block, data = code.block_of[statement], code.source.data
    is_needed = is_bare(block) or (code.grammar == "python" and deleted >= set(statements_of(block)))
    if is_needed or any(patch.is_addition and patch.host == statement for patch in patches):
        return None
    rest = data[statement.end_byte :].partition(b"\n")[0]
    if begins_line(code, statement) and (not rest.strip() or rest.strip().startswith((b"#", b"//"))):
        end = min(len(data), statement.end_byte + len(rest) + 1)
        return Edit(statement.start_byte - statement.start_point[1], end, "")
    return None if code.grammar == "python" else Edit.replacing(statement, "")
