"""The copy that a harness runs: rewritten for each job in Python, and built once in the other languages."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from importlib.resources import files

from .._mutation.layout import edits_of
from .._mutation.mutant import Patch, Span
from .._run.build import BuildError, Copy
from .._run.executable import SourceProgram
from .._source.source import Edit
from . import schemata as switches
from .bounds import Limit
from .cpp import CppProbes
from .probes import Probes
from .python import PythonProbes
from .trace import Focus
from .wraps import Rank, Wrap, copied, insertions

_QUICK_COMPILER = "-XX:TieredStopAtLevel=1 -XX:-DontCompileHugeMethods"
_MOST_BUILDS = 6
_DRIVER = "{built}/malpan_driver.py"


def _runtime(name: str) -> str:
    return files(__package__).joinpath("runtime", name).read_text(encoding="utf-8")


def _driver() -> dict[str, str]:
    return {"malpan_driver.py": _runtime("driver.py"), "malpan_recorder.py": _runtime("recorder.py")}


class Instrumented(ABC):
    program: SourceProgram

    def __init__(self, probes: Probes) -> None:
        self.probes = probes
        self.units = list(probes.code.blocks)
        """The nodes whose work is counted."""
        self.unit_numbers = {block: number for number, block in enumerate(self.units)}

    def has(self, patch: Patch) -> bool:
        return True

    @abstractmethod
    def configured(
        self, cut: Mapping[Limit, int], patches: Sequence[Patch], focus: Focus
    ) -> tuple[list[int], str]:
        """For one job, the number and the value of each switch that is on, and the program's text."""


class Rewritten(Instrumented):
    def __init__(self, original: SourceProgram, probes: PythonProbes, cancelled: threading.Event) -> None:
        super().__init__(probes)
        statements = list(probes.code.block_of)
        self._timing = [
            probes.tick_before(own, number) for number, own in enumerate(statements, len(self.units))
        ]
        self.units += statements
        self._fixed = original.project.edits
        copy = Copy((), "tracing", _driver(), f"{{real_tool}} {_DRIVER} exec {{file}}")
        self.program = original.edited(copy, cancelled)

    def configured(
        self, cut: Mapping[Limit, int], patches: Sequence[Patch], focus: Focus
    ) -> tuple[list[int], str]:
        code = self.probes.code
        wraps = [*self.probes.always, *(self.probes.by_site[site] for site in focus.sites)]
        wraps += [switches.limit_wrap(limit, str(amount), "//") for limit, amount in cut.items()]
        wraps += self._timing if focus.is_timed else []
        kept, edits = wraps, list(self._fixed)
        for patch in patches:
            host = Span.of(patch.host)
            own = edits_of(code, patch, lambda span: self._copied(span, wraps, host))  # noqa: B023
            if patch.is_addition:
                kept = [*kept, Wrap(host, Rank.ADDITION, own[0].text, own[1].text)]
            else:
                kept = [wrap for wrap in kept if wrap.span == host or not host.holds(wrap.span)]
                edits += own
        return [], code.source.edited([*insertions(kept), *edits]).text

    def _copied(self, span: Span, wraps: list[Wrap], host: Span) -> str:
        return copied(self.probes.code.source.data, span, wraps, host)


class Switched(Instrumented):
    def __init__(
        self,
        original: SourceProgram,
        probes: Probes,
        limits: Sequence[Limit],
        patches: Sequence[Patch],
        cancelled: threading.Event,
    ) -> None:
        """The patches that do not compile are dropped. Raises `CompileError` if that does not help."""
        super().__init__(probes)
        self._limits = {limit: number for number, limit in enumerate(limits)}
        self._switches = {
            own: number for number, own in enumerate(dict.fromkeys(p.switch for p in patches), len(limits))
        }
        wraps = [*probes.always, *probes.by_site]
        wraps += (
            switches.limit_wrap(own, f"{probes.recorder}on[{n}]", "/") for own, n in self._limits.items()
        )
        in_copies = [wrap for wrap in wraps if wrap.rank != Rank.PROBE]
        guards = {
            number: switches.guard(probes, own, number, in_copies) for own, number in self._switches.items()
        }
        self._holders = {own: held for own in self._switches if (held := switches.holder(probes.code, own))}
        holders = enumerate(dict.fromkeys(self._holders.values()), len(limits) + len(self._switches))
        self._bypasses = {held: number for number, held in holders}
        bypasses = {
            n: switches.guard(probes, held, n, in_copies, is_bypass=True)
            for held, n in self._bypasses.items()
        }
        guards = bypasses | guards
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
                # An error that names no switch, such as a method that has grown too large, costs the odder
                # half.
                dropped = (
                    set(switches.blamed(text, project.file_name, error.said))
                    or list(guards)[len(guards) // 2 :]
                )
                guards = {
                    number: own for number, own in guards.items() if number not in dropped and builds_left > 1
                }
        self._switches = {own: number for own, number in self._switches.items() if number in guards}

    def _copy(self, edits: list[Edit], original: SourceProgram) -> Copy:
        own_start = original.project.language.start
        if isinstance(self.probes, CppProbes):
            head = Edit.at(0, _runtime("probes.hpp") + self.probes.accessors())
            support = _driver() | {"malpan-recorder.cpp": _runtime("recorder.cpp")}
            return Copy([head, *edits], "tracing", support, f"{{python}} {_DRIVER} spawn {own_start}")
        if self.probes.code.grammar == "java":
            support = {
                f"malpan/{name}.java": _runtime(f"{name}.java") for name in ("Recorder", "Loader", "Driver")
            }
            start = own_start.replace("{main}", f"{_QUICK_COMPILER} malpan.Driver {{built}} {{main}}")
            return Copy(edits, "tracing", support, start)
        start = own_start.replace("./{file}", "--require {built}/malpan-recorder.cjs ./{file}")
        support = _driver() | {"malpan-recorder.cjs": _runtime("recorder.cjs")}
        return Copy(edits, "tracing", support, f"{{python}} {_DRIVER} spawn {start}")

    def has(self, patch: Patch) -> bool:
        return patch.switch in self._switches

    def configured(
        self, cut: Mapping[Limit, int], patches: Sequence[Patch], focus: Focus
    ) -> tuple[list[int], str]:
        settings = [(self._limits[limit], amount) for limit, amount in cut.items()]
        settings += ((self._switches[patch.switch], switches.BIAS + patch.value) for patch in patches)
        settings += ((self._bypasses[held], 1) for own in patches if (held := self._holders.get(own.switch)))
        return [number for setting in settings for number in setting], ""
