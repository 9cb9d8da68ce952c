"""The edits that put probes into a source, in a language with braces. Every statement keeps its line."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from tree_sitter import Node

from .._run.source import Edit, Source
from .._run.syntax import callee, lines_of, text_of, walk
from .._values.place import Lines
from .outline import Block, Statement
from .trace import BoardFocus, Focus, Function, Loop, Site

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


def _is_statement(node: Node) -> bool:
    return node.type.endswith("_statement") or node.type in (*BLOCKS, *_LOOPS, *_SWITCHES, *_DECLARATIONS)


def _called(node: Node, skipped: list[Node]) -> Iterator[str]:
    if node.type in ("call_expression", "method_invocation"):
        yield callee(node)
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
            head.lines, head.is_loop = Lines(head.lines.first, lines_of(child).last), True
            head.calls |= frozenset(_called(child, []))
        elif _is_statement(child) or child.is_error or child.type == "function_definition":
            statements.append(_statement(child))
        is_after_macro = bool(statements) and not text_of(child).rstrip().endswith((";", "}", ":", "#endif"))
    return Block(node, statements)


def _statement(node: Node) -> Statement:
    core = node.named_children[-1] if node.type == "labeled_statement" else node
    is_readable = not node.has_error or core.type in (*BLOCKS, *_LOOPS, "if_statement")
    bodies = _bodies(core) if is_readable else []
    calls = frozenset(() if core.type in BLOCKS else _called(core, bodies))
    sets_element = not bodies and any(map(_sets_element, walk(core)))
    return Statement(
        node, lines_of(node), core.type in _LOOPS, calls, list(map(_block, bodies)), sets_element
    )


def _sets_element(node: Node) -> bool:
    target = node.child_by_field_name("left") if node.type == "assignment_expression" else None
    return target is not None and any(
        part.type in ("subscript_expression", "array_access") for part in walk(target)
    )


class Probes(ABC):
    """Works out the probes for one source. `sites` is whole once `edits` has been called."""

    recorder: str
    """What a call of the recorder begins with."""

    def __init__(self, source: Source, focus: Focus) -> None:
        self._source, self._is_for_boards = source, isinstance(focus, BoardFocus)
        self._edits: list[Edit] = []
        self._functions: set[str] = set()
        self._variables = 0
        self.sites: list[Site] = []

    @abstractmethod
    def _definitions(self, node: Node, scope: Scope) -> Iterator[Definition]: ...

    @abstractmethod
    def _declared(self, declaration: Node) -> Scope: ...

    @abstractmethod
    def _note(self, variable: Variable) -> str: ...

    @abstractmethod
    def _count_depth(self) -> tuple[str, str]:
        """What begins a function, and what ends it."""

    def _variable(self, expression: str, is_scalar: bool = False) -> Variable:
        self._variables += 1
        return Variable(self._variables, expression, is_scalar)

    def edits(self) -> list[Edit]:
        definitions = list(self._definitions(self._source.tree, {}))
        self._functions = {definition.name for definition in definitions}
        for name, node, body, scope in definitions:
            function, block = Function(name, lines_of(node)), _block(body)
            if self._is_for_boards or block.calls(name):
                begin, end = self._count_depth()
                entry = self._probe(Site("entry", function, function.lines), scope)
                self._edits.append(Edit.at(body.start_byte + 1, begin + entry))
                self._probe_block(block, function, (), scope)
                self._edits.append(Edit.at(body.end_byte - 1, end))
        return self._edits

    def _probe(self, site: Site, scope: Scope) -> str:
        self.sites.append(site)
        variables = [variable for shown in scope.values() for variable in shown]
        if self._is_for_boards:
            notes = [self._note(variable) for variable in variables if not variable.is_scalar]
        elif site.kind == "entry":
            notes = [f"{self.recorder}put({self.recorder}line);", *map(self._note, variables)]
        else:
            return f" {self.recorder}line = {site.lines.first}; " if site.function.name in site.calls else ""
        return f" {' '.join(notes)} {self.recorder}write({len(self.sites) - 1}); "

    def _probe_block(self, block: Block, function: Function, loops: tuple[Loop, ...], scope: Scope) -> None:
        is_bare = block.node.type not in (*BLOCKS, *_CASES)
        if is_bare and block.node.has_error:
            return
        self._edits.append(Edit.at(block.node.start_byte, "{" if is_bare else ""))
        for statement in block.statements:
            self._edits.append(
                Edit.at(statement.node.start_byte, self._probe(statement.site(function, loops), scope))
            )
            for inner in (
                statement.blocks if statement.is_opened(self._functions) or not self._is_for_boards else ()
            ):
                self._probe_block(inner, function, statement.loops_within(loops), scope)
            if statement.node.type in _DECLARATIONS and not statement.node.has_error:
                scope = scope | self._declared(statement.node)
        if block.statements and _goes_on_after(last := block.statements[-1]):
            end = Site("end", function, Lines(last.lines.last, last.lines.last), loops)
            self._edits.append(Edit.at(last.node.end_byte, self._probe(end, scope)))
        self._edits.append(Edit.at(block.node.end_byte, "}" if is_bare else ""))


def _goes_on_after(statement: Statement) -> bool:
    """Java refuses a statement that it can prove is never reached."""
    node = statement.node
    if node.has_error:
        return False
    if node.type in ("for_statement", "while_statement"):
        return text_of(node.child_by_field_name("condition")).strip("() ") not in ("", "true")
    return node.type in ("expression_statement", "for_range_loop", "enhanced_for_statement", *_DECLARATIONS)
