"""Draws what a gesture that is under way would do."""

from math import hypot
from typing import Final

from . import bodies, overlays
from .arrows import COLOURS
from .handles import Handles
from .launch import CLOUD_RADIUS, Aim, ring_for
from .overlays import Annotator
from .pointer import Pointer
from .prediction import ADDED, Prediction
from .projection import motion_of, position_of
from .session import Session

MOST_PATHS: Final = 10
DASH: Final = (5, 6)


def draw_path(overlay: Annotator, prediction: Prediction, body: int, opacity: float = 0.7) -> None:
    """With a ring where it ends in a collision."""
    if len(path := prediction.path(body, overlay.projection)):
        overlay.line(path[:, 0], path[:, 1], opacity, width=1.3, dash=DASH)
        if prediction.collides(body):
            x, y = path[-1].tolist()
            overlay.circle(x, y, 9 * overlay.px, 0.9, colour=COLOURS["force"][overlay.palette.on_paper])


def draw_launch(overlay: Annotator, session: Session, pointer: Pointer, aim: Aim) -> None:
    body, projection = pointer.body_for(aim), overlay.projection
    prediction = Prediction(session.run, session.settings.follow, {ADDED: body})
    draw_path(overlay, prediction, ADDED)
    vx, vy = projection.see(*motion_of(prediction.start.system, prediction.same[ADDED]))[2:]
    stretch = hypot(aim.dx, aim.dy) / (hypot(vx, vy) or 1.0)
    overlay.arrow(aim.x, aim.y, vx * stretch, vy * stretch)
    size = min(max(body["radius"] * projection.scale, 3.5 * overlay.px), bodies.FAR)
    overlay.drawing.disc(aim.x, aim.y, size, overlay.palette.lettering)
    speed = session.run.written(hypot(vx, vy) / projection.scale, "speed", 3)
    overlay.label(speed, aim.x, aim.y + (22 if vy <= 0 else -22) * overlay.px, 1.0, align="center")


def draw_spray(overlay: Annotator, session: Session, pointer: Pointer, aim: Aim) -> None:
    if pointer.ring:
        ring = ring_for(session.run, overlay.projection, aim)
        x, y = overlay.place(*position_of(session.run.system, ring["primary"]))
        for side in (-0.5, 0.5):
            overlay.circle(x, y, (ring["radius"] + side * ring["width"]) * overlay.projection.scale, 0.7, dash=DASH)
    else:
        overlay.circle(aim.x, aim.y, CLOUD_RADIUS, 0.7, dash=DASH)
        overlay.arrow(*aim)


def draw_grip(overlay: Annotator, session: Session, handles: Handles) -> None:
    """The held body's new path and orbit, and those of its planets if it is a sun."""
    if not ((grip := handles.grip) and (prediction := handles.prediction)):
        return
    run, after, projection = session.run, prediction.start, overlay.projection
    planets = [body for body in run.majors if body not in handles.changes and run.primary_of(body) == grip.body]
    for body in (grip.body, *planets[:MOST_PATHS]):
        draw_path(overlay, prediction, body, 0.8 if body == grip.body else 0.55)
    held, system = prediction.same[grip.body], after.system
    if not system.clamp and len(session.settings.follow) < 2 and (orbit := after.orbit_of(held)):
        overlays.draw_conic(overlay, orbit.elements, position_of(system, orbit.about), system.dimensions, 0.5)
    x, y, vx, vy = projection.see(*motion_of(system, held))
    colour = handles.arrows.colour(overlay.palette.on_paper)
    if grip.kind == "position":
        size = min(max(system.body(held).radius * projection.scale, 4.5 * overlay.px), bodies.FAR)
        overlay.drawing.disc(x, y, size, overlay.palette.lettering, 0.9)
    elif grip.kind == "velocity":
        overlay.arrow(x, y, handles.at[0] - x, handles.at[1] - y, colour)
        overlay.circle(*handles.at, 8 * overlay.px, 0.9, colour=colour)
        speed = session.run.written(hypot(vx, vy) / projection.scale, "speed", 3)
        overlay.label(speed, handles.at[0], handles.at[1] - 30 * overlay.px, 1.0, align="center")
