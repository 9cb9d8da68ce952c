"""A progress bar and a status line. Each appears once the work proves long, if someone watches."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from html import escape
from typing import Any

from ._messages import Message

_DELAY = 1.0
"""Seconds. Shorter work needs no sign of life."""
_REDRAW_EVERY = 0.1
"""Seconds. Each redrawing is a message to a notebook."""


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _in_terminal() -> bool:
    try:
        return sys.stderr.isatty() and sys.stdout.isatty()
    except (AttributeError, ValueError):  # A stream is missing or closed.
        return False


class _TerminalView:
    def __init__(self, label: str) -> None:
        from rich import progress
        from rich.console import Console

        columns = (label, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn())
        self._bar = progress.Progress(
            *columns,
            console=Console(stderr=True),
            get_time=time.monotonic,
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._bar.add_task(label, total=1)
        self._bar.tasks[0].start_time = time.monotonic() - _DELAY

    def draw(self, share: float) -> None:
        self._bar.update(self._task, completed=share)
        self._bar.start()
        self._bar.refresh()

    def erase(self) -> None:
        self._bar.stop()


class _NotebookView:
    """Shows progress in a notebook. Plain IPython output: rich would need the ipywidgets extension here."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._handle = sys.modules["IPython.display"].display({}, raw=True, display_id=True)

    def draw(self, share: float) -> None:
        text = f"{self._label} {share:.0%}"
        self._handle.update({"text/html": f'<progress value="{share:.3f}"></progress> {text}'}, raw=True)

    def erase(self) -> None:
        self._handle.update({"text/plain": ""}, raw=True)


class Bar:
    """The progress bar of a search. Call `update` as often as you like, and `close` at the end."""

    def __init__(self) -> None:
        self._label = Message("searching")
        self._share = 0.0
        self._next_draw = time.monotonic() + _DELAY
        self._view: _TerminalView | _NotebookView | None = None

    def update(self, share: float) -> None:
        if time.monotonic() < self._next_draw:
            return
        self._next_draw = time.monotonic() + _REDRAW_EVERY
        if self._view is None and _in_notebook():
            self._view = _NotebookView(self._label.text())
        elif self._view is None and _in_terminal():
            self._view = _TerminalView(self._label.text())
        if self._view is not None:
            # A search can only estimate its share, and a bar that shrinks looks broken.
            self._share = min(max(self._share, share), 0.99)
            self._view.draw(self._share)

    def close(self) -> None:
        if self._view is not None:
            self._view.erase()


class Status:
    """One line that says what a check is doing. In a notebook, the report so far stands above it."""

    def __init__(self, label: Message | None, is_wanted: bool) -> None:
        self._label, self._doing, self._began = label, Message("doing-building"), time.monotonic()
        self._next_draw = self._began + _DELAY if is_wanted else math.inf
        self._above: Callable[[], str] = str
        self._shown = ""
        self._handle: Any = None
        self._live: Any = None

    def say(self, doing: Message) -> None:
        self._doing = doing
        self.refresh()

    def refresh(self) -> None:
        if time.monotonic() < self._next_draw:
            return
        self._next_draw = time.monotonic() + _REDRAW_EVERY
        seconds = int(time.monotonic() - self._began)
        line = Message("status", label=self._label or "", doing=self._doing, seconds=seconds).text()
        if line != self._shown and _in_notebook():
            self._handle = self._handle or sys.modules["IPython.display"].display(
                {}, raw=True, display_id=True
            )
            self._handle.update({"text/html": f"{self._above()}<p><i>{escape(line)}</i></p>"}, raw=True)
        elif line != self._shown and _in_terminal():
            self._draw_in_terminal(line)
        self._shown = line

    def _draw_in_terminal(self, line: str) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        if self._live is None:
            self._live = Live(
                console=Console(stderr=True),
                transient=True,
                auto_refresh=False,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        self._live.update(Text(line, "dim", no_wrap=True, overflow="crop"), refresh=True)

    @contextmanager
    def making_way(self, html: Callable[[], str]) -> Iterator[None]:
        """Takes the line down while the report grows. `html` gives that as it now stands."""
        if self._live:
            self._live.stop()
        self._live, self._shown, self._above = None, "", cache(html)
        yield
        self.refresh()

    def close(self) -> None:
        if self._live:
            self._live.stop()
        if self._handle:
            self._handle.update({"text/plain": ""}, raw=True)
