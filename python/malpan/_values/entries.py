"""The dictionaries in a report, as editors and type checkers see them."""

from typing import TypedDict

from .finding import Kind
from .part import PartName, PartState
from .verdict import Verdict


class FindingEntry(TypedDict):
    kind: Kind
    text: str
    lines: list[int] | None
    also: list[list[int]]
    diff: str | None


class PartEntry(TypedDict):
    part: PartName
    state: PartState
    tests: int


class FailureEntry(TypedDict):
    position: int
    file: str | None
    verdict: Verdict
