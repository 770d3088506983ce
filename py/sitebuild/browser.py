"""Finds or installs the Chromium that tests, benchmarks and pictures use."""

import os
import shutil
import subprocess
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def installed_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def ensure_chromium() -> None:
    if installed_chromium():
        return
    print("Installing Chromium…", flush=True)
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run("apt-get update -qq && apt-get install -y -qq chromium", shell=True, stdout=subprocess.DEVNULL)
    if (
        not installed_chromium()
        and subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode
    ):
        sys.exit("Install Chromium or Chrome, or set CHROMIUM to its path, and run this again.")


def launch_options() -> dict[str, Any]:
    """Headless Chromium, with software WebGL where there is no graphics card."""
    return {"executable_path": installed_chromium(), "args": ["--enable-unsafe-swiftshader"]}


def launch(playwright: "Playwright") -> "Browser":
    return playwright.chromium.launch(**launch_options())
