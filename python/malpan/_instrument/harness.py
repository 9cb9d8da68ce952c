"""Runs an instrumented copy of a program many times over, at little cost for each run."""

import io
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial

from .._run.submission import output
from .._trials.runner import Runner
from .channel import Channel, Reply
from .copies import Instrumented
from .job import Job, Observation
from .trace import Trace

_MOST_BYTES = 24 << 20
"""Of one trace, whose file counts as output of its driver."""
_MOST_BYTES_IN_ALL = 384 << 20
"""Of the traces of one call, which this process has to hold."""
_TICKS_A_SECOND = 500_000
"""No language is slower. A job that takes longer than this allows is stuck where no tick is."""
_SPARE_SECONDS = 5
"""For a busy machine, and for loading the program."""
_TICKS_A_LOOK = 30
"""To note the boards at a site takes about as long as so many ticks."""
_OUTPUTS_KEPT = 512
"""Thousands of jobs print a few hundred different scores, and decoding one takes a good part of a job."""
_SPENT = 3
"""The status of a job that has used up its fuel."""


class Harness:
    """Runs jobs on one copy.

    It keeps a driver for each worker, since starting one costs more than most batches of jobs.
    """

    def __init__(self, copy: Instrumented, runner: Runner, output_file: str) -> None:
        """`output_file` is where the program writes its answer, if it does not print it."""
        self.copy, self._runner = copy, runner
        self._variables = {
            "MALPAN_INPUTS": "\n".join(copy.program.input_files()),
            "MALPAN_OUTPUT": output_file,
        }
        self._idle: list[Channel] = []
        self._busy: set[Channel] = set()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def run(self, jobs: Sequence[Job]) -> list[Observation]:
        observed, waiting, cancelled = dict[int, Observation](), deque(enumerate(jobs)), threading.Event()
        most_bytes = min(_MOST_BYTES, _MOST_BYTES_IN_ALL // max(1, len(jobs)))
        keeper = self.copy.program.workspace.keeper

        def work() -> None:
            for number, job in _taken(waiting):
                ticks = job.fuel * min(1 + len(job.focus.sites), _TICKS_A_LOOK)
                seconds = _SPARE_SECONDS + ticks / _TICKS_A_SECOND
                ask = partial(self._ask, self._fields(job, most_bytes), seconds, cancelled)
                observed[number] = self._observation(keeper.undisturbed(ask, cancelled))

        workers = max(1, min(self._runner.workers, len(jobs)))
        with ThreadPoolExecutor(workers) as pool:
            try:
                for worker in [pool.submit(work) for _ in range(workers)]:
                    self._runner.wait(worker)
            except BaseException:
                waiting.clear()
                cancelled.set()
                for channel in list(self._busy):
                    channel.stop()
                raise
        return [observed[number] for number in range(len(jobs))]

    def _ask(self, fields: Sequence[str], seconds: float, cancelled: threading.Event) -> Reply | None:
        self._busy.add(channel := self._free_channel())
        try:
            return None if cancelled.is_set() else channel.ask(fields, seconds)
        finally:
            self._busy.remove(channel)
            self._idle.append(channel)

    def _free_channel(self) -> Channel:
        """The driver that was used last and still takes jobs, or else a new one."""
        with suppress(IndexError):
            while not (channel := self._idle.pop()).takes_jobs:
                channel.close()
            return channel
        return Channel(self.copy.program, self._variables)

    def _fields(self, job: Job, most_bytes: int) -> tuple[str, str, str]:
        focus = job.focus
        settings, text = self.copy.configured(job)
        numbers = [focus.is_timed, job.fuel, most_bytes, len(self.copy.units), focus.side, focus.layout]
        for items in (*job.schedule, focus.sites, settings):
            numbers += [len(items), *items]
        return " ".join(str(int(number)) for number in numbers), self.copy.program.input_of((job.case,)), text

    def _observation(self, reply: Reply | None) -> Observation:
        if reply is None:
            return Observation("failed", None, Trace())
        trace = Trace.read(reply.trace, len(self.copy.units))
        if reply.status:
            return Observation("spent" if reply.status == _SPENT else "failed", None, trace)
        return Observation("answered", _answer_in(reply.printed, self.copy.program.conventions.pick), trace)


@lru_cache(maxsize=_OUTPUTS_KEPT)
def _answer_in(printed: bytes, pick: output.Picker) -> str:
    return output.answer_in(output.ends(io.BytesIO(printed)), pick)


def _taken(waiting: deque[tuple[int, Job]]) -> Iterator[tuple[int, Job]]:
    """Yields the waiting jobs until none is left. Several threads may take from one queue."""
    with suppress(IndexError):
        while True:
            yield waiting.popleft()
