"""What the builder does differently on systems that these tests do not run on."""

import subprocess
import sys

import pytest
from packaging.requirements import Requirement

from sitebuild.commands import CHECKS
from sitebuild.node_tools import esbuild
from sitebuild.paths import ROOT
from sitebuild.site.bundle import ESBUILD


def test_on_windows_the_build_is_waited_for_and_its_status_is_kept():
    script = f"""import os
from sitebuild import environment
del os.execve
environment.WINDOWS = True
environment.hand_over([{sys.executable!r}, "-c", "print('Built…'); raise SystemExit(3)"])"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT / "py", capture_output=True)
    assert (done.returncode, done.stdout.decode()) == (3, "Built…\n")


def test_no_tool_is_run_through_a_shell_script_of_npms(tmp_path):
    assert not [part for command in (ESBUILD, *CHECKS.values()) for part in command if ".bin" in part]
    for name in (".bin/esbuild", ".bin/esbuild.cmd", "esbuild/bin/esbuild", "@esbuild/win32-x64/esbuild.exe"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert esbuild(tmp_path) == str(tmp_path / "@esbuild/win32-x64/esbuild.exe")


# The first and last releases of numpy with wheels for each, as PyPI lists them.
@pytest.mark.parametrize(("python", "first", "last"), [("3.11", (1, 23), (2, 4, 99)), ("3.15", (2, 5, 2), (9,))])
def test_each_python_gets_one_numpy_that_has_a_wheel_for_it(python, first, last):
    pins = [Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines() if line[:5] == "numpy"]
    (pin,) = (each for each in pins if not each.marker or each.marker.evaluate({"python_version": python}))
    assert first <= tuple(map(int, str(pin.specifier).removeprefix("==").split("."))) <= last
