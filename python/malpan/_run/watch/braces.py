"""Writes looks into a copy of a source, in a language with braces. Every statement keeps its line."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from tree_sitter import Language, Node, Parser

from .outline import Block, Statement
from .trace import Function, Lens, Lines, Loop, Site

BLOCKS = ("compound_statement", "block")
_LOOPS = ("for_statement", "while_statement", "do_statement", "for_range_loop", "enhanced_for_statement")
_CASES = ("case_statement", "switch_block_statement_group")
_SWITCHES = ("switch_statement", "switch_expression")
_DECLARATIONS = ("declaration", "local_variable_declaration")


class Variable(NamedTuple):
    number: int
    expression: str
    is_scalar: bool


Scope: TypeAlias = dict[str, list[Variable]]
"""By name, so that an inner declaration hides an outer one. A record may show several fields."""


class Definition(NamedTuple):
    name: str
    node: Node
    body: Node
    scope: Scope
    """The globals, the fields and the parameters."""


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _lines(node: Node) -> Lines:
    return node.start_point[0] + 1, node.end_point[0] + 1


def _is_statement(node: Node) -> bool:
    return node.type.endswith("_statement") or node.type in (*BLOCKS, *_LOOPS, *_SWITCHES, *_DECLARATIONS)


def _called(node: Node, skipped: list[Node]) -> Iterator[str]:
    if node.type in ("call_expression", "method_invocation"):
        callee = node.child_by_field_name("function") or node.child_by_field_name("name")
        yield text_of(callee).replace("->", ".").replace("::", ".").split(".")[-1]
    for child in node.named_children:
        if child not in skipped:
            yield from _called(child, skipped)


def _bodies(node: Node) -> list[Node]:
    body = node.child_by_field_name("body")
    if node.type in BLOCKS:
        return [node]
    if node.type in _SWITCHES and body:
        return [case for case in body.named_children if case.type in _CASES]
    other = node.child_by_field_name("alternative")
    if other and other.type == "else_clause":
        other = other.named_children[-1]
    return list(filter(None, [body, node.child_by_field_name("consequence"), other]))


def _block(node: Node) -> Block:
    children = node.named_children if node.type in (*BLOCKS, *_CASES) else [node]
    statements: list[Statement] = []
    is_after_macro = False
    for child in (child for child in children if not child.is_extra or child.is_error):
        if is_after_macro:
            # The body of a loop that a macro begins, as in `FOR(i, n) a[i] = 0;`. Nothing may part them.
            head = statements[-1]
            head.lines, head.is_loop = (head.lines[0], _lines(child)[1]), True
            head.calls |= frozenset(_called(child, []))
        elif _is_statement(child) or child.is_error or child.type == "function_definition":
            core = child.named_children[-1] if child.type == "labeled_statement" else child
            bodies = (
                []
                if child.has_error and core.type not in (*BLOCKS, *_LOOPS, "if_statement")
                else _bodies(core)
            )
            calls = frozenset(() if core.type in BLOCKS else _called(core, bodies))
            sets_element = not bodies and bool(re.match(r"[^=]*\][\w.]*\s*[*+]?=[^=]", text_of(core)))
            blocks = list(map(_block, bodies))
            statements.append(
                Statement(child, _lines(child), core.type in _LOOPS, calls, blocks, sets_element)
            )
        is_after_macro = bool(statements) and not text_of(child).rstrip().endswith((";", "}", ":", "#endif"))
    return Block(node, statements)


class Copy(ABC):
    """A source, and what is to be written into it."""

    recorder: str
    """What a call of the recorder begins with."""

    def __init__(self, grammar: object, text: str, lens: Lens, sites: list[Site]) -> None:
        self._source, self._lens = text.encode(), lens
        self._root = Parser(Language(grammar)).parse(self._source).root_node
        self._insertions: list[tuple[int, str]] = []
        self._variables = 0
        self._sites = sites

    @abstractmethod
    def _definitions(self, node: Node, scope: Scope) -> Iterator[Definition]: ...

    @abstractmethod
    def _declared(self, declaration: Node) -> Scope: ...

    @abstractmethod
    def _look_at(self, variable: Variable) -> str: ...

    @abstractmethod
    def _count_depth(self) -> tuple[str, str]:
        """What begins a function, and what ends it."""

    def _variable(self, expression: str, is_scalar: bool = False) -> Variable:
        self._variables += 1
        return Variable(self._variables, expression, is_scalar)

    def text(self) -> str:
        definitions = list(self._definitions(self._root, {}))
        self._names = {definition.name for definition in definitions}
        for name, node, body, scope in definitions:
            function, block = Function(name, _lines(node)), _block(body)
            if self._lens.side or block.calls(name):
                begin, end = self._count_depth()
                entry = self._look(Site("entry", function, function.lines), scope)
                self._insertions.append((body.start_byte + 1, begin + entry))
                self._look_into(block, function, (), scope)
                self._insertions.append((body.end_byte - 1, end))
        parts, copied = [], 0
        for place, text in sorted(self._insertions, key=lambda insertion: insertion[0]):
            parts += [self._source[copied:place].decode(), text]
            copied = place
        return "".join([*parts, self._source[copied:].decode()])

    def _look(self, site: Site, scope: Scope) -> str:
        self._sites.append(site)
        variables = [variable for shown in scope.values() for variable in shown]
        if self._lens.side:
            looks = [self._look_at(variable) for variable in variables if not variable.is_scalar]
        elif site.kind == "entry":
            looks = [f"{self.recorder}put({self.recorder}line);", *map(self._look_at, variables)]
        else:
            return f" {self.recorder}line = {site.lines[0]}; " if site.function.name in site.calls else ""
        return f" {' '.join(looks)} {self.recorder}write({len(self._sites) - 1}); "

    def _look_into(self, block: Block, function: Function, loops: tuple[Loop, ...], scope: Scope) -> None:
        is_bare = block.node.type not in (*BLOCKS, *_CASES)
        if is_bare and block.node.has_error:
            return
        self._insertions.append((block.node.start_byte, "{" * is_bare))
        for statement in block.statements:
            self._insertions.append(
                (statement.node.start_byte, self._look(statement.site(function, loops), scope))
            )
            for inner in statement.blocks if statement.is_opened(self._names) or not self._lens.side else ():
                self._look_into(inner, function, statement.loops_within(loops), scope)
            if statement.node.type in _DECLARATIONS and not statement.node.has_error:
                scope = scope | self._declared(statement.node)
        if block.statements and _goes_on_after(last := block.statements[-1]):
            end = Site("end", function, (last.lines[1],) * 2, loops)
            self._insertions.append((last.node.end_byte, self._look(end, scope)))
        self._insertions.append((block.node.end_byte, "}" * is_bare))


def _goes_on_after(statement: Statement) -> bool:
    """Java refuses a statement that it can prove is never reached."""
    node = statement.node
    if node.has_error:
        return False
    if node.type in ("for_statement", "while_statement"):
        return text_of(node.child_by_field_name("condition")).strip("() ") not in ("", "true")
    return node.type in ("expression_statement", "for_range_loop", "enhanced_for_statement", *_DECLARATIONS)
