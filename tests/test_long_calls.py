"""Threads, timeouts, interruption and other processes. How fast they are is for the benchmarks."""

import _thread
import multiprocessing
import threading
import time

import numpy as np
import pytest
from support import full_board

import malpan

ENDLESS = full_board(20)


def test_the_game_is_the_same_for_every_thread_count():
    for seed in range(4):
        games = {malpan.solve_2048(full_board(12, seed), 10, threads=count) for count in (1, 2, 5, None)}
        assert len(games) == 1


@pytest.mark.parametrize("solve", [malpan.max_tile, malpan.solve_2048])
def test_a_timeout_brackets_the_answer(solve):
    with pytest.raises(malpan.SearchTimeout) as raised:
        solve(ENDLESS, 12, timeout=0)
    assert 1024 <= raised.value.best <= malpan.max_tile(ENDLESS, 12) <= raised.value.bound
    assert isinstance(raised.value, TimeoutError)
    assert raised.value.index is None


def test_a_batch_names_its_first_unfinished_board():
    with pytest.raises(malpan.SearchTimeout, match=r"boards\[2\]") as raised:
        malpan.max_tile_batch([[[2]], [[2, 2]], ENDLESS, [[4]]], 30, timeout=0.2, threads=1)
    assert raised.value.index == 2
    assert 1024 <= raised.value.best < raised.value.bound


def test_a_timeout_covers_the_reading_of_a_batch():
    def boards():
        while True:
            yield [[2, 2]]
            time.sleep(0.001)

    with pytest.raises(malpan.SearchTimeout) as raised:
        malpan.max_tile_batch(boards(), timeout=0.05)
    assert (raised.value.index, raised.value.best, raised.value.bound) == (0, 2, 4)


@pytest.mark.parametrize(
    "call",
    [
        lambda: malpan.max_tile(ENDLESS, 30),
        lambda: malpan.solve_2048(ENDLESS, 30, threads=1),
        lambda: malpan.max_tile_batch([ENDLESS] * 9, 30),
        lambda: malpan.max_score_batch(np.broadcast_to(1, (5000, 200)), pieces=6),
    ],
)
def test_another_thread_runs_and_its_interrupt_ends_the_call(call):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, _thread.interrupt_main).start()
        call()
    assert malpan.max_tile([[2, 2]]) == 4


def test_tiny_boards_finish_at_the_most_moves():
    for seed in range(20):
        board = full_board(4, seed)
        assert malpan.solve_2048(board, 100).max_tile >= malpan.max_tile(board, 20)


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_child_process_works_after_a_threaded_search(method):
    game = malpan.solve_2048(ENDLESS, 10, threads=2)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(malpan.solve_2048, (ENDLESS, 10), {"threads": 2}).get(60) == game
        assert pool.map(malpan.solve_yut, [[5, 1, 4]]) == [malpan.solve_yut([5, 1, 4])]
        with pytest.raises(malpan.InputError, match="is 3"):
            pool.apply(malpan.max_tile, ([[3]],))
        with pytest.raises(malpan.SearchTimeout) as raised:
            pool.apply(malpan.max_tile, (ENDLESS, 30), {"timeout": 0})
    assert raised.value.best < raised.value.bound
