"""The instrumentation of a Java source."""

from collections.abc import Iterator

from tree_sitter import Node

from .._mutation.mutant import Span
from .._source.syntax import text_of
from .instrumentation import Definition, Instrumentation, Scope, Variable
from .wraps import Rank, Wrap

_PLAIN_TYPES = ("integral_type", "floating_point_type", "boolean_type")


def _has_modifier(node: Node, word: str) -> bool:
    return any(child.type == "modifiers" and word in text_of(child).split() for child in node.named_children)


class JavaInstrumentation(Instrumentation):
    recorder = "malpan.Recorder."
    turn = "malpan.Recorder.Turn {name} = new malpan.Recorder.Turn({number});"

    def _frame(self, body: Node) -> list[Wrap]:
        inside = Span(body.start_byte + 1, body.end_byte - 1)
        before, after = "try {", "} finally { malpan.Recorder.depth--; }"
        result = body.parent.child_by_field_name("type") if body.parent else None
        if result and result.type != "void_type":
            # A mutant may let it end without a `return`, for which javac would blame no switch.
            before, after = f"if (true) {before}", f"{after} throw new IllegalStateException();"
        return [Wrap(inside, Rank.FRAME, f" malpan.Recorder.enter(); {before}", after)]

    def _note(self, variable: Variable) -> str:
        return f"malpan.Recorder.board({variable.number}, {variable.expression});"

    def _preparations(self) -> list[Wrap]:
        """Disarms `System.exit`, and gives each variable a value.

        One machine runs many jobs, so none may exit. And Java lets no variable be read before it has a value.
        """
        wraps = []
        for node in self.code.nodes:
            if node.type == "method_invocation" and text_of(node).startswith("System.exit("):
                wraps.append(Wrap(Span.of(node.named_children[-1]), Rank.BOUND, "(malpan.Recorder.exit", ")"))
            elif node.type == "local_variable_declaration" and not _has_modifier(node, "final"):
                unset = (
                    declarator
                    for declarator in node.children_by_field_name("declarator")
                    if not declarator.child_by_field_name("value")
                )
                wraps += (
                    Wrap(Span.of(declarator), Rank.BOUND, "", f" = {_nothing(node, declarator)}")
                    for declarator in unset
                )
        return wraps

    def _definitions(self, node: Node, scope: Scope) -> Iterator[Definition]:
        static, of_instance = dict(scope), dict(scope)
        for field in (child for child in node.named_children if child.type == "field_declaration"):
            declared = self._declared(field)
            of_instance |= declared
            static |= declared if _has_modifier(field, "static") else {name: [] for name in declared}
        for child in node.named_children:
            body, parameters = map(child.child_by_field_name, ("body", "parameters"))
            if body and child.type == "class_declaration":
                yield from self._definitions(body, static)
            elif body and parameters and child.type == "method_declaration":
                visible = dict(static if _has_modifier(child, "static") else of_instance)
                for parameter in parameters.named_children:
                    visible |= self._declared(parameter)
                yield Definition(body, visible)

    def _declared(self, declaration: Node) -> Scope:
        is_parameter = declaration.type == "formal_parameter"
        is_final_local = declaration.type == "local_variable_declaration" and _has_modifier(
            declaration, "final"
        )
        scope = Scope()
        for declarator in [declaration] if is_parameter else declaration.children_by_field_name("declarator"):
            name = text_of(declarator.child_by_field_name("name"))
            is_unset = is_final_local and not declarator.child_by_field_name("value")
            scope[name] = (
                [] if is_unset or _nothing(declaration, declarator) != "null" else [self._variable(name)]
            )
        return scope


def _nothing(declaration: Node, declarator: Node) -> str:
    """The default value of a variable's type."""
    kind = declaration.child_by_field_name("type")
    if kind is None or kind.type not in _PLAIN_TYPES or declarator.child_by_field_name("dimensions"):
        return "null"
    return "false" if kind.type == "boolean_type" else "0"
