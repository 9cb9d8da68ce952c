"""The environment variables of builds and runs. As at the judge, a source sees next to none of the user's."""

import os
import re
import site
from pathlib import Path

MARK = "MALPAN_SCRATCH"
"""This variable holds the scratch folder, and so tells a check's processes from all others."""
_TO_START = re.compile(
    r"(?i)PATH|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|(?:LD|DYLD)_LIBRARY_PATH|PYTHONHOME"
)
_TO_BUILD = re.compile(
    r"(?i)HOME|USERPROFILE|(?:LOCAL)?APPDATA|PROGRAMFILES.*|PROGRAMDATA|INCLUDE|LIB|LIBPATH|CPATH|LIBRARY_PATH"
    r"|SDKROOT|DEVELOPER_DIR|(?:JAVA|KOTLIN|RUSTUP|CARGO|VOLTA|XDG_CACHE)_HOME|RUSTUP_TOOLCHAIN"
    r"|GO(?:ROOT|CACHE|PATH)|(?:ASDF|MISE|NVM|SDKMAN)_(?:DATA_)?DIR|PYENV_(?:ROOT|VERSION)"
    r"|CONDA_PREFIX|CONDA_BUILD_SYSROOT"
)
_PYTHON = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}


def _kept(*patterns: re.Pattern[str]) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if any(p.fullmatch(name) for p in patterns)}


def _scratch(scratch: Path) -> dict[str, str]:
    return dict.fromkeys([MARK, "TMPDIR", "TEMP", "TMP"], str(scratch))


def for_tools() -> dict[str, str]:
    """Compilers find their own parts through some more variables. Their messages must be in English."""
    return _kept(_TO_START, _TO_BUILD) | {"LANG": "C.UTF-8", "LANGUAGE": "en"}


def for_build(scratch: Path) -> dict[str, str]:
    return for_tools() | _scratch(scratch)


def for_source(scratch: Path) -> dict[str, str]:
    added = {"LANG": "C.UTF-8", "PYTHONPATH": str(scratch / "site"), "PYTHONUSERBASE": site.getuserbase()}
    return _kept(_TO_START) | _PYTHON | added | _scratch(scratch)


def for_command(scratch: Path) -> dict[str, str]:
    """The environment of a command. A command is the user's own, and runs as it would in their shell."""
    paths = {
        name: os.pathsep.join(filter(None, [os.getcwd(), os.getenv(name)]))
        for name in ("PYTHONPATH", "CLASSPATH")
    }
    return os.environ | _PYTHON | paths | _scratch(scratch)
