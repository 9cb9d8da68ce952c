"""The wraps that count a program's work, and either note its boards or let its search be steered."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from tree_sitter import Node

from .._mutation.mutant import Span
from .._source.code import (
    ASSIGNMENTS,
    BLOCKS,
    CASES,
    DECLARATIONS,
    EQUALITIES,
    FOR_LOOPS,
    LOOPS,
    SUBSCRIPTS,
    SWITCHES,
    Code,
    bodies,
    condition_of,
    is_bare,
    is_constant,
    operands,
    sign_of,
    statements_of,
)
from .._source.syntax import CALLS, callee, text_of, walk
from .choices import WrittenOut, written_out_choices
from .wraps import Rank, Wrap

_BOARD_HEIGHT = 2
"""Loops that nest no deeper than this only walk over the cells of one board."""


class Site(NamedTuple):
    """A place at which the program's boards are looked at."""

    node: Node
    when: Literal["entering", "before", "after", "written"]
    """On entering the body of a function, before or after a statement, or after one that sets a cell."""


class Variable(NamedTuple):
    number: int
    expression: str


Scope: TypeAlias = dict[str, list[Variable]]
"""What may hold a board. It goes by name, so that an inner declaration hides an outer one."""


class Definition(NamedTuple):
    body: Node
    scope: Scope
    """The globals, the fields and the parameters."""


class Instrumentation(ABC):
    """Works out the wraps for one source. The defaults are for the languages with braces."""

    recorder: str
    """What a name of the recorder begins with."""
    turn: str
    """Declares the variable `{name}`, which steers one execution of the choice `{number}`."""

    def __init__(self, code: Code, is_for_boards: bool) -> None:
        self.code, self._variables = code, 0
        self.sites: list[Site] = []
        self.by_site: list[Wrap] = []
        self.always = [self.tick(block, number) for number, block in enumerate(code.blocks)]
        self.always += self._preparations()
        for body, scope in self._definitions(code.source.tree, {}):
            self.always += self._frame(body)
            if is_for_boards:
                self._add(Site(body, "entering"), self._at_start(body, self._look(scope), Rank.SITE))
                self._add_sites(body, scope)
        self.loops = [] if is_for_boards else self._steerable_loops()
        written_out = [] if is_for_boards else list(written_out_choices(code))
        self.choices = [*self.loops, *(choice.block for choice in written_out)]
        """Where a search may choose its piece: in a loop, or in a block with a statement for each."""
        self.copies = {number: one.copies for number, one in enumerate(written_out, len(self.loops))}
        """By each choice that is written out, the statements for each piece."""
        self.by_choice = [self._steering(loop, number) for number, loop in enumerate(self.loops)]
        self.by_choice += (
            self._gates(one, number) for number, one in enumerate(written_out, len(self.loops))
        )

    @abstractmethod
    def _definitions(self, node: Node, scope: Scope) -> Iterator[Definition]: ...

    @abstractmethod
    def _declared(self, declaration: Node) -> Scope: ...

    @abstractmethod
    def _note(self, variable: Variable) -> str: ...

    @abstractmethod
    def _frame(self, body: Node) -> list[Wrap]:
        """What counts the depth of calls."""

    def _preparations(self) -> list[Wrap]:
        """What else the language needs."""
        return []

    def _variable(self, expression: str) -> Variable:
        self._variables += 1
        return Variable(self._variables, expression)

    def _add(self, site: Site, wrap: Wrap) -> None:
        self.sites.append(site)
        self.by_site.append(wrap)

    def tick(self, block: Node, number: int) -> Wrap:
        return self._at_start(block, f"{self.recorder}tick({number});", Rank.BLOCK)

    def _at_start(self, block: Node, text: str, rank: Rank) -> Wrap:
        if is_bare(block):
            return Wrap(Span.of(block), rank, f"{{ {text} ", " }")
        if block.type in BLOCKS:
            return Wrap(Span(block.start_byte + 1, block.end_byte - 1), rank, f" {text} ")
        first = statements_of(block)[:1]
        return Wrap(Span(first[0].start_byte if first else block.end_byte, block.end_byte), rank, f" {text} ")

    def _before(self, statement: Node, text: str) -> Wrap:
        return Wrap(Span.of(statement), Rank.SITE, f"{text} ")

    def _after(self, statement: Node, text: str, rank: Rank) -> Wrap:
        return Wrap(Span.of(statement), rank, "", f"; {text}")

    def _look(self, scope: Scope) -> str:
        """The statement that notes the boards in a scope, at the site that is added next."""
        site = len(self.sites)
        notes = " ".join(self._note(variable) for group in scope.values() for variable in group)
        return f"if ({self.recorder}watched[{site}]) {{ {notes} {self.recorder}write({site}); }}"

    def _add_sites(self, block: Node, scope: Scope, is_opened: bool = True) -> None:
        """In a block that is not opened, only a write to a cell gets a site."""
        statements = statements_of(block)
        for statement in statements:
            if not _follows_macro(statement):
                if is_opened:
                    self._add(Site(statement, "before"), self._before(statement, self._look(scope)))
                for inner in bodies(statement):
                    if inner in self.code.blocks:
                        self._add_sites(inner, scope, is_opened and self._is_opened(statement))
                if _sets_cell(statement):
                    self._add(
                        Site(statement, "written"), self._after(statement, self._look(scope), Rank.WRITE)
                    )
            if statement.type in DECLARATIONS and not statement.has_error:
                scope = scope | self._declared(statement)
            if is_opened and statement == statements[-1] and _goes_on_after(statement):
                self._add(Site(statement, "after"), self._after(statement, self._look(scope), Rank.SITE))

    def _is_opened(self, statement: Node) -> bool:
        """Whether its blocks are looked into. A loop over cells is not: its boards are half made."""
        if statement.type not in LOOPS or _height(statement) > _BOARD_HEIGHT:
            return True
        return self._leads_on(statement) or _chooses_direction(statement)

    def _leads_on(self, statement: Node) -> bool:
        """Whether it calls a function of the program. A call in a condition, such as a test of bounds, is
        none."""
        inner = [step for body in bodies(statement) for step in statements_of(body)]
        return (
            any(map(self._leads_on, inner))
            if bodies(statement)
            else self.code.calls_defined_function(statement)
        )

    def _steerable_loops(self) -> list[Node]:
        loops = (node for node in self.code.nodes if node.type in FOR_LOOPS)
        return [loop for loop in loops if not loop.has_error and bodies(loop)[0] in self.code.blocks]

    def _steering(self, loop: Node, number: int) -> list[Wrap]:
        name = f"malpan_turn_{number}"
        declaration = self.turn.format(name=name, number=number)
        # A label that a `continue` names must stay beside its loop.
        is_labelled = loop.parent and loop.parent.type == "labeled_statement" and self.code.grammar != "cpp"
        whole = loop.parent if loop.parent and is_labelled else loop
        return [
            Wrap(Span.of(whole), Rank.TURN, f"{{ {declaration} ", " }"),
            self._at_start(
                bodies(loop)[0], f"if ({name}.skips()) {{ if ({name}.done()) break; continue; }}", Rank.SKIP
            ),
        ]

    def _gates(self, choice: WrittenOut, number: int) -> list[Wrap]:
        name = f"malpan_turn_{number}"
        return [
            self._at_start(choice.block, self.turn.format(name=name, number=number), Rank.SKIP),
            *(
                self._gate(statement, f"{name}.takes({piece})")
                for piece, statements in enumerate(choice.copies)
                for statement in statements
                if statement.type not in DECLARATIONS
            ),
        ]

    def _gate(self, statement: Node, test: str) -> Wrap:
        return Wrap(Span.of(statement), Rank.GATE, f"if ({test}) {{ ", " }")


