"""Reads 2048 boards from blocks of rows."""

from collections import Counter
from collections.abc import Iterator

from .. import _native
from .._errors import InputError
from .._messages import counted
from .._types import Board
from .decode import quoted, refusal
from .lines import is_number
from .rows import Block, Found, Row, check_count, drop_answers, paragraphs, read_blocks, stray_number

_USE_BRACKETS = "Put a size line before each square board, or write it as [[2, 0, 4], [0, 2, 8]]"


def read(text: str | bytes) -> list[Found[Board]]:
    blocks = drop_answers(read_blocks(text), _opens_board)
    if not blocks:
        raise InputError("the text holds no board")
    count = _take_count(blocks)
    cases: list[Found[Board]] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if (
            following
            and len(block.rows) == 1
            and block.rows[0].is_lone
            and _fits(block.rows[0], following.rows[0])
        ):
            following.rows.insert(0, block.rows[0])  # A heading stands between a size and its rows.
        elif block.rows:
            cases += _read_block(block)
    check_count(count, len(cases), "boards")
    return cases


def _fits(size: Row, row: Row) -> bool:
    return size.is_lone and len(row.numbers) in (size.numbers[0], size.numbers[0] ** 2)


def _is_one_stream(rows: list[Row]) -> bool:
    """Whether `cin >>` would read exactly one case."""
    if not rows or rows[0].is_bracketed or rows[-1].is_bracketed:
        return False
    return rows[0].numbers[0] > 0 and sum(len(row.numbers) for row in rows) == 1 + rows[0].numbers[0] ** 2


def _opens_board(rows: list[Row], index: int) -> bool:
    if not rows[index].is_lone:
        return rows[index].blanks_before > 0
    return (index + 1 < len(rows) and _fits(*rows[index : index + 2])) or (
        index == 0 and _is_one_stream(rows)
    )


def _take_count(blocks: list[Block]) -> Row | None:
    rows = [row for block in blocks[:3] for row in block.rows[:4]]
    if len(rows) < 3 or not rows[0].is_lone or not _fits(rows[1], rows[2]) or _is_one_stream(blocks[0].rows):
        return None
    if rows[0].numbers == rows[1].numbers == [1] and len(rows) > 3:
        return None  # The board [[1]], and others after it.
    return blocks[0].rows.pop(0)


def _read_block(block: Block) -> Iterator[Found[Board]]:
    rows = block.rows
    if _is_one_stream(rows):
        yield _square(rows)
    elif rows[0].is_lone:
        yield from _sized_boards(block)
    elif rows[0].is_bracketed:
        yield _grid(rows)
    else:
        yield from _bare_boards(block)


def _sized_boards(block: Block) -> Iterator[Found[Board]]:
    rows, start = block.rows, 0
    while start < len(rows):
        head = rows[start]
        if not head.is_lone:
            raise refusal(head.line, "this row is one too many for the board above, or a size is missing")
        size = head.numbers[0]
        body = rows[start + 1 : start + 1 + min(size, _native.MAX_SIDE)]
        if (not body and not _cut_short(block)) or (start > 0 and body and body[0].is_lone and size != 1):
            raise refusal(head.line, stray_number(head, "followed by a board of that size"))
        if not 1 <= size <= _native.MAX_SIDE:
            raise refusal(head.line, f"the size is {size}, but must be 1 to {_native.MAX_SIDE}")
        if body and len(body[0].numbers) == size**2:
            body = body[:1]
        else:
            _check_widths(body, size, f"line {head.line} gives the size {size}")
            if len(body) < size:
                cause = f"the board of size {size} ends after {counted(len(body), 'row')}"
                raise _cut_short(block, cause) or refusal(body[-1].line, cause)
        yield _square([head, *body])
        start += 1 + len(body)


def _cut_short(block: Block, cause: str = "") -> InputError | None:
    """An error for the heading that ends the block, which may be a damaged row."""
    if not block.next or not block.next.heading:
        return None
    return refusal(block.next.heading_line, f"{cause}, at {quoted(' '.join(block.next.heading))}")


def _bare_boards(block: Block) -> Iterator[Found[Board]]:
    rows = block.rows
    if holed := next((row for row in rows if row.has_empty_cell), None):
        raise refusal(holed.line, "a cell is left blank: write 0 for an empty one")
    pieces = paragraphs(rows)
    match block.heading:
        case ["n" | "N", "=" | ":", stated] if is_number(stated) and stated != str(len(pieces[0])):
            cause = f"the size is {quoted(stated)}, but the board below has {counted(len(pieces[0]), 'row')}"
            raise refusal(block.heading_line, cause)
    if all(len(row.numbers) == len(piece) > 1 for piece in pieces for row in piece):
        yield from map(_grid, pieces)
        return
    height, width = len(rows), len(rows[0].numbers)
    if height == 1:
        size = rows[0].numbers[0]
        cause = f"a size of {size} needs {size**2} cells after it, but there are {width - 1}"
        cause = cause if 1 <= size <= _native.MAX_SIDE else "a lone row is no board"
        raise _damaged_neighbour(block) or refusal(rows[0].line, f"{cause}. {_USE_BRACKETS}")
    case = _grid(rows)
    if height != width:
        if damage := _damaged_neighbour(block):
            raise damage
        shape = f"{counted(height, 'row')} of {width} cells"
        could_be_several = (
            height % width == 0 or len(pieces) > 1 or all(row.numbers[0] ** 2 + 1 == width for row in rows)
        )
        if could_be_several or rows[0].numbers == [height - 1, width]:
            raise refusal(case.line, f"{shape} can be read in more than one way. {_USE_BRACKETS}")
        case.doubt = f"this board is not square: it was read as {shape}"
    yield case


def _damaged_neighbour(block: Block) -> InputError | None:
    for neighbour in filter(None, (block, block.next)):
        if 2 * sum(map(is_number, neighbour.heading)) > len(neighbour.heading) > 1:
            text = quoted(" ".join(neighbour.heading))
            return refusal(neighbour.heading_line, f"{text} looks like a row, but is not all numbers")
    return None


def _check_widths(rows: list[Row], width: int, reason: str) -> None:
    for row in rows:
        if len(row.numbers) != width:
            raise refusal(row.line, f"this row has {counted(len(row.numbers), 'number')}, but {reason}")


def _grid(rows: list[Row]) -> Found[Board]:
    widths = Counter(len(row.numbers) for row in rows)
    width = max(widths, key=lambda width: (widths[width], width))
    model = next(row for row in rows if len(row.numbers) == width)
    _check_widths(rows, width, f"one on line {model.line} has {width}")
    return _checked([row.numbers for row in rows], rows, skip=0)


def _square(rows: list[Row]) -> Found[Board]:
    size, *cells = (number for row in rows for number in row.numbers)
    return _checked([cells[start : start + size] for start in range(0, len(cells), size)], rows, skip=1)


def _checked(board: Board, rows: list[Row], skip: int) -> Found[Board]:
    """The case, if the solver accepts it. The first `skip` numbers of the rows are no cells."""
    try:
        _native.check_board(board)
    except InputError as error:
        for line, cell in [(row.line, number) for row in rows for number in row.numbers][skip:]:
            if why := _native.check_tile(cell):
                raise refusal(line, f"{cell} is no tile: it {why}") from None
        raise refusal(rows[0].line, str(error)) from None
    return Found(board, rows[0].line)
