import io
import json
import os
import pty
import re
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from chromatic_orbits import export
from chromatic_orbits.hosts import cli
from sitebuild.paths import PACKAGE, ROOT

SCENE = str(ROOT / "tests/authorities/orbits/figure-eight.json")
CRASH = "m,x,y,vx,vy\n1,0,0,0,0\n0.001,3,0,0,0\n0,0,-5,0.447,0"  # Two points fall together at t = 5.77.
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
    monkeypatch.setattr("chromatic_orbits.base.progress.FIRST_DRAW_S", 0)
    assert cli.main(["run", SCENE, "--until", "2000"]) == 0
    printed = capfd.readouterr()
    assert (json.loads(printed.out)["t"], printed.err) == (2000, "")


@pytest.mark.parametrize("taken", ["site/index.html", "site"])
def test_site_writes_over_nothing(taken, tmp_path, capsys):
    (tmp_path / taken).parent.mkdir(exist_ok=True)
    (tmp_path / taken).write_text("mine")
    assert cli.main(["site", str(tmp_path / "site")]) == 1
    assert str(tmp_path / "site") in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_a_checkout_says_how_to_build_its_site(capsys, monkeypatch):
    monkeypatch.setattr("chromatic_orbits.hosts.site.PLACES", ())
    assert cli.main(["serve"]) == 1
    assert "python3 build.py" in capsys.readouterr().err


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(CRASH)
    (tmp_path / "old.svg").write_text("older")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def on_a_full_disk(*arguments, **options):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    done = subprocess.run(
        [*COMMAND, *arguments], cwd=PACKAGE.parent, stderr=subprocess.PIPE, preexec_fn=fill, **options
    )
    assert done.returncode == 1
    assert re.fullmatch(rb"chromatic-orbits: Cannot write [^\n]*File too large.\n", done.stderr)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("t.csv -o t.csv", "is the input"),
        ("t.csv -o alias.svg", "is the input"),
        ("seed=lotus -o t.csv", "End the name in .svg, .png or .mp4"),
        ("lotus -o old.svg --format png", "End the name in .png"),
        ("missing.json -o old.svg", "Cannot read 'missing.json'"),
        ("scenes/missing -o old.svg", "Cannot read"),
        ("quiet harbour -o old.svg", "put them in quotes"),
        ("lotus p1.damaged -o prints/", "damaged"),
        ("seed=lotus&palette=sumi -o old.svg", "no option such as 'palette'"),
        ("https://example.org/#seed=lotus&palette=sumi -o old.svg", "no option such as 'palette'"),
        ("t.csv --until 100 -o old.svg", "5.7"),
    ],
)
def test_plot_refuses_in_one_line_and_touches_no_file(folder, capsys, arguments, words):
    (folder / "alias.svg").symlink_to("t.csv")
    before = contents(folder)
    assert cli.main(["plot", *arguments.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert contents(folder) == before


def test_a_picture_that_ends_early_says_why_as_run_does_and_captions_the_true_time(folder, capsys):
    assert cli.main(["run", "t.csv", "--until", "100"]) == 1
    reason = capsys.readouterr().err.removeprefix("chromatic-orbits: ")
    assert cli.main(["plot", "t.csv", "-o", "old.svg"]) == 0
    assert reason in capsys.readouterr().err
    assert "· T = 5.77<" in (folder / "old.svg").read_text(encoding="utf-8")


def test_a_plot_that_cannot_be_written_leaves_the_older_file(folder):
    before = contents(folder)
    on_a_full_disk("plot", "scene=yarn", "--until", "1", "-o", folder / "old.svg")
    assert contents(folder) == before


def test_plot_writes_to_standard_output_and_through_a_link_keeping_the_files_mode(folder, capsysbinary):
    (folder / "alias.svg").symlink_to("old.svg")
    (folder / "old.svg").chmod(0o600)
    for output in ("alias.svg", "-", os.devnull):
        assert cli.main(["plot", "t.csv", "--until", "1", "-o", output]) == 0
    assert capsysbinary.readouterr().out == (folder / "old.svg").read_bytes()
    assert ((folder / "alias.svg").is_symlink(), (folder / "old.svg").stat().st_mode & 0o777) == (True, 0o600)
    assert contents(folder).keys() == {"t.csv", "old.svg", "alias.svg"}


def test_plot_takes_many_seeds_and_never_gives_two_one_name(folder):
    (folder / "seeds.txt").write_text("\ufeffenso?\n\n../../up.json\npiece=halo\n", encoding="utf-8")
    assert cli.main(["plot", "enso", "--size", "a6", "ENSO!", "--seeds", "seeds.txt", "-o", "new/prints/"]) == 0
    assert contents(folder / "new/prints").keys() == {"enso.svg", "enso-2.svg", "enso-3.svg", "up-json.svg", "halo.svg"}
    assert cli.main(["plot", "enso", "trefoil", "-o", "{number}-{name}.svg"]) == 0
    assert {path.name for path in folder.glob("?-*")} == {"1-enso.svg", "2-trefoil.svg"}


def test_plot_has_the_options_of_export_and_reads_a_pipe(capsysbinary, monkeypatch):
    options = {"size": "20x15cm", "margin": "1cm", "palette": "sumi", "zoom": 120, "pen": 20, "until": 2, "follow": 1}
    export(SCENE, wanted := io.BytesIO(), caption=False, linked=False, bleed=True, title="Eight", **options)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path(SCENE).read_bytes())))
    flags = [f"--{name}={value}" for name, value in options.items()]
    assert cli.main(["plot", "-", "--no-caption", "--no-link", "--bleed", "--title=Eight", *flags]) == 0
    assert capsysbinary.readouterr().out == wanted.getvalue()
    known = vars(cli.parser().parse_args(["plot"])).keys()
    assert export.__kwdefaults__.keys() - known == {"colour_by", "pace"}  # Those need a script.


