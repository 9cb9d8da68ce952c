"""Runs a program so that it leaves a trace."""

import json
import threading
from importlib.resources import files
from typing import Any, NamedTuple

from .._errors import InputError
from .._run.build import Copy
from .._run.executable import SourceProgram
from .._run.function import Function
from .._run.program import CompileError, Run
from .._run.project import Project
from .._run.source import Edit
from .._trials.trials import Trial, Trials
from . import function, python
from .cpp import CppProbes
from .java import JavaProbes
from .trace import MOST_BYTES, Focus, Site, Trace


class _Instrumented(NamedTuple):
    program: SourceProgram
    sites: list[Site]


def resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _copy(project: Project, focus: Focus) -> tuple[Copy, list[Site]] | None:
    """The copy that records its run, and its sites."""
    source = project.source
    if source.grammar == "python":
        plan, sites = python.plan(source.text, focus)
        support = {"malpan-tracer.py": resource("tracer.py"), "malpan-plan.json": json.dumps(plan)}
        return Copy(
            (), "tracing", support, start="{real_tool} malpan-tracer.py {file} malpan-plan.json"
        ), sites
    if source.grammar == "cpp":
        cpp = CppProbes(source, focus)
        edits = [Edit.at(0, resource("probes.hpp")), *cpp.edits()]
        return Copy(edits, "tracing", {"malpan-recorder.cpp": resource("recorder.cpp")}), cpp.sites
    if source.grammar == "java":
        java = JavaProbes(source, focus)
        return Copy(
            [*java.edits(), Edit.at(len(source.data), resource("recorder.java"))], "tracing"
        ), java.sites
    return None


class Watcher:
    """Builds the copy once, for the first focus that it is given. Later ones must be of the same kind."""

    def __init__(self, trials: Trials[Any]) -> None:
        self._program, self._runner = trials.program, trials.runner
        self._is_built = False
        self._copy: _Instrumented | None = None

    def watch(self, trial: Trial[Any], focus: Focus) -> Trace | None:
        """There is a trace only if the watched run gave the program's own answer."""
        run, trace = self._runner.alone(lambda cancelled: self._record(trial.case, focus, cancelled))
        return trace if (run.failure, run.answer) == (None, trial.run.answer) else None

    def _record(self, case: Any, focus: Focus, cancelled: threading.Event) -> tuple[Run, Trace | None]:
        program = self._program
        if isinstance(program, Function):
            return function.watch(lambda: program.run(case, cancelled), focus)
        if isinstance(program, SourceProgram) and not self._is_built:
            self._copy, self._is_built = _instrumented(program, focus, cancelled), True
        if self._copy is None:
            return Run(), None
        file = self._copy.program.setting.scratch / "trace"
        file.unlink(missing_ok=True)
        side, offset = focus.settings
        run = self._copy.program.run(
            case, cancelled, {"MALPAN_WATCH": f"{side} {offset} {MOST_BYTES} {file}"}
        )
        return run, Trace(self._copy.sites, file.read_bytes()) if file.exists() else None


def _instrumented(program: SourceProgram, focus: Focus, cancelled: threading.Event) -> _Instrumented | None:
    try:
        made = _copy(program.project, focus)
        return made and _Instrumented(program.edited(made[0], cancelled), made[1])
    except (CompileError, InputError, RecursionError):
        return None
