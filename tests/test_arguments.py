"""What the functions accept, and what they say about the rest."""

import array
import copy
import itertools
from collections import deque

import numpy as np
import pandas as pd
import pytest
from support import full_board

import malpan
from malpan import InputError

BOARD = [[2, 0, 2], [4, 64, 0]]
DICE = [5, 1, 2, 3, 4, 5, 5, 3, 2, 4]


@pytest.mark.parametrize("dtype", [order + kind + size for order in "<>" for kind in "iu" for size in "1248"])
def test_arrays_of_any_integer_type_and_layout(dtype):
    plain = np.array(BOARD, dtype)
    spaced = np.zeros((4, 9), dtype)
    spaced[::-2, ::3] = plain
    for board in (plain, np.asfortranarray(plain), spaced[::-2, ::3], list(plain), plain.astype(object)):
        assert malpan.play_2048(board, []).boards == [BOARD]
    assert malpan.max_tile_batch(np.stack([plain, plain // 2])) == [64, 32]
    assert malpan.max_score(np.array(DICE[::-1], dtype)[::-1]) == 214


@pytest.mark.parametrize("kind", [tuple, deque, lambda dice: array.array("b", dice), np.array])
def test_other_sequences(kind):
    assert malpan.max_score(kind(DICE), pieces=np.int8(4)) == 214
    assert malpan.max_score(list(kind(DICE))) == 214


def test_iterators_are_read_once():
    assert malpan.solve_yut(map(int, "5123455324")) == malpan.solve_yut(DICE)
    assert malpan.solve_2048(map(iter, BOARD)) == malpan.solve_2048(BOARD)
    assert malpan.max_tile_batch(iter(row) for row in [BOARD, [[2, 2]]]) == [64, 4]
    assert malpan.max_score_batch(itertools.product([1, 5], repeat=2)) == [6, 14, 23, 40]


def test_frames_and_series_are_read_by_position():
    frame = pd.DataFrame(BOARD, index=[1, 0], columns=[2, 1, 0])
    for board in (frame, frame.astype("Int64"), frame.astype({0: "int8"}), pd.Series(BOARD, index=[1, 0])):
        assert malpan.play_2048(board, []).boards == [BOARD]
    assert malpan.max_score(pd.Series(DICE, index=range(10)[::-1])) == 214
    assert malpan.max_score_batch(pd.DataFrame([DICE, [1] * 10])) == [214, 133]


def test_a_large_batch_of_games_may_mix_their_lengths():
    assert malpan.max_score_batch([DICE] * 9000 + [[5]], threads=1)[-2:] == [214, 10]


def test_input_and_results_stay_apart():
    board = full_board(4)
    game, original = malpan.solve_2048(board), copy.deepcopy(board)
    assert board == original
    board[0][0] = game.boards[0][0][1] = 3
    game.moves.append("sideways")
    assert game.boards[0] == original
    assert game == malpan.solve_2048(original)
    with pytest.raises(AttributeError):
        game.max_tile = 2


def test_a_list_that_shrinks_while_it_is_read():
    class Saboteur:
        def __index__(self):
            dice.clear()
            return 1

    dice = [1, Saboteur(), 2, 3]
    with pytest.raises(IndexError):
        malpan.max_score(dice)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        ("max_tile([[2, 2], [2, 3]])", InputError, "board[1][1] is 3, which is not a power of two"),
        ("max_tile([[-2]])", InputError, "board[0][0] is -2, which is negative"),
        ("max_tile(np.array([[0, -128]], 'i1'))", InputError, "board[0][1] is -128"),
        ("max_tile([[2, 2**64]])", InputError, "board[0][1] is out of range"),
        ("max_tile(np.array([[2**63]], 'u8'))", InputError, "board[0][0] is out of range"),
        ("max_tile([[2**62, 1]])", InputError, "board sums to more than 2**62"),
        ("max_tile([[2, 2], [2]])", InputError, "board[1] has 1 cells, but the first row has 2"),
        ("max_tile([[2], [2, 2]])", InputError, "board[1] has 2 cells, but the first row has 1"),
        ("max_tile([])", InputError, "board has 0 rows"),
        ("max_tile([[]])", InputError, "board[0] has 0 cells"),
        ("max_tile([[2] * 65])", InputError, "must have 1 to 64"),
        ("max_tile(np.broadcast_to(2, (10**9, 10**9)))", InputError, "must have 1 to 64"),
        ("max_tile([[2]], 101)", InputError, "max_moves is 101, but must be 0 to 100"),
        ("max_tile([[2]], -1)", InputError, "max_moves is -1"),
        ("max_tile([[2]], timeout=float('nan'))", InputError, "timeout is NaN"),
        ("max_tile([[2]], threads=0)", InputError, "threads is 0"),
        ("max_tile([[2, 2.0]])", TypeError, "board[0][1] must be an integer, not float"),
        ("max_tile([[True]])", TypeError, "board[0][0] must be an integer, not bool"),
        ("max_tile([[None]])", TypeError, "not None"),
        ("max_tile(np.ones((2, 2)))", TypeError, "board[0][0] must be an integer, not float64"),
        ("max_tile(np.ones((2, 2), bool))", TypeError, "board[0][0] must be an integer"),
        ("max_tile(np.ma.masked_equal([[2, 4]], 4))", TypeError, "board[0][1] must be an integer"),
        ("max_tile([2, 2])", TypeError, "board[0] must be a sequence of cells, not int"),
        ("max_tile('2 2')", TypeError, "board must be a sequence of rows, not str"),
        ("max_tile([b'\\2\\2'])", TypeError, "not bytes"),
        ("max_tile([{2, 4}])", TypeError, "not set"),
        ("max_tile([[2]], 5.0)", TypeError, "max_moves must be an integer"),
        ("max_tile([[2]], timeout='1')", TypeError, "timeout must be a number"),
        ("max_tile_batch([[[2]], [[6]]])", InputError, "boards[1][0][0] is 6"),
        ("slide([[2]], 'LEFT')", InputError, "direction is 'LEFT', but must be 'up'"),
        ("play_2048([[2]], ['up', 0])", TypeError, "moves[1] must be 'up'"),
        ("play_2048([[2]], 'up')", TypeError, "moves must be a sequence"),
        ("max_score([1, 6])", InputError, "dice[1] is 6, but a die shows 1 to 5"),
        ("max_score([1] * 1001)", InputError, "dice has 1001 dice"),
        ("max_score(range(10**15))", InputError, "must have 0 to 1000"),
        ("max_score(itertools.repeat(1))", InputError, "dice has more than the limit of 1000 dice"),
        ("max_tile(itertools.repeat(itertools.count()))", InputError, "more than the limit of 64 rows"),
        ("max_score_batch(itertools.repeat([1] * 1000))", InputError, "is an iterator that goes past"),
        ("max_score({1: 1})", TypeError, "not dict"),
        ("max_tile(pd.DataFrame([[2, None]], dtype='Int64'))", TypeError, "must be an integer"),
        ("max_tile_batch(np.broadcast_to(2, (50_000_001, 1, 1)))", InputError, "must have 0 to 50000000"),
        ("max_tile_batch(np.array([[[2, 2]], [[2, 3]]]))", InputError, "boards[1][0][1] is 3"),
        ("play_2048([[2]], ['up'] * 1001)", InputError, "must have 0 to 1000"),
        ("solve_yut([1, 1], after=[0, 1])", InputError, "after[1] is illegal"),
        ("solve_yut([1]).to_svg(step=2)", InputError, "step is 2, but must be 0 to 1"),
        ("max_score([1], pieces=7)", InputError, "pieces is 7, but must be 1 to 6"),
        ("max_score_batch([[1], [1, 0]])", InputError, "dice_lists[1][1] is 0"),
        (
            "play_yut([1, 1], [0, 1])",
            InputError,
            "moves[1] is illegal: piece 1 would end on 2, which piece 0",
        ),
        ("play_yut([5] * 4, [0] * 4)", InputError, "moves[3] is illegal: piece 0 is already at the goal"),
        ("play_yut([1], [0, 0])", InputError, "moves[1] has no die"),
        ("play_yut([1], [4])", InputError, "moves[0] is 4, but must be 0 to 3"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error) as raised:
        eval(f"malpan.{call}", {"malpan": malpan, "np": np, "pd": pd, "itertools": itertools})
    assert message in str(raised.value)
