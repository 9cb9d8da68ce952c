"""Reading boards and dice from text."""

import json
import random
import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, grid
from text_forms import BOARD_WRITERS, DICE_WRITERS, lines, noisy, random_board, random_boards, random_games

import malpan
from malpan._text.boards import Boards
from malpan._text.decode import clean
from malpan._text.reader import items

TEXTS = tomllib.loads((DATA / "texts.toml").read_text(encoding="utf-8"))
READERS = {"tiles": (malpan.parse_2048, grid), "yut": (malpan.parse_yut, lambda dice: list(map(int, dice)))}
ENTRIES = [(puzzle, entry) for puzzle, entries in TEXTS.items() for entry in entries]


@pytest.mark.parametrize(("puzzle", "entry"), ENTRIES, ids=[entry["text"][:40] for _, entry in ENTRIES])
def test_pasted_text(puzzle, entry):
    parse, expand = READERS[puzzle]
    if "error" in entry:
        with pytest.raises(malpan.InputError) as raised:
            parse(entry["text"])
        assert entry["error"] in str(raised.value)
    else:
        for text in (entry["text"], entry["text"].replace("\n", " \r\n\r\n")):
            assert parse(text) == list(map(expand, entry["cases"]))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949"]
)
def test_encodings(encoding):
    assert malpan.parse_2048("예제 1\r\n2\r\n8 2\r\n0 4\r\n출력\r\n8".encode(encoding)) == [[[8, 2], [0, 4]]]


def test_what_is_not_text():
    with pytest.raises(malpan.InputError, match="this is not text"):
        malpan.parse_yut(b"1 2 \n\x89\xff")
    with pytest.raises(malpan.InputError, match="limit of 16 MiB"):
        malpan.parse_2048(b"2 " * 9_000_000)
    with pytest.raises(TypeError, match="not list"):
        malpan.parse_2048([[2]])
    with pytest.raises(malpan.InputError, match="dice_count is 0"):
        malpan.parse_yut("1", dice_count=0)


square_boards = st.integers(1, 4).flatmap(
    lambda side: st.lists(
        st.lists(st.sampled_from([0, 2, 4, 16]), min_size=side, max_size=side), min_size=side, max_size=side
    )
)


def judges_text(board):
    return "".join(" ".join(map(str, row)) + "\n" for row in [[len(board)], *board])


@given(
    st.lists(square_boards, min_size=2, max_size=4),
    st.sampled_from(["", "\n", "=> 8\n", "답: 4\n", "Output 1\n32\n"]),
)
def test_several_boards_come_back(boards, between):
    assert malpan.parse_2048("".join(judges_text(board) + between for board in boards)) == boards


@given(square_boards.filter(lambda board: len(board) > 2), st.data())
def test_one_damaged_cell_is_never_read_past(board, data):
    row = data.draw(st.sampled_from(board))
    row[data.draw(st.sampled_from(range(len(row))))] = data.draw(
        st.sampled_from(["", "O", "-2", "2.0", "2 2", "x", "two"])
    )
    with pytest.raises(malpan.InputError, match=r"line \d"):
        malpan.parse_2048("1\n2\nnext\n" + judges_text(board))


PIECES = [
    *'012345 \n\n\n,;[]{}()#*/-.:=>|\\"O',
    " 1",
    " 2",
    " 4",
    "//",
    "->",
    "[[",
    "]]",
    "답",
    "출력",
    "case",
    "new int[]",
]


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
    | st.text(max_size=20)
    | st.binary(max_size=20)
)
def test_the_readers_return_numbers_of_the_text_in_order_or_raise_input_error(text):
    for parse, numbers_of in [
        (
            malpan.parse_2048,
            lambda board: [cell for row in malpan.play_2048(board, []).boards[0] for cell in row],
        ),
        (
            lambda text: malpan.parse_yut(text, dice_count=2),
            lambda dice: [turn.die for turn in malpan.solve_yut(dice).turns],
        ),
    ]:
        try:
            cases = parse(text)
        except malpan.InputError:
            continue
        assert cases
        if isinstance(text, str) and text.isascii():
            written = iter(map(int, re.findall("[0-9]+", text)))
            assert all(number in written for case in cases for number in numbers_of(case) if number)


WRITERS = [
    pytest.param(parse, draw, *writer, id=f"{parse.__name__}-{name}")
    for parse, draw, writers in [
        (malpan.parse_2048, random_boards, BOARD_WRITERS),
        (malpan.parse_yut, random_games, DICE_WRITERS),
    ]
    for name, writer in writers.items()
]


def reading(parse, text):
    try:
        return parse(text)
    except malpan.InputError as error:
        assert re.match(r"line \d+: |the text holds no", str(error))
        return None


@pytest.mark.parametrize(("parse", "draw", "write", "is_documented"), WRITERS)
def test_written_cases_come_back_or_are_refused(parse, draw, write, is_documented):
    rng = random.Random(0)
    for _ in range(30):
        cases = draw(rng)
        text = write(cases, rng)
        assert reading(parse, text) in ([cases] if is_documented else [cases, None]), text
        text = noisy(text, rng)
        assert reading(parse, text) in (cases, None), text


@pytest.mark.parametrize("name", ["grids", "csv_writer", "numpy_savetxt", "pandas_print", "slashes"])
def test_a_lost_row_is_refused(name):
    rng = random.Random(0)
    for _ in range(30):
        board = random_board(rng, sides=(3, 4, 5))
        text = BOARD_WRITERS[name][0]([board[1:]], rng)
        # Brackets give the shape.
        assert reading(malpan.parse_2048, text) in ([[board[1:]]] if "[" in text else [None]), text


@pytest.mark.parametrize("separator", " ,\t")
def test_the_quick_reading_agrees_with_the_general_one(separator):
    rng, taken = random.Random(1), 0
    for _ in range(200):
        is_sized = rng.random() < 0.5
        count = rng.choice(["", "2\n"])
        boards = [random_board(rng, sides=(1, 2, 2, 3)) for _ in range(2 if count else rng.randint(1, 4))]
        written = [lines([[len(board)]] * is_sized + board, separator) for board in boards]
        text = count + "".join(board + rng.choice(["", "\n", "\n", "\n\n"]) for board in written)
        if quick := Boards().read_quickly(clean(text)):
            assert list(quick) == list(Boards().cases(items(clean(text), Boards()))), text
            taken += 1
    assert taken > 50


def test_json_too_large_to_hold_is_read_a_record_at_a_time(monkeypatch):
    monkeypatch.setattr("malpan._text.values._MOST_JSON_BYTES", 2000)
    monkeypatch.setattr("malpan._text.values.LONGEST_LITERAL", 100)
    records = [{"board": [[2, 0], [0, tile]], "answer": 4} for tile in (2, 4, 8, 16)]
    assert malpan.parse_2048(json.dumps(records)) == [record["board"] for record in records]
    with pytest.raises(malpan.InputError, match="line 1: this record is longer than the limit"):
        malpan.parse_2048(json.dumps({"cases": records}))
