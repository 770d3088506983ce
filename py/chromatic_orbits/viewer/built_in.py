"""Opens a scene of the menu, or the sky at a date."""

from dataclasses import replace
from typing import Final
from urllib.parse import unquote

import numpy as np

from ..base.errors import InputError, quoted
from ..base.language import _
from ..drawing.palettes import INKS
from ..physics.system import System
from ..scenes import dates
from ..scenes.ephemeris import solar_system, today
from ..scenes.real_sky import SKY
from ..scenes.scene import CENTRE_OF_MASS
from . import snapshot, tints
from .document import Document
from .menu import MENU
from .run import Run
from .settings import CENTRE, Settings

SCENE: Final = "scene="
DATE: Final = "date="
MARGIN: Final = 1.18  # Round a scene's reach.


def built_in(key: str) -> Run:
    if key not in MENU:
        raise InputError(_("There is no scene called {key}. Choose one from the menu.").format(key=quoted(key)))
    if key == SKY:
        return _framed(_holding(key, solar_system(today())))
    return _framed(_holding(key, MENU[key].build()) if MENU[key].inks else Document(key))


def sky_at(date: dates.Moment) -> Run:
    """It stands still, since that very moment was asked for."""
    run = _framed(_holding(SKY, solar_system(date)))
    run.start = replace(run.start, settings=replace(run.start.settings, paused=True))
    return run


def named_in(fragment: str) -> Run | None:
    """What `scene=…` or `date=…` opens. None for any other fragment."""
    kind, equals, value = unquote(fragment).partition("=")
    if kind.lower() + equals == DATE:
        return sky_at(value)
    return built_in(value.strip().lower()) if kind.lower() + equals == SCENE else None


def address_of(key: str) -> str:
    """The fragment for an entry of the menu. Today's sky is named by its date, so that it stays the same."""
    return DATE + dates.written(today()) if key == SKY else SCENE + key


def _holding(key: str, system: System) -> Document:
    """With the bodies themselves in place of the scene's recipe, so that it keeps their date and their inks."""
    scene = MENU[key]
    inks = np.round(np.array(scene.inks) * (tints.LAST / (INKS - 1))).astype(np.uint8)
    taken = snapshot.take(system, system.options, inks, inks[:0])
    taken.facts.update(pace=scene.pace, reach=scene.reach)
    return Document(key, taken, since=None if scene.trail_s is None else -scene.trail_s * scene.pace)


def _framed(document: Document) -> Run:
    run = Run(document)
    scene, system = run.scene, run.system
    follow = tuple(CENTRE if name == CENTRE_OF_MASS else system.body(name).id for name in scene.follow)
    settings = Settings(span=2.0 * MARGIN * scene.reach, follow=follow, mass=float(scene.launch_mass))
    if not run.small:
        settings = replace(settings, overlays=("ellipse",), trail=1)
    elif len(follow) == 2:
        settings = replace(settings, selected=follow[1], overlays=("names", "lagrange"), trail=30)
    trail = settings.trail if scene.trail_s is None else scene.trail_s
    settings = replace(settings, trail=trail, paused=scene.mission is not None)
    settings = replace(settings, tilt=scene.tilt_deg, turn=scene.turn_deg, grid=scene.grid)
    run.start = replace(document, settings=replace(settings, **run.style.settings))
    return run
