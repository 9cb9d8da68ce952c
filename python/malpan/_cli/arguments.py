"""The commands, their flags and their help."""

import argparse
from collections.abc import Callable
from functools import partial

from .. import _defaults, _native
from .._puzzles import NAMES

RULE_OPTIONS = ("max_moves", "dice_count", "pieces")
# Asking the terminal for its width would cost an import at every start.
_FORMATTER = partial(argparse.RawDescriptionHelpFormatter, width=80)

_OVERVIEW = """\
examples:
  malpan solve 12100 < input.txt     print what the judge expects
  malpan solve yut --show input.txt  show the best play
  malpan check 2048 my.py            find an input on which my.py is wrong
  malpan tests yut my-tests          write a test set

exit status: 0 done, 1 the checked program failed, 2 bad input or usage,
3 out of time, 130 interrupted"""
_SOLVE = """\
examples:
  malpan solve 12100 < input.txt
  malpan solve 2048 boards.txt --max-moves 12 --timeout 30
  echo 1 2 3 4 1 2 3 4 1 2 | malpan solve yut --show
  malpan solve yut games.txt --html games.html

Input may be the judge's, a bare grid or an array literal, one case or several."""
_CHECK = """\
examples:
  malpan check 2048 my.py
  malpan check yut Main.java --runs 500
  malpan check 12094 -- node solution.js

The program runs with your rights: this is no sandbox."""
_TESTS = """\
examples:
  malpan tests 12100 test
  malpan tests 2048 seven-moves --max-moves 7 --count 30 --seed 1"""


def _whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and len(text) < 30 and lowest <= int(text) <= highest):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {lowest} to {highest}")
        return int(text)

    return convert


def _seconds(text: str) -> float:
    try:
        return _native.check_seconds("", float(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, 0 or more") from None


def _add_command(
    commands: "argparse._SubParsersAction[argparse.ArgumentParser]", name: str, summary: str, examples: str
) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=examples,
        formatter_class=_FORMATTER,
        allow_abbrev=False,
    )
    puzzles = "2048 or yut, or the judge's number: 12100, 12094 (ten moves), 17825"
    parser.add_argument("puzzle", metavar="PUZZLE", choices=NAMES, help=puzzles)
    add_rule = partial(parser.add_argument_group("rules").add_argument, metavar="N")
    add_rule(
        "--max-moves",
        type=_whole_number(0, _native.MAX_MOVES),
        help=f"2048: the most moves ({_defaults.MOVES}; 10 for 12094)",
    )
    add_rule(
        "--dice-count",
        type=_whole_number(1, _native.MAX_DICE),
        help=f"yut: the dice in a game ({_defaults.DICE})",
    )
    add_rule(
        "--pieces", type=_whole_number(1, _native.MAX_PIECES), help=f"yut: the pieces ({_defaults.PIECES})"
    )
    return parser


def parse(words: list[str]) -> tuple[str, argparse.Namespace]:
    """The command and its options. Bad usage ends the process with status 2."""
    top = argparse.ArgumentParser(
        prog="malpan",
        description="Solves 2048 without new tiles and dice yut exactly, and checks programs that try to.",
        epilog=_OVERVIEW,
        formatter_class=_FORMATTER,
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"malpan {_native.VERSION}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    add_seconds = partial(argparse.ArgumentParser.add_argument, type=_seconds, metavar="SECONDS")
    add_seed = partial(
        argparse.ArgumentParser.add_argument,
        type=_whole_number(0, _defaults.LAST_SEED),
        default=_defaults.SEED,
        metavar="N",
    )

    solve = _add_command(commands, "solve", "print the answer to each case, one a line", _SOLVE)
    solve.add_argument(
        "files", nargs="*", default=["-"], metavar="FILE", help="without any, standard input is read"
    )
    add_seconds(solve, "--timeout", help="give up after this long in all")
    solve.add_argument("--strict", action="store_true", help="validate")
    form = solve.add_mutually_exclusive_group()
    form.add_argument("--show", action="store_true", help="print the best play, move by move")
    form.add_argument("--json", action="store_true", help="print an object a line: input, answer, moves")
    solve.add_argument("--html", metavar="OUT", help="also write the plays to a new web page")

    check = _add_command(commands, "check", "look for an input on which a program is wrong", _CHECK)
    check.add_argument("programs", nargs="*", metavar="PROGRAM", help="sources, executables or folders")
    check.add_argument("--language", metavar="NAME", help="the language")
    check.add_argument("--input", action="append", default=[], metavar="PATH", help="own cases")
    check.add_argument("--strict", action="store_true", help="as the judge")
    check.add_argument(
        "--runs",
        type=_whole_number(1, _defaults.MOST_RUNS),
        default=_defaults.RUNS,
        metavar="N",
        help="cases to try (%(default)s)",
    )
    add_seconds(check, "--timeout", default=_defaults.TIMEOUT, help="how long to look (%(default)s)")
    add_seconds(
        check, "--time-limit", default=_defaults.TIME_LIMIT, help="the limit for one run (%(default)s)"
    )
    add_seed(check, "--seed", help="which cases are tried (%(default)s)")
    check.add_argument("--json", action="store_true", help="print the report as one object")

    tests = _add_command(commands, "tests", "write a test set that catches wrong programs", _TESTS)
    tests.add_argument("folder", metavar="DIR", help="where NAME.in, NAME.out and a README go")
    tests.add_argument(
        "--count",
        type=_whole_number(1, _defaults.MOST_TESTS),
        default=_defaults.TESTS,
        metavar="N",
        help="cases (%(default)s)",
    )
    add_seed(tests, "--seed", help="which cases are written (%(default)s)")

    if not words or words[0] not in commands.choices:
        top.parse_args(words)
        top.exit(2, top.format_help())
    command, *rest = words
    end = rest.index("--") if "--" in rest else len(rest)
    # Flags may stand anywhere among the other words, which argparse only allows without subcommands.
    options = commands.choices[command].parse_intermixed_args(rest[:end] if command == "check" else rest)
    if command == "check":
        options.command = rest[end + 1 :]
        if bool(options.programs) == bool(options.command):
            check.error("give either a PROGRAM or a command after --")
    return command, options
