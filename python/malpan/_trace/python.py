"""Where the tracer is to look in a Python source."""

import ast
from collections.abc import Iterator

from .._values.place import TOP_LEVEL, Lines
from .outline import Block, Statement
from .trace import BoardFocus, Focus, Function, Loop, Site
from .tracer import Plan

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def _lines(node: ast.stmt | ast.expr) -> Lines:
    return Lines(node.lineno, node.end_lineno or node.lineno)


def _called(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Call):
        yield getattr(node.func, "id", None) or getattr(node.func, "attr", "")
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield from _called(child)


def _statement(node: ast.stmt) -> Statement:
    parts = [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]
    bodies = [getattr(part, name, None) for part in parts for name in ("body", "orelse", "finalbody")]
    blocks = [] if isinstance(node, _DEFINITIONS) else [_block(body) for body in bodies if body]
    is_loop = isinstance(node, ast.For | ast.While)
    stores = (
        part for part in ast.walk(node) if isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Store)
    )
    return Statement(
        node, _lines(node), is_loop, frozenset(_called(node)), blocks, not blocks and any(stores)
    )


def _block(nodes: list[ast.stmt]) -> Block:
    return Block(None, list(map(_statement, nodes)))


def plan(text: str, focus: Focus, first_site: int = 0, is_in_source: bool = True) -> tuple[Plan, list[Site]]:
    """The plan for a source, and its sites, which the plan numbers from `first_site`."""
    sites: list[Site] = []
    is_for_boards = isinstance(focus, BoardFocus)
    tree = ast.parse(text)
    definitions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    names = {node.name for node in definitions}

    def add(site: Site) -> int:
        sites.append(site)
        return first_site + len(sites) - 1

    def look_into(block: Block, function: Function, loops: tuple[Loop, ...], table: dict[int, int]) -> None:
        for statement in block.statements:
            first, last = statement.lines
            table |= dict.fromkeys(range(first, last + 1), add(statement.site(function, loops)))
            for inner in statement.blocks if statement.is_opened(names) or not is_for_boards else ():
                look_into(inner, function, statement.loops_within(loops), table)

    bodies = {
        f"{TOP_LEVEL}:1": (Function(TOP_LEVEL, Lines(1, text.count("\n") + 1), is_in_source), tree.body)
    }
    for node in definitions:
        first_line = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
        bodies[f"{node.name}:{first_line}"] = Function(node.name, _lines(node), is_in_source), node.body
    found = Plan()
    for key, (function, body) in bodies.items():
        block, table = _block(body), dict[int, int]()
        if is_for_boards or block.calls(function.name):
            entry, end = (add(Site(kind, function, function.lines)) for kind in ("entry", "end"))
            look_into(block, function, (), table)
            found[key] = entry, end, list(table.items())
    return found, sites
