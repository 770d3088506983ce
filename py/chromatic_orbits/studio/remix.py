"""A composition under the sliders. Part of the link format: a change here changes stored paintings."""

from functools import lru_cache
from math import ceil
from typing import Final

from ..drawing.palettes import INKS
from .composition import Composition, Row
from .painting import INK_RUNS, Kind, Painting, Style
from .seeds import composition_for
from .strokes import curled

AS_COMPOSED: Final = Style()
MOST_PENS: Final = 1500


def remix_of(painting: Painting) -> Style:
    first = painting.commands[:1]
    return first[0].style if first and first[0].kind == Kind.REMIX else AS_COMPOSED


def composition_of(painting: Painting) -> Composition:
    return _remixed(painting.seed, remix_of(painting))


@lru_cache(maxsize=8)
def _remixed(seed: str, style: Style) -> Composition:
    composition = composition_for(seed)
    if style == AS_COMPOSED or not composition.rows:
        return composition
    copies = style.symmetry * (1 + style.mirror)
    density = min(style.threads / AS_COMPOSED.threads, MOST_PENS / (copies * len(composition.rows)))
    (heart, rim), rows = INK_RUNS[style.inks], []
    for row in _resampled(composition.rows, density):
        angle = row.angle + style.twist / 50 * row.radius
        eccentricity = max(-0.1, 1 - (1 - row.eccentricity) * curled(style) * curled(style))
        ink = heart + round((rim - heart) * (row.ink or 0) / (INKS - 1))
        for copy in range(style.symmetry):
            rows.append(Row(row.radius, angle + copy / style.symmetry, row.direction, eccentricity, ink))
            if style.mirror:
                rows.append(rows[-1]._replace(angle=0.5 - rows[-1].angle, direction=-row.direction))
    return composition._replace(rows=rows, seconds=composition.seconds * style.laps)


def _resampled(rows: list[Row], density: float) -> list[Row]:
    """More rows or fewer, evenly through each family, which is a run of rows that differ little."""
    families = [[rows[0]]]
    for row in rows[1:]:
        last = families[-1][-1]
        steps = abs(row.radius - last.radius), abs(row.angle - last.angle), abs(row.eccentricity - last.eccentricity)
        if row.direction == last.direction and max(steps[0], 2 * steps[1], 2 * steps[2]) < 0.09:
            families[-1].append(row)
        else:
            families.append([row])
    resampled = []
    for family in families:
        count = ceil(len(family) * density)
        for index in range(count):
            at = index * (len(family) - 1) / max(1, count - 1)
            low, high, part = family[int(at)], family[ceil(at)], at % 1
            resampled.append(
                family[round(at)]._replace(
                    radius=low.radius + part * (high.radius - low.radius) - 0.03 * index * (len(family) == 1),
                    angle=low.angle + part * (high.angle - low.angle),
                    eccentricity=low.eccentricity + part * (high.eccentricity - low.eccentricity),
                )
            )
    return resampled
