"""A move of dice yut. It stands apart because `dataclasses` is slow to import."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Turn:
    """One move of dice yut. A square is its label, such as "start", "16", "16'" or "goal"."""

    __module__ = "malpan"

    die: int
    piece: int
    origin: str
    target: str
    points: int
