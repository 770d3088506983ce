"""What a page can show of a link before Python has loaded. js_shim/page/preview.js reads it."""

import json
from pathlib import Path
from typing import Any

from chromatic_orbits.drawing.look import Look
from chromatic_orbits.drawing.palettes import PALETTES
from chromatic_orbits.printing.layout import BREATHING_ROOM
from chromatic_orbits.studio import link
from chromatic_orbits.studio.artwork import artwork_of
from chromatic_orbits.studio.gallery import GALLERY
from chromatic_orbits.studio.load import painting_at
from chromatic_orbits.studio.pieces import PIECES
from chromatic_orbits.studio.seeds import SEED_PALETTES
from chromatic_orbits.studio.sun import CAMERA
from chromatic_orbits.viewer.menu import MENU
from chromatic_orbits.viewer.styles import STYLES

from ..cache import cached
from ..paths import PACKAGE

FRAGMENTS = {name: f"seed={name}" for name in GALLERY} | {name: f"piece={name}" for name in PIECES}


def previews(assets: dict[str, str]) -> dict[str, Any]:
    """Return what js_shim/protocol.d.ts calls PREVIEWS. Colours are written as in a `Look`."""
    looks = {f"scene={key}": STYLES[scene.look].settings.get("look") for key, scene in MENU.items()}
    known = [piece | {"picture": assets.get(f"{name}.webp")} for name, piece in gallery_pieces().items()]
    known += [{"links": [fragment], "colours": colours_of(look)} for fragment, look in looks.items() if look]
    palettes = {name: "".join(palette.colours) for name, palette in PALETTES.items()}
    return {"known": known, "palettes": palettes, "usual": Look().palette, "ofSeeds": SEED_PALETTES}


def colours_of(look: Look) -> str:
    return "".join(look.scheme.colours)


def gallery_pieces() -> dict[str, dict[str, Any]]:
    """Each is known by its name, and by the checksum that ends its copied link.

    Its picture's `frame` is x, y and side, in shorter sides of the stage.
    """

    def make(folder: Path) -> None:
        pieces = {}
        for name, fragment in FRAGMENTS.items():
            artwork = artwork_of(painting := painting_at(fragment))
            side = 2 * artwork.reach * BREATHING_ROOM
            pieces[name] = {
                "links": [fragment, link.encode(painting, link.LINK).rpartition(".")[2]],
                "colours": colours_of(artwork.look),
                "frame": [round(each / CAMERA.span, 3) for each in (*artwork.centre, side)],
            }
        (folder / "pieces.json").write_text(json.dumps(pieces))

    sources = sorted(path for part in ("studio", "drawing", "printing") for path in (PACKAGE / part).glob("*.py"))
    pieces: dict[str, dict[str, Any]] = json.loads(
        (cached("Measuring the gallery", [Path(__file__), *sources], make) / "pieces.json").read_text()
    )
    return pieces
