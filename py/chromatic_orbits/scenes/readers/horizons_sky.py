"""A system from Horizons' tables: at a moment that they share, about one centre, with the masses that they lack."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final

import numpy as np

from ...base.errors import InputError, quoted
from ...base.language import _
from ...kernels.types import Floats
from ...physics.system import System
from ...physics.table import SPACE_MOTION
from ...physics.units import SOLAR, Units, between, factor
from ..dates import J2000, J2000_JD, moment_of
from ..ephemeris import BODIES, FIRST, LAST, solar_system
from . import moments
from .horizons import ECLIPTIC, EQUATOR, UNITS, Vectors
from .scales import system_units, units_named
from .table import Choices, Reading, few_of, require_few_enough

BARYCENTRE: Final = "Solar System Barycenter"
EARTH_AND_MOON: Final = "Earth-Moon Barycenter"
OBLIQUITY: Final = (0.9174820620691818, 0.3977771559319137)  # The cosine and sine of 84381.448″, as Horizons has it.


def read_vectors(tables: Sequence[Vectors], choices: Choices) -> Reading:
    require_few_enough(len(tables))
    notes: list[str] = []
    tables = _completed(_joined(tables), notes)
    days = sorted(set.intersection(*(set(table.records) for table in tables)))
    if not days:
        firsts = few_of(f"{table.target} {_label(min(table.records))}" for table in tables)
        message = _("The Horizons tables share no moment ({firsts}). Ask for the same start time for each.")
        raise InputError(message.format(firsts=firsts))
    labels = [_label(day) for day in days]
    by_day = next((k for k, day in enumerate(days) if str(choices.moment) == str(day)), None)
    place = moments.chosen(labels, choices.moment) if by_day is None else by_day
    day, units = days[place], tables[0].units if choices.units is None else system_units(units_named(choices.units))
    assert units
    frames = {table.frame for table in tables}
    if len(frames) > 1 and frames != {ECLIPTIC, EQUATOR}:
        raise InputError(_("The Horizons tables are in different frames. Ask for the same one for each."))
    frame = ECLIPTIC if len(frames) > 1 else frames.pop()
    states, centre = _about_one_centre(tables, day, units, frame)
    if centre != BARYCENTRE and not _parts_of(centre) & states.keys():
        states = {centre: np.zeros(6), **states}
        notes.append(
            _("The table is measured from a body that is now added at the origin: {name}.").format(name=centre)
        )
    elif centre == BARYCENTRE and "Sun" not in states:
        states = {"Sun": _sun(day, units, frame, notes), **states}
    system = _system(states, {table.target: table.gm for table in tables if table.gm}, units, notes)
    system.configure(epoch=day, **({} if choices.G is None else {"G": choices.G}))
    notes.append(_("Horizons counts time in TDB, which is about a minute ahead of the calendar's UTC."))
    notes += [moments.note_on(labels, labels[place])] * (len(days) > 1)
    return Reading(system, notes, moments=labels if len(days) > 1 else (), moment=labels[place])


def _joined(tables: Sequence[Vectors]) -> list[Vectors]:
    """One for each body."""
    by_name: dict[str, Vectors] = {}
    for number, table in enumerate(tables, 1):
        name = table.target or f"Body {number}"
        earlier = by_name.get(name, table)
        if earlier[1:4] != table[1:4] or earlier[5:7] != table[5:7]:
            raise InputError(_("There are two different Horizons tables of {name}. Leave one out.").format(name=name))
        by_name[name] = table._replace(target=name, records=earlier.records | table.records)
    return list(by_name.values())


def _completed(tables: list[Vectors], notes: list[str]) -> list[Vectors]:
    """With Horizons' usual choices where a header has been cut away."""
    if not all(table.centre for table in tables):
        notes.append(_("The table does not name its centre, which is taken to be the Sun."))
    completed = []
    for table in tables:
        if table.units is None:
            state = np.abs(table.state(next(iter(table.records))))
            key = "AU-D" if state[:3].max() < 1e3 else "KM-S" if state[3:].max() < 1e3 else "KM-D"
            table = table._replace(units=UNITS[key])
            notes.append(_("Numbers with no unit are taken to be in {units}.").format(units=", ".join(UNITS[key][:2])))
        completed.append(table._replace(centre=table.centre or "Sun", frame=table.frame or ECLIPTIC))
    return completed


