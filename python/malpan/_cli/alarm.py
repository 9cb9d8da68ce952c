"""Ends work that does not look at the clock, in the way that Ctrl-C would."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .._messages import Message

_LONGEST = 1e6
"""Seconds. The system's timers take no more."""

_AGAIN = 0.5
"""Python drops an exception that is raised within a finalizer, so the alarm repeats."""

if sys.platform == "win32":
    _SIGNAL = signal.SIGBREAK

    def _start_timer(seconds: float) -> Callable[[], object]:
        import _thread
        import threading

        timer = threading.Timer(seconds, _thread.interrupt_main, [_SIGNAL])
        timer.start()
        return timer.cancel

else:
    _SIGNAL = signal.SIGALRM

    def _start_timer(seconds: float) -> Callable[[], object]:
        signal.setitimer(signal.ITIMER_REAL, seconds, _AGAIN)
        return lambda: signal.setitimer(signal.ITIMER_REAL, 0)


class _Rang(BaseException):
    """Raised when the time is up.

    No `TimeoutError` yet: libraries take that for an `OSError`, and pass over it.
    """


def _ring(*_: object) -> None:
    raise _Rang


@contextmanager
def alarm(seconds: float | None) -> Iterator[None]:
    """Raises `TimeoutError` within the block once this time has passed."""
    if seconds is None or seconds > _LONGEST:
        yield
        return
    signal.signal(_SIGNAL, _ring)
    cancel = _start_timer(seconds)
    try:
        yield
    except _Rang:
        raise TimeoutError(Message("out-of-time").text()) from None
    finally:
        cancel()
