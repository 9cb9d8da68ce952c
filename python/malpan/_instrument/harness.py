"""Runs an instrumented copy of a program many times over, at little cost for each run."""

import io
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

from .._mutation.mutant import Patch
from .._run.executable import SourceProgram
from .._run.submission import output
from .._source.code import Code
from .._trials.runner import Runner
from .bounds import Limit
from .channel import Link, Result
from .copies import Instrumented, Rewritten, Switched
from .cpp import CppProbes
from .java import JavaProbes
from .javascript import JavaScriptProbes
from .probes import Probes
from .python import PythonProbes
from .trace import Focus, Trace

_PROBES: dict[str, Callable[[Code, bool], Probes]] = {
    "cpp": CppProbes,
    "java": JavaProbes,
    "javascript": JavaScriptProbes,
}
_MOST_SITES = 4000
"""With the mutants, these must fit into the recorders' arrays."""
_MOST_BYTES = 24 << 20
"""Of one trace, whose file counts as output of its driver."""
_MOST_BYTES_IN_ALL = 384 << 20
"""Of the traces of one call, which this process has to hold."""
_TICKS_A_SECOND = 500_000
"""No language is slower. A job that takes longer than this allows is stuck where no tick is."""
_SPARE_SECONDS = 5
"""For the start of a driver, on a busy machine."""
_TICKS_A_LOOK = 30
_SPENT = 3
"""The status of a job that has used up its fuel."""


class Job(NamedTuple):
    case: Any
    fuel: int
    """The most blocks that it may enter."""
    cut: Mapping[Limit, int] = {}
    """By how much each of these limits is lowered."""
    patches: Sequence[Patch] = ()
    focus: Focus = Focus()


class Observation(NamedTuple):
    ending: Literal["answered", "failed", "spent"]
    answer: str | None
    trace: Trace

    @property
    def work(self) -> int:
        return sum(self.trace.counts)


def instrument(
    program: SourceProgram,
    code: Code,
    is_for_boards: bool,
    limits: Sequence[Limit],
    patches: Sequence[Patch],
    cancelled: threading.Event,
) -> Instrumented | None:
    """There is none for a huge source. Raises `CompileError` if the copy does not build."""
    if len(code.block_of) + len(code.blocks) + len(limits) > _MOST_SITES:
        return None
    if code.grammar == "python":
        return Rewritten(program, PythonProbes(code, is_for_boards), cancelled)
    return Switched(program, _PROBES[code.grammar](code, is_for_boards), limits, patches, cancelled)


class Harness:
    """It keeps a driver for each worker, since starting one costs more than most batches of jobs."""

    def __init__(self, copy: Instrumented, runner: Runner, output_file: str) -> None:
        """`output_file` is where the program writes its answer, if it does not print it."""
        self.copy, self._runner = copy, runner
        self.sites = copy.probes.sites
        self._variables = {
            "MALPAN_INPUTS": "\n".join(copy.program.input_files()),
            "MALPAN_OUTPUT": output_file,
        }
        self._idle: list[Link] = []
        self._busy: set[Link] = set()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def run(self, jobs: Sequence[Job]) -> list[Observation]:
        return list(self.observe(jobs))

    def observe(self, jobs: Sequence[Job]) -> Generator[Observation, None, None]:
        """In order, as they come, so that the caller can read one while later jobs run."""
        observed = [Future[Observation]() for _ in jobs]
        waiting, cancelled = deque(zip(jobs, observed, strict=True)), threading.Event()
        most_bytes = min(_MOST_BYTES, _MOST_BYTES_IN_ALL // max(1, len(jobs)))
        keeper = self.copy.program.setting.keeper

        def work() -> None:
            for job, future in _taken(waiting):
                try:
                    seconds = (
                        _SPARE_SECONDS
                        + job.fuel * min(1 + len(job.focus.sites), _TICKS_A_LOOK) / _TICKS_A_SECOND
                    )
                    ask = partial(self._ask, self._fields(job, most_bytes), seconds, cancelled)
                    future.set_result(self._observation(keeper.undisturbed(ask, cancelled)))
                except Exception as error:
                    future.set_exception(error)

        workers = min(max(1, self._runner.workers), len(jobs))
        with ThreadPoolExecutor(max(1, workers)) as pool:
            try:
                for _ in range(workers):
                    pool.submit(work)
                yield from map(self._runner.wait, observed)
            except BaseException:
                waiting.clear()
                cancelled.set()
                for link in list(self._busy):
                    link.stop()
                raise

    def _ask(self, fields: Sequence[str], seconds: float, cancelled: threading.Event) -> Result | None:
        self._busy.add(link := self._free_link())
        try:
            return None if cancelled.is_set() else link.ask(fields, seconds)
        finally:
            self._busy.remove(link)
            self._idle.append(link)

    def _free_link(self) -> Link:
        """The driver that was used last and still lives, or else a new one."""
        with suppress(IndexError):
            while not (link := self._idle.pop()).is_alive:
                link.close()
            return link
        return Link(self.copy.program, self._variables)

    def _fields(self, job: Job, most_bytes: int) -> tuple[str, str, str]:
        focus = job.focus
        settings, text = self.copy.configured(job.cut, job.patches, focus)
        limits = [focus.is_timed, job.fuel, most_bytes, len(self.copy.units)]
        watching = [focus.side, focus.layout, focus.is_distinct, len(focus.sites), *focus.sites]
        numbers = " ".join(str(int(number)) for number in (*limits, *watching, len(settings) // 2, *settings))
        return numbers, self.copy.program.input_of((job.case,)), text

    def _observation(self, result: Result | None) -> Observation:
        if result is None:
            return Observation("failed", None, Trace(self.sites))
        trace = Trace.read(self.sites, result.trace, len(self.copy.units))
        if result.status:
            return Observation("spent" if result.status == _SPENT else "failed", None, trace)
        printed = output.ends(io.BytesIO(result.printed))
        return Observation("answered", output.answer_in(printed, self.copy.program.conventions.pick), trace)


def _taken(waiting: deque[tuple[Job, Future[Observation]]]) -> Iterator[tuple[Job, Future[Observation]]]:
    """Several threads may take from one queue."""
    with suppress(IndexError):
        while True:
            yield waiting.popleft()