def _about_one_centre(tables: list[Vectors], day: float, units: Units, frame: str) -> tuple[dict[str, Floats], str]:
    """A moon may be given from its planet, and the planet from the Sun."""
    links = {table.target: table for table in tables if table.target != table.centre}
    states, centres = {}, set()
    for name in links:
        state, centre = np.zeros(6), name
        for _step in range(10):
            if table := links.get(centre):
                assert table.units
                own = _in_units(table.state(day), table.units, units)
                state, centre = state + (own if table.frame == frame else _turned(own, 1)), table.centre
        states[name] = state
        centres.add(centre)
    if len(centres) > 1 or centres & links.keys():
        message = _(
            "The Horizons tables are measured from different centres ({centres}). Ask for the same one for each."
        )
        raise InputError(message.format(centres=few_of(sorted(centres))))
    states.pop(BARYCENTRE, None)
    return states, centres.pop() if centres else tables[0].centre


def _sun(day: float, units: Units, frame: str, notes: list[str]) -> Floats:
    moment = moment_of(day)
    if moment is None or not FIRST <= moment <= LAST or frame not in (ECLIPTIC, EQUATOR):
        notes.append(
            _("The Sun is added at the barycentre, which is up to 0.01 AU out. Add its own table to be exact.")
        )
        return np.zeros(6)
    notes.append(_("The Sun is added where it was on that date."))
    sun = solar_system(moment).body("Sun")
    state = _in_units(np.array([getattr(sun, name) for name in SPACE_MOTION]), SOLAR, units)
    return state if frame == ECLIPTIC else _turned(state, -1)


def _system(states: dict[str, Floats], stated_gm: dict[str, float], units: Units, notes: list[str]) -> System:
    for name in states:
        if twice := _parts_of(name) & states.keys():
            message = _("{whole} includes {part}, which has a table too. Leave one out.")
            raise InputError(message.format(whole=quoted(name), part=quoted(min(twice))))
    known = {name: [BODIES[part] for part in _parts_of(name) or [name] if part in BODIES] for name in states}
    gm = np.array([stated_gm.get(name, sum(each for each, _radius in known[name])) for name in states], float)
    radius = np.array([max((each for _gm, each in known[name]), default=0.0) for name in states])
    if not gm.any():
        raise InputError(
            _("No mass is known for {names}. Ask Horizons for the tables from the Sun.").format(names=few_of(states))
        )
    if massless := [name for name, each in zip(states, gm, strict=True) if not each]:
        notes.append(
            _("No mass is known for {names}, which will feel gravity and exert none.").format(names=few_of(massless))
        )
    notes.append(_("Only these bodies pull, so in time they will stray from where Horizons has them."))
    system = System(dimensions=3, units=units)
    motion = dict(zip(SPACE_MOTION, np.array(list(states.values())).T, strict=True))
    mass = gm * factor("km^3/s^2", "gm", units) / system.G
    system.add(mass, **motion, radius=radius * factor("km", "length", units), name=list(states))
    return system


def _parts_of(name: str) -> set[str]:
    """Of a planet's barycentre."""
    if name == EARTH_AND_MOON:
        return {"Earth", "Moon"}
    return {name.removesuffix(" Barycenter")} - {name}


def _in_units(state: Floats, old: Units, new: Units) -> Floats:
    scaled: Floats = state * np.repeat([between(old, new, "length"), between(old, new, "speed")], 3)
    return scaled


def _turned(state: Floats, sense: int) -> Floats:
    """From the equator's frame to the ecliptic's, or back."""
    (cosine, sine), turned = OBLIQUITY, state.copy()
    turned[1::3] = cosine * state[1::3] + sense * sine * state[2::3]
    turned[2::3] = cosine * state[2::3] - sense * sine * state[1::3]
    return turned


def _label(day: float) -> str:
    """In TDB, as the file has it."""
    try:
        moment = J2000 + timedelta(seconds=round((day - J2000_JD) * 86_400))
    except OverflowError:
        return str(day)
    return moment.replace(tzinfo=None).isoformat(" ").removesuffix(":00")
