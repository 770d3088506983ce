"""The named compositions. Links store the name, so a released one never changes."""

from typing import Final

from .composition import UP, Composition, Row, around, blend, closed, leaf, mirrored

OVERTURE: Final = "overture"

GALLERY: Final = {
    OVERTURE: Composition(
        "vespers",
        closed(6, blend(9, Row(1.4, UP, 1, 0, 4), Row(0.98, UP, 1, 0, 2)))
        + closed(6, blend(9, Row(1.16, UP + 1 / 12, 1, 0, 2), Row(0.66, UP + 1 / 12, 1, 0, 0))),
        seconds=31.5,
        pen=1.25,
        afterglow=0.4,
        note="Every orbit slips a sixth of a turn each lap.",
    ),
    "dahlia": Composition(
        "ember",
        around(8, blend(22, Row(0.5, 0, 1, 0.8, 0), Row(1.5, 0, 1, 0.8, 4))),
        seconds=6.1,
        pen=0.75,
        note="Eight ranks, let go together. The near ones lap the far.",
    ),
    "compass": Composition(
        "glacier",
        around(4, leaf(16, 1.55, 0, 0.14, (0, 3)) + leaf(8, 1.05, 0.125, 0.14, (2, 4))),
        seconds=3,
        pen=0.7,
        note="Three seconds of falling almost straight in.",
    ),
    "nautilus": Composition(
        "gilt",
        blend(130, Row(0.3, -1.1, 1, 0.15, 0), Row(1.55, 0.1, 1, 0.7, 3)),
        seconds=7.5,
        pen=0.9,
        note="Each pen starts a little further out and further round.",
    ),
    "porcelain": Composition(
        "delft",
        around(
            8, mirrored([*blend(7, Row(1.5, UP, 1, 0.9, 0), Row(1.3, UP, 1, 0.8, 2)), Row(0.7, -0.1875, 1, 0.85, 4)])
        ),
        seconds=5.6,
        note="Half turn one way and half the other, in ink on paper.",
    ),
    "lotus": Composition(
        "orchid",
        leaf(16, 1.55, UP, 0.18, (0, 3))
        + mirrored([row for k in (1, 2, 3) for row in leaf(16, 1.55 - 0.12 * k, UP + 0.08 * k, 0.18, (0, 3))]),
        seconds=2.2,
        pen=0.7,
        note="Seven tips, stopped just short of the sun.",
    ),
    "whirlpool": Composition(
        "aurora",
        around(3, blend(44, Row(0.35, 0, 1, 0.5, 0), Row(1.5, 0.45, 1, 0.56, 4))),
        seconds=7.8,
        pen=0.7,
        note="Nothing here spirals. The arms are where ellipses crowd.",
    ),
    "eclipse": Composition(
        "ember",
        blend(90, Row(0.95, 0, 1, 0.02, 0), Row(1.55, 0.16, 1, 0.36, 4)),
        seconds=10,
        pen=0.6,
        note="Ninety near-circles that agree on one side only.",
    ),
    "ribbon": Composition(
        "prism",
        closed(5, blend(40, Row(1.5, UP, 1, 0, 4), Row(1.05, UP, 1, 0, 0))),
        seconds=28.2,
        pen=0.7,
        note="Five laps, and each thread meets its own beginning.",
    ),
    "scallop": Composition(
        "riso",
        blend(90, Row(1.5, -0.42, 1, 0.88, 0), Row(1.5, 0.02, 1, 0.88, 4)),
        seconds=5.7,
        pen=1.2,
        note="One orbit, thrown ninety times along an arc.",
    ),
    "moth": Composition(
        "lagoon",
        mirrored(
            blend(50, Row(1.55, -0.09, 1, 0.9, 4), Row(0.8, -0.07, 1, 0.72, 2))
            + blend(24, Row(1.1, 0.12, -1, 0.92, 0), Row(0.7, 0.14, -1, 0.8, 1))
        ),
        seconds=5.2,
        pen=0.7,
        note="Two sheaves of orbits and their reflections.",
    ),
    "guilloche": Composition(
        "verdigris",
        around(36, [Row(1.5, 0, 1, 0.2, 3), Row(1.0, 0, 1, 0.3, 2)]) + around(30, [Row(0.55, 0, 1, 0.5, 1)]),
        seconds=11.3,
        note="The engraving on a banknote, done by gravity.",
    ),
    "trefoil": Composition(
        "vespers",
        closed(3, blend(30, Row(1.5, UP, 1, 0, 4), Row(0.75, UP + 0.05, 1, 0, 0))),
        seconds=16.2,
        pen=0.9,
        note="So close to the sun that each pass swings a third of a turn.",
    ),
    "enso": Composition(
        "sumi",
        blend(26, Row(1.2, 0.3, 1, 0, 1), Row(1.5, 0.36, 1, 0.14, 0))
        + blend(9, Row(1.1, 0.33, 1, 0.01, 3), Row(1.3, 0.3, 1, 0.08, 4)),
        seconds=10.2,
        pen=1.1,
        note="One breath, one brush, thirty-five bristles.",
    ),
    "peacock": Composition(
        "aurora",
        mirrored(blend(60, Row(1.3, 0.25, 1, 0.97, 0), Row(1.3, 0.25, 1, -0.08, 4))),
        seconds=7,
        pen=0.8,
        note="Everything leaves from one point, at every speed.",
    ),
}
