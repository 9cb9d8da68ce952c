"""Ends a check at a signal, whatever it is doing at that moment.

An exception that a handler raises may land anywhere: Python drops it within a finalizer, and it can leave a
lock held. So the check runs on a thread of its own, and the handler only notes the signal.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from types import FrameType
from typing import NoReturn, TypeVar

from .._run.keeper.client import dismiss_all
from . import INTERRUPTED

_Result = TypeVar("_Result")
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_NAP = 0.02
"""Seconds: too short for a person to notice after Ctrl-C."""
_GRACE = 0.5
"""Seconds in which the check, with its processes gone, may take down its status line."""


def interruptible(
    work: Callable[[], _Result], stopped: threading.Event, last_words: Callable[[], None]
) -> _Result:
    """Does the work. At a signal it sets `stopped`, calls `last_words` instead, and ends this process."""
    heard, result = list[int](), Future[_Result]()
    _handle_signals(lambda number, _: heard.append(number))

    def do() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    worker = threading.Thread(target=do, daemon=True)
    worker.start()
    while worker.is_alive() and not heard:
        worker.join(_NAP)
    if not heard:
        _handle_signals(signal.default_int_handler)  # So that a page which is half written is removed.
    if heard:
        stopped.set()  # Whatever the work makes of runs that were killed is not to be told.
        _end(worker, last_words)
    return result.result()


def _handle_signals(handler: Callable[[int, FrameType | None], object]) -> None:
    for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def _end(worker: threading.Thread, last_words: Callable[[], None]) -> NoReturn:
    dismiss_all()
    worker.join(_GRACE)
    with suppress(OSError):
        last_words()
        sys.stdout.flush()
    os._exit(INTERRUPTED)
