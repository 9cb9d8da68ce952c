"""Keeps what comes from the user from steering a terminal. It needs no import, so any message may use it."""


def printable(text: str) -> str:
    """What a program printed, and its name, must not steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else repr(c)[1:-1] for c in text)
