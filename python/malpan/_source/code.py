"""What the parts of a syntax tree are, whichever of the four grammars made it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from tree_sitter import Node

from .source import Source
from .syntax import CALLS, ancestors, callee, text_of, walk

BLOCKS = ("compound_statement", "block", "statement_block")
CASES = ("case_statement", "switch_block_statement_group", "switch_case", "switch_default")
FOR_LOOPS = ("for_statement", "for_range_loop", "enhanced_for_statement", "for_in_statement")
LOOPS = (*FOR_LOOPS, "while_statement", "do_statement")
SWITCHES = ("switch_statement", "switch_expression")
DECLARATIONS = ("declaration", "local_variable_declaration", "lexical_declaration", "variable_declaration")
FUNCTIONS = (
    *("function_definition", "method_declaration", "function_declaration", "lambda_expression"),
    *("function_expression", "arrow_function", "method_definition", "generator_function_declaration"),
)
JUMPS = ("return_statement", "break_statement", "continue_statement")
BRANCHES = ("if_statement", "elif_clause")
TERNARIES = ("conditional_expression", "ternary_expression")
SUBSCRIPTS = ("subscript", "subscript_expression", "array_access")
FIELDS = ("attribute", "field_expression", "field_access", "member_expression")
BINARIES = ("binary_operator", "boolean_operator", "comparison_operator", "binary_expression")
ASSIGNMENTS = (
    *("assignment", "augmented_assignment"),
    *("assignment_expression", "augmented_assignment_expression"),
)
DECLARATORS = ("init_declarator", "variable_declarator")
ARGUMENTS = ("argument_list", "arguments")
TABLES = ("list", "tuple", "dictionary", "pair", "initializer_list", "array_initializer", "array")
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=", "===", "!==")
JUNCTIONS = ("&&", "||", "and", "or")
EQUALITIES = ("==", "===", "!=", "!==")
PLAIN_TYPES = ("primitive_type", "sized_type_specifier")
"""In C and C++."""

_CLAUSES = ("else_clause", "elif_clause", "except_clause", "finally_clause", "catch_clause")
_CLASSES = ("class_definition", "class_body", "field_declaration_list", "object")
_ON_OBJECT = re.compile(r"(?!this\b)[a-z_][^(]*(?:\.|->)")
_WORDS = {
    "python": {"true": "True", "false": "False", "&&": "and", "||": "or", "!": "not ", ";": ""},
    "javascript": {"==": "===", "!=": "!=="},
}


def operator_of(node: Node) -> Node | None:
    """The operator of a binary expression or an assignment. A chain of comparisons has none."""
    signs = [child for child in node.children if not child.is_named]
    return signs[0] if node.type in (*BINARIES, *ASSIGNMENTS) and len(signs) == 1 else None


def sign_of(node: Node | None) -> str:
    return text_of(operator_of(node)) if node else ""


def operands(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra]


def index_of(subscript: Node) -> Node:
    index = operands(subscript)[-1]
    return operands(index)[0] if index.type == "subscript_argument_list" and operands(index) else index


def base_of(node: Node) -> Node:
    """The variable of which this is an element or a field."""
    while node.type in (*SUBSCRIPTS, *FIELDS):
        node = operands(node)[0]
    return node


def unwrapped(node: Node) -> Node:
    while node.type in ("parenthesized_expression", "condition_clause", "expression_statement") and operands(
        node
    ):
        node = operands(node)[-1]
    return node


def condition_of(node: Node) -> Node | None:
    if node.type == "conditional_expression" and not node.child_by_field_name("condition"):
        return unwrapped(operands(node)[1])  # Python's grammar names no fields here.
    condition = node.child_by_field_name("condition")
    return unwrapped(condition) if condition and condition.type != "empty_statement" else None


def integer_of(node: Node) -> int | None:
    text = text_of(node)
    return int(text) if re.fullmatch("0|-?[1-9][0-9]{0,8}", text) else None


def is_length(node: Node) -> bool:
    return re.fullmatch(r"len\(\w+\)|\w+\.(?:length|size\(\))", text_of(node)) is not None


def is_pure(node: Node) -> bool:
    """Whether it can be evaluated twice."""
    return not any(part.type in (*CALLS, *ASSIGNMENTS, "update_expression") for part in walk(node))


def names_in(node: Node) -> set[str]:
    return {text_of(part) for part in walk(node) if part.type == "identifier"}


def bodies(node: Node) -> list[Node]:
    """The blocks that a statement holds. Without braces, a block is a single statement."""
    if node.type in BLOCKS:
        return [node]
    body = node.child_by_field_name("body")
    if node.type in SWITCHES:
        return [case for case in body.named_children if case.type in CASES] if body else []
    if node.type == "labeled_statement":
        return bodies(operands(node)[-1])
    if node.type in (*FUNCTIONS, "class_definition", "class_declaration"):
        return []
    found = list(filter(None, [body, node.child_by_field_name("consequence")]))
    found += [operands(clause)[-1] for clause in node.named_children if clause.type in _CLAUSES]
    other = node.child_by_field_name("alternative")
    return [*found, other] if other and other.type not in _CLAUSES else found


def is_bare(body: Node) -> bool:
    return body.type not in (*BLOCKS, *CASES, "module", "program")


def is_statement(node: Node) -> bool:
    return node.type.endswith("_statement") or node.type in (*LOOPS, *SWITCHES, *DECLARATIONS)


def statements_of(body: Node) -> list[Node]:
    if is_bare(body):
        return [body]
    return [child for child in operands(body) if is_statement(child) or child.type in BLOCKS]


def function_of(node: Node) -> Node | None:
    return next((outer for outer in ancestors(node) if outer.type in FUNCTIONS), None)


def counters_around(node: Node) -> list[str]:
    """The variables of the `for` loops around it, the innermost first."""
    heads = (operands(loop)[0] for loop in loops_around(node) if loop.type == "for_statement")
    firsts = (next((part for part in walk(head) if part.type == "identifier"), None) for head in heads)
    return list(map(text_of, filter(None, firsts)))


def loops_around(node: Node) -> list[Node]:
    """The loops around a node within its function, the innermost first."""
    function = function_of(node)
    return [outer for outer in ancestors(node) if outer.type in LOOPS and function_of(outer) == function]


def name_of(function: Node | None) -> str:
    """The name of a function. It is empty at the top level."""
    if function is None:
        return ""
    named = function.parent if function.parent and function.parent.type == "variable_declarator" else function
    while inner := named.child_by_field_name("name") or named.child_by_field_name("declarator"):
        named = inner
    head = text_of(named) if named != function else ""
    return "".join(re.findall(r"\w+(?=\s*(?:\(|$))", head)[:1])


def declared_by(declaration: Node) -> dict[str, Node]:
    """The declarators of a declaration, by the names that they declare."""
    declarators = declaration.children_by_field_name("declarator") or [
        child for child in declaration.named_children if child.type == "variable_declarator"
    ]
    found: dict[str, Node] = {}
    for declarator in declarators:
        head = declarator.child_by_field_name("name") or declarator.child_by_field_name("declarator")
        head = head if declarator.type in DECLARATORS and head else declarator
        names = [text_of(part) for part in walk(head) if part.type == "identifier"]
        is_pattern = "pattern" in head.type or "binding" in head.type
        found |= dict.fromkeys(names if is_pattern else names[:1], declarator)
    return found


def locals_at(statement: Node) -> dict[str, Node]:
    """By name, what declares each variable that the function has declared by the time of a statement."""
    found: dict[str, Node] = {}
    for inner in (statement, *ancestors(statement)):
        if inner.type in FUNCTIONS or inner.parent is None:
            break
        outer = inner.parent
        if outer.type in ("for_range_loop", "enhanced_for_statement", "for_in_statement"):
            variable = next(
                filter(None, map(outer.child_by_field_name, ("declarator", "name", "left"))), None
            )
            found = dict.fromkeys(names_in(variable) if variable else (), outer) | found
        for earlier in outer.named_children:
            if earlier.end_byte <= inner.start_byte and earlier.type in DECLARATIONS:
                found = declared_by(earlier) | found
    return found


def is_in_scope(code: "Code", expression: Node, place: Node) -> bool:
    """Whether the local variables of an expression are declared at another place too."""
    here, there = (locals_at(code.statement_of(node) or node) for node in (expression, place))
    return names_in(expression) & here.keys() <= there.keys()


class Code:
    """A source, with its statements found."""

    def __init__(self, source: Source) -> None:
        self.source, self.grammar = source, source.grammar
        self.nodes = list(walk(source.tree))

    def word(self, word: str) -> str:
        """A word or sign of C in this language."""
        return _WORDS.get(self.grammar, {}).get(word, word)

    def when(self, test: str) -> str:
        """What stands before a statement that runs only if this holds."""
        return f"if {test}: " if self.grammar == "python" else f"if ({test}) "

    @cached_property
    def functions(self) -> list[Node]:
        """Those whose body is a block, and which may call the recorder."""
        return [
            node
            for node in self.nodes
            if node.type in FUNCTIONS
            and (body := node.child_by_field_name("body"))
            and body.type in BLOCKS
            and "constexpr" not in text_of(node).partition("{")[0]
        ]

    @cached_property
    def function_names(self) -> set[str]:
        return set(map(name_of, self.functions)) - {""}

    @cached_property
    def blocks(self) -> list[Node]:
        """Every block that runs, an outer one before those within it."""
        tops = [self.source.tree] if self.grammar in ("python", "javascript") else []
        tops += filter(None, (function.child_by_field_name("body") for function in self.functions))
        tops += (operands(node)[0] for node in self.nodes if node.type == "static_initializer")
        return [block for top in tops for block in _blocks_within(top)]

    @cached_property
    def block_of(self) -> dict[Node, Node]:
        """The block of each statement."""
        return {statement: block for block in self.blocks for statement in statements_of(block)}

    def declarator_of(self, name: str) -> Node | None:
        """What first declares a variable or a parameter of this name, wherever that is."""
        return self._declarators.get(name)

    @cached_property
    def _declarators(self) -> dict[str, Node]:
        found: dict[str, Node] = {}
        for node in self.nodes:
            if node.type in (*DECLARATIONS, "field_declaration"):
                found = declared_by(node) | found
            elif node.type in ("parameter_declaration", "formal_parameter"):
                found = dict.fromkeys(names_in(node), node) | found
        return found

    def statement_of(self, node: Node) -> Node | None:
        return next((outer for outer in (node, *ancestors(node)) if outer in self.block_of), None)

    def owner_of(self, statement: Node) -> Node | None:
        """The statement of which this one is a part."""
        owner = self.statement_of(statement.parent) if statement.parent else None
        return owner if owner and function_of(owner) == function_of(statement) else None

    def recurses(self, node: Node) -> bool:
        """Whether it calls the function of which it is a part."""
        name = name_of(function_of(node))
        return bool(name) and name in self._called_in(node)

    def helpers_of(self, node: Node) -> list[Node]:
        """The functions that it calls, and those that they call, without its own."""
        found = [node]
        for caller in found:
            called = set(self._called_in(caller))
            found += (
                function
                for function in self.functions
                if name_of(function) in called and function not in found and function != function_of(node)
            )
        return found[1:]

    def calls_defined_function(self, node: Node) -> bool:
        return not self.function_names.isdisjoint(self._called_in(node))

    def calls_in(self, node: Node) -> Iterator[Node]:
        """Those that may be of the program's functions. `queue.push(x)` is no call of a plain `push`."""
        for call in (part for part in walk(node) if part.type in CALLS):
            if not _ON_OBJECT.match(text_of(call)) or callee(call) in self._method_names:
                yield call

    def _called_in(self, node: Node) -> Iterator[str]:
        return map(callee, self.calls_in(node))

    @cached_property
    def _method_names(self) -> set[str]:
        """Those of the functions that are called on an object."""
        return {name_of(function) for function in self.functions if _is_method(function)}


