"""Runs an instrumented copy of a program many times over, at little cost for each run."""

import io
import math
import struct
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from .._mutants.code import Code
from .._mutants.limits import Limit
from .._mutants.mutant import Patch
from .._run import output
from .._run.executable import SourceProgram
from .._run.scratch import temporary_folder
from .._trials.runner import Runner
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
"""Of one trace, which counts as output of its run."""
_MOST_BYTES_IN_ALL = 384 << 20
"""Of the traces of one call, which this process has to hold."""
_MOST_JOBS_AT_ONCE = 500
_MOST_RESTARTS = 4
_TICKS_A_SECOND = 500_000
"""No language is slower. A job that takes longer than this allows, and two seconds, is stuck where no tick
is."""
_TICKS_A_LOOK = 30
_SPENT = 3
"""The status of a job that has used up its fuel."""
_HEADER = struct.Struct("=3i")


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
    def __init__(self, copy: Instrumented, runner: Runner, output_file: str) -> None:
        """`output_file` is where the program writes its answer, if it does not print it."""
        self.copy, self._runner, self._output_file = copy, runner, output_file
        self.sites = copy.probes.sites

    def run(self, jobs: Sequence[Job]) -> list[Observation]:
        """The jobs are dealt out among the workers, so that each gets cheap ones and dear ones."""
        workers = max(1, self._runner.workers)
        hands = min(len(jobs), workers * math.ceil(len(jobs) / workers / _MOST_JOBS_AT_ONCE))
        observed: list[Any] = [None] * len(jobs)
        run_all = partial(self._run_all, most_bytes=min(_MOST_BYTES, _MOST_BYTES_IN_ALL // max(1, len(jobs))))
        results = self._runner.map(run_all, (jobs[hand::hands] for hand in range(hands)), lambda: True)
        for hand, own in enumerate(results):
            observed[hand::hands] = own
        return observed

    def _run_all(self, jobs: Sequence[Job], cancelled: threading.Event, most_bytes: int) -> list[Observation]:
        failed = Observation("failed", None, Trace(self.sites, []))
        observed: list[Observation] = []
        for _ in range(_MOST_RESTARTS):
            if len(observed) < len(jobs) and not cancelled.is_set():
                observed += [*self._drive(jobs[len(observed) :], cancelled, most_bytes), failed]
        return (observed + [failed] * len(jobs))[: len(jobs)]

    def _drive(self, jobs: Sequence[Job], cancelled: threading.Event, most_bytes: int) -> list[Observation]:
        """The observations of the first jobs. One may end the driver."""
        program = self.copy.program
        with temporary_folder(program.setting.scratch) as folder:
            path = folder / "jobs"
            path.write_bytes(
                "\0".join(field for job in jobs for field in self._fields(job, most_bytes)).encode()
            )
            variables = {
                "MALPAN_JOBS": str(path),
                "MALPAN_INPUTS": "\n".join(program.input_files()),
                "MALPAN_OUTPUT": self._output_file,
            }
            program.run(jobs[0].case, cancelled, variables)
            return list(self._read(Path(f"{path}.results")))

    def _fields(self, job: Job, most_bytes: int) -> tuple[str, str, str]:
        focus = job.focus
        settings, text = self.copy.configured(job.cut, job.patches, focus)
        seconds = 2 + job.fuel * min(1 + len(focus.sites), _TICKS_A_LOOK) // _TICKS_A_SECOND
        limits = [seconds, focus.is_timed, job.fuel, most_bytes, len(self.copy.units)]
        watching = [focus.side, focus.layout, focus.is_distinct, len(focus.sites), *focus.sites]
        numbers = " ".join(str(int(number)) for number in (*limits, *watching, len(settings) // 2, *settings))
        return numbers, self.copy.program.input_of((job.case,)), text

    def _read(self, path: Path) -> Iterator[Observation]:
        results = io.BytesIO(path.read_bytes() if path.exists() else b"")
        while len(header := results.read(_HEADER.size)) == _HEADER.size:
            status, printed_size, trace_size = _HEADER.unpack(header)
            printed = output.ends(io.BytesIO(results.read(printed_size)))
            trace = Trace.read(self.sites, results.read(trace_size))
            if status == 0:
                yield Observation(
                    "answered", output.answer_in(printed, self.copy.program.conventions.pick), trace
                )
            else:
                yield Observation("spent" if status == _SPENT else "failed", None, trace)
