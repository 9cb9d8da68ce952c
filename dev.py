"""Builds malpan into .venv, then runs one job. It fetches Rust if `cargo` is not on the PATH.

python dev.py demo     solve an example of each puzzle
python dev.py test     run the Rust and the Python tests; further arguments go to pytest alone
python dev.py test --on windows, or --on arm64
                       on Debian, build for that platform and run the tests under Wine or qemu
python dev.py lint     run rustfmt, clippy, ruff, mypy and import-linter
python dev.py install  only install the packages of the groups that you name
python dev.py bench    run benches/speed.py, or the benchmark that you name, with its arguments
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import venv
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def run(*command: str, text: str | None = None) -> None:
    environment = os.environ | {
        "VIRTUAL_ENV": str(VENV),
        "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    }
    environment.pop("CONDA_PREFIX", None)  # maturin refuses to choose between two environments.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Modules are compiled at their first use, and once.
    command = (shutil.which(command[0], path=environment["PATH"]) or command[0], *command[1:])
    done = subprocess.run(command, cwd=ROOT, env=environment, input=text, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)


def install(*groups: str) -> None:
    """Installs what is not there yet, from these groups and the project's own needs."""
    if not shutil.which("pip", path=SCRIPTS):
        venv.create(VENV, with_pip=True)
    needed = {*PROJECT["build-system"]["requires"], *PROJECT["project"]["dependencies"]}
    needed.update(package for group in groups for package in PROJECT["dependency-groups"][group])
    if not shutil.which("cargo"):
        needed.add("puccinialin")
    record = VENV / "installed.txt"
    installed = set(record.read_text().splitlines()) if record.exists() else set()
    if not needed <= installed:
        # Compiling every module beforehand takes longer than all the rest of installing.
        run(PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", *sorted(needed))
        record.write_text("\n".join(sorted(needed | installed)))


def fetch_rust() -> None:
    """As maturin does under pip: into the user's cache folder."""
    script = "import json, sys, puccinialin; print(json.dumps(puccinialin.setup_rust(file=sys.stderr)))"
    fetched = subprocess.run([PYTHON, "-c", script], stdout=subprocess.PIPE, check=False)
    if fetched.returncode != 0:
        sys.exit("Rust could not be fetched: install it from https://rustup.rs")
    os.environ.update(json.loads(fetched.stdout.splitlines()[-1]))


def build(*groups: str) -> None:
    install(*groups)
    if not shutil.which("cargo"):
        fetch_rust()
    # Once the package is installed, it is enough to put the new extension beside its sources.
    is_installed = shutil.which("malpan", path=SCRIPTS)
    run(
        PYTHON,
        "-m",
        "maturin",
        "develop",
        "--release",
        "--locked",
        *(["--skip-install"] if is_installed else []),
    )


def demo() -> None:
    build()
    for puzzle, text in [("2048", "3\n2 0 2\n4 8 0\n0 0 16\n"), ("yut", "1 2 3 4 1 2 3 4 1 2\n")]:
        print(f"\n$ malpan solve {puzzle} --show\n{text}", flush=True)
        run(PYTHON, "-m", "malpan", "solve", puzzle, "--show", text=text)


def test(*pytest_arguments: str) -> None:
    build("test")
    if not pytest_arguments:
        run("cargo", "test", "--locked", "--lib", "--quiet")
    run(
        PYTHON,
        "-m",
        "pytest",
        *(pytest_arguments or ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")),
    )


def lint() -> None:
    build("lint")
    commands = [
        ("cargo", "clippy", "--locked", "--all-targets", "--all-features", "--", "-D", "warnings"),
        (PYTHON, "-m", "mypy.stubtest", "malpan._native", "--allowlist", ".ci/stubtest-allowlist"),
        (PYTHON, "-m", "mypy", "--platform", "linux", "--cache-dir", ".mypy_cache/linux"),
        (PYTHON, "-m", "mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32"),
        ("cargo", "fmt", "--check"),
        (PYTHON, "-m", "ruff", "check"),
        (PYTHON, "-m", "ruff", "format", "--check"),
        ("lint-imports", "--no-cache"),
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for job in [pool.submit(run, *command) for command in commands]:
            job.result()


def bench(*arguments: str) -> None:
    build("bench")
    named = arguments and not arguments[0].startswith("-")
    name, *options = arguments if named else ("speed", *arguments)
    run(PYTHON, f"benches/{name}.py", *options)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["demo"]:
            demo()
        case ["install", *groups]:
            install(*groups)
        case ["lint"]:
            lint()
        case ["test", "--on", "windows" | "arm64" as platform, *rest]:
            import_module(f"tools.platforms.{platform}").test(*rest)
        case ["test", *rest]:
            test(*rest)
        case ["bench", *rest]:
            bench(*rest)
        case _:
            sys.exit(__doc__)
