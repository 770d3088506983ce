"""The package as a stranger gets it: a wheel, installed in an empty environment and used far from the checkout."""

import hashlib
import io
import json
import os
import re
import signal
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import av
import nbformat
import numpy as np
import pytest
import vpype
from nbclient import NotebookClient
from PIL import Image

from chromatic_orbits import export, load
from chromatic_orbits.hosts.headless import installed_chromium
from sitebuild.paths import DIST, PACKAGE, ROOT
from sitebuild.runtime.packs import EXAMPLES
from sitebuild.wheels import wheel_with

SCENE = ROOT / "tests/authorities/orbits/figure-eight.json"
BARE = {"PATH": ""}  # No Node and no compiler.


def output(*command, cwd=None, env=BARE):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder of commands of an environment with the wheel and numpy alone. Its kernels are this checkout's."""
    folder = tmp_path_factory.mktemp("environment")
    tag = re.sub("[-.]", "_", sysconfig.get_platform())
    wheel = wheel_with(PACKAGE / "kernels-native.so", tag, tmp_path_factory.mktemp("wheel"))
    output(sys.executable, "-m", "venv", "--without-pip", folder)
    (packages,) = folder.glob("lib/python*/site-packages")
    for each in Path(np.__file__).parents[1].glob("numpy*"):
        (packages / each.name).symlink_to(each)
    output(sys.executable, "-m", "pip", "--python", folder, "install", "--no-compile", "--no-index", wheel)
    return folder / "bin"


@pytest.fixture
def with_extras(monkeypatch):
    """Lends the installed Python this one's libraries, which do not include the package."""
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    monkeypatch.setenv("CHROMIUM", installed_chromium() or "")
    monkeypatch.delenv("MPLBACKEND", raising=False)


