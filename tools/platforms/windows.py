"""Windows, under Wine: the Python tests in code page 949, and a sample of them in 1252.

The working, home and temporary folders all have Hangul and a space in their names.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from .supplies import (
    KEEPING_BYTECODE,
    PYTHON_VERSION,
    STORE,
    cargo,
    conda,
    lay_out,
    once,
    require,
    run,
    rust,
    wheels,
)

_TARGET = "x86_64-pc-windows-gnu"
_MINGW = "x86_64-w64-mingw32-gcc"
_HOME = STORE / "홍 길동"
_PROJECT = _HOME / "바탕 화면"
_SAMPLE = ("tests/test_cli.py", "tests/test_korean.py", "tests/test_platforms.py")
# Wine's gap: Node fails on a Unix pipe and Python on /dev/null, so the tests are started from within Wine.
# Wine's gap: the first process that needs a desktop starts one, which would hold javac's pipes open.
_RELAY = """import ctypes, os, subprocess, sys
ctypes.windll.user32.GetDesktopWindow()
home = sys.argv[1]
os.environ.update(USERPROFILE=home, HOME=home, TEMP=home + "\\\\임시 폴더", TMP=home + "\\\\임시 폴더")
tests = subprocess.Popen([sys.executable, *sys.argv[2:]], stdin=-1, stdout=-1, stderr=-2)
tests.stdin.close()
while said := tests.stdout.read1():
    os.write(1, said)
sys.exit(tests.wait())"""


def _within_wine(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _install_python(folder: Path) -> None:
    conda(folder, "--platform", "win-64", f"python={PYTHON_VERSION}")
    shutil.rmtree(folder / "lib", ignore_errors=True)  # Windows would take it for `Lib`.
    wheels(packages := folder / "Lib" / "site-packages", "win_amd64")
    (packages / "malpan.pth").write_text(
        f"import sys; sys.path.append({_within_wine(_PROJECT / 'python')!a})"
    )
    # Wine's gap: `platform` would abort in propsys.VariantToString.
    (folder / "DLLs" / "_wmi.pyd").unlink()
    # Wine's gap: GetProcessTimes gives the caller's times for any process. psutil's fallback is right.
    source = packages / "psutil" / "_pswindows.py"
    asking = "user, system, _created = cext.proc_times(self.pid)"
    source.write_text(source.read_text().replace(asking, "raise PermissionError(13, 'Wine')"))


def _variables(locale: str) -> dict[str, str]:
    tools = once("windows-tools", lambda at: conda(at, "--platform", "win-64", "m2w64-gcc", "nodejs=22"))
    java = once("windows-java", lambda at: conda(at, "--platform", "win-64", "openjdk=21"))
    path = (tools / "Library/mingw-w64/bin", tools, java / "Library/lib/jvm/bin")
    return {
        "WINEPREFIX": str(STORE / "wine"),
        "WINEDEBUG": "-all",
        # Wine's gap: NumPy aborts in Wine's ucrtbase, so Python's own is preferred.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
        "WINEPATH": ";".join(map(_within_wine, path)),
        "LOCPATH": str(once("locales", _make_locales)),
        "LC_ALL": locale,  # Wine takes its language and its code page from this.
        "MALPAN_UNDER_WINE": "1",
    }


def _make_locales(folder: Path) -> None:
    folder.mkdir()
    for name in ("ko_KR", "en_US"):
        run("localedef", "-i", name, "-f", "UTF-8", folder / f"{name}.UTF-8")


def _install_windows(prefix: Path) -> None:
    for command in (("wineboot", "--init"), ("wine", "winecfg", "-v", "win10"), ("wineserver", "--wait")):
        run(*command, variables=_variables("ko_KR.UTF-8"))
    # Wine's gap: Rust's standard library imports a function that Wine 8 lacks.
    (exports := prefix / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    run(_MINGW, "-shared", "-nostdlib", "-Wl,-e,0", "-o", library, exports)


def _build() -> Path:
    """conda-forge has no standard library for this target, so that is built too."""
    libraries, unstable = rust() / "lib" / "rustlib", {"RUSTC_BOOTSTRAP": "1"}
    (libraries / _TARGET / "lib").mkdir(parents=True, exist_ok=True)
    for name in ("rsbegin", "rsend"):
        source, built = (
            libraries / f"src/rust/library/rtstartup/{name}.rs",
            libraries / _TARGET / f"lib/{name}.o",
        )
        run(
            rust() / "bin/rustc",
            "--target",
            _TARGET,
            "--emit=obj",
            "-O",
            "-o",
            built,
            source,
            variables=unstable,
        )
    cargo(
        "build", "--release", "--features", "python", "-Zbuild-std", "--target", _TARGET, variables=unstable
    )
    return STORE / "build" / _TARGET / "release" / "malpan.dll"


def python(locale: str, *arguments: str) -> int:
    """Runs Windows' Python in the copy of the project, and returns its status."""
    executable = once("windows-python", _install_python) / "python.exe"
    command = ["wine", str(executable), "-c", _RELAY, _within_wine(_HOME), *arguments]
    environment = os.environ | KEEPING_BYTECODE | _variables(locale)
    try:
        with subprocess.Popen(
            command,
            cwd=_PROJECT,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        ) as wine:
            assert wine.stdout
            while said := wine.stdout.read(4096):
                print(
                    said.decode("cp949" if locale.startswith("ko") else "cp1252", "replace"),
                    end="",
                    flush=True,
                )
        return wine.returncode
    finally:
        subprocess.run(["wineserver", "--kill"], env=environment, check=False)


def test(*pytest_arguments: str) -> None:
    require({"wine": "wine wine64", _MINGW: "gcc-mingw-w64-x86-64-win32", "locale-gen": "locales"})
    once("wine", _install_windows)
    lay_out(_PROJECT, _build(), "_native.pyd")
    (_HOME / "임시 폴더").mkdir(exist_ok=True)
    pytest = ("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", "--timeout=600")
    status = python("ko_KR.UTF-8", *pytest, *pytest_arguments)
    sys.exit(status if status or pytest_arguments else python("en_US.UTF-8", *pytest, *_SAMPLE))
