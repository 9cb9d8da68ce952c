"""The scoreboard: checks each labelled program of a folder, and counts what the reports got right."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from scoring import Marks, Truth, mark, read_truths
from timing import clocked, print_header, print_row

CORPUS = Path(__file__).resolve().parents[1] / "corpus"
ABLATED = Path(__file__).with_name("ablated.py")
SECOND_OPINION = ("--seed", "1", "--runs", "60", "--no-strict")
"""A repair is held against other cases than those that validated it."""


class Result(NamedTuple):
    report: dict[str, Any]
    is_mended: bool
    seconds: float
    log: list[tuple[float, str]]
    """Each line of the debugging log, with the seconds after which it came."""
    earlier_seconds: float = 0
    """Those of an earlier release's check, right afterwards."""

    def seconds_until(self, event: str) -> float:
        """If it never came, they are those of the whole check."""
        return next((seconds for seconds, line in self.log if f"told {event}" in line), self.seconds)


def arguments_for(truth: Truth, path: Path) -> list[str]:
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in truth.rules.items()]
    return ["check", truth.puzzle, str(path), *flags]


def check(command: list[str], truth: Truth) -> Result:
    began, variables = time.perf_counter(), os.environ | {"MALPAN_LOG": "debug", "MALPAN_LOCALE": "en"}
    with tempfile.TemporaryFile() as printed:
        whole = [*command, *arguments_for(truth, truth.path), "--json"]
        with subprocess.Popen(whole, stdout=printed, stderr=subprocess.PIPE, env=variables) as process:
            log = [(time.perf_counter() - began, line.decode().rstrip()) for line in process.stderr or ()]
        seconds = time.perf_counter() - began
        printed.seek(0)
        report = json.loads(printed.read() or sys.exit("\n".join(line for _, line in log)))
    diff = next((finding["diff"] for finding in report["findings"] if finding["diff"]), None)
    return Result(report, diff is not None and is_right_with(diff, truth), seconds, log)


def is_right_with(diff: str, truth: Truth) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(truth.path, folder))
        patched = subprocess.run(["patch", "--binary", "--silent", copy], input=diff.encode(), check=False)
        command = [sys.executable, "-m", "malpan", *arguments_for(truth, copy), *SECOND_OPINION]
        return not patched.returncode and not subprocess.run(command, capture_output=True).returncode


def seconds_of(python: str, truth: Truth) -> float:
    command = [python, "-m", "malpan", *arguments_for(truth, truth.path), "--json"]
    return clocked(lambda: subprocess.run(command, capture_output=True, check=False))[0]


def results_of(
    command: list[str], truths: list[Truth], record: Path | None, earlier_python: str | None
) -> dict[str, Result]:
    """By the name of each program. Those that the record holds are not checked again."""
    known = json.loads(record.read_text()) if record and record.exists() else {}
    results = {name: Result(*fields) for name, fields in known.items()}
    for truth in truths:
        if (name := str(truth.path)) not in results:
            results[name] = check(command, truth)
            if earlier_python and truth.lines:
                results[name] = results[name]._replace(earlier_seconds=seconds_of(earlier_python, truth))
            print(f"{results[name].seconds:5.1f} s  {truth.path.name}", file=sys.stderr, flush=True)
            if record:
                record.write_text(json.dumps(results))
    return results


def slowest_tenth(seconds: list[float]) -> float:
    return sorted(seconds)[len(seconds) * 9 // 10]


def print_waits(results: list[Result]) -> None:
    """Holds the times against those of the earlier release, which tells everything at the end."""
    whole, earlier = [one.seconds for one in results], [one.earlier_seconds for one in results]
    first_cause = median(result.seconds_until("cause") for result in results)
    print_header("wait", "now", "earlier", "ratio", "at most")
    for title, now, before, most in [
        ("the median check", median(whole), median(earlier), 1 / 2),
        ("its first cause", first_cause, median(earlier), 1 / 3),
        ("the slowest tenth", slowest_tenth(whole), slowest_tenth(earlier), 1 / 2),
    ]:
        print_row(title, f"{now:.1f} s", f"{before:.1f} s", f"{now / before:.2f}", f"{most:.2f}")


def print_scores(title: str, scored: list[tuple[Truth, Result]]) -> None:
    marks = [mark(truth, result.report, result.is_mended) for truth, result in scored]
    results = [result for _, result in scored]
    offered = sum(any(finding["diff"] for finding in result.report["findings"]) for result in results)
    whole = [result.seconds for result in results]
    seconds = [median(result.seconds_until(event) for result in results) for event in ("failure", "cause")]
    seconds += [median(whole), slowest_tenth(whole)]
    print_row(
        title,
        len(marks),
        *map(sum, zip(*marks, strict=True)),
        offered - sum(result.is_mended for result in results),
        sum(result.report.get("cut_short", False) for result in results),
        " / ".join(f"{value:.1f}" for value in seconds),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS, help="it holds a truth.toml")
    parser.add_argument("--without", metavar="NAME", help="leave out this pass or operator")
    parser.add_argument("--against", metavar="PYTHON", help="also time the release that this interpreter has")
    parser.add_argument("--record", type=Path, help="keep the reports in this file, and go on from it")
    options = parser.parse_args()
    command = [sys.executable, *([str(ABLATED), options.without] if options.without else ["-m", "malpan"])]
    truths = list(read_truths(options.folder))
    results = results_of(command, truths, options.record, options.against)
    wrong = [(truth, results[str(truth.path)]) for truth in truths if truth.lines]
    counts = [name.replace("_", " ") for name in Marks._fields]
    times = "median seconds to the input / the first cause / the end, and the slowest tenth from"
    print_header("puzzle", "programs", *counts, "false repairs", "cut short", times)
    for title, puzzles in {
        "2048": ("2048", "12094"),
        "yut": ("yut",),
        "all": ("2048", "12094", "yut"),
    }.items():
        if scored := [pair for pair in wrong if pair[0].puzzle in puzzles]:
            print_scores(title, scored)
    if options.against:
        print_waits([result for _, result in wrong])
    right = [results[str(truth.path)].report for truth in truths if not truth.lines]
    accused = sum(report["verdict"] != "passed" and bool(report["findings"]) for report in right)
    print(f"\n{accused} of {len(right)} right programs were accused.")


if __name__ == "__main__":
    main()
