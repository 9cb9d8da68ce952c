"""Makes 2048 boards of rows. Here a number may be excused as a size, a count, or an announced answer."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from .. import _native
from .._errors import InputError, refusal
from .._messages import Message
from .._values.types import Board
from . import quick
from .decode import at, cited
from .grammar import Found, Grammar
from .rows import Heading, Row, Rows, check_widths

_MOST_ROWS = _native.MAX_SIDE**2 + 2
"""One more than a board can take, with a number on each line."""


class Boards(Grammar[Board]):
    noun = "boards"

    def allows(self, number: int) -> bool:
        return number.bit_count() <= 1

    def fits(self, height: int, width: int) -> bool:
        return height == width

    def read_quickly(self, text: str) -> Iterator[Found[Board]] | None:
        return quick.boards(text)

    def _take_count(self, rows: Rows) -> Row | None:
        first, *rest = rows.peek(4)
        if len(rest) < 2 or not first.is_lone or not _is_size_of(rest[0], rest[1]) or _one_stream(rows):
            return None
        if first.numbers == rest[0].numbers == [1] and rest[-1].numbers:
            return None  # The board [[1]], and others after it.
        rows.take(1)
        return first

    def _cases(self, rows: Rows) -> Iterator[Found[Board]]:
        count, board = 0, None
        while (first := rows.next).numbers:
            heading = first.heading
            if count and heading and heading.announces_answer and _skip_answers(rows, heading, count):
                continue
            for place, (board, line) in enumerate(_boards_of_block(rows)):
                if place == 0:
                    _check_size(heading, board)
                count += 1
                yield board, line
        if board and count == 1:
            _check_size(first.heading, board)  # The size may follow its board.


def _check_size(heading: Heading | None, board: Board) -> None:
    if heading and heading.size is not None and {len(board), len(board[0])} != {heading.size}:
        raise at(heading.line, "other-size", size=heading.size, height=len(board), width=len(board[0]))


def _skip_answers(rows: Rows, heading: Heading, boards_so_far: int) -> bool:
    """Takes the lone numbers after an arrow or an answer word, and says whether there were any.

    A board in their place may be what a move made of the last one, so it is refused. It is let through where
    the heading has given the answer already.
    """
    first = rows.next
    while (row := rows.next).is_lone and (row is first or not row.heading):
        after = rows.peek(2)[1]
        if _is_size_of(row, after) and not after.heading:
            break
        rows.take(1)
        if not (after.heading or after.is_lone or after.blanks):
            raise at(row.line, "lone-before-board", number=row.numbers[0])
    if row is not first:
        return True
    is_answered = heading.number is not None and (heading.number != boards_so_far or first.is_lone)
    if not is_answered:
        raise at(first.line, "may-be-result", text=cited(heading.text))
    return False


def _boards_of_block(rows: Rows) -> Iterator[Found[Board]]:
    """The boards up to the next heading, or up to where their form changes."""
    first = rows.next
    if first.ending == "bracket":
        block = rows.block(_MOST_ROWS)
        rows.take(len(block))
        yield _grid(block)
    elif stream := _one_stream(rows):
        rows.take(len(stream))
        yield _sized_board(stream)
    elif first.is_lone:
        yield from _sized_boards(rows)
    else:
        yield from _bare_boards(rows)


def _is_size_of(size: Row, row: Row) -> bool:
    return size.is_lone and len(row.numbers) in (size.numbers[0], size.numbers[0] ** 2)


def _one_stream(rows: Rows) -> list[Row] | None:
    """The rows up to the next heading, if `cin >>` would read exactly one case from them."""
    first = rows.next
    size = first.numbers[0]
    # A first line as long as a row is one, and the number too many is a fault.
    if not 1 <= size <= _native.MAX_SIDE or len(first.numbers) == size > 1:
        return None
    if first.ending != "line":
        return None
    block = rows.block(size**2 + 2)
    if any(row.ending != "line" for row in block) or sum(len(row.numbers) for row in block) != size**2 + 1:
        return None
    return block


def _sized_boards(rows: Rows) -> Iterator[Found[Board]]:
    """Boards that each begin with their size."""
    first, spacing = rows.next, 0
    while (head := rows.next) is first or not head.heading:
        if not head.is_lone:
            if head.blanks > spacing:
                return
            raise at(head.line, "row-too-many")
        rows.take(1)
        size, top = head.numbers[0], rows.next
        is_cut_off = top.heading and not _is_size_of(head, top)
        if is_cut_off or (head is not first and top.is_lone and size != 1):
            raise at(head.line, "lone-before-board", number=size)
        if not 1 <= size <= _native.MAX_SIDE:
            raise at(head.line, "bad-size", size=size, most=_native.MAX_SIDE)
        if len(top.numbers) == size**2:
            body = [top]
        else:
            body = rows.block(size)
            check_widths(body, size, Message("size-is", line=head.line, size=size))
            if len(body) < size:
                raise at(body[-1].line, "ends-early", size=size, count=len(body))
        rows.take(len(body))
        spacing = max(row.blanks for row in body)
        yield _sized_board([head, *body])


def _bare_boards(rows: Rows) -> Iterator[Found[Board]]:
    """Boards with no size. Each is as tall as it is wide, and more blank lines follow it than stand in it."""
    first = rows.next
    while (top := rows.next) is first or not (top.heading or top.is_lone):
        width = len(top.numbers)
        block = rows.block(width + 1)
        square, beyond = block[:width], block[width:]
        spacing = max((row.blanks for row in square[1:]), default=0)
        if len(square) < width or (beyond and beyond[0].blanks <= spacing):
            raise _not_square(rows.block(_MOST_ROWS))
        rows.take(width)
        yield _grid(square)


def _not_square(block: list[Row]) -> InputError:
    """Why the first paragraph of these rows is no board."""
    spacing = min((row.blanks for row in block[1:]), default=0)
    height = next((index for index, row in enumerate(block) if index and row.blanks > spacing), len(block))
    first, width = block[0], len(block[0].numbers)
    if height > 1:
        _check_rectangle(block[:height])
        return at(first.line, "not-square-rows", height=height, width=width, hint="use-brackets")
    size = first.numbers[0]
    key = "cells-miscounted" if 1 <= size <= _native.MAX_SIDE else "lone-row"
    return at(first.line, key, size=size, needed=size**2, found=width - 1, hint="use-brackets")


def _check_rectangle(rows: list[Row]) -> None:
    """Names the row that differs from most."""
    widths = Counter(len(row.numbers) for row in rows)
    if len(widths) > 1:
        model = max(rows, key=lambda row: (widths[len(row.numbers)], len(row.numbers) == len(rows)))
        check_widths(rows, len(model.numbers), Message("row-has", line=model.line, width=len(model.numbers)))


def _grid(rows: list[Row]) -> Found[Board]:
    board = [row.numbers for row in rows]
    try:
        _native.check_board(board)
    except InputError as error:
        _check_rectangle(rows)
        raise _not_a_board(error, rows, skipped=0) from None
    return board, rows[0].line


def _sized_board(rows: list[Row]) -> Found[Board]:
    size, *cells = chain.from_iterable(row.numbers for row in rows)
    board = [cells[start : start + size] for start in range(0, len(cells), size)]
    try:
        _native.check_board(board)
    except InputError as error:
        raise _not_a_board(error, rows, skipped=1) from None
    return board, rows[0].line


def _not_a_board(error: InputError, rows: list[Row], skipped: int) -> InputError:
    """The solver's refusal, with its line. The first `skipped` numbers of the rows are no cells."""
    numbers = [(row.line, number) for row in rows for number in row.numbers]
    for line, cell in numbers[skipped:]:
        if cell.bit_count() > 1:
            return at(line, "no-tile", number=cell)
    return refusal("at-line", line=rows[0].line, cause=error)
