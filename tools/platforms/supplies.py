"""What both platforms need. All of it is kept in `target/platforms`, and fetched only once."""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STORE = ROOT / "target" / "platforms"
PYTHON_VERSION = "3.12"
_RUST_VERSION = "1.94.0"
"""The last for which conda-forge has a standard library for Linux on ARM64."""
_ON_WINDOWS = ("colorama", "tzdata")
"""pip leaves these out, since it reads a package's conditions on the system that it runs on."""
KEEPING_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}
"""Under an emulator, to compile the modules anew takes longer than most tests."""


def run(*command: str | Path, variables: Mapping[str, str] | None = None, folder: Path = ROOT) -> None:
    done = subprocess.run(command, cwd=folder, env=os.environ | dict(variables or {}), check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)


def require(packages: Mapping[str, str]) -> None:
    """Installs these packages of Debian's, each of which is known by a command, or says what is missing."""
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("This needs Linux on x86-64. On the platform itself, run `python dev.py test`.")
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba: https://mamba.readthedocs.io/en/latest/installation/")
    if not (missing := " ".join(packages[command] for command in packages if not shutil.which(command))):
        return
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(f"This needs more packages. On Debian: sudo apt install {missing}")
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing.split())


def once(name: str, make: Callable[[Path], None]) -> Path:
    """A folder of the store. One whose making was cut short is made again."""
    folder, receipt = STORE / name, STORE / f"{name}.done"
    if not receipt.exists():
        STORE.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        make(folder)
        receipt.touch()
    return folder


def conda(folder: Path, *arguments: str) -> None:
    run(
        "micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge", "--prefix", folder, *arguments
    )


def wheels(folder: Path, *platforms: str) -> None:
    """Installs what malpan and its tests import."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    flags = ["--quiet", "--no-compile", "--only-binary=:all:", f"--python-version={PYTHON_VERSION}"]
    flags += [f"--target={folder}", *(f"--platform={name}" for name in platforms)]
    needed = [*project["project"]["dependencies"], *project["dependency-groups"]["test"], *_ON_WINDOWS]
    run(sys.executable, "-m", "pip", "install", *flags, *needed)


def rust() -> Path:
    parts = ("rust", "rust-src", "rust-std-x86_64-unknown-linux-gnu", "rust-std-aarch64-unknown-linux-gnu")
    return once("rust", lambda folder: conda(folder, "--no-deps", *(f"{p}={_RUST_VERSION}" for p in parts)))


def cargo(*arguments: str, variables: Mapping[str, str]) -> None:
    cross = {
        "PATH": f"{rust() / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "CARGO_TARGET_DIR": str(STORE / "build"),
        "PYO3_CROSS": "1",
        "PYO3_CROSS_PYTHON_VERSION": "3.11",
        "PYO3_BUILD_EXTENSION_MODULE": "1",
        # These halve the time of a build, and no speed is measured there.
        "CARGO_PROFILE_RELEASE_LTO": "off",
        "CARGO_PROFILE_RELEASE_OPT_LEVEL": "1",
    }
    run(rust() / "bin" / "cargo", *arguments, "--locked", "--lib", variables=cross | dict(variables))


def lay_out(folder: Path, library: Path, extension: str) -> None:
    """Copies the project into a folder, with this build of its extension."""
    shutil.rmtree(folder, ignore_errors=True)
    left_out = shutil.ignore_patterns(".*", "target", "__pycache__", "*.so", "*.pyd")
    shutil.copytree(ROOT, folder, ignore=left_out)
    shutil.copy(library, folder / "python" / "malpan" / extension)
