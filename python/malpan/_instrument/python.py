"""The instrumentation of a Python source. Its recorder finds the variables by itself."""

from collections.abc import Iterator

from tree_sitter import Node

from .._mutation.layout import begins_line, indentation
from .._mutation.mutant import Span
from .._source.code import operands
from .instrumentation import Definition, Instrumentation, Scope, Variable
from .wraps import Rank, Wrap


class PythonInstrumentation(Instrumentation):
    recorder = "malpan_"
    turn = "{name} = malpan_turn();"

    def _definitions(self, node: Node, scope: Scope) -> Iterator[Definition]:
        yield Definition(node, scope)
        yield from (Definition(operands(function)[-1], scope) for function in self.code.functions)

    def _declared(self, declaration: Node) -> Scope:
        return {}

    def _note(self, variable: Variable) -> str:
        return ""

    def _frame(self, body: Node) -> list[Wrap]:
        return []

    def _steerable_loops(self) -> list[Node]:
        return [node for node in self.code.nodes if node.type in ("for_statement", "for_in_clause")]

    def _steering(self, loop: Node, number: int) -> list[Wrap]:
        choices = loop.child_by_field_name("right") or loop
        return [Wrap(Span.of(choices), Rank.TURN, "malpan_steer((", "))")]

    def _gate(self, statement: Node, test: str) -> Wrap:
        """A wrap cannot indent, so a loop gets no rounds, and an `if` becomes an `elif`."""
        if rounds := statement.child_by_field_name("right"):
            return Wrap(Span.of(rounds), Rank.GATE, "((", f") if {test} else ())")
        if statement.type == "while_statement":
            return Wrap(Span.of(operands(statement)[0]), Rank.GATE, f"{test} and (", ")")
        is_branch = statement.type == "if_statement"
        opening = f"if not {test}: pass{self._gap(statement)}el" if is_branch else f"if {test}: "
        return Wrap(Span.of(statement), Rank.GATE, opening)

    def _look(self, scope: Scope) -> str:
        return f"malpan_look({len(self.sites)});"

    def _at_start(self, block: Node, text: str, rank: Rank) -> Wrap:
        if block.type == "module":
            return Wrap(Span(0, 0), rank, "")  # Its first statement may have to stay the first.
        first = operands(block)[0]
        return Wrap(Span(first.start_byte, block.end_byte), rank, text + self._gap(first))

    def _before(self, statement: Node, text: str) -> Wrap:
        is_pinned = statement.type == "future_import_statement"
        return Wrap(Span.of(statement), Rank.SITE, "" if is_pinned else text + self._gap(statement))

    def _after(self, statement: Node, text: str, rank: Rank) -> Wrap:
        gap = self._gap(statement)
        return Wrap(Span.of(statement), rank, "", (gap if "\n" in gap else "; ") + text.rstrip(";"))

    def _gap(self, statement: Node) -> str:
        return (
            f"\n{indentation(self.code, statement.start_byte)}" if begins_line(self.code, statement) else " "
        )

    def tick_before(self, statement: Node, number: int) -> Wrap:
        return self._before(statement, f"malpan_tick({number});")
