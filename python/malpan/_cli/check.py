"""`malpan check`."""

import json
import os
import signal
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .._cases.puzzle import Puzzle
from .._check.settings import Settings
from .._checking import check_puzzle
from .._errors import InputError, refusal
from .._messages import Message
from .._run.languages import by_name, by_suffix
from .._text.decode import OUTPUT, decode, quoted
from .._values.report import Report
from .._views.describe import news
from .._views.printable import printable
from .._views.report import summary, text
from .._views.terminal import show
from . import BAD_INPUT, FAILED, OUT_OF_TIME, discard_output, is_closed_pipe, tell
from .files import read_bytes, read_cases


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
    inputs = [case for name in names for case in _given_cases(puzzle, name)]
    limits = options.runs, options.timeout, options.time_limit
    return Settings(*limits, options.seed, True, options.language, inputs or None, options.strict)


def _given_cases(puzzle: Puzzle[Any], name: str) -> list[Any]:
    """The cases of a file. If a test set has their answers beside it, those must be the right ones."""
    cases = []
    for place, value in read_cases(puzzle, [name]):
        try:
            cases.append(puzzle.as_case(value))
        except InputError as error:
            raise refusal("in-file", name=place, cause=error) from None
    answer_file = f"{name.removesuffix('.in')}.out"
    if name.endswith(".in") and os.path.isfile(answer_file):
        found = " ".join(decode(read_bytes(answer_file), OUTPUT).split())
        expected = " ".join(str(puzzle.answer(case)) for case in cases)
        if found != expected:
            raise refusal("other-answer", path=answer_file, found=quoted(found), expected=quoted(expected))
    return cases


def _status(report: Report) -> int:
    return {"passed": 0, "inconclusive": OUT_OF_TIME}.get(report.verdict, FAILED)


def run(puzzle: Puzzle[Any], options: Namespace) -> tuple[int, Callable[[], None]]:
    # The program's processes do not get our signals, so these too have to pass through the clean-up.
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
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
    return _status(report), lambda: print_report(report)


def _print_json(report: Report) -> None:
    print(json.dumps(report.to_dict()), flush=True)


def _check(
    puzzle: Puzzle[Any], solution: Any, settings: Settings, as_json: bool, tells_at_once: bool
) -> Report:
    found: list[Report] = []

    def announce(report: Report) -> None:
        found.append(report)
        if tells_at_once:
            tell(news(report))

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
    statuses, width = set(), max(map(len, names))
    for name in names:
        try:
            report = _check(puzzle, name, settings, as_json, tells_at_once=False)
        except (InputError, OSError) as error:  # Its compiler may be missing, and the others' not.
            statuses.add(BAD_INPUT)
            tell(Message("in-file", name=name, cause=Message("not-checked", cause=error)))
            continue
        statuses.add(_status(report))
        line = json.dumps(report.to_dict()) if as_json else f"{name:{width}}  {summary(report)}"
        try:
            print(printable(line).replace("\n", " "), flush=True)
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            discard_output()  # The status must still tell of every program.
    return next((status for status in (BAD_INPUT, FAILED, OUT_OF_TIME) if status in statuses), 0)