def test_the_tutorial_runs_in_a_notebook_and_has_its_pictures(installed, with_extras, tmp_path, monkeypatch):
    (kernel := tmp_path / "kernels/wheel").mkdir(parents=True)
    command = [str(installed / "python"), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(json.dumps({"argv": command, "display_name": "", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    notebook = nbformat.read(ROOT / "docs/tutorial.ipynb", as_version=4)
    kepler = (EXAMPLES / "kepler.py").read_text("utf-8")
    more = {
        "example": kepler,
        "without matplotlib": f"import sys\nsys.modules['matplotlib'] = None\n{kepler}",
        "progress": "import chromatic_orbits.base.progress as p\np.FIRST_DRAW_S = 0\nsystem.run_until(99)\nprint(p)",
    }
    notebook.cells += map(nbformat.v4.new_code_cell, more.values())
    client, messages = NotebookClient(notebook, kernel_name="wheel", resources={"metadata": {"path": tmp_path}}), []
    process = client.process_message
    client.process_message = lambda message, *rest: messages.append(message["content"]) or process(message, *rest)
    client.execute()
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    shown = [[each.data for each in cell.outputs if "data" in each] for cell in cells]
    pictures = ["".join(kind[6:9] for data in cell for kind in data if kind.startswith("image/")) for cell in shown]
    assert pictures == ["svg", "svg", "png", "", "svg", "svg", "svg", "", "svgpng", "svgsvg", ""]
    assert "<img" in shown[0][0]["text/html"] and "<td>Comet</td>" in shown[0][0]["text/html"]
    assert "<table" in shown[3][0]["text/html"]
    assert all(text in shown[-2][1]["image/svg+xml"] for text in ("fitted", "timed"))
    assert "<progress" in str(messages) and "<progress" not in str(cells[-1].outputs)
    assert str(installed.parent) in str(cells[-1].outputs)
    assert len(load(tmp_path / "comet.json")) == 3 and (tmp_path / "flower.svg").exists()


def test_the_manuals_ten_lines_make_an_edition_of_20_that_vpype_reads(installed, tmp_path):
    scripts = re.findall(r"^```py\n(.*?)^```", (ROOT / "docs/notebooks.md").read_text("utf-8"), re.M | re.S)
    (script,) = (each for each in scripts if "edition" in each)
    assert len(script.splitlines()) <= 10
    output(installed / "python", "-c", script, cwd=tmp_path)
    prints = [vpype.read_multilayer_svg(str(path), 1) for path in sorted(tmp_path.glob("edition/*.svg"))]
    assert len({round(each.length()) for each in prints}) == 20
    for each in prints:
        left, top, right, bottom = np.array(each.bounds()) * 25.4 / 96
        assert np.array(each.page_size) * 25.4 / 96 == pytest.approx([148, 210])
        assert 12 <= left < right <= 136 and 12 <= top < bottom <= 198 and right - left > 80


def test_a_png_and_a_video_are_painted_with_no_window_and_say_what_made_them(installed, with_extras, tmp_path):
    arguments = ["plot", "lotus", "lotus", "--size=2x2.5in", "--dpi=100", "--palette=sumi", "-o", "{number}.png"]
    output(installed / "chromatic-orbits", *arguments, cwd=tmp_path, env=os.environ)
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "2.png").read_bytes()
    picture = Image.open(tmp_path / "1.png")
    assert (picture.size, round(picture.info["dpi"][0])) == ((200, 250), 100)
    assert picture.info["Software"].startswith("Chromatic Orbits") and "sumi" in picture.info["Comment"]
    assert picture.convert("RGB").getpixel((1, 1)) == (0xF2, 0xEC, 0xE0)
    assert (np.array(picture.convert("L"))[20:190] < 150).sum() > 1000
    export(tmp_path / "1.png", again := io.BytesIO())
    assert b"<title>Lotus</title>" in again.getvalue() and b'"palette": "sumi"' in again.getvalue()

    export("scene=figure-eight", tmp_path / "a.mp4", size="200x200", until=0.1)
    with av.open(tmp_path / "a.mp4") as video:
        frames = [frame.to_ndarray(format="gray") for frame in video.decode()]
        assert "creation_time" not in video.metadata | video.streams[0].metadata
    assert len(frames) > 60 and frames[-1].max() > 150


def test_the_installed_engine_and_commands_give_what_the_checkout_does(installed, tmp_path):
    system = load(SCENE)
    system.run_until(6.3)
    run = output(installed / "chromatic-orbits", "run", SCENE, "--until", "6.3", cwd=tmp_path)
    assert [body["x"] for body in json.loads(run)["bodies"]] == system.x.tolist()
    output(installed / "chromatic-orbits", "site", "public/orbits", cwd=tmp_path)

    def digests(folder):
        files = filter(Path.is_file, folder.rglob("*"))
        return {path.relative_to(folder): hashlib.md5(path.read_bytes()).digest() for path in files}

    assert digests(tmp_path / "public/orbits") == digests(DIST)
    with subprocess.Popen(
        [installed / "chromatic-orbits", "serve", "--port", "0"], cwd=tmp_path, env=BARE, stdout=subprocess.PIPE
    ) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline().decode())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert page.read() == (DIST / "index.html").read_bytes()
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait() == 0


def test_the_wheel_suits_any_python_and_holds_only_the_package(installed):
    (packages,) = installed.parent.glob("lib/python*/site-packages")
    (record,) = packages.glob("chromatic_orbits-*.dist-info")
    assert re.search(r"^Tag: py3-none-(?!any)", (record / "WHEEL").read_text(), re.MULTILINE)
    assert {path.name.split("-")[0].split(".")[0] for path in packages.iterdir()} == {"chromatic_orbits", "numpy"}
    assert (packages / "chromatic_orbits/py.typed").exists()


def test_a_source_install_says_first_that_it_needs_node(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        env=BARE,
        capture_output=True,
    )
    assert done.returncode == 1
    assert re.fullmatch(rb"[^\n]* needs Node.js 20[^\n]*\nInstall Node.js [^\n]*\n", done.stderr)
