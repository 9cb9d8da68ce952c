"""maturin, after making sure that there is a Rust that can link. If not, one line says what to install.

pip uses this as the build backend. As a script, it runs a command with that Rust.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

_LINKERS = {
    "win32": "the C++ Build Tools, from https://visualstudio.microsoft.com/visual-cpp-build-tools",
    "darwin": "Apple's command line tools, with `xcode-select --install`",
}
_USUAL_LINKER = "a C compiler, for instance with `sudo apt install build-essential`"


@cache
def _prepare_rust() -> None:
    if not shutil.which("cargo"):
        if os.environ.get("MATURIN_NO_INSTALL_RUST"):
            sys.exit("Building malpan needs Rust: install it from https://rustup.rs")
        print("Rust was not found, so it is being fetched into a cache folder.", file=sys.stderr)
        try:
            os.environ.update(import_module("puccinialin").setup_rust(file=sys.stderr))
        except Exception as error:  # It may come from the network, the platform or rustup.
            sys.exit(f"Rust could not be fetched ({type(error).__name__}): install it from https://rustup.rs")
    with tempfile.TemporaryDirectory() as folder:
        trial = subprocess.run(
            ["rustc", "--out-dir", folder, "-"], input=b"fn main() {}", capture_output=True
        )
    if b"link" in trial.stderr and trial.returncode:
        sys.exit(f"Building malpan needs a linker: install {_LINKERS.get(sys.platform, _USUAL_LINKER)}")


def __getattr__(name: str) -> Callable[..., Any]:
    hook = getattr(import_module("maturin"), name)

    def prepared(*arguments: object, **options: object) -> Any:
        if not name.startswith("get_requires"):  # These ask for puccinialin where there is no Rust.
            _prepare_rust()
        return hook(*arguments, **options)

    return prepared


if __name__ == "__main__":
    _prepare_rust()
    sys.exit(subprocess.run([shutil.which(sys.argv[1]) or sys.argv[1], *sys.argv[2:]]).returncode)
