"""Watches a Python function, in this process."""

import linecache
import sysconfig
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from .python import plan
from .trace import MOST_BYTES, Focus, Site, Trace
from .tracer import Plan, Tracer

_T = TypeVar("_T")
_LIBRARIES = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), str(Path(__file__).parents[1]))


def watch(call: Callable[[], _T], focus: Focus) -> tuple[_T, Trace | None]:
    sites: list[Site] = []

    @cache
    def plan_of(file: str) -> Plan:
        if file.startswith(_LIBRARIES):
            return {}
        try:
            # The first of the user's files to run is the one with the checked function.
            found, own = plan("".join(linecache.getlines(file)), focus, len(sites), is_in_source=not sites)
        except (SyntaxError, ValueError):  # The file has changed since it was imported.
            return {}
        sites.extend(own)
        return found

    tracer = Tracer(plan_of, *focus.settings, MOST_BYTES)
    with tracer.tracing():
        result = call()
    return result, Trace(sites, tracer.data.tobytes()) if tracer.is_whole else None
