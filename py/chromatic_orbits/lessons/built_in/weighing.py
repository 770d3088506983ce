"""Weighing a star by Newton's form of the third law."""

from typing import Final

from ...base.language import N_, _
from ...links.lesson import Step
from ...physics.units import SOLAR, factor
from ...scenes.catalogue import SCENES
from .experiment import HANDLE, MEASURE, SUN, Experiment, round_a_star, speed

HEAVY_SUNS: Final = 4.0
# The GRAVITY Collaboration, A&A 657, L12 (2022): the black hole's mass in Suns, and S2's a in AU and e.
BLACK_HOLE_SUNS: Final = 4.297e6
S2: Final = (1034.0, 0.88441)


def steps() -> list[Step]:
    return [_pebble(), _heavy_star(), _red_dwarf(), _black_hole()]


def _pebble() -> Step:
    system, earth, pebble = round_a_star(), N_("Earth"), N_("Pebble")
    system.add_orbit(SUN, 1.0, m=factor("Mearth", "mass", SOLAR), name=earth)
    system.add_orbit(SUN, 1.0, anomaly_deg=180, name=pebble)
    periods = {name: system.elements(name, SUN).period for name in (earth, pebble)}
    trial = Experiment(system, periods[earth], 2.8, 6, with_past=True, trail=2)
    return trial.step(
        _("The Earth and a pebble circle the Sun at the same distance, one astronomical unit (AU)."),
        _("Which goes round in less time?"),
        [_("The Earth"), _("The pebble"), _("Both take the same")],
        _(
            "The Earth takes {earth}, and the pebble {pebble}. The Sun pulls harder on a heavier body, which is just "
            "as much harder to turn. So an orbit tells us next to nothing about a planet’s mass, but much about its "
            "star’s."
        ).format(earth=trial.written(periods[earth], "time", 4), pebble=trial.written(periods[pebble], "time", 4)),
    )


def _heavy_star() -> Step:
    star, planet = N_("Star"), N_("Planet")
    system = round_a_star(HEAVY_SUNS, star)
    system.add_orbit(star, 1.0, name=planet)
    trial = Experiment(system, 1.0, 2.8, selected=star, trail=3)
    return trial.step(
        _(
            "This star has {mass:.0f} times the Sun’s mass. Its planet circles at 1 AU. We will watch for a year."
        ).format(mass=HEAVY_SUNS),
        _("How many laps will the planet make?"),
        ["1", "2", "4", "16"],
        _(
            "It makes {laps:.0f}, at {speed}. The rule is M = a³ / T², with the star’s mass M in Suns, the orbit’s "
            "size a in AU and its period T in years. Open Bodies, and see what a change of the star’s mass does."
        ).format(
            laps=trial.duration / system.elements(planet).period, speed=trial.written(speed(system, planet), "speed")
        ),
        HANDLE,
    )


def _red_dwarf() -> Step:
    scene = SCENES["trappist-1"]
    system = scene.build()
    orbit = system.elements("h")
    years = orbit.period / factor("yr", "time", system.units)
    trial = Experiment(system, 1.05 * orbit.period, 2.3 * scene.reach, 14, with_past=True, selected="h", trail=3)
    return trial.step(
        _(
            "TRAPPIST-1 is a real star with seven planets. The outermost, h, has an orbit of size a = {size:.4f} AU, "
            "and goes round in {period}, so T = {years:.4f} years."
        ).format(size=orbit.a, period=trial.written(orbit.period, "time"), years=years),
        _("Use M = a³ / T². What is the star’s mass, in Suns?"),
        [],
        _(
            "The rule gives {weighed:.3f} Suns, and the star in this scene has {mass:.3f}: a red dwarf. Open Measure. "
            "All seven planets share one ratio of T² to a³, because they all weigh the same star."
        ).format(weighed=orbit.a**3 / years**2, mass=system.m[0]),
        MEASURE,
    )


def _black_hole() -> Step:
    unseen = N_("Something unseen")
    system = round_a_star(BLACK_HOLE_SUNS, unseen)
    system.add_orbit(unseen, *S2, anomaly_deg=180, name="S2")
    orbit = system.elements("S2")
    trial = Experiment(system, orbit.period, 2.6 * orbit.a, 10, with_past=True, x=-orbit.a * orbit.e)
    closest = trial.start()
    closest.run_until(orbit.period / 2)
    return trial.step(
        _(
            "At the centre of our galaxy, the star S2 circles something that gives almost no light. Astronomers have "
            "followed it all the way round: a = {size}, and T = {period}."
        ).format(size=trial.written(orbit.a, "length"), period=trial.written(orbit.period, "time")),
        _("About how many Suns does the unseen thing weigh?"),
        [_("Four"), _("Four thousand"), _("Four million"), _("Four thousand million")],
        _(
            "a³ / T² comes to {millions:.1f} million Suns. S2 passes within {nearest} of it, at {speed}. Only a black "
            "hole can be so heavy, so small and so dark."
        ).format(
            millions=orbit.a**3 / orbit.period**2 / 1e6,
            nearest=trial.written(orbit.nearest, "length", 2),
            speed=trial.written(speed(closest, "S2"), "speed", 2),
        ),
    )
