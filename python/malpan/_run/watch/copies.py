"""Makes the watched copy of a source. Its sites are added to the list that is given."""

import json
from importlib.resources import files

from ..sources import Source
from .trace import Lens, Site


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def python(source: Source, lens: Lens, sites: list[Site]) -> list[Source]:
    from .python import plan

    return [
        source,
        Source("malpan-tracer.py", _resource("tracer.py")),
        Source("malpan-plan.json", json.dumps(plan(source.text, lens, sites))),
    ]


def cpp(source: Source, lens: Lens, sites: list[Site]) -> list[Source]:
    from .cpp import CppCopy

    text = _resource("looks.hpp") + CppCopy(source.text, lens, sites).text()
    return [source._replace(text=text), Source("malpan-recorder.cpp", _resource("recorder.cpp"))]


def java(source: Source, lens: Lens, sites: list[Site]) -> list[Source]:
    from .java import JavaCopy

    return [source._replace(text=JavaCopy(source.text, lens, sites).text() + _resource("recorder.java"))]
