"""A step's scene as a line drawing for paper: how it starts, or the paths that its bodies then take."""

from math import atan2, copysign, degrees, hypot
from typing import Final

from ..base.errors import InputError
from ..base.language import local_name
from ..base.markup import escaped
from ..printing.raster import Job
from ..viewer.camera_controls import CameraControls
from ..viewer.load import at_address
from ..viewer.projection import PICTURE, motion_of, positions_in
from ..viewer.session import Session
from ..viewer.tints import nearest_inks
from .figure_paths import FAR, Point, arrive, orbit_overlay, paths_ahead, places, trails

INKS: Final = ("#b36200", "#d12b3a", "#a8239f", "#4f3fd1", "#0077b3")  # The usual palette's, dark enough for paper.
GREY: Final = "#aaa"
HALF: Final = PICTURE.span / 2
MOST_SPECKS: Final = 1500
DOT: Final = 9.0
ARROW: Final = 130.0
LETTER: Final = 38.0


def figure_of(scene: str, seconds: int) -> Job[str]:
    """SVG of the scene after so many seconds on the screen. Empty if it cannot be opened or reached in good time."""
    try:
        session = Session(at_address(scene))
        if not (yield from arrive(session)):
            return ""
        guides = [_path(points, GREY) for points in orbit_overlay(session)]
        paths = yield from paths_ahead(session, seconds) if seconds else trails(session.run, session.settings)
    except InputError:
        return ""
    lines = [_path(points, _ink(session, body)) for body, points in paths.items() if len(points) > 1]
    discs, dots = _bodies(session)
    motion = lines if seconds else ['<g opacity="0.35">', *lines, "</g>", *_arrows(session)]
    marks = [*_specks(session), *discs, *guides, *motion, *_names(session), *dots, _scale_bar(session)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-HALF} {-HALF} {2 * HALF} {2 * HALF}" fill="none" '
        f'stroke-width="3" stroke-linecap="round" stroke-linejoin="round" '
        f'font-family="sans-serif" font-size="{LETTER}">'
        f"{''.join(marks)}</svg>"
    )


def _path(points: list[Point], ink: str) -> str:
    return f'<polyline stroke="{ink}" points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in points)}"/>'


def _radius(session: Session, body: int) -> float:
    return float(min(max(DOT, session.run.system.body(body).radius * session.projection.scale), FAR))


def _bodies(session: Session) -> tuple[list[str], list[str]]:
    """The large ones, which are pale so that they take little ink, and the small ones."""
    discs, dots = list[str](), list[str]()
    for body, (x, y) in places(session.run, session.projection).items():
        ink, radius = _ink(session, body), _radius(session, body)
        circles, fill = (discs, "#eee") if radius > LETTER else (dots, ink)
        circles.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" stroke="{ink}" fill="{fill}"/>')
    return discs, dots


def _specks(session: Session) -> list[str]:
    system, dots = session.run.system, []
    for crowd in (system.dust, *([system] if len(system) > len(session.run.majors) else [])):
        columns = positions_in(crowd, system.dimensions)
        xs, ys = session.projection.place(*(column[:: len(column) // MOST_SPECKS + 1] for column in columns))
        dots += [f"M{x:.0f} {y:.0f}h0" for x, y in zip(xs, ys, strict=True) if hypot(x, y) < FAR]
    return [f'<path stroke="#555" d="{"".join(dots)}"/>'] if dots else []


def _ink(session: Session, body: int) -> str:
    return INKS[int(nearest_inks(session.run.tints_of([body]))[0])]


def _motions(session: Session) -> dict[int, tuple[float, ...]]:
    """Of the bodies inside the picture: x, y, vx and vy there."""
    seen = {body: session.projection.see(*motion_of(session.run.system, body)) for body in session.run.majors}
    return {body: motion for body, motion in seen.items() if max(map(abs, motion[:2])) < HALF}


def _arrows(session: Session) -> list[str]:
    """Velocities in the camera's frame, all to one scale."""
    motions, arrows = _motions(session), []
    fastest = max((hypot(*motion[2:]) for motion in motions.values()), default=0.0)
    for body, (x, y, vx, vy) in motions.items():
        if (length := ARROW * hypot(vx, vy) / (fastest or 1.0)) > 2 * DOT:
            arrows.append(
                f'<path transform="translate({x:.1f} {y:.1f}) rotate({degrees(atan2(vy, vx)):.1f})" '
                f'stroke="{_ink(session, body)}" d="M0 0H{length:.1f}m-16 -10l16 10l-16 10"/>'
            )
    return arrows


def _names(session: Session) -> list[str]:
    """Each is behind its body, clear of the arrow, and moves by whole lines until it covers nothing."""
    names, motions = [], _motions(session)
    taken = [(x, y, DOT, DOT) for body, (x, y, *_velocity) in motions.items() if _radius(session, body) < LETTER]
    for body, (x, y, vx, vy) in motions.items():
        name, radius = local_name(session.run.system.body(body).name), _radius(session, body)
        half_width = 0.29 * LETTER * len(name)
        if radius < half_width and abs(vx) > abs(vy):
            x -= copysign(radius + DOT + half_width, vx)
        elif radius < half_width:
            y -= copysign(radius + 0.7 * LETTER, vy or -1.0)
        x = min(max(x, half_width - HALF), HALF - half_width)
        for row in (y + LETTER * line for line in (0, -1, 1, -2, 2, -3, 3) if name):
            if abs(row) < HALF - LETTER / 2 and not any(
                abs(x - at) < half_width + width and abs(row - other) < 0.49 * LETTER + height
                for at, other, width, height in taken
            ):
                taken.append((x, row, half_width, LETTER / 2))
                names.append(
                    f'<text x="{x:.1f}" y="{row + LETTER / 3:.1f}" fill="{_ink(session, body)}" stroke="#fff" '
                    f'stroke-width="8" paint-order="stroke" text-anchor="middle">{escaped(name)}</text>'
                )
                break
    return names


def _scale_bar(session: Session) -> str:
    bar, x, y = CameraControls(session).view(), 30 - HALF, HALF - 30
    return (
        f'<path stroke="#333" d="M{x} {y - 10}v10h{bar["scaleShare"] * 2 * HALF:.1f}v-10"/>'
        f'<text x="{x}" y="{y - 22}" fill="#333">{escaped(bar["scale"])}</text>'
    )
