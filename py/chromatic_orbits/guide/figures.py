"""The figures by name, each with its slider."""

from collections.abc import Callable
from typing import Final, NamedTuple

from . import diagrams, paintings


class Figure(NamedTuple):
    run: Callable[[int], diagrams.Diagram | paintings.Miniature]
    label: str
    limits: tuple[int, int]
    start: int
    step: int = 1


FIGURES: Final = {
    "softening": Figure(diagrams.softening, "Softening", (0, 30), 15),
    "integrators": Figure(diagrams.integrators, "Steps a lap", (30, 400), 150, step=10),
    "exposure": Figure(paintings.exposure, "Seconds", (10, 600), 110),
    "brush": Figure(paintings.brush, "Symmetry", (1, 12), 5),
    "collision": Figure(paintings.collision, "Speed", (20, 220), 140),
    "replay": Figure(paintings.replay, "Ticks a frame", (1, 60), 4),
    "comet": Figure(diagrams.comet, "Eccentricity", (50, 94), 90),
    "mars": Figure(diagrams.mars, "Year", (1950, 2048), 2026),
    "barycentre": Figure(diagrams.barycentre, "Mass", (5, 100), 40),
    "areas": Figure(diagrams.equal_areas, "Eccentricity", (0, 85), 60),
    "hill": Figure(diagrams.hill_sphere, "Distance", (15, 95), 36),
    "slingshot": Figure(diagrams.slingshot, "Aim", (-70, 70), 30),
}
