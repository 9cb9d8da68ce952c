"""The commands and their flags. The help for `--flag` of a command is the sentence `help-command-flag`."""

import argparse
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from .. import _defaults, _native
from .._cases import NAMES
from .._errors import refusal
from .._messages import Message, language

_RULES = {
    "max_moves": (0, _native.MAX_MOVES, _defaults.MOVES),
    "dice_count": (1, _native.MAX_DICE, _defaults.DICE),
    "pieces": (1, _native.MAX_PIECES, _defaults.PIECES),
}
RULE_OPTIONS = tuple(_RULES)
_EXAMPLES = {
    "": ["check 2048 my.py", "solve 12100 input.txt", "solve yut --show input.txt", "tests yut my-tests"],
    "solve": [
        "solve 12100 input.txt",
        "solve 2048 boards.txt --max-moves 12 --timeout 30",
        "solve yut games.txt --html games.html",
    ],
    "check": [
        "check 2048 my.py",
        "check yut Main.java --input failed.txt",
        "check 12100 submissions --html pages",
        "check yut solutions --input tests --keep-going",
        "check 12094 -- ruby solution.rb",
    ],
    "tests": ["tests 12100 test", "tests 2048 seven-moves --max-moves 7 --count 30 --seed 1"],
}


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Asking the terminal for its width would cost an import at every start.
        super().__init__(prog, width=80)

    def _split_lines(self, text: str, width: int) -> list[str]:
        from .._views.terminal import wrapped

        return wrapped(text, width)


def _whole_number(lowest: int, highest: int) -> dict[str, Any]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and len(text) < 30 and lowest <= int(text) <= highest):
            raise argparse.ArgumentTypeError(Message("not-whole", text=text, lowest=lowest, highest=highest))
        return int(text)

    return {"type": convert, "metavar": "N"}


def _seconds(text: str) -> float:
    try:
        return _native.check_seconds("", float(text))
    except ValueError:
        raise argparse.ArgumentTypeError(Message("not-seconds", text=text)) from None


_SECONDS: dict[str, Any] = {"type": _seconds, "metavar": "SECONDS"}
_SEED = _whole_number(0, _defaults.LAST_SEED) | {"default": _defaults.SEED}


def _style(command: str) -> dict[str, Any]:
    examples = "".join(f"  malpan {example}\n" for example in _EXAMPLES[command])
    notes = Message(f"notes-{command}".rstrip("-"))
    return {
        "epilog": f"{Message('examples')}\n{examples}\n{notes}",
        "formatter_class": _Formatter,
        "allow_abbrev": False,
    }


def _add(command: str, group: Any, name: str, **options: Any) -> None:
    said = Message(f"help-{command}-{name.lstrip('-')}", default=options.get("default"))
    group.add_argument(name, help=said.text(), **options)


def _add_solve(parser: argparse.ArgumentParser, add: Callable[..., None]) -> None:
    add(parser, "files", nargs="*", default=["-"], metavar="FILE")
    add(parser, "--timeout", **_SECONDS)
    add(parser, "--strict", action="store_true")
    add(form := parser.add_mutually_exclusive_group(), "--show", action="store_true")
    add(form, "--json", action="store_true")
    add(parser, "--html", metavar="OUT")


def _add_check(parser: argparse.ArgumentParser, add: Callable[..., None]) -> None:
    add(parser, "programs", nargs="*", default=[], metavar="PROGRAM")
    add(parser, "--language", metavar="NAME")
    add(parser, "--input", action="append", default=[], metavar="PATH")
    add(parser, "--strict", action=argparse.BooleanOptionalAction, default=True)
    add(parser, "--runs", default=_defaults.RUNS, **_whole_number(1, _defaults.MOST_RUNS))
    add(parser, "--timeout", default=_defaults.TIMEOUT, **_SECONDS)
    add(parser, "--time-limit", default=_defaults.TIME_LIMIT, **_SECONDS)
    add(parser, "--seed", **_SEED)
    add(parser, "--keep-going", action="store_true")
    add(parser, "--show", action="store_true")
    add(parser, "--json", action="store_true")
    add(parser, "--html", metavar="OUT")
    add(parser, "--save", metavar="FILE")


def _add_tests(parser: argparse.ArgumentParser, add: Callable[..., None]) -> None:
    add(parser, "folder", metavar="DIR")
    add(parser, "--count", default=_defaults.TESTS, **_whole_number(1, _defaults.MOST_TESTS))
    add(parser, "--seed", **_SEED)


@contextmanager
def _translated() -> Iterator[None]:
    """Has argparse speak the user's language.

    argparse has no catalogue of its own, and gettext's would be that of the whole process.
    """
    namespace = vars(argparse)
    original = namespace["_"]
    if language() == "ko":
        from .._messages.ko.interface import ARGPARSE

        namespace["_"] = lambda english: ARGPARSE.get(english, english)
    try:
        yield
    finally:
        namespace["_"] = original


@_translated()
def parse(words: list[str]) -> tuple[str, argparse.Namespace]:
    """The command and its options. Bad usage ends the process with status 2."""
    top = argparse.ArgumentParser(prog="malpan", description=Message("about").text(), **_style(""))
    about_version = vars(argparse)["_"]("show program's version number and exit")
    top.add_argument("--version", action="version", version=f"malpan {_native.VERSION}", help=about_version)
    commands = top.add_subparsers(title=Message("commands").text(), metavar="COMMAND")
    for name, add_flags in {"solve": _add_solve, "check": _add_check, "tests": _add_tests}.items():
        about = Message(f"about-{name}").text()
        parser = commands.add_parser(
            name, help=about, description=f"{about[0].upper()}{about[1:]}.", **_style(name)
        )
        parser.add_argument("puzzle", metavar="PUZZLE", choices=NAMES, help=Message("help-puzzle").text())
        rules = parser.add_argument_group(Message("rules").text())
        for rule, (lowest, highest, default) in _RULES.items():
            said = Message(f"help-{(flag := rule.replace('_', '-'))}", default=default)
            rules.add_argument(f"--{flag}", help=said.text(), **_whole_number(lowest, highest))
        add_flags(parser, partial(_add, name))

    if not words or words[0] not in commands.choices:
        top.parse_args(words)
        top.exit(2, top.format_help())
    command, *rest = words
    end = rest.index("--") if "--" in rest else len(rest)
    # Left to itself, argparse would cut the length of the English "usage: " off the line.
    subparser = commands.choices[command]
    subparser.usage = subparser.format_usage().removeprefix(vars(argparse)["_"]("usage: "))
    # Flags may stand anywhere among the other words, which argparse only allows without subcommands.
    options = subparser.parse_intermixed_args(rest[:end] if command == "check" else rest)
    if command == "check":
        options.command = rest[end + 1 :]
        if bool(options.programs) == bool(options.command):
            subparser.error(
                Message("program-and-command" if options.command else "program-or-command").text()
            )
    if os.name == "nt":
        for name in {"files", "programs", "input"} & vars(options).keys():
            setattr(options, name, [path for word in getattr(options, name) for path in _expanded(word)])
    return command, options


def _expanded(word: str) -> list[str]:
    """The files that a word with wildcards stands for. cmd and PowerShell leave that to the program."""
    if "*" not in word and "?" not in word:
        return [word]
    from glob import glob

    if not (paths := sorted(glob(word.replace("[", "[[]")))):
        raise refusal("no-such-file", path=word)
    return paths
