"""A source made ready to build: its name, the edits that every copy needs, and what the judge would object
to."""

import ast
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..._messages import Message
from ..._source.source import Edit, Source
from ..._source.syntax import lines_of, text_of, walk
from ..._values.verdict import Verdict
from ..languages import Language
from ..program import CompileError, Habit
from . import companions, microsoft
from .redirect import NamedFile, redirect
from .system_questions import as_at_the_judge

if TYPE_CHECKING:
    from tree_sitter import Node

_JAVA_TYPES = ("class_declaration", "enum_declaration", "interface_declaration", "record_declaration")
_CODING = re.compile(r"coding[:=][ \t]*([-\w.]+)")


@dataclass(frozen=True)
class Project:
    source: Source
    """As the user wrote it."""
    language: Language
    file_name: str
    """Of the copy."""
    folder: Path
    """Of the original."""
    edits: tuple[Edit, ...] = ()
    main: str = ""
    """The class to run."""
    companions: tuple[Source, ...] = ()
    """The copies of the other files that the program is made of."""
    habits: tuple[Habit, ...] = ()
    named_files: tuple[NamedFile, ...] = ()
    reads_stdin_by_name: bool = False
    needs_newer_java: bool = False

    def with_companions(self, sources: list[Source], line: int | None = None) -> "Project":
        redirections = list(map(redirect, sources))
        copies = (
            source.edited([*redirection.edits, *_python_edits(source)])
            for source, redirection in zip(sources, redirections, strict=True)
        )
        named = (file._replace(line=0) for redirection in redirections for file in redirection.files)
        habit = Habit(Message("several-files", name=sources[0].name), self._verdict_alone(), line)
        return replace(
            self,
            companions=tuple(copies),
            habits=(*self.habits, habit),
            named_files=(*self.named_files, *named),
            reads_stdin_by_name=self.reads_stdin_by_name or any(r.reads_stdin_by_name for r in redirections),
        )

    def as_users(self, said: str) -> str:
        """What a tool said, with the user's name for the file wherever it gives a place in the copy."""
        place = rf'(?<![\w.-]){re.escape(self.file_name)}(?=:\d|", line \d)'
        return re.sub(place, lambda _: self.source.name, said)

    def _verdict_alone(self) -> Verdict:
        return "runtime-error" if self.source.grammar in ("python", "javascript") else "compile-error"


def prepare(source: Source, language: Language, folder: Path) -> Project:
    """Raises `CompileError` for Python that does not parse, and `InputError` for a path that cannot be
    moved."""
    name = source.name if source.name.endswith(language.suffixes) else source.name + language.suffixes[0]
    source = replace(source, name=name)
    redirection = redirect(source)
    project = Project(
        source,
        language,
        language.file_name or name,
        folder,
        edits=(*redirection.edits, *as_at_the_judge(source)),
        named_files=tuple(redirection.files),
        reads_stdin_by_name=redirection.reads_stdin_by_name,
    )
    finish: dict[str, Callable[[Project], Project]] = {
        "python": _python,
        "cpp": lambda project: replace(project, habits=tuple(microsoft.habits(project.source))),
        "java": _java,
        "javascript": _javascript,
    }
    return finish[source.grammar](project) if source.grammar in finish else project


def _python_edits(source: Source) -> Iterator[Edit]:
    """The edits that a copy of a Python source needs. The copy is UTF-8, whatever its first lines declare."""
    for node in source.tree.children[:2] if source.grammar == "python" else ():
        if node.type == "comment" and _CODING.search(text_of(node)):
            yield Edit.replacing(node, "#")


def _python(project: Project) -> Project:
    source = project.source
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(tree := ast.parse(source.text, source.name), source.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise CompileError("".join(traceback.format_exception_only(error))) from None
    found = companions.of_python(source, project.folder)
    local_names = {Path(module.name).parts[0].removesuffix(".py") for module in found}
    # A program that calls malpan is a trial of the checker, and no submission.
    known = {*sys.stdlib_module_names, *local_names, "malpan"}
    imports = list(companions.imports(tree.body))
    foreign = {name.partition(".")[0]: line for name, line in reversed(imports)}
    habits = (
        Habit(Message("foreign-module", name=name), "runtime-error", line)
        for name, line in reversed(foreign.items())
        if name not in known
    )
    hides_a_module = Path(project.file_name).stem in {*sys.stdlib_module_names, "sitecustomize"}
    project = replace(
        project,
        file_name="main.py" if hides_a_module else project.file_name,
        edits=(*project.edits, *_python_edits(source)),
        habits=tuple(habits),
    )
    line = next((line for name, line in imports if name.partition(".")[0] in local_names), None)
    return project.with_companions(found, line) if found else project


def _javascript(project: Project) -> Project:
    found, line = companions.of_javascript(project.source, project.folder)
    return project.with_companions(found, line) if found else project


def _java(project: Project) -> Project:
    """Makes a project of a Java source.

    The file must be named after its public class, and the class to run is the one with `main`.
    """
    top = project.source.tree.named_children
    types = {text_of(node.child_by_field_name("name")): node for node in top if node.type in _JAVA_TYPES}
    public = next((name for name, node in types.items() if _is_public(node)), "Main")
    runnable = [name for name, node in types.items() if _mains(node)]
    may_inherit = "Main" in types and types["Main"].child_by_field_name("superclass") is not None
    name = "Main" if "Main" in runnable or may_inherit or not runnable else runnable[0]
    package = next((node for node in top if node.type == "package_declaration"), None)
    main = f"{text_of(package.named_children[-1])}.{name}" if package else name
    culprit = package or (types[name].child_by_field_name("name") if name != "Main" else None)
    habits = (
        [Habit(Message("not-main", name=main), "compile-error", lines_of(culprit).first)] if culprit else []
    )
    mains = _mains(types.get(name, project.source.tree))
    if mains and not any(_is_public(method) and "static" in text_of(method.children[0]) for method in mains):
        habits.append(Habit(Message("plain-main"), "runtime-error", lines_of(mains[0]).first))
    return replace(project, file_name=f"{public}.java", main=main, habits=tuple(habits))


def _is_public(declaration: "Node") -> bool:
    return any(
        child.type == "modifiers" and "public" in text_of(child).split() for child in declaration.children
    )


def _mains(declaration: "Node") -> list["Node"]:
    methods = (node for node in walk(declaration) if node.type == "method_declaration")
    return [method for method in methods if text_of(method.child_by_field_name("name")) == "main"]
