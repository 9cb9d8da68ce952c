"""What a check concludes."""

from typing import Literal, TypeAlias

Verdict: TypeAlias = Literal[
    "passed", "inconclusive", "wrong-answer", "runtime-error", "time-limit", "output-limit", "compile-error"
]
