"""A Python function as the program. It runs in this process."""

import inspect
import operator
import threading
import time
from collections.abc import Callable
from typing import Any

from .._errors import refusal
from .._messages import Message
from .languages import INTERPRETED
from .program import LONGEST_ANSWER, CaseFormat, Program, Run, last_lines
from .script import script_of


class Function(Program):
    allowance = INTERPRETED

    def __init__(self, function: Callable[[Any], object], language: str | None, puzzle: CaseFormat) -> None:
        if language not in (None, "python"):
            raise refusal("language-of-function", language=language)
        try:
            (signature := inspect.signature(function, follow_wrapped=False)).bind(None)
        except TypeError:
            raise TypeError(Message("bad-parameters", signature=signature).text()) from None
        except ValueError:  # Some built-in functions do not tell.
            pass
        self._function, self._puzzle = function, puzzle
        is_board = isinstance(puzzle.as_lists(puzzle.samples()[0])[0], list)
        self.script = script_of(function, dimensions=2 if is_board else 1)
        """The function as it stood before its first call."""

    def run(self, case: Any, cancelled: threading.Event) -> Run:
        argument, began = self._puzzle.as_lists(case), time.process_time()
        try:
            answer = self._function(argument)
        except (Exception, SystemExit) as error:
            import traceback

            users_frames = error.__traceback__ and error.__traceback__.tb_next
            lines = "".join(traceback.format_exception(type(error), error, users_frames))
            return Run("runtime-error", error_output=last_lines(lines), seconds=time.process_time() - began)
        return Run(answer=_as_text(answer), seconds=time.process_time() - began)


def _as_text(answer: Any) -> str:
    try:
        return repr(answer if isinstance(answer, bool) else operator.index(answer))
    except (TypeError, ValueError):
        return object.__repr__(answer) if isinstance(answer, int) else repr(answer)[:LONGEST_ANSWER]
