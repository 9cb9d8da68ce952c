"""What a user is told who cannot build malpan."""

import os
import shutil
import subprocess
import sys

from support import ROOT, needs


def last_words(**variables):
    command = [sys.executable, ROOT / "tools/build_backend.py", sys.executable, "-c", ""]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr.splitlines()[-1]


def test_rust_that_cannot_be_fetched(tmp_path):
    (tmp_path / "puccinialin.py").write_text("def setup_rust(file): raise ConnectionError")
    assert last_words(PATH="", PYTHONPATH=str(tmp_path)).endswith("install it from https://rustup.rs")


if sys.platform == "linux":

    @needs("rustc")
    def test_rust_without_a_linker(tmp_path):
        for tool in ("cargo", "rustc"):
            (tmp_path / tool).symlink_to(shutil.which(tool))
        assert "needs a linker" in last_words(PATH=str(tmp_path))
