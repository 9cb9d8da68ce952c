"""Linux on ARM64, under qemu: the Rust tests, and the Python tests of the solvers.

qemu runs one process, which cannot start another of its kind. So the checker is not tested here.
"""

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
    wheels,
)

_TARGET = "aarch64-unknown-linux-gnu"
_QEMU = ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")
_TESTS = ("tests/test_answers.py", "tests/test_arguments.py", "tests/test_exploring.py")
_STARTS_MALPAN = "--deselect=tests/test_exploring.py::test_the_cases_are_those_of_a_test_set"


def _install_python(folder: Path) -> None:
    conda(folder, "--platform", "linux-aarch64", f"python={PYTHON_VERSION}")
    wheels(folder / "wheels", "manylinux_2_28_aarch64", "manylinux2014_aarch64")


def test(*pytest_arguments: str) -> None:
    require(
        {"qemu-aarch64": "qemu-user", "aarch64-linux-gnu-gcc": "gcc-aarch64-linux-gnu libc6-dev-arm64-cross"}
    )
    tools = {
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc",
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER": " ".join(_QEMU),
    }
    if not pytest_arguments:
        cargo("test", "--quiet", "--target", _TARGET, variables=tools)
    cargo("build", "--release", "--features", "python", "--target", _TARGET, variables=tools)
    python, project = once("arm64-python", _install_python), STORE / "arm64-project"
    lay_out(project, STORE / "build" / _TARGET / "release" / "libmalpan.so", "_native.abi3.so")
    variables = {"PYTHONPATH": f"{project / 'python'}:{python / 'wheels'}", "OPENBLAS_CORETYPE": "ARMV8"}
    pytest = (python / "bin" / "python", "-m", "pytest", _STARTS_MALPAN)
    run(
        *_QEMU, *pytest, *(pytest_arguments or _TESTS), variables=KEEPING_BYTECODE | variables, folder=project
    )