def _height(statement: Node) -> int:
    """How deeply loops nest in it, itself included."""
    within = max((_height(inner) for body in bodies(statement) for inner in statements_of(body)), default=0)
    return within + 1 if statement.type in LOOPS else within


def _chooses_direction(loop: Node) -> bool:
    """Whether it holds a switch, or compares one variable with three constants."""
    tests = (operands(node) for node in walk(loop) if sign_of(node) in EQUALITIES)
    pairs = {
        (text_of(left), text_of(right))
        for left, right in tests
        if left.type == "identifier" and is_constant(right)
    }
    has_switch = any(node.type in SWITCHES for node in walk(loop))
    return has_switch or max(Counter(name for name, _ in pairs).values(), default=0) >= 3


def _sets_cell(statement: Node) -> bool:
    """Whether it assigns to an element, or swaps two."""
    if statement.type != "expression_statement" or statement.has_error:
        return False
    targets = (operands(node)[0] for node in walk(statement) if node.type in ASSIGNMENTS)
    is_swap = any(node.type in CALLS and callee(node) == "swap" for node in walk(statement))
    return is_swap or any(node.type in SUBSCRIPTS for target in targets for node in walk(target))


def _follows_macro(statement: Node) -> bool:
    """Whether a statement follows a macro that the grammar cannot read.

    It is then the body of a loop, as in `FOR(i, n) a[i] = 0;`, and nothing may part the two.
    """
    earlier = statement.prev_named_sibling
    is_listed = statement.parent is not None and statement.parent.type in (*BLOCKS, *CASES)
    return bool(is_listed and earlier and earlier.has_error and not text_of(earlier).endswith((";", "}")))


def _goes_on_after(statement: Node) -> bool:
    """Whether a site may stand after a statement.

    Java refuses a statement that it can prove is never reached.
    """
    if statement.has_error:
        return False
    if statement.type in ("for_statement", "while_statement") and not statement.child_by_field_name("right"):
        return text_of(condition_of(statement)) not in ("", "true")
    return (
        statement.type in ("expression_statement", *LOOPS, *DECLARATIONS) and statement.type != "do_statement"
    )
