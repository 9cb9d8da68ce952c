"""`malpan check`."""

import os
import threading
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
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
from .._views.report import report_page, summary
from . import BAD_INPUT, FAILED, OUT_OF_TIME, print_json, tell
from .files import (
    input_files,
    read_cases,
    refuse_to_overwrite,
    require_new_page,
    require_right_answers,
    write_all,
)
from .interruption import interruptible
from .streaming import Stream, despite_closed_pipe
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


def files_of(report: Report, options: Namespace) -> dict[str, str]:
    """The texts that `--html` and `--save` ask for, by the names of their files."""
    files = {options.html: options.html and report_page(report), options.save: report.input}
    return {name: text for name, text in files.items() if name and text}


def _status(report: Report) -> int:
    return {"passed": 0, "inconclusive": OUT_OF_TIME}.get(report.verdict, FAILED)


def run_command(puzzle: Puzzle[Any], options: Namespace) -> tuple[int, Callable[[], None]]:
    settings = settings_of(puzzle, options)
    if len(options.programs) > 1 or any(map(os.path.isdir, options.programs)):
        return _check_all(puzzle, settings, options), lambda: None
    require_new_page(options.html)
    require_new_page(options.save)
    stream = Stream()

    def print_rest(report: Report) -> None:
        print_json(report.to_dict()) if options.json else stream.finish(report)

    on_news = (lambda _: None) if options.json else stream.grow
    report = _check(puzzle, options.command or options.programs[0], settings, on_news, print_rest)

    def finish() -> None:
        try:
            write_all(files_of(report, options))
        finally:
            print_rest(report)

    return _status(report), finish


def _check(
    puzzle: Puzzle[Any],
    solution: Any,
    settings: Settings,
    on_news: Callable[[Report], None],
    on_interruption: Callable[[Report], None],
) -> Report:
    """Checks one program. At a signal, `on_interruption` is given what is known, if a failure is."""
    reports, stopped = list[Report](), threading.Event()

    def hear(report: Report) -> None:
        if not stopped.is_set():
            reports.append(report)
            on_news(report)

    def last_words() -> None:
        for report in reports[-1:]:
            on_interruption(replace(report, cut_short=True))

    # A name with a line break is still a name.
    is_odd_name = isinstance(solution, str) and not solution.isprintable()
    given = Path(solution) if is_odd_name else solution
    return interruptible(
        lambda: check_puzzle(puzzle, given, settings, reports.append, hear), stopped, last_words
    )


def _check_all(puzzle: Puzzle[Any], settings: Settings, options: Namespace) -> int:
    if missing := next((name for name in options.programs if not os.path.exists(name)), None):
        raise refusal("no-such-file", path=missing)
    if options.save:
        raise refusal("save-of-several")
    names, skipped = sort_out(options.programs, options.language and by_name(options.language))
    printer = _Printer([*names, *skipped], options.json, is_numbered=settings.keep_going)
    for name, why in skipped.items():
        printer.skipped(name, why)
    if not names:
        raise refusal("no-sources", path=options.programs[0])
    page_names = roster.page_names(names)
    _require_new_site(options.html, [roster.INDEX, *page_names.values()])
    reports, statuses = list[Report](), set[int]()
    for number, name in enumerate(names, 1):
        labelled = settings._replace(
            label=Message("one-of", number=number, count=len(names), name=printable(name))
        )
        try:
            report = _check(
                puzzle, name, labelled, lambda _: None, partial(printer.checked, number=len(reports) + 1)
            )
            reports.append(report)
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
            despite_closed_pipe(lambda: print_json(report.to_dict()))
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
        despite_closed_pipe(lambda: print(printable(line).replace("\n", " "), flush=True))
