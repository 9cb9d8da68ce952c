"""The instrumentation of a JavaScript source."""

from collections.abc import Iterator

from tree_sitter import Node

from .._mutation.mutant import Span
from .._source.code import DECLARATIONS, JUMPS, declared_by, names_in, operands, statements_of
from .._source.syntax import ancestors, text_of
from .instrumentation import Definition, Instrumentation, Scope, Variable
from .wraps import Rank, Wrap

_SIMPLE_STATEMENTS = ("expression_statement", "throw_statement", *DECLARATIONS, *JUMPS)


class JavaScriptInstrumentation(Instrumentation):
    recorder = "malpan."
    turn = "const {name} = malpan.turn({number});"

    def _preparations(self) -> list[Wrap]:
        """The semicolons that were left out. Without them, what is put beside a statement would join it."""
        simple = (node for node in self.code.nodes if node.type in _SIMPLE_STATEMENTS)
        return [Wrap(Span.of(node), Rank.SEMICOLON, "", ";") for node in simple if text_of(node)[-1:] != ";"]

    def _definitions(self, node: Node, scope: Scope) -> Iterator[Definition]:
        yield Definition(node, scope)
        declared: dict[Node, Scope] = {}
        for function in self.code.functions:
            visible = Scope()
            for outer in reversed([function, *ancestors(function)]):
                if outer not in declared:
                    declared[outer] = self._declared_in(outer)
                visible |= declared[outer]
            yield Definition(operands(function)[-1], visible)

    def _declared_in(self, node: Node) -> Scope:
        parameters = node.child_by_field_name("parameters") or node.child_by_field_name("parameter")
        scope = {name: [self._variable(name)] for name in sorted(names_in(parameters) if parameters else ())}
        for statement in statements_of(node) if node.type in ("program", "statement_block") else ():
            scope |= self._declared(statement) if statement.type in DECLARATIONS else {}
        return scope

    def _declared(self, declaration: Node) -> Scope:
        return {name: [self._variable(name)] for name in declared_by(declaration)}

    def _note(self, variable: Variable) -> str:
        """The call that notes a variable.

        A variable that has no value yet throws when it is read, so the recorder reads it.
        """
        return f"malpan.board({variable.number}, () => {variable.expression});"

    def _frame(self, body: Node) -> list[Wrap]:
        if body.type == "program":
            return []
        inside = Span(body.start_byte + 1, body.end_byte - 1)
        return [Wrap(inside, Rank.FRAME, " malpan.enter(); try {", "\n} finally { malpan.depth--; }")]
