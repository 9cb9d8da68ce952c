"""A progress bar that only appears once the work has proved long, and only where someone watches."""

import math
import sys
import time

from ._messages import Message

_DELAY = 1.0
_REDRAW_EVERY = 0.1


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
    """Plain IPython output: rich would need the ipywidgets extension here."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._handle = sys.modules["IPython.display"].display({}, raw=True, display_id=True)

    def draw(self, share: float) -> None:
        text = f"{self._label} {share:.0%}"
        self._handle.update({"text/html": f'<progress value="{share:.3f}"></progress> {text}'}, raw=True)

    def erase(self) -> None:
        self._handle.update({"text/plain": ""}, raw=True)


class Bar:
    """Call `update` as often as you like, and `close` at the end."""

    def __init__(self, label: Message | None = None, is_wanted: bool = True) -> None:
        self._label = label or Message("searching")
        self._share = 0.0
        self._next_draw = time.monotonic() + _DELAY if is_wanted else math.inf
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
