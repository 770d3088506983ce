"""Renders site/pages/<room>.html: the studio at the root, and every other room in its own folder."""

import importlib
import os
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..paths import SITE
from .excerpts import excerpt
from .release import Release
from .runner import add_runner, csp_hash

ROOM_ORDER = ("studio", "sandbox", "lab", "guide")
OVERTURES = {
    "studio": {"moving": "moving.pack", "still": "still.pack"},
    "sandbox": {"moving": "sandbox.pack", "still": "sandbox.pack"},
}
TYPEFACES = (
    ("Fraunces Variable", "italic", "fraunces-latin-opsz-italic.woff2"),
    ("Inter Variable", "normal", "inter-latin-wght-normal.woff2"),
    ("JetBrains Mono Variable", "normal", "jetbrains-mono-latin-wght-normal.woff2"),
)


def add_pages(release: Release, assets: dict[str, str], runtimes: dict[str, Any]) -> None:
    templates = Environment(
        loader=FileSystemLoader(SITE), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    rooms = {room: "" if room == "studio" else f"{room}/" for room in ROOM_ORDER}
    # Templates read the engine's own tables, so a new palette or scene needs no change to a page.
    templates.globals |= {
        "engine": lambda name: importlib.import_module(f"chromatic_orbits.{name}"),
        "excerpt": excerpt,
    }
    for room, folder in rooms.items():
        root = "../" if folder else "./"
        build = {
            "root": root,
            "room": room,
            "engineWorker": assets["engine.js"],
            "paintWorker": assets["paint.js"],
            "writerWorker": assets["writer.js"],
            "runtime": runtimes[room],
            "fonts": [{"family": family, "style": style, "url": assets[file]} for family, style, file in TYPEFACES],
            "overture": {motion: assets[file] for motion, file in OVERTURES.get(room, {}).items()},
        }
        if room == "lab":
            build["runner"] = runner = add_runner(release)
            templates.globals["frame_hash"] = csp_hash(runner["frame"])
        # Link previews need an absolute address, which only the deployment knows.
        site_url = os.environ.get("SITE_URL", root).rstrip("/")
        page = templates.get_template(f"pages/{room}.html").render(
            asset={name: root + url[2:] for name, url in assets.items()},
            social_picture=site_url + assets["social.jpg"][1:],
            **{"build": build, "root": root, "room": room, "rooms": rooms},
        )
        release.add(f"{folder}index.html", page)
    release.add("manifest.webmanifest", templates.get_template("manifest.webmanifest").render(asset=assets))
