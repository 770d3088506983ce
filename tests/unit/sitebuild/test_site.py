"""The builder, and what it has written to dist/."""

import json
import re
import subprocess
import sys
import urllib.request

from PIL import Image

from sitebuild.paths import DIST, ROOT, SHIM, SITE


def test_a_missing_node_gets_one_sentence():
    run = subprocess.run([sys.executable, ROOT / "build.py"], env={"PATH": ""}, capture_output=True, text=True)
    assert run.returncode == 1
    assert re.fullmatch(r"Install Node\.js[^\n]*\n", run.stderr)


def test_serve_compiles_nothing_twice_and_prints_a_loopback_address():
    with subprocess.Popen(
        [sys.executable, ROOT / "build.py", "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+/", said)) and server.poll() is None:
                said += server.stdout.readline()
            page = urllib.request.urlopen(address[0]).read()
        finally:
            server.terminate()
    assert "The site is in dist/" in said
    assert "Compiling" not in said
    assert page == (DIST / "index.html").read_bytes()


def test_every_page_has_a_title_a_description_a_preview_and_no_broken_link():
    titles = set()
    for page in DIST.rglob("index.html"):
        html = page.read_text(encoding="utf-8")
        titles.add(re.search("<title>(.+)</title>", html)[1])
        assert len(re.search('name="description" content="(.*?)"', html)[1]) > 60
        assert Image.open(page.parent / re.search('og:image" content="(.*?)"', html)[1]).size == (1200, 630)
        for link in re.findall(r'(?:href|src)="(\.[^"#]*)', html):
            assert (page.parent / link).exists(), link
    assert len(titles) == len(list(SITE.glob("pages/*.html")))


def test_the_manifests_icons_are_the_sizes_that_it_says():
    icons = json.loads((DIST / "manifest.webmanifest").read_text())["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all("{}x{}".format(*Image.open(DIST / icon["src"]).size) == icon["sizes"] for icon in icons)


def test_everything_shipped_has_its_licence():
    text = (DIST / "licences.txt").read_text(encoding="utf-8").lower()
    shipped = json.loads((ROOT / "package.json").read_text())["dependencies"]
    assert [name for name in [*shipped, "numpy", "micropip", "pythran", "cpython"] if name not in text] == []


def test_no_shader_has_a_struct_whose_members_an_adreno_would_round_to_half_floats():
    shaders = {path.name: re.sub("//.*", "", path.read_text(encoding="utf-8")) for path in SHIM.rglob("*.glsl")}
    assert shaders and [name for name, source in shaders.items() if re.search(r"\bstruct\b", source)] == []
