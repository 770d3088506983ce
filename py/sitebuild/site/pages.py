"""Renders site/pages/<room>.html: the studio at the root, and every other room in its own folder."""

import importlib
import os
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..languages.catalogues import ENGLISH_ROOMS, compiled_files, own_names
from ..paths import SHIM, SITE
from .bundle import classic_script
from .excerpts import excerpt
from .release import Release
from .runner import add_runner, csp_hash

ROOM_ORDER = tuple(sorted(path.stem for path in (SITE / "pages").glob("*.html")))
IN_THE_MASTHEAD = ("studio", "sandbox", "lessons", "lab", "guide")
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
    folders = {room: "" if room == "studio" else f"{room}/" for room in ROOM_ORDER}
    rooms = {room: folders[room] for room in IN_THE_MASTHEAD if room in folders}
    languages = {path.stem: release.add_named_by_content(path, "languages") for path in compiled_files()}
    choose_language = classic_script(SHIM / "language" / "choose.js")
    # Templates read the engine's own tables, so a new palette or scene needs no change to a page.
    templates.globals |= {
        "engine": lambda name: importlib.import_module(f"chromatic_orbits.{name}"),
        "excerpt": excerpt,
        "language_names": own_names(),
        "choose_language": choose_language,
        "choose_language_hash": csp_hash(choose_language),
    }
    for room, folder in folders.items():
        root = "../" if folder else "./"
        build = {
            "root": root,
            "room": room,
            "engineWorker": assets["engine.js"],
            "paintWorker": assets["paint.js"],
            "writerWorker": assets["writer.js"],
            "runtime": runtimes[room],
            "languages": {} if room in ENGLISH_ROOMS else languages,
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
