"""Prints a report while it grows."""

from collections.abc import Callable

from rich.text import Text

from .._values.report import Report
from .._views.report import body_blocks, ending_blocks
from .._views.terminal import show
from . import discard_output, is_closed_pipe


class Stream:
    def __init__(self) -> None:
        self._printed = 0

    def grow(self, report: Report) -> None:
        self._print(lambda columns: body_blocks(report, columns))

    def finish(self, report: Report) -> None:
        self._print(lambda columns: [*body_blocks(report, columns), *ending_blocks(report, columns)])

    def _print(self, blocks: Callable[[int], list[Text]]) -> None:
        def compose(columns: int, _: bool) -> Text:
            new, gap = blocks(columns)[self._printed :], "\n" * bool(self._printed)
            self._printed += len(new)
            return Text.assemble(gap, Text("\n\n").join(new))

        if len(blocks(80)) > self._printed:
            despite_closed_pipe(lambda: show(compose))


def despite_closed_pipe(printing: Callable[[], None]) -> None:
    """Lets printing go on after the reader has closed the pipe.

    The reader may have seen enough, but the exit status must still tell the verdict.
    """
    try:
        printing()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard_output()
