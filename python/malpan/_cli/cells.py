"""Says what to do about a notebook cell that is no whole program."""

import ast
import builtins
import symtable
from collections.abc import Container, Iterator

from .._messages import Message

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def objection(cell: str, puzzle: str, known: Container[str]) -> Message | None:
    """`known` are the names that earlier cells have defined."""
    try:
        tree, table = ast.parse(cell), symtable.symtable(cell, "cell", "exec")
    except (SyntaxError, ValueError, RecursionError):
        return None  # The check will say so.
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    runs = (node for node in tree.body if not isinstance(node, _DEFINITIONS))
    if functions and not any(isinstance(part, ast.Call) for node in runs for part in ast.walk(node)):
        name = next((node.name for node in reversed(functions) if len(node.args.args) == 1), "solve")
        return Message("only-functions", puzzle=puzzle, function=name)
    if any(isinstance(node, ast.alias) and node.name == "*" for node in ast.walk(tree)):
        return None
    symbols = list(_globals(table))
    defined = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()} | set(
        dir(builtins)
    )
    borrowed = sorted(
        {symbol.get_name() for symbol in symbols if symbol.get_name() in known} - defined - {"exit", "quit"}
    )
    return Message("needs-earlier-cell", names=tuple(borrowed)) if borrowed else None


def _globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for child in table.get_children():
        yield from _globals(child)
