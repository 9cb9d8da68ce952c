"""A small change to a program."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from tree_sitter import Node

from .._source.code import ASSIGNMENTS, COMPARISONS, SUBSCRIPTS, operands, sign_of
from .._source.syntax import CALLS, ancestors, lines_of
from .._values.place import Lines

VALUE = "\0"
"""As a fragment, it stands for the patch's `value`. One build then serves for every value."""
_LONGEST_QUOTED = 5
"""Of a longer statement, the first line says enough."""


class Span(NamedTuple):
    """A stretch of the source, in bytes."""

    start: int
    end: int

    @classmethod
    def of(cls, node: Node) -> "Span":
        return cls(node.start_byte, node.end_byte)

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


Fragment: TypeAlias = str | Span
Form: TypeAlias = Literal["expression", "statement", "before", "after", "definition"]
"""A patch replaces an expression or a statement, adds a statement beside one, or defines a function."""


class Patch(NamedTuple):
    form: Form
    host: Node
    fragments: tuple[Fragment, ...]
    """The new text. With none, the statement is deleted."""
    value: int = 0
    switched: str = ""
    """Its text in a copy that holds many patches, where a declaration must have a name of its own and cannot
    stand under an `if`. In an addition, `VALUE` stands where the switch is tested."""

    @property
    def switch(self) -> "Patch":
        """The key of its switch. Patches that differ only in their value share one."""
        return self._replace(value=0)

    @property
    def is_addition(self) -> bool:
        return self.form in ("before", "after", "definition")

    @property
    def lines(self) -> Lines:
        """Those of the host, or the one beside which a statement is added."""
        first, last = lines_of(self.host)
        if self.form == "after":
            return Lines(last, last)
        return Lines(first, first if self.is_addition or last - first >= _LONGEST_QUOTED else last)

    def clashes(self, other: "Patch") -> bool:
        return self._covers(other) or other._covers(self) or self == other

    def _covers(self, other: "Patch") -> bool:
        if self.is_addition or (other.is_addition and self.host == other.host):
            return False
        return Span.of(self.host).holds(Span.of(other.host))


class Mutant(NamedTuple):
    cost: int
    """From 1. Of edits that do equally well, the cheapest is what a person would make."""
    patches: tuple[Patch, ...]
    operator: str = ""
    about: str = ""
    """The variable that it clears."""

    def clashes(self, other: "Mutant") -> bool:
        return any(one.clashes(another) for one in self.patches for another in other.patches)


def patches_of(mutants: Iterable[Mutant]) -> tuple[Patch, ...]:
    return tuple(patch for mutant in mutants for patch in mutant.patches)


def within(host: Node, node: Node, *fragments: Fragment) -> tuple[Fragment, ...]:
    """The host's text, with these fragments in place of a node."""
    return Span(host.start_byte, node.start_byte), *fragments, Span(node.end_byte, host.end_byte)


def replacing(node: Node, *fragments: Fragment, value: int = 0) -> Patch:
    """The patch for an expression. Where a choice between two would not do, something larger is replaced."""
    inner, parent = node, node.parent
    if parent and sign_of(parent) in COMPARISONS and node.type in (*SUBSCRIPTS, *CALLS):
        # In Java, a choice would unbox an operand, and so change what `==` means.
        return Patch("expression", parent, within(parent, node, *fragments), value)
    while parent and parent.type in ("expression_list", "pattern_list"):
        inner, parent = parent, parent.parent
    is_target = parent and parent.type in (*ASSIGNMENTS, "update_expression") and operands(parent)[0] == inner
    if is_target or (parent and parent.type == "expression_statement" and "for" not in _owner_type(parent)):
        for outer in ancestors(node):
            if outer.type == "expression_statement":
                return Patch("statement", outer, within(outer, node, *fragments), value)
    return Patch("expression", node, fragments, value)


def _owner_type(statement: Node) -> str:
    """The type of the loop whose condition this is, if the grammar calls that a statement."""
    owner = statement.parent
    return owner.type if owner and owner.child_by_field_name("condition") == statement else ""