def _is_method(function: Node) -> bool:
    head = text_of(function).partition("(")[0]
    is_member = "::" in head or any(outer.type in _CLASSES for outer in ancestors(function))
    return is_member and "static" not in head.split()


def _blocks_within(block: Node) -> Iterator[Node]:
    if is_bare(block) and block.has_error:
        return
    yield block
    for statement in statements_of(block):
        # Around a macro, the grammar may have guessed wrongly at what belongs together.
        if not statement.has_error or statement.type in (*BLOCKS, *LOOPS, "if_statement"):
            for body in bodies(statement):
                yield from _blocks_within(body)


def enclosing(nodes: Sequence[Node]) -> Node:
    """The smallest node that holds all of these."""
    start, end = min(node.start_byte for node in nodes), max(node.end_byte for node in nodes)
    outers = (nodes[0], *ancestors(nodes[0]))
    return next(outer for outer in outers if outer.start_byte <= start and end <= outer.end_byte)


def is_within(node: Node, outer: Node) -> bool:
    return outer.start_byte <= node.start_byte and node.end_byte <= outer.end_byte


def is_constant(node: Node) -> bool:
    """Whether it is a literal, or is named as constants are."""
    is_literal = node.type in ("true", "false", "none", "null") or node.type.startswith(("string", "char"))
    return (
        is_literal or integer_of(node) is not None or (node.type == "identifier" and text_of(node).isupper())
    )


def compares_variables(node: Node) -> bool:
    """Whether it tests two values for equality, neither of which is a constant."""
    return sign_of(node) in EQUALITIES and not any(map(is_constant, operands(node)))
