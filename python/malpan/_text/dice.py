"""Reads dice from rows. Here a number may be excused as a count, a case's own, or an announced answer."""

import re
from collections.abc import Iterator
from itertools import count, repeat

from .. import _native
from .._errors import InputError
from .decode import at, clean, quoted
from .rows import Cells, Found, Row, Rows, counted

_FACES = range(1, _native.FACES + 1)


def read(text: str | bytes, dice_count: int) -> Iterator[Found[list[int]]]:
    text = clean(text)
    plain = re.fullmatch(
        rf"(?:([1-9][0-9]{{0,8}}) *\n(?=. .))??((?:[1-5](?: [1-5]){{{dice_count - 1}}} *\n)++)", text
    )
    if plain and (not plain[1] or int(plain[1]) == plain[2].count("\n")):
        # The general reading gives the same, more slowly.
        faces = iter(plain[2].encode().translate(bytes.maketrans(b"12345", bytes(_FACES)), b" \n"))
        return zip(
            map(list, zip(*[faces] * dice_count, strict=True)), count(1 + bool(plain[1])), repeat(None)
        )
    from .tables import items

    def are_games(cells: Cells) -> bool:
        is_shaped = len(cells[0]) == dice_count or (len(cells), len(cells[0])) == (dice_count, 1)
        return is_shaped and all(cell in _FACES for row in set(cells) for cell in row)

    rows = Rows(items(text, are_games))
    first, second = [*rows.peek(2), rows.next][:2]
    has_count = first.is_lone and second.numbers and not second.is_lone
    has_count = has_count and not _is_one_stream(rows.block(dice_count + 1), dice_count)
    rows.take(bool(has_count))
    return counted(_games(rows, dice_count), first if has_count else None, "games")


def _is_one_stream(block: list[Row], dice_count: int) -> bool:
    """Whether `cin >>` would read exactly one case."""
    return not any(row.is_bracketed for row in block) and sum(len(row.numbers) for row in block) == dice_count


def _games(rows: Rows, dice_count: int) -> Iterator[Found[list[int]]]:
    """Among several games, each ends at the end of a line and lies within one paragraph."""
    dice: list[int] = []
    first_line = last_line = spacing = 0
    is_one_game = is_answer = False

    def miscount(row: Row) -> InputError:
        ending = row.heading.text if row.heading else ""
        key = "dice-end-early" if ending else "dice-in-line" if first_line == last_line else "dice-in-lines"
        return at(first_line, key, found=len(dice), count=dice_count, last=last_line, text=quoted(ending))

    while True:
        row = rows.next
        overflows = len(dice) + len(row.numbers) > dice_count
        if dice and (
            row.heading or (not is_one_game and (overflows or row.blanks > spacing or row.is_bracketed))
        ):
            raise miscount(row)
        if not row.numbers:
            return
        if row.heading or not last_line:
            block = rows.block(dice_count + 1)
            is_one_game, spacing = (
                _is_one_stream(block, dice_count),
                min((row.blanks for row in block[1:]), default=0),
            )
            is_answer = bool(last_line and row.heading and row.heading.announces_answers)
        rows.take(1)
        faces = row.numbers[row.may_be_numbered and len(row.numbers) == dice_count + 1 :]
        if is_answer := is_answer and row.is_lone and faces[0] not in _FACES:
            continue
        if odd := [face for face in faces if face not in _FACES]:
            raise (
                row.stray("lone-die")
                if row.is_lone and not dice and odd[0] > 9
                else at(row.line, "no-die", number=odd[0])
            )
        first_line, last_line = first_line if dice else row.line, row.line
        dice += faces
        if len(dice) == dice_count:
            yield dice, first_line, None
            dice = []
        elif len(dice) > dice_count or row.is_bracketed:
            raise miscount(row._replace(heading=None))