@pytest.mark.parametrize("command", ["run", "plot"])
def test_a_table_in_real_units_is_refused_until_they_are_named(folder, capsys, command):
    (folder / "t.csv").write_text("m,x,y,vx,vy,colour\n1.989e30,0,0,0,0,gold\n5.97e24,1.496e11,0,0,29780,blue")
    assert cli.main([command, "t.csv", "--until", "1"]) == 1
    assert "--units" in capsys.readouterr().err
    assert cli.main([command, "t.csv", "--units", "SI", "--until", "182.6 days"]) == 0
    printed = capsys.readouterr()
    assert "colour" in printed.err
    if command == "run":
        assert json.loads(printed.out)["bodies"][1]["x"] == pytest.approx(-1.496e11, rel=0.002)
    else:
        assert "183 DAYS" in printed.out


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_does_not_fit_the_disk_is_a_failure(tmp_path, unbuffered):
    with (tmp_path / "out.json").open("wb") as out:
        on_a_full_disk("run", SCENE, "--until", "1", stdout=out, env={**os.environ, "PYTHONUNBUFFERED": unbuffered})


def test_a_reader_that_has_had_enough_is_no_failure():
    reading, writing = os.pipe()
    os.close(reading)
    arguments = [*COMMAND, "run", SCENE, "--until", "1"]
    done = subprocess.run(arguments, cwd=PACKAGE.parent, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_stale_kernels_get_one_line():
    script = "import sys; from chromatic_orbits import backend; from chromatic_orbits.hosts.cli import main\n"
    script += f"backend.source_stamp = lambda: 'other'; sys.exit(main(['run', {SCENE!r}, '--until', '1']))"
    done = subprocess.run([sys.executable, "-c", script], cwd=PACKAGE.parent, capture_output=True, text=True)
    assert done.returncode == 1
    assert re.fullmatch(r"chromatic-orbits: [^\n]* stale[^\n]*\n", done.stderr)
