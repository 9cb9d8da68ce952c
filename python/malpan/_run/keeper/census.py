"""Finds the processes that belong to a check, without reading the whole table of processes each time."""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import psutil

from ..environment import MARK
from .family import Family


class _Newcomer(NamedTuple):
    process: psutil.Process
    parent: int
    session: int


class Census:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._earlier = set(psutil.pids())
        self._seen = set(self._earlier)
        self._unclaimed: dict[int, _Newcomer] = {}

    def enrol(self, families: Mapping[int, Family]) -> None:
        """Adds each new process to the family of its parent, or of the leader of its session."""
        living = set(psutil.pids())
        for pid in sorted(living - self._seen):
            with contextlib.suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                self._unclaimed[pid] = _Newcomer(process, process.ppid(), _session_of(pid))
        self._seen = living
        self._earlier &= living
        self._unclaimed = {pid: self._unclaimed[pid] for pid in self._unclaimed if pid in living}
        for leader, family in families.items():
            for pid, newcomer in list(self._unclaimed.items()):
                if newcomer.session == leader or _is_child(newcomer, family):
                    family.members.setdefault(pid, self._unclaimed.pop(pid).process)

    def strays(self) -> Iterator[psutil.Process]:
        """Every process of the check, also one that has left its family."""
        for pid in set(psutil.pids()) - self._earlier:
            # On macOS, psutil raises SystemError for a process that ends while its environment is read.
            with contextlib.suppress(psutil.Error, OSError, SystemError):
                process = psutil.Process(pid)
                if Path(process.cwd()).is_relative_to(self._scratch) or process.environ().get(MARK) == str(
                    self._scratch
                ):
                    yield process


def _is_child(newcomer: _Newcomer, family: Family) -> bool:
    """The number of a parent that has ended may since have been given to another process."""
    parent = family.members.get(newcomer.parent)
    return (
        parent is not None and parent.is_running() and parent.create_time() <= newcomer.process.create_time()
    )


def _session_of(pid: int) -> int:
    if sys.platform == "win32":
        return 0
    return os.getsid(pid)
