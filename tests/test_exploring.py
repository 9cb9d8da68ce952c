"""Exploring a position, against the plain-Python reference."""

import copy
import pickle
from array import array

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from support import boards, full_board, run_malpan

import malpan

LINES = st.lists(st.sampled_from(reference.DIRECTIONS), max_size=3)


@given(boards(), st.integers(1, 6))
def test_each_direction_that_changes_the_board_gets_its_best_tile(board, moves):
    slid = {way: reference.slide(board, way) for way in reference.DIRECTIONS}
    expected = {way: reference.max_tile(after, moves - 1) for way, after in slid.items() if after != board}
    assert list(malpan.max_tile_by_move(board, moves).items()) == list(expected.items())
    assert malpan.max_tile_by_move(np.array(board), moves) == expected


@given(boards(), LINES, st.integers(0, 6))
def test_a_game_after_some_moves_is_the_best_and_shortest_from_there(board, after, further):
    reached = board
    for way in after:
        reached = reference.slide(reached, way)
    answers = reference.tiles_by_moves(reached, further)
    game = malpan.solve_2048(board, len(after) + further, after=after)
    assert (game.max_tile, game.moves[: len(after)]) == (answers[-1], after)
    assert len(game.moves) == len(after) + answers.index(answers[-1])
    assert game == malpan.play_2048(board, game.moves)


def best_after(dice, moves, pieces):
    squares, score = ["start"] * pieces, 0
    for _, piece, _, target, points in reference.replay_yut(dice, moves, pieces):
        squares[piece], score = target, score + points
    return squares, score + reference.max_score(dice[len(moves) :], squares=squares)


@settings(max_examples=60)
@given(st.lists(st.integers(1, 5), max_size=14), st.integers(1, 4), st.randoms(use_true_random=False))
def test_each_piece_that_may_move_gets_its_best_score(dice, pieces, rng):
    moves, positions = [], [["start"] * pieces]
    for die in dice:
        legal = [piece for piece in range(pieces) if reference.may_move(positions[-1], piece, die)]
        outcomes = {piece: best_after(dice, [*moves, piece], pieces) for piece in legal}
        scores = {piece: score for piece, (_, score) in outcomes.items()}
        assert malpan.max_score_by_move(dice, pieces=pieces, after=moves) == scores
        if not legal or rng.random() < 0.3:
            break
        moves.append(rng.choice(legal))
        positions.append(outcomes[moves[-1]][0])
    assert malpan.play_yut(dice, moves, pieces=pieces).positions == positions


def test_with_nothing_left_to_play_there_is_no_move():
    assert malpan.max_tile_by_move([[2, 2]], 0) == {} == malpan.max_score_by_move([3], after=[0])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: malpan.solve_2048([[2]], 1, after=["up", "up"]), "after has 2 directions"),
        (lambda: malpan.solve_2048([[2]], after=["up", "north"]), r"after\[1\]"),
        (lambda: malpan.max_tile_by_move([[2, 3]]), r"board\[0\]\[1\] is 3"),
        (lambda: malpan.max_score_by_move([3, 3, 1], after=[0, 1]), r"after\[1\]"),
        (lambda: malpan.cases("yut", max_moves=3), "max_moves"),
        (lambda: malpan.cases("yut", 0), "count"),
    ],
)
def test_an_error_names_the_place(call, words):
    with pytest.raises(malpan.InputError, match=words):
        call()


def test_a_timeout_brackets_the_answer_for_the_whole_board():
    board = full_board(20)
    with pytest.raises(malpan.SearchTimeout) as stopped:
        malpan.max_tile_by_move(board, 12, timeout=0)
    assert stopped.value.best <= malpan.max_tile(board, 12) <= stopped.value.bound


@pytest.mark.parametrize(
    ("puzzle", "rules", "parse"),
    [("12094", {}, malpan.parse_2048), ("yut", {"pieces": 2}, malpan.parse_yut)],
)
def test_the_cases_are_those_of_a_test_set(tmp_path, puzzle, rules, parse):
    flags = [f"--{name}={value}" for name, value in rules.items()]
    run_malpan("tests", puzzle, tmp_path / "set", "--count=3", *flags)
    written = [parse(file.read_text())[0] for file in sorted(tmp_path.glob("set/*.in"))]
    assert malpan.cases(puzzle, 3, **rules) == written


@pytest.mark.parametrize("game", [malpan.play_2048([[2, 4]], []), malpan.play_yut([1, 2], [])], ids=repr)
def test_a_game_of_no_moves_is_a_bare_position(game):
    assert game.to_svg() == game.to_svg(step=0)
    assert (game._repr_html_().count("<img"), game._repr_html_().count("<script")) == (1, 0)


def test_the_table_prints_short_and_is_stored_as_a_plain_array():
    table = malpan.yut_table()
    assert (isinstance(table, array), table.typecode, len(repr(table)) < 100) == (True, "H", True)
    for twin in (pickle.loads(pickle.dumps(table)), copy.copy(table)):
        assert (type(twin), twin == table) == (array, True)
