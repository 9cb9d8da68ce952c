"""Reads lists of dice from blocks of rows."""

from collections.abc import Iterator

from .. import _native
from .._errors import InputError
from .decode import quoted, refusal
from .rows import Block, Found, Row, check_count, drop_answers, paragraphs, read_blocks, stray_number


def read(text: str | bytes, dice_count: int) -> list[Found[list[int]]]:
    blocks = drop_answers(
        read_blocks(text), lambda rows, index: min(rows[index].numbers, default=0) <= _native.FACES
    )
    if not blocks:
        raise InputError("the text holds no dice")
    count = _take_count(blocks, dice_count)
    cases = [case for block in blocks for case in _read_block(block, dice_count)]
    check_count(count, len(cases), "games")
    return cases


def _is_one_stream(rows: list[Row], dice_count: int) -> bool:
    """Whether `cin >>` would read exactly one case."""
    return not any(row.is_bracketed for row in rows) and sum(len(row.numbers) for row in rows) == dice_count


def _take_count(blocks: list[Block], dice_count: int) -> Row | None:
    rows = [row for block in blocks[:2] for row in block.rows[:2]]
    if len(rows) < 2 or not rows[0].is_lone or rows[1].is_lone or _is_one_stream(blocks[0].rows, dice_count):
        return None
    return blocks[0].rows.pop(0)


def _read_block(block: Block, dice_count: int) -> Iterator[Found[list[int]]]:
    """Among several games, each ends at the end of a line and lies within one paragraph."""
    is_one_game = _is_one_stream(block.rows, dice_count)
    openers = {paragraph[0] for paragraph in paragraphs(block.rows)}
    dice: list[int] = []
    first_line = last_line = 0

    def miscount(remark: str = "") -> InputError:
        extent = "" if first_line == last_line else f" up to line {last_line}"
        found = "is 1 die" if len(dice) == 1 else f"are {len(dice)} dice"
        return refusal(first_line, f"there {found}{extent}, but a game has {dice_count}{remark}")

    for row in block.rows:
        overflows = len(dice) + len(row.numbers) > dice_count
        if dice and not is_one_game and (overflows or row in openers or row.is_bracketed):
            raise miscount()
        for face in row.numbers:
            if not 1 <= face <= _native.FACES:
                if row.is_lone and not dice and face > 9 and len(str(face)) != dice_count:
                    raise refusal(row.line, stray_number(row, "a die"))
                raise refusal(row.line, f"{face} is no die: a die shows 1 to {_native.FACES}")
        first_line, last_line = first_line if dice else row.line, row.line
        dice += row.numbers
        if len(dice) == dice_count:
            yield Found(dice, first_line)
            dice = []
        elif overflows or row.is_bracketed:
            raise miscount()
    if dice:
        following = block.next.heading if block.next else []
        raise miscount(f". They end at {quoted(' '.join(following))}" if following else "")
