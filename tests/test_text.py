"""Reading boards and dice from text."""

import json
import random
import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, grid
from text_forms import BOARD_FORMS, DICE_FORMS, noisy, random_board, random_dice

import malpan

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
            assert all(number in written for case in cases for number in numbers_of(case))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("parse", "draw", "forms"),
    [(malpan.parse_2048, random_board, BOARD_FORMS), (malpan.parse_yut, random_dice, DICE_FORMS)],
)
def test_a_case_in_any_form_comes_back_or_is_refused(parse, draw, forms):
    """A documented form is never refused. A warning is as good as a refusal."""
    rng, refused = random.Random(0), 0
    for form in forms * 60:
        case = draw(rng)
        assert parse(text := form(case)) == [case], text
        try:
            assert parse(text := noisy(text, rng)) == [case], text
        except (malpan.InputError, UserWarning):
            refused += 1
    assert refused < len(forms) * 30


def test_the_quick_reading_of_the_judges_format_agrees_with_the_general_one():
    rng = random.Random(1)
    for _ in range(300):
        boards = [random_board(rng, 1) for _ in range(rng.randint(1, 4))]
        text = rng.choice(["", f"{len(boards)}\n"]) + rng.choice(["", "\n"]).join(map(judges_text, boards))
        readings = []
        for variant in (text, f"{text}the end"):
            try:
                readings.append([(board, line) for board, line, _ in malpan._text.boards.read(variant)])
            except malpan.InputError:
                readings.append(None)
        assert readings[0] == readings[1], text


def test_the_json_of_a_report_gives_its_input():
    report = malpan.Report(verdict="wrong-answer", runs=3, seed=0, input="2\n2 2\n0 4\n", expected=8, got="4")
    assert malpan.parse_2048(json.dumps(report.to_dict(), indent=2)) == [[[2, 2], [0, 4]]]


def test_a_bare_grid_that_is_not_square_comes_with_a_warning():
    with pytest.warns(UserWarning, match="line 1: this board is not square"):
        assert malpan.parse_2048("2 0 4\n0 2 8") == [[[2, 0, 4], [0, 2, 8]]]
