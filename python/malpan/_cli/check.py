"""`malpan check`."""

import json
import os
import signal
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .._check.findings import news
from .._check.session import Settings, check_puzzle
from .._errors import InputError, refusal
from .._puzzles.base import Puzzle
from .._report import Report
from .._run.languages import by_name, by_suffix
from .._views.report import printable, summary, text
from .._views.terminal import show
from . import tell
from .files import read_cases


def _files(name: str, is_wanted: Callable[[Path], bool], if_none: str) -> list[str]:
    """A folder stands for the files in it and below it, hidden ones excepted."""
    if not os.path.isdir(name):
        return [name]
    found = (
        path.relative_to(name) for path in sorted(Path(name).rglob("*")) if path.is_file() and is_wanted(path)
    )
    if names := [
        os.path.join(name, path) for path in found if not any(part[0] == "." for part in path.parts)
    ]:
        return names
    raise refusal(if_none, path=name)


def settings_of(puzzle: Puzzle[Any], options: Namespace) -> Settings:
    names = [
        file
        for name in options.input
        for file in _files(name, lambda path: path.suffix == ".in", "no-in-files")
    ]
    inputs = []
    for place, value in read_cases(puzzle, names):
        try:
            inputs.append(puzzle.as_case(value))
        except InputError as error:
            raise refusal("in-file", name=place, cause=error) from None
    limits = options.runs, options.timeout, options.time_limit
    return Settings(*limits, options.seed, True, options.language, inputs or None, options.strict)


def run(puzzle: Puzzle[Any], options: Namespace) -> tuple[int, Callable[[], None]]:
    # The program's processes do not get our signals, so these too have to pass through the clean-up.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    language = options.language and by_name(options.language)
    settings = settings_of(puzzle, options)
    if len(options.programs) > 1 or any(map(os.path.isdir, options.programs)):

        def is_source(path: Path) -> bool:
            return path.suffix in language.suffixes if language else by_suffix(path.suffix) is not None

        names = [file for name in options.programs for file in _files(name, is_source, "no-sources")]
        return _check_all(puzzle, names, settings, options.json), lambda: None
    report = _check(puzzle, options.command or options.programs[0], settings, options.json, not options.json)
    print_report = _print_json if options.json else lambda report: show(lambda width: text(report, width))
    return int(report.verdict != "passed"), lambda: print_report(report)


def _print_json(report: Report) -> None:
    print(json.dumps(report.to_dict()), flush=True)


def _check(
    puzzle: Puzzle[Any], solution: Any, settings: Settings, as_json: bool, tells_at_once: bool
) -> Report:
    found: list[Report] = []

    def announce(report: Report) -> bool:
        found.append(report)
        if tells_at_once:
            tell(news(report))
        return True

    try:
        # A name with a line break is still a name.
        is_odd_name = isinstance(solution, str) and not solution.isprintable()
        return check_puzzle(puzzle, Path(solution) if is_odd_name else solution, settings, announce)
    except KeyboardInterrupt:
        if as_json and found:
            _print_json(found[0])
        raise


def _check_all(puzzle: Puzzle[Any], names: list[str], settings: Settings, as_json: bool) -> int:
    if missing := next((name for name in names if not os.path.exists(name)), None):
        raise refusal("no-such-file", path=missing)
    status, width = 0, max(map(len, names))
    for name in names:
        try:
            line = summary(report := _check(puzzle, name, settings, as_json, tells_at_once=False))
        except (InputError, OSError) as error:  # Its compiler may be missing, and the others' not.
            line = str(error)
            report = Report(
                verdict="compile-error", runs=0, seed=settings.seed, error_output=line, program=name
            )
        status |= report.verdict != "passed"
        if as_json:
            _print_json(report)
        else:
            print(printable(f"{name:{width}}  {line}").replace("\n", " "), flush=True)
    return status
