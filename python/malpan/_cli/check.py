"""`malpan check`."""

import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rich.cells import cell_len, set_cell_size

from .._cases.puzzle import Puzzle
from .._check.settings import Settings
from .._checking import check_puzzle
from .._errors import InputError, refusal
from .._messages import Message
from .._run.languages import by_name
from .._values.report import Report
from .._views import roster
from .._views.printable import printable
from .._views.report import page, summary, text
from .._views.terminal import show
from . import BAD_INPUT, FAILED, OUT_OF_TIME, discard_output, is_closed_pipe, print_json, tell
from .files import (
    input_files,
    read_cases,
    refuse_to_overwrite,
    require_new_page,
    require_right_answers,
    write_all,
)
from .interruption import interruptible
from .submissions import sort_out


def settings_of(puzzle: Puzzle[Any], options: Namespace) -> Settings:
    given = [(case, name) for name in input_files(options.input) for case in _given_cases(puzzle, name)]
    return Settings(
        options.runs,
        options.timeout,
        options.time_limit,
        options.seed,
        progress=True,
        language=options.language,
        inputs=[case for case, _ in given] or None,
        strict=options.strict,
        keep_going=options.keep_going,
        input_files=tuple(None if name == "-" else name for _, name in given),
        shows_game=options.show,
    )


def _given_cases(puzzle: Puzzle[Any], name: str) -> list[Any]:
    """The cases of a file."""
    cases = []
    for place, value in read_cases(puzzle, [name]):
        try:
            cases.append(puzzle.as_case(value))
        except InputError as error:
            raise refusal("in-file", name=place, cause=error) from None
    require_right_answers(puzzle, name, cases)
    return cases


def _status(report: Report) -> int:
    return {"passed": 0, "inconclusive": OUT_OF_TIME}.get(report.verdict, FAILED)


def run(puzzle: Puzzle[Any], options: Namespace) -> tuple[int, Callable[[], None]]:
    settings = settings_of(puzzle, options)
    if len(options.programs) > 1 or any(map(os.path.isdir, options.programs)):
        return _check_all(puzzle, settings, options), lambda: None
    require_new_page(options.html)
    report = _check(puzzle, options.command or options.programs[0], settings, options.json)

    def finish() -> None:
        try:
            if options.html:
                write_all({options.html: page(report)})
        finally:
            print_json(report.to_dict()) if options.json else show(lambda width, _: text(report, width))

    return _status(report), finish


def _check(puzzle: Puzzle[Any], solution: Any, settings: Settings, as_json: bool) -> Report:
    found: list[Report] = []

    def tell_failure() -> None:
        for report in found:
            if as_json:
                print_json(report.to_dict())
            tell(Message("interrupted", report=report))

    # A name with a line break is still a name.
    is_odd_name = isinstance(solution, str) and not solution.isprintable()
    given = Path(solution) if is_odd_name else solution
    return interruptible(lambda: check_puzzle(puzzle, given, settings, found.append), tell_failure)


def _check_all(puzzle: Puzzle[Any], settings: Settings, options: Namespace) -> int:
    if missing := next((name for name in options.programs if not os.path.exists(name)), None):
        raise refusal("no-such-file", path=missing)
    names, skipped = sort_out(options.programs, options.language and by_name(options.language))
    printer = _Printer([*names, *skipped], options.json, is_numbered=settings.keep_going)
    for name, why in skipped.items():
        printer.skipped(name, why)
    if not names:
        raise refusal("no-sources", path=options.programs[0])
    page_names = roster.page_names(names)
    _require_new_site(options.html, [roster.INDEX, *page_names.values()])
    reports, statuses = [], set()
    for name in names:
        try:
            reports.append(report := _check(puzzle, name, settings, options.json))
        except (InputError, OSError) as error:  # Its compiler may be missing, and the others' not.
            statuses.add(BAD_INPUT)
            skipped[name] = Message("not-checked", cause=error)
            tell(Message("in-file", name=name, cause=skipped[name]))
        else:
            statuses.add(_status(report))
            printer.checked(report, len(reports))
    printer.lines(roster.failure_table(reports))
    printer.lines(roster.totals(reports, len(skipped)))
    if options.html:
        files = roster.site(" ".join(options.programs), reports, skipped, page_names)
        write_all({os.path.join(options.html, name): page for name, page in files.items()}, options.html)
    return next((status for status in (BAD_INPUT, FAILED, OUT_OF_TIME) if status in statuses), 0)


def _require_new_site(folder: str | None, names: list[str]) -> None:
    if folder and os.path.lexists(folder) and not os.path.isdir(folder):
        raise refusal("not-a-folder", path=folder)
    refuse_to_overwrite([os.path.join(folder, name) for name in names] if folder else [])


class _Printer:
    """Prints a line for each file as soon as it is known. With JSON, all that is no report goes to
    standard error."""

    def __init__(self, names: list[str], as_json: bool, is_numbered: bool) -> None:
        self._as_json, self._is_numbered = as_json, is_numbered
        self._width = max((cell_len(printable(name)) for name in names), default=0)

    def checked(self, report: Report, number: int) -> None:
        if self._as_json:
            self._attempt(lambda: print_json(report.to_dict()))
        else:
            self._row(str(number), report.program or "", summary(report))

    def skipped(self, name: str, why: Message) -> None:
        said = Message("skipped", why=why)
        if self._as_json:
            tell(Message("in-file", name=name, cause=said))
        else:
            self._row("", name, said.text())

    def lines(self, lines: list[str]) -> None:
        for line in ["", *lines] if lines and not self._as_json else ():
            self._line(line)

    def _row(self, number: str, name: str, said: str) -> None:
        label = f"{number:>3}  " if self._is_numbered else ""
        self._line(f"{label}{set_cell_size(printable(name), self._width)}  {said}")

    def _line(self, line: str) -> None:
        self._attempt(lambda: print(printable(line).replace("\n", " "), flush=True))

    def _attempt(self, printing: Callable[[], None]) -> None:
        try:
            printing()
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            discard_output()  # The status must still tell of every program.
