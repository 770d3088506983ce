"""Finds or installs the Chromium that tests, benchmarks and pictures use."""

import os
import shutil
import subprocess
import sys
from typing import TYPE_CHECKING, Any

from chromatic_orbits.hosts.headless import HEADLESS_SHELL, installed_chromium

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright


def ensure_chromium() -> None:
    if installed_chromium():
        return
    print("Installing Chromium…", flush=True)
    if shutil.which("apt-get") and os.geteuid() == 0:
        install = f"apt-get update -qq && apt-get install -y -qq {HEADLESS_SHELL}"
        subprocess.run(install, shell=True, stdout=subprocess.DEVNULL)
    if (
        not installed_chromium()
        and subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode
    ):
        sys.exit("Install Chromium or Chrome, or set CHROMIUM to its path, and run this again.")


def launch_options(*flags: str) -> dict[str, Any]:
    """Headless Chromium, with software WebGL where there is no graphics card."""
    return {"executable_path": installed_chromium(), "args": ["--enable-unsafe-swiftshader", *flags]}


def launch(playwright: "Playwright", *flags: str) -> "Browser":
    return playwright.chromium.launch(**launch_options(*flags))
