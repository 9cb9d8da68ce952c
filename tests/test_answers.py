"""Answers and games, against the plain-Python reference."""

import hashlib
import random
import sys
import tomllib
from dataclasses import astuple

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, boards, dice_lists, full_board, grid

import malpan

CASES = tomllib.loads((DATA / "answers.toml").read_text())


@pytest.mark.parametrize("case", CASES["tiles"], ids=lambda case: case["why"])
def test_2048_edge_case(case):
    board, moves = grid(case["board"]), case.get("moves", 5)
    assert malpan.max_tile(board, moves) == case["answer"] == reference.max_tile(board, moves)
    assert malpan.solve_2048(board, moves).max_tile == case["answer"]


@pytest.mark.parametrize("case", CASES["yut"], ids=lambda case: case["why"])
def test_yut_edge_case(case):
    dice, pieces = [int(die) for die in case["dice"]], case.get("pieces", 4)
    assert malpan.max_score(dice, pieces=pieces) == case["answer"] == reference.max_score(dice, pieces)
    assert malpan.solve_yut(dice, pieces=pieces).score == case["answer"]


@given(boards(longest=9), st.sampled_from(reference.DIRECTIONS))
def test_slide(board, direction):
    assert malpan.slide(board, direction) == reference.slide(board, direction)


@given(boards(), st.integers(0, 6))
def test_the_2048_game_is_best_and_shortest(board, moves):
    answers = reference.tiles_by_moves(board, moves)
    game = malpan.solve_2048(board, moves)
    assert malpan.max_tile(board, moves) == game.max_tile == answers[-1]
    assert len(game.moves) == answers.index(answers[-1])
    replayed = [board]
    for direction in game.moves:
        replayed.append(reference.slide(replayed[-1], direction))
    assert game.boards == replayed
    assert game == malpan.play_2048(board, game.moves)


@given(dice_lists, st.integers(1, 4))
def test_the_yut_game_is_best_and_whole(dice, pieces):
    game = malpan.solve_yut(dice, pieces=pieces)
    assert malpan.max_score(dice, pieces=pieces) == game.score == reference.max_score(dice, pieces)
    assert [astuple(turn) for turn in game.turns] == reference.replay_yut(dice, game.moves, pieces)
    assert len(game.moves) == len(dice) or sum(turn.target == "goal" for turn in game.turns) == pieces


@pytest.mark.parametrize(("side", "moves"), [(20, 5), (33, 3), (64, 3)])
def test_large_boards(side, moves):
    board = full_board(side)
    assert malpan.max_tile(board, moves) == reference.max_tile(board, moves)


def test_the_judges_heaviest_board():
    assert [malpan.max_tile([[1024] * 20] * 20, moves) for moves in (5, 10)] == [2**15, 2**18]


def test_a_thousand_dice():
    dice = [1, 2, 1, 1, 3] * 200
    game = malpan.solve_yut(dice, pieces=3)
    assert game.score == sum(turn[-1] for turn in reference.replay_yut(dice, game.moves, 3))
    assert game.score == reference.max_score(dice, 3)


@given(st.lists(boards(), max_size=8), st.lists(dice_lists, max_size=8), st.integers(1, 3))
def test_batches_answer_in_order(board_list, games, threads):
    assert malpan.max_tile_batch(board_list, 4, threads=threads) == [
        malpan.max_tile(b, 4) for b in board_list
    ]
    assert malpan.max_score_batch(games, threads=threads) == [malpan.max_score(dice) for dice in games]


@pytest.mark.parametrize("pieces", [2, 4])
def test_a_batch_large_enough_for_the_table(pieces):
    games = np.random.default_rng(0).integers(1, 6, (100_000, 10), dtype=np.int8)
    scores = malpan.max_score_batch(games, pieces=pieces, threads=1)
    assert scores[::50] == [malpan.max_score(dice, pieces=pieces) for dice in games[::50]]


def test_the_table_of_all_games():
    table = malpan.yut_table()
    scores = np.asarray(table)
    assert (table.typecode, len(table), scores.min(), scores.max()) == ("H", 5**10, 113, 284)
    assert scores.ctypes.data == table.buffer_info()[0]
    if sys.byteorder == "big":
        table.byteswap()
    digest = "f60ee382c644fd0d788841164887055146d3dd4c1b24993fedcef01227a12881"
    assert hashlib.sha256(table).hexdigest() == digest


@given(st.lists(st.integers(1, 5), min_size=1, max_size=14), st.data())
def test_the_best_game_after_an_opening(dice, data):
    def legal(moves):
        try:
            return malpan.play_yut(dice, moves, pieces=2)
        except malpan.InputError:
            return None

    def best(moves):
        return max(
            [legal(moves).score, *(best([*moves, piece]) for piece in (0, 1) if legal([*moves, piece]))]
        )

    opening = []
    for piece in data.draw(st.lists(st.integers(0, 1), max_size=6)):
        opening += [piece] * bool(legal([*opening, piece]))
    game = malpan.solve_yut(dice, pieces=2, after=opening)
    assert (game.moves[: len(opening)], game.score) == (opening, best(opening))


@pytest.mark.parametrize(("height", "width"), [(1, 64), (64, 64), (64, 1), (7, 33), (20, 20)])
def test_large_tiles_are_read_into_their_own_cells(height, width):
    rng = random.Random(width)
    for tiles in ([512, 1024, 2**40], [0, 2, 256, 512]):
        board = [rng.choices(tiles, k=width) for _ in range(height)]
        assert malpan.play_2048(board).boards == [board]
