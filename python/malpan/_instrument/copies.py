"""The copy that a harness runs: rewritten for each job in Python, and built once in the other languages."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache, partial
from importlib.resources import files
from itertools import chain

from .._mutation.layout import edits_of
from .._mutation.mutant import Patch, Span
from .._run.build import BuildError, Copy
from .._run.executable import SourceProgram
from .._source.source import Edit
from . import schemata
from .bounds import Bound
from .cpp import CppInstrumentation
from .instrumentation import Instrumentation
from .job import Cut, Focus, Job
from .python import PythonInstrumentation
from .wraps import Rank, Wrap, copied, insertions

_log = logging.getLogger("malpan")
_LOGGED = 400
"""Characters of a compiler's complaint: enough for its first error."""
_QUICK_COMPILER = "-XX:TieredStopAtLevel=1 -XX:-DontCompileHugeMethods"
_MOST_BUILDS = 6
"""A compiler names all the faults of one kind at once, so few rounds are needed."""
_TEXTS_KEPT = 256
"""More than a round of the search for edits has mutants."""
_DRIVER = "{built}/malpan_driver.py"


def _runtime(name: str) -> str:
    return files(__package__).joinpath("runtime", name).read_text(encoding="utf-8")


def _driver() -> dict[str, str]:
    return {"malpan_driver.py": _runtime("driver.py"), "malpan_recorder.py": _runtime("recorder.py")}


class Instrumented(ABC):
    program: SourceProgram

    def __init__(self, instrumentation: Instrumentation) -> None:
        self.instrumentation = instrumentation
        self.units = list(instrumentation.code.blocks)
        """The nodes whose work is counted."""

    def has(self, patch: Patch) -> bool:
        return True

    @abstractmethod
    def configured(self, job: Job) -> tuple[list[int], str]:
        """The number and the value of each switch that is on, and the program's text."""


class Rewritten(Instrumented):
    def __init__(
        self, original: SourceProgram, instrumentation: PythonInstrumentation, cancelled: threading.Event
    ) -> None:
        super().__init__(instrumentation)
        statements = enumerate(instrumentation.code.block_of, len(self.units))
        self._timing = [instrumentation.tick_before(statement, number) for number, statement in statements]
        self.units += instrumentation.code.block_of
        self._fixed = original.project.edits
        self._text = lru_cache(maxsize=_TEXTS_KEPT)(self._rewritten)
        copy = Copy((), "tracing", _driver(), f"{{real_tool}} {_DRIVER} exec {{file}}")
        self.program = original.edited(copy, cancelled)

    def configured(self, job: Job) -> tuple[list[int], str]:
        return [], self._text(job.cut, job.schedule.choices, job.focus._replace(side=0), job.patches)

    def _rewritten(self, cut: Cut, choices: Sequence[int], focus: Focus, patches: Sequence[Patch]) -> str:
        code = self.instrumentation.code
        wraps = [*self.instrumentation.always, *(self.instrumentation.by_site[site] for site in focus.sites)]
        wraps += (wrap for choice in choices for wrap in self.instrumentation.by_choice[choice])
        wraps += (schemata.bound_wrap(code, bound, str(amount)) for bound, amount in cut.amounts().items())
        wraps += self._timing if focus.is_timed else []
        kept, edits = wraps, list(self._fixed)
        for patch in patches:
            host = Span.of(patch.host)
            made = edits_of(code, patch, partial(copied, code.source.data, wraps=wraps, host=host))
            if patch.is_addition:
                kept = [*kept, Wrap(host, Rank.ADDITION, made[0].text, made[1].text)]
            else:
                kept = [wrap for wrap in kept if wrap.span == host or not host.holds(wrap.span)]
                edits += made
        return code.source.edited([*insertions(kept), *edits]).text


class Switched(Instrumented):
    def __init__(
        self,
        original: SourceProgram,
        instrumentation: Instrumentation,
        bounds: Sequence[Bound],
        patches: Sequence[Patch],
        cancelled: threading.Event,
    ) -> None:
        """The patches that do not compile are dropped. Raises `CompileError` if that does not help."""
        super().__init__(instrumentation)
        self._bounds = {bound: number for number, bound in enumerate(bounds)}
        switches = dict.fromkeys(patch.switch for patch in patches)
        self._switches = {switch: number for number, switch in enumerate(switches, len(bounds))}
        wraps = [*instrumentation.always, *instrumentation.by_site, *chain(*instrumentation.by_choice)]
        for bound, number in self._bounds.items():
            wraps.append(
                schemata.bound_wrap(instrumentation.code, bound, f"{instrumentation.recorder}on[{number}]")
            )
        guards = {
            number: schemata.guard(instrumentation, switch, number, wraps)
            for switch, number in self._switches.items()
        }
        for builds_left in reversed(range(_MOST_BUILDS)):
            copy = self._copy(insertions([*wraps, *guards.values()]), original)
            try:
                self.program = original.edited(copy, cancelled)
                break
            except BuildError as error:
                if not guards or cancelled.is_set():
                    raise
                project = original.project
                text = project.source.edited([*project.edits, *copy.edits]).text
                # An error that names no switch, such as a method that is too large, costs the dearer half.
                blamed = set(schemata.blamed(text, project.file_name, error.said))
                _log.debug(
                    "%d of %d patches do not compile: %s", len(blamed), len(guards), str(error)[:_LOGGED]
                )
                # Of nested choices that differ in type, javac names only the outermost.
                if builds_left < _MOST_BUILDS - 1:
                    hosts = {switch.host for switch, number in self._switches.items() if number in blamed}
                    blamed.update(number for switch, number in self._switches.items() if switch.host in hosts)
                dropped = blamed or list(guards)[len(guards) // 2 :]
                guards = {
                    number: guards[number] for number in guards if number not in dropped and builds_left > 1
                }
        self._switches = {switch: number for switch, number in self._switches.items() if number in guards}

    def _copy(self, edits: list[Edit], original: SourceProgram) -> Copy:
        start = original.project.language.start
        if isinstance(self.instrumentation, CppInstrumentation):
            head = Edit.at(0, _runtime("instrumentation.hpp") + self.instrumentation.accessors())
            support = _driver() | {"malpan-recorder.cpp": _runtime("recorder.cpp")}
            return Copy([head, *edits], "tracing", support, f"{{python}} {_DRIVER} spawn {start}")
        if self.instrumentation.code.grammar == "java":
            support = {
                f"malpan/{name}.java": _runtime(f"{name}.java") for name in ("Recorder", "Loader", "Driver")
            }
            start = start.replace("{main}", f"{_QUICK_COMPILER} malpan.Driver {{built}} {{main}}")
            return Copy(edits, "tracing", support, start)
        support = {f"malpan-{name}": _runtime(name) for name in ("driver.cjs", "recorder.cjs")}
        return Copy(
            edits, "tracing", support, start.replace("./{file}", "{built}/malpan-driver.cjs ./{file}")
        )

    def has(self, patch: Patch) -> bool:
        return patch.switch in self._switches

    def configured(self, job: Job) -> tuple[list[int], str]:
        settings = [(self._bounds[bound], amount) for bound, amount in job.cut.amounts().items()]
        settings += ((self._switches[patch.switch], schemata.BIAS + patch.value) for patch in job.patches)
        return list(chain(*settings)), ""
