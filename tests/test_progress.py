"""The bar appears only for long work, and only where someone watches."""

import io
import sys

import pytest
from support import full_board

import malpan
from malpan import _progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def output_of_a_search(monkeypatch, stream, **options):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stdout", stream)
    monkeypatch.setattr(sys, "stderr", stream)
    with pytest.raises(malpan.SearchTimeout):
        malpan.max_tile(full_board(20), 30, timeout=0.3, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("stream", "delay", "progress", "shown"),
    [
        (Terminal, 0, True, True),
        (Terminal, 60, True, False),
        (Terminal, 0, False, False),
        (io.StringIO, 0, True, False),
    ],
)
def test_when_the_bar_shows(monkeypatch, stream, delay, progress, shown):
    monkeypatch.setattr(_progress, "_DELAY", delay)
    output = output_of_a_search(monkeypatch, stream(), progress=progress)
    assert "Searching" in output if shown else output == ""


def test_the_bar_never_shrinks(monkeypatch):
    monkeypatch.setattr(_progress, "_DELAY", 0)
    drawn, bar = [], _progress.Bar()
    monkeypatch.setattr(_progress, "_REDRAW_EVERY", 0)
    bar._view = type("View", (), {"draw": staticmethod(drawn.append)})
    for share in (0.5, 0.2, 0.7):
        bar.update(share)
    assert drawn == [0.5, 0.5, 0.7]
