import json
import os
import pty
import re
import signal
import subprocess
import sys

import pytest

from chromatic_orbits.hosts import cli
from sitebuild.paths import PACKAGE, ROOT

SCENE = str(ROOT / "tests/authorities/orbits/figure-eight.json")
COMMAND = [sys.executable, "-m", "chromatic_orbits"]


def test_a_long_run_shows_a_bar_on_a_terminal_and_ctrl_c_ends_it_cleanly():
    terminal, its_end = pty.openpty()
    arguments = [*COMMAND, "run", SCENE, "--until", "1e8"]
    with subprocess.Popen(arguments, cwd=PACKAGE.parent, stdout=subprocess.PIPE, stderr=its_end) as running:
        shown = b""
        while not re.search(rb"\[-+\] +0% +\d+:\d\d left", shown):
            shown += os.read(terminal, 1000)
        running.send_signal(signal.SIGINT)
        assert running.wait() == 130
        assert running.stdout.read() == b""
    assert re.search(rb"\r +\r\Z", os.read(terminal, 10_000))


def test_a_pipe_gets_no_bar(capfd, monkeypatch):
    monkeypatch.setattr("chromatic_orbits.hosts.progress.REDRAW_S", 0.001)
    assert cli.main(["run", SCENE, "--until", "2000"]) == 0
    printed = capfd.readouterr()
    assert (json.loads(printed.out)["t"], printed.err) == (2000, "")


@pytest.mark.parametrize("taken", ["site/index.html", "site"])
def test_site_writes_over_nothing(taken, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(cli, "SITE", ROOT / "dist")
    (tmp_path / taken).parent.mkdir(exist_ok=True)
    (tmp_path / taken).write_text("mine")
    assert cli.main(["site", str(tmp_path / "site")]) == 1
    assert str(tmp_path / "site") in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_a_checkout_says_where_its_site_is(capsys):
    assert cli.main(["serve"]) == 1
    assert "python3 build.py" in capsys.readouterr().err
