"""The two exceptions of the public API."""

from ._messages import Message


class InputError(ValueError):
    """A value that the puzzles do not allow, or text that cannot be read. The message says where."""

    __module__ = "malpan"


def refusal(key: str, /, **facts: object) -> InputError:
    return InputError(Message(key, **facts).text())


class SearchTimeout(TimeoutError):
    """A search ran out of time. The answer lies between `best` and `bound`."""

    __module__ = "malpan"

    best: int
    """A tile that some play reaches."""
    bound: int
    """No play reaches a larger tile than this."""
    index: int | None
    """In a batch, the first case that is not finished, which `best` and `bound` describe."""

    def __init__(self, best: int, bound: int, index: int | None = None) -> None:
        known = Message("between", best=best, bound=bound) if best < bound else best
        super().__init__(
            Message("timed-out" if index is None else "timed-out-on", index=index, known=known).text()
        )
        self.best, self.bound, self.index = best, bound, index

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.best, self.bound, self.index), self.__dict__
