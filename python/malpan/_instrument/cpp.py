"""The instrumentation of C and C++. C is built as C++ for this, since templates tell what is a board."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .._mutation.mutant import Span
from .._run.submission.clang import renamed
from .._source.code import PLAIN_TYPES, Code
from .._source.syntax import callee, text_of, walk
from .instrumentation import Definition, Instrumentation, Scope, Variable
from .wraps import Rank, Wrap

_RECORDS = ("struct_specifier", "class_specifier")
_NAMES = ("identifier", "field_identifier", "qualified_identifier", "operator_name", "destructor_name")
_CPP_KEYWORDS = {"class", "private", "public", "template", "try", "catch", "friend", "export"}


def _layers(declarator: Node | None) -> list[Node]:
    """A declarator from the outside in, down to its name."""
    layers = []
    while declarator:
        layers.append(declarator)
        if declarator.type in _NAMES:
            return layers
        is_wrapper = declarator.type in ("reference_declarator", "parenthesized_declarator")
        declarator = (
            declarator.named_children[-1] if is_wrapper else declarator.child_by_field_name("declarator")
        )
    return []


def _end_without_value(function: Node) -> Span | None:
    """The place before the last brace of a function that should return a number."""
    kind = function.child_by_field_name("type")
    is_number = kind is not None and kind.type in PLAIN_TYPES and text_of(kind) != "void"
    return Span(function.end_byte - 1, function.end_byte - 1) if is_number else None


class CppInstrumentation(Instrumentation):
    recorder = "malpan_"
    turn = "malpan::Turn {name}({number});"

    def __init__(self, code: Code, is_for_boards: bool) -> None:
        self._fields: dict[str, list[str]] = {"pair": ["first", "second"]}
        """By the name of a record, those that may hold a board."""
        self._members: dict[str, Scope] = {}
        super().__init__(code, is_for_boards)

    def accessors(self) -> str:
        return "".join(f"MALPAN_FIELD({field})\n" for field in self._every_field())

    def _every_field(self) -> list[str]:
        return sorted({field for fields in self._fields.values() for field in fields})

    def _frame(self, body: Node) -> list[Wrap]:
        return [self._at_start(body, "malpan::Frame malpan_frame;", Rank.FRAME)]

    def _note(self, variable: Variable) -> str:
        return f"malpan::board({variable.number}, {variable.expression}, malpan::Best());"

    def _preparations(self) -> list[Wrap]:
        """What C needs in order to build as C++."""
        source = self.code.source
        if not source.name.endswith(".c"):
            return []
        names = (Span(edit.start - 1, edit.start) for edit in renamed(source, _CPP_KEYWORDS))
        calls = (node for node in walk(source.tree) if node.type == "call_expression")
        allocations = (Span.of(call) for call in calls if callee(call) in ("malloc", "calloc", "realloc"))
        return [
            *(Wrap(last_letter, Rank.EXPRESSION, "", "_") for last_letter in names),
            # C may fall off the end of a function. In C++, compilers put a trap there.
            *(
                Wrap(end, Rank.FRAME, " return 0; ")
                for end in map(_end_without_value, self.code.functions)
                if end
            ),
            *(Wrap(call, Rank.VALUE, "malpan::Untyped{", "}") for call in allocations),
        ]

    def _definitions(self, node: Node, scope: Scope) -> Iterator[Definition]:
        for child in node.named_children:
            record = child if child.type in _RECORDS else child.child_by_field_name("type")
            if record and record.type in _RECORDS and (body := record.child_by_field_name("body")):
                names = [record.child_by_field_name("name")]
                if child.type == "type_definition":
                    names += child.children_by_field_name("declarator")
                yield from self._definitions(body, scope | self._note_record(body, list(map(text_of, names))))
            if child.type == "function_definition":
                yield from self._function(child, scope)
            elif child.type == "declaration" and not child.has_error and "extern" not in text_of(child):
                scope = scope | self._declared(child, is_local=False)
            elif child.type == "namespace_definition" and (body := child.child_by_field_name("body")):
                yield from self._definitions(body, scope)

    def _note_record(self, body: Node, names: list[str]) -> Scope:
        members = Scope()
        for field in body.named_children:
            if field.type == "field_declaration":
                members |= self._declared(field, is_local=False)
        for name in names:
            self._members[name] = members
            self._fields[name] = [field for field, shown in members.items() if shown]
        return members

    def _function(self, node: Node, scope: Scope) -> Iterator[Definition]:
        layers, body = _layers(node.child_by_field_name("declarator")), node.child_by_field_name("body")
        signature = next((layer for layer in layers if layer.type == "function_declarator"), None)
        if not signature or not body or body.type != "compound_statement":
            return
        head = text_of(node)[: body.start_byte - node.start_byte]
        *owner, _ = text_of(layers[-1]).split("::")
        is_static_member = node.parent and node.parent.type == "field_declaration_list" and "static" in head
        if "constexpr" in head or is_static_member or layers[-1].type == "operator_name":
            return
        scope = scope | self._members.get("".join(owner[-1:]) or "::", {})
        parameters = signature.child_by_field_name("parameters")
        for parameter in parameters.named_children if parameters else ():
            scope |= self._declared(parameter, is_local=False)
        yield Definition(body, scope)

    def _declared(self, declaration: Node, is_local: bool = True) -> Scope:
        scope, kind = Scope(), declaration.child_by_field_name("type")
        is_plain = kind is not None and kind.type in PLAIN_TYPES
        record = re.sub(r"^(struct |class |std::)|<.*", "", text_of(kind), flags=re.S)
        for layers in filter(None, map(_layers, declaration.children_by_field_name("declarator"))):
            name, kinds = text_of(layers[-1]), [layer.type for layer in layers]
            # `vector<int> row(n);` reads like the declaration of a function.
            if "function_declarator" in kinds and (is_plain or not is_local):
                continue
            scope[name] = self._whole(name, kinds, is_plain, is_local)
            if not is_plain and not {"array_declarator", "pointer_declarator"} & set(kinds):
                fields = self._every_field() if record == "auto" else self._fields.get(record, [])
                scope[name] += [self._variable(f"malpan_field_{field}({name}, 0)") for field in fields]
        return scope

    def _whole(self, name: str, kinds: list[str], is_plain: bool, is_local: bool) -> list[Variable]:
        """The variable itself, unless it is no board, or may point anywhere yet."""
        arrays, pointers = kinds.count("array_declarator"), kinds.count("pointer_declarator")
        is_unset = is_local and pointers and "init_declarator" not in kinds
        if is_unset or (is_plain and arrays + pointers == 0) or (is_local and arrays > 2):
            return []
        if is_local and arrays == 2:
            return [self._variable(f"malpan::sized(&{name}[0][0], sizeof {name}, sizeof {name}[0])")]
        if is_local and arrays:
            return [self._variable(f"malpan::sized(&{name}[0], sizeof {name}, sizeof {name})[0]")]
        return [self._variable(name)]
