"""Reads 2048 boards from rows. Here a number may be excused as a size, a count, or an announced answer."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain, count, repeat

from .. import _native
from .._errors import InputError, refusal
from .._messages import Message
from .._types import Board
from .decode import at, clean, quoted
from .rows import Cells, Found, Row, Rows, counted

_MOST_ROWS = _native.MAX_SIDE**2 + 2
_TILES = (0, *(2**power for power in range(41)))
_SIZE = re.compile(r"[1-9][0-9]?(?= *\n)")


def read(text: str | bytes) -> Iterator[Found[Board]]:
    if plain := _plain(text := clean(text)):
        return chain.from_iterable(_unpacked(*run) for run in plain)
    from .tables import items

    rows = Rows(items(text, _is_board))
    return counted(_boards(rows), _take_count(rows), "boards")


@cache
def _run_of(side: int) -> re.Pattern[str]:
    return re.compile(rf"(?:{side} *\n(?:[0-9]++(?: [0-9]++){{{side - 1}}} *\n){{{side}}}\n*+){{1,99}}+")


def _plain(text: str) -> list[tuple[bytes, int, int]]:
    """If the text is boards in the judge's format: the ranks, the size and the line of each run of one size.
    The general reading gives the same, more slowly."""
    ranks, runs = {str(tile): rank for rank, tile in enumerate(_TILES)}, []
    total = re.match(r"([1-9][0-9]{0,8}) *\n+(?=[1-9][0-9]* *\n+[0-9]+ +[0-9])", text)
    start, line = (total.end(), 1 + total[0].count("\n")) if total else (0, 1)
    while size := _SIZE.match(text, start):
        run = _run_of(side := int(size[0])).match(text, start)
        if not run or side > _native.MAX_SIDE:
            return []
        for part in re.findall(r"(?:.+\n)+\n*", run[0]) if "\n\n" in run[0] else [run[0]]:
            del (words := part.split())[:: side * side + 1]
            try:
                runs.append((bytes(map(ranks.__getitem__, words)), side, line))
            except KeyError:
                return []
            line += part.count("\n")
        start = run.end()
    is_counted = not total or int(total[1]) == sum(len(cells) // side**2 for cells, side, _ in runs)
    return runs if start == len(text) and is_counted and not text.startswith(("1\n1\n", "1 ")) else []


def _unpacked(ranks: bytes, side: int, line: int) -> Iterator[Found[Board]]:
    rows = map(list, zip(*[map(_TILES.__getitem__, ranks)] * side, strict=True))
    return zip(map(list, zip(*[rows] * side, strict=True)), count(line, side + 1), repeat(None))


def _is_board(cells: Cells) -> bool:
    return len(cells) == len(cells[0]) and all(int(cell or 0).bit_count() <= 1 for cell in chain(*cells))


def _fits(size: Row, row: Row) -> bool:
    return size.is_lone and len(row.numbers) in (size.numbers[0], size.numbers[0] ** 2)


def _is_one_stream(block: list[Row]) -> bool:
    """Whether `cin >>` would read exactly one case."""
    is_plain = block[0].numbers and not block[0].is_bracketed and not block[-1].is_bracketed
    return bool(is_plain) and sum(len(row.numbers) for row in block) == 1 + block[0].numbers[0] ** 2 > 1


def _take_count(rows: Rows) -> Row | None:
    first, *rest = rows.peek(4)
    if len(rest) < 2 or not first.is_lone or not _fits(*rest[:2]) or _is_one_stream(rows.block(_MOST_ROWS)):
        return None
    if first.numbers == rest[0].numbers == [1] and rest[-1].numbers:
        return None  # The board [[1]], and others after it.
    rows.take(1)
    return first


def _boards(rows: Rows) -> Iterator[Found[Board]]:
    is_first = True
    while (first := rows.next).numbers:
        block = rows.block(_MOST_ROWS)
        if _is_one_stream(block):
            rows.take(len(block))
            yield _square(block)
        elif (
            not is_first
            and first.heading
            and first.heading.announces_answers
            and first.is_lone
            and _skip_answers(rows)
        ):
            pass
        elif first.is_lone:
            yield from _sized_boards(rows)
        elif first.is_bracketed:
            rows.take(len(block))
            yield _grid(block)
        else:
            yield from _bare_boards(rows, block)
        is_first = False


def _skip_answers(rows: Rows) -> bool:
    """Skips lone numbers up to where a case clearly begins, and says whether there were any."""
    first = rows.next
    while (row := rows.next).is_lone and (row is first or not row.heading):
        if _fits(row, after := rows.peek(2)[1]) and not after.heading:
            break
        rows.take(1)
        if not (after.heading or after.is_lone or after.blanks):
            raise row.stray("lone-before-board")
    return row is not first


def _sized_boards(rows: Rows) -> Iterator[Found[Board]]:
    first = rows.next
    while (head := rows.next) is first or not head.heading:
        if not head.is_lone:
            raise at(head.line, "row-too-many")
        rows.take(1)
        size, top = head.numbers[0], rows.next
        if (top.heading and not _fits(head, top) and not top.heading.has_cells) or (
            head is not first and top.is_lone and size != 1
        ):
            raise head.stray("lone-before-board")
        if not 1 <= size <= _native.MAX_SIDE:
            raise at(head.line, "bad-size", size=size, most=_native.MAX_SIDE)
        body = (
            []
            if top.heading and not _fits(head, top)
            else rows.block(1 if len(top.numbers) == size**2 else size)
        )
        rows.take(len(body))
        if sum(len(row.numbers) for row in body) != size**2 or len(body) > 1:
            _check_widths(body, size, Message("size-is", line=head.line, size=size))
            if len(body) < size:
                _check_neighbour(rows.next)
                raise at([head, *body][-1].line, "ends-early", size=size, count=len(body))
        yield _square([head, *body])


def _bare_boards(rows: Rows, block: list[Row]) -> Iterator[Found[Board]]:
    """Boards are parted where there are more blank lines than between other rows."""
    spacing, first = min((row.blanks for row in block[1:]), default=0), block[0]
    height = next((index for index, row in enumerate(block) if index and row.blanks > spacing), len(block))
    if first.heading and first.heading.size not in (None, height):
        raise at(first.heading.line, "other-size", size=f"'{first.heading.size}'", count=height)
    if height == len(first.numbers):
        while (top := rows.next) is first or not top.heading:
            if top.is_lone and top.blanks > spacing:
                return
            piece = rows.block(len(top.numbers))
            rows.take(len(piece))
            case, is_parted = _grid(piece), rows.next.heading or rows.next.blanks > spacing
            if (
                len(piece) != len(top.numbers)
                or not is_parted
                or any(row.blanks > spacing for row in piece[1:])
            ):
                raise at(top.line, "not-like-the-first")
            yield case
        return
    rows.take(len(block))
    (board, line, _), width, size = (
        _grid(block) if block[1:] else ([], first.line, None),
        len(first.numbers),
        first.numbers[0],
    )
    if len(board) == width:  # A stray blank line is within it.
        yield board, line, None
        return
    _check_neighbour(first)
    _check_neighbour(rows.next)
    if not board:
        key = "cells-miscounted" if 1 <= size <= _native.MAX_SIDE else "lone-row"
        raise at(line, key, size=size, needed=size**2, found=width - 1, hint="use-brackets")
    could_be_several = (
        height % width == 0 or height < len(block) or all(row[0] ** 2 + 1 == width for row in board)
    )
    if could_be_several or board[0] == [height - 1, width]:
        raise at(line, "ambiguous", height=len(block), width=width, last=block[-1].line, hint="use-brackets")
    yield board, line, Message("doubt-not-square", height=height, width=width)


def _check_neighbour(row: Row) -> None:
    if row.heading and row.heading.has_cells:
        raise at(row.heading.line, "looks-like-a-row", text=quoted(row.heading.text))


def _check_widths(rows: list[Row], width: int, reason: Message) -> None:
    if odd := next((row for row in rows if len(row.numbers) != width), None):
        raise at(odd.line, "other-width", count=len(odd.numbers), reason=reason)


def _grid(rows: list[Row]) -> Found[Board]:
    widths = Counter(len(row.numbers) for row in rows)
    model = max(rows, key=lambda row: (widths[len(row.numbers)], len(row.numbers)))
    _check_widths(rows, len(model.numbers), Message("row-has", line=model.line, width=len(model.numbers)))
    return _checked([row.numbers for row in rows], rows, skip=0)


def _square(rows: list[Row]) -> Found[Board]:
    size, *cells = chain.from_iterable(row.numbers for row in rows)
    return _checked([cells[start : start + size] for start in range(0, len(cells), size)], rows, skip=1)


def _checked(board: Board, rows: list[Row], skip: int) -> Found[Board]:
    """The case, if the solver accepts it. The first `skip` numbers of the rows are no cells."""
    try:
        _native.check_board(board)
    except InputError as error:
        for line, cell in [(row.line, number) for row in rows for number in row.numbers][skip:]:
            if cell.bit_count() > 1:
                raise at(line, "no-tile", number=cell) from None
        raise refusal("at-line", line=rows[0].line, cause=error) from None
    return board, rows[0].line, None
