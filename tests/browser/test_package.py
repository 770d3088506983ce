"""The package as a stranger gets it: from a git URL, into an empty environment, used far from the checkout."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from browser.studio_steps import inked
from chromatic_orbits import load
from sitebuild.paths import CACHE, DIST, NODE_MODULES, ROOT
from sitebuild.runtime.packs import EXAMPLES, files_under

SCENE = ROOT / "tests/authorities/orbits/figure-eight.json"
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
BARE = {"PATH": ""}  # No Node and no compiler.

pytestmark = pytest.mark.timeout(600)


def output(*command, cwd=None, env=ENVIRONMENT):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as one commit. Links to what is already compiled and fetched spare the build minutes."""
    folder = tmp_path_factory.mktemp("repository")
    for name in output("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    (folder / CACHE.name).symlink_to(shutil.copytree(CACHE, tmp_path_factory.mktemp("cache") / "copy"))
    (folder / NODE_MODULES.name).symlink_to(NODE_MODULES)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "--force", "."], ["commit", "-m", "Everything"]):
        output(*git, *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def installed(repository, tmp_path_factory):
    """The new environment's folder of commands."""
    folder = tmp_path_factory.mktemp("environment")
    output(sys.executable, "-m", "venv", "--without-pip", folder)
    output(sys.executable, "-m", "pip", "--python", folder, "install", "--no-compile", f"git+{repository.as_uri()}")
    return folder / "bin"


def test_it_paints_in_a_browser_from_the_installed_server(installed, visit, tmp_path):
    command = [installed / "chromatic-orbits", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, env=BARE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            tab = visit(re.search(r"http://\S+", server.stdout.readline().decode())[0])
            tab.until(lambda: inked(tab.stage(overlay=False)).sum() > 2000)
            tick = tab.python("app.tick")
            tab.until(f"app.tick > {tick}")
            tab.page.close()
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait() == 0
        assert server.stderr.read() == b""


def test_the_installed_engine_and_commands_give_what_the_checkout_does(installed, tmp_path):
    system = load(SCENE)
    system.run_until(6.3)
    script = f"from chromatic_orbits import load; s = load({str(SCENE)!r}); s.run_until(6.3); print(s.digest())"
    assert output(installed / "python", "-c", script, cwd=tmp_path, env=BARE).strip() == system.digest()
    assert "size ** 1.500" in output(installed / "python", EXAMPLES / "kepler.py", cwd=tmp_path, env=BARE)

    def command(*arguments):
        return output(installed / "chromatic-orbits", *arguments, cwd=tmp_path, env=BARE)

    assert [body["x"] for body in json.loads(command("run", SCENE, "--until", "6.3"))["bodies"]] == system.x.tolist()
    command("plot", SCENE, "--until", "6.3", "-o", "eight.svg")
    assert (tmp_path / "eight.svg").read_text(encoding="utf-8").count("<path") >= 3
    command("site", "public/orbits")
    assert files_under(tmp_path / "public/orbits").keys() == files_under(DIST).keys()


def test_the_wheel_suits_any_python_and_holds_only_the_package(installed):
    (packages,) = installed.parent.glob("lib/python*/site-packages")
    (record,) = packages.glob("chromatic_orbits-*.dist-info")
    assert re.search(r"^Tag: py3-none-(?!any)", (record / "WHEEL").read_text(), re.MULTILINE)
    assert {path.name.split("-")[0].split(".")[0] for path in packages.iterdir()} == {"chromatic_orbits", "numpy"}
    assert (packages / "chromatic_orbits/py.typed").exists()
    assert output(installed / "chromatic-orbits", "--version").split()[1] == record.stem.split("-")[1]


def test_without_node_the_build_says_so_in_one_sentence(repository):
    done = subprocess.run([sys.executable, "-m", "hatchling", "build"], cwd=repository, env=BARE, capture_output=True)
    assert done.returncode == 1
    assert re.search(rb"^Install Node.js [^\n]*\n\Z", done.stderr, re.MULTILINE)
