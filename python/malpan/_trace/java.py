"""Probes for a Java source."""

from collections.abc import Iterator

from tree_sitter import Node

from .._run.source import Edit
from .._run.syntax import text_of
from .braces import Definition, Probes, Scope, Variable

_PLAIN_TYPES = ("integral_type", "floating_point_type", "boolean_type")


def _has_modifier(node: Node, word: str) -> bool:
    return any(child.type == "modifiers" and word in text_of(child).split() for child in node.named_children)


class JavaProbes(Probes):
    recorder = "MalpanRecorder."

    def _count_depth(self) -> tuple[str, str]:
        return " MalpanRecorder.depth++; try {", "} finally { MalpanRecorder.depth--; }"

    def _note(self, variable: Variable) -> str:
        call = f"board({variable.number}, " if self._is_for_boards else "total("
        return f"MalpanRecorder.{call}{variable.expression});"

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
                own = dict(static if _has_modifier(child, "static") else of_instance)
                for parameter in parameters.named_children:
                    own |= self._declared(parameter)
                yield Definition(text_of(child.child_by_field_name("name")), child, body, own)

    def _declared(self, declaration: Node) -> Scope:
        scope, kind = Scope(), declaration.child_by_field_name("type")
        is_parameter = declaration.type == "formal_parameter"
        for declarator in [declaration] if is_parameter else declaration.children_by_field_name("declarator"):
            name = text_of(declarator.child_by_field_name("name"))
            is_scalar = bool(
                kind and kind.type in _PLAIN_TYPES and not declarator.child_by_field_name("dimensions")
            )
            scope[name] = [self._variable(name, is_scalar)]
            if declaration.type == "local_variable_declaration" and not declarator.child_by_field_name(
                "value"
            ):
                # Java lets no variable be read before it has a value.
                if is_scalar or _has_modifier(declaration, "final"):
                    scope[name] = []
                else:
                    self._edits.append(Edit.at(declarator.end_byte, " = null"))
        return scope
