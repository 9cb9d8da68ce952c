"""Makes games of rows. Here a number may be excused as a count, a case's own, or an announced answer."""

from collections.abc import Iterator

from .. import _native
from .._errors import InputError
from . import quick
from .decode import at, cited
from .grammar import Found, Grammar
from .rows import Row, Rows

_FACES = frozenset(range(1, _native.FACES + 1))
_MOST_DIGITS_OF_A_SCORE = 5
"""A thousand dice score at most 40,000, so a longer number is dice that are run together."""
_LEAST_SCORE_LIKE = 10
"""A lone number from here up is more likely a score than a mistyped die."""


class Games(Grammar[list[int]]):
    noun = "games"

    def __init__(self, dice_count: int) -> None:
        self._count = dice_count

    def allows(self, number: int) -> bool:
        return number in _FACES

    def fits(self, height: int, width: int) -> bool:
        return width == self._count or (height, width) == (self._count, 1)

    def read_quickly(self, text: str) -> Iterator[Found[list[int]]] | None:
        return quick.games(text, self._count)

    def _take_count(self, rows: Rows) -> Row | None:
        first, *rest = rows.peek(2)
        if not first.is_lone or not rest[0].numbers or rest[0].is_lone:
            return None
        if self._is_one_stream(rows.block(self._count + 1)):
            return None
        rows.take(1)
        return first

    def _cases(self, rows: Rows) -> Iterator[Found[list[int]]]:
        is_first = True
        while (first := rows.next).numbers:
            if not is_first and first.heading and first.heading.announces_answer and _skip_scores(rows):
                continue
            is_first = False
            dice = first.numbers
            if first.may_be_numbered and len(dice) == self._count + 1:
                dice = dice[1:]
            if len(dice) == self._count and _FACES.issuperset(dice):
                rows.take(1)
                yield dice, first.line
            else:
                yield self._broken_game(rows), first.line

    def _is_one_stream(self, block: list[Row]) -> bool:
        """Whether `cin >>` would read exactly one case."""
        is_plain = all(row.ending != "bracket" for row in block)
        return is_plain and sum(len(row.numbers) for row in block) == self._count

    def _broken_game(self, rows: Rows) -> list[int]:
        """A game that takes several lines. Among others, it lies within a paragraph and ends with a line."""
        block = rows.block(self._count + 1)
        if not (block[0].heading and self._is_one_stream(block)):
            spacing = min((row.blanks for row in block[1:]), default=0)
            gaps = (index for index, row in enumerate(block) if index and row.blanks > spacing)
            block = block[: next(gaps, len(block))]
            self._refuse_columns(block)
        dice: list[int] = []
        taken = 0
        for row in block:
            if dice and (len(dice) + len(row.numbers) > self._count or row.ending == "bracket"):
                break
            _check_faces(row, is_first=not dice)
            dice += row.numbers
            taken += 1
        rows.take(taken)
        if len(dice) != self._count:
            raise self._miscount(len(dice), block[:taken], rows.next)
        return dice

    def _refuse_columns(self, paragraph: list[Row]) -> None:
        """Refuses a table that can be read both ways.

        With a row for each die, the games may run down as well as across.
        """
        width = len(paragraph[0].numbers)
        is_table = all(len(row.numbers) == width for row in paragraph)
        if is_table and len(paragraph) == self._count > 1 and width not in (1, self._count):
            raise at(paragraph[0].line, "games-in-columns", height=self._count, width=width)

    def _miscount(self, found: int, taken: list[Row], following: Row) -> InputError:
        first, last = taken[0].line, taken[-1].line
        if found < self._count and following.heading and following.heading.text:
            ending = cited(following.heading.text)
            return at(first, "dice-end-early", found=found, count=self._count, text=ending)
        if first == last:
            return at(first, "dice-in-line", found=found, count=self._count)
        return at(first, "dice-in-lines", found=found, count=self._count, last=last)


def _skip_scores(rows: Rows) -> bool:
    """Takes the lone numbers after an arrow or an answer word, and says whether there were any."""
    first = rows.next
    while (row := rows.next).is_lone and row.numbers[0] not in _FACES and (row is first or not row.heading):
        rows.take(1)
    return row is not first


def _check_faces(row: Row, is_first: bool) -> None:
    for number in row.numbers:
        if number in _FACES:
            continue
        if len(str(number)) > _MOST_DIGITS_OF_A_SCORE:
            raise at(row.line, "run-together", word=cited(str(number)))
        if is_first and row.is_lone and number >= _LEAST_SCORE_LIKE:
            raise at(row.line, "lone-die", number=number)
        raise at(row.line, "no-die", number=number)
