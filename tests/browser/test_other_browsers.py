"""Firefox and WebKit, with `--all-browsers`. On Debian: apt install firefox-esr webkit2gtk-driver xvfb chromium."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image, ImageGrab

from browser.studio_steps import BUSY, OPEN_PAUSED, difference, inked
from browser.test_lab_isolation import STORAGE
from chromatic_orbits.lab.script import Script
from harness import PREFIX, pixels
from sitebuild.browser import installed_chromium
from sitebuild.paths import DIST

HERE = Path(__file__).parent
FROZEN = json.loads((HERE.parent / "frozen" / "paintings.json").read_text(encoding="utf-8"))
DIGESTS = {
    **{sample["fragment"]: sample["digest"] for sample in FROZEN["links"].values()},
    **{f"seed={seed}": digest for seed, digest in FROZEN["seeds"].items()},
}
SCENES = """
from chromatic_orbits import SCENES
digests = {}
for key, scene in SCENES.items():
    system = scene.build()
    system.step(3)
    digests[key] = system.digest()
digests
"""
PATIENCE_S = 240
EXPORTED = "thirty-launches"


def command_for(browser, profile):
    if browser == "firefox":
        quiet = ["browser.aboutwelcome.enabled", "datareporting.policy.dataSubmissionEnabled", "app.normandy.enabled"]
        quiet += ["network.captive-portal-service.enabled", "network.connectivity-service.enabled"]
        (profile / "user.js").write_text("".join(f'user_pref("{name}", false);\n' for name in quiet))
        return [shutil.which("firefox-esr") or shutil.which("firefox"), "--no-remote", "--kiosk", "--profile", profile]
    if browser == "webkit":
        return [next(Path("/usr/lib").glob("*/webkit2gtk-4*/MiniBrowser"), None), "--private"]
    flags = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    flags += ["--enable-unsafe-swiftshader", *["--no-sandbox"] * (os.geteuid() == 0)]
    return [installed_chromium(headless=False), f"--user-data-dir={profile}", *flags]


@contextmanager
def running(command, **options):
    process = subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@pytest.mark.parametrize("browser_name", ["chromium", "firefox", "webkit"])
def test_it_boots_paints_exports_and_agrees_to_the_bit(request, site, tmp_path, browser_name):
    if not request.config.getoption("--all-browsers"):
        pytest.skip("needs --all-browsers")
    command = command_for(browser_name, tmp_path)
    assert command[0] and shutil.which("Xvfb"), __doc__
    pages = [PREFIX, *(f"{PREFIX}{page.parent.name}/" for page in DIST.glob("*/index.html"))]
    exported = FROZEN["links"][EXPORTED]["fragment"]
    plan = {"root": PREFIX, "pages": pages, "fragments": list(DIGESTS), "exported": exported, "scenes": SCENES}
    plan |= {"openPaused": OPEN_PAUSED, "busy": BUSY}
    plan["endlessScript"] = Script(STORAGE + "print('Looping')\nwhile True: pass").link()
    site.decodes = False
    site.faults = {
        "index.html": lambda page: page + f'<script type="module" src="{PREFIX}journey.js"></script>'.encode(),
        "journey.js": lambda _: (HERE / "journey.js").read_bytes(),
        "plan.js": lambda _: f"export default {json.dumps(plan)}".encode(),
    }
    with running(["Xvfb", "-displayfd", "1", "-screen", "0", "1100x800x24"], stdout=subprocess.PIPE) as screen:
        display = ":" + screen.stdout.readline().decode().strip()
        with running(
            [*command, site.url],
            env={
                **os.environ,
                "DISPLAY": display,
                "LC_ALL": "",
                "LANG": "en_US.UTF-8",
                "LANGUAGE": "en_US",
                "HOME": str(tmp_path),
            },
        ):
            painting, deadline = None, time.monotonic() + PATIENCE_S
            while "done" not in site.reports:
                if time.monotonic() > deadline:
                    ImageGrab.grab(xdisplay=display).save(tmp_path / "stuck.png")
                    pytest.fail(f"It got as far as {list(site.reports)}; see {tmp_path / 'stuck.png'}.")
                time.sleep(0.1)
                if "painting" in site.reports and not painting:
                    painting = ImageGrab.grab(xdisplay=display)

    assert site.reports["done"] == b""
    painting.save(tmp_path / "painting.png")
    red, green, blue = pixels(painting).transpose(2, 0, 1)
    assert ((red > 180) & (green > 120) & (blue < 0.75 * green)).sum() > 200, "the first ink is amber"
    native = {}
    exec(SCENES, native)
    assert json.loads(site.reports["digests"]) == {**DIGESTS, "scenes": native["digests"]}
    (tmp_path / "poster.png").write_bytes(site.reports["poster"])
    poster = Image.open(tmp_path / "poster.png").convert("RGB")
    reference = Image.open(HERE.parent / "frozen" / f"{EXPORTED}.png")
    # WebKitGTK has no WebGL in workers, so it paints the plain way: the same lines, with no glow.
    allowed = 20 if browser_name == "webkit" else 1
    assert difference(pixels(poster.crop((0, 0, 1600, 1650)).reduce(5)), pixels(reference)) < allowed
    assert inked(pixels(poster)[1780:1900, 100:500]).sum() > 2000, "the title"
