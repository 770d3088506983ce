"""A system from a table of orbital elements."""

from typing import Any, Final

import numpy as np

from ...base.errors import InputError, quoted
from ...base.language import N_, _
from ...physics.system import System
from ...physics.units import G_SI, SOLAR, factor, unit_named
from .columns import Columns
from .headings import KIND_OF_FIELD, SIZES
from .scales import HEAVY
from .table import Reading

SUN: Final = N_("Sun")
FARTHEST_AU: Final = 1e5
HEAVIEST_PLANET: Final = 0.05  # Suns.
SPEEDS: Final = ("km/s", "m/s", "AU/yr", "AU/day")
NEARLY_CIRCULAR: Final = (0.5, 1.5)  # A speed over that of a circle.
TILTS: Final = ("inclination_deg", "node_deg")
OF_A_BODY: Final = ("m", "radius", "name", "pulls")
ARGUMENTS: Final = (*OF_A_BODY, *TILTS, "e", "periapsis_deg", "anomaly_deg", "mean_anomaly_deg")


def assume_units(columns: Columns, kinds: dict[str, str], reading: Reading) -> None:
    """Fill in the units that tables of orbits usually have, and doubt them if the numbers do not fit."""
    values, assumed, fitting = columns.values, {}, True
    size = next(name for name in SIZES if name in values)
    heaviest = float(np.max(values.get("m", 0.0)))
    if "length" not in kinds:
        fitting = size == "period" or np.sort(np.abs(values[size]))[len(values[size]) // 2] < FARTHEST_AU
        assumed["length"] = "AU" if fitting else "cm" if heaviest > 1e32 else "m" if values[size].max() > 5e10 else "km"
    if "mass" not in kinds and heaviest:
        orbiting = float(values["m"][values[size] != 0].max(initial=0))
        in_suns = heaviest < 200 and (orbiting < HEAVIEST_PLANET or orbiting < heaviest)
        assumed["mass"] = "Msun" if in_suns else "g" if heaviest > 1e32 else "kg" if heaviest > HEAVY else "Mearth"
        fitting &= assumed["mass"] in ("Msun", "kg")
    if _starts_by_speed(values) and (assumed or "speed" not in kinds):
        speed = _fitting_speed(values, kinds | assumed)
        assumed |= {} if "speed" in kinds else {"speed": speed or SPEEDS[0]}
        fitting &= bool(speed)
    if size == "period" and "period" not in columns.units and "time" not in kinds:
        assumed["time"], fitting = "day", False
    if any(KIND_OF_FIELD.get(name) == "angle" for name in values.keys() - columns.units.keys()):
        assumed["angle"] = "deg"
    kinds |= assumed
    reading.units_assumed = not assumed.keys() <= {"angle"}
    if not fitting:
        reading.doubt = _("The file does not name all its units, and they do not seem to be AU, years and Suns.")
        length = kinds["length"]
        speed = kinds.get("speed") or f"{length}/{kinds.get('time', 'yr' if length == 'AU' else 's')}"
        reading.likely_units = (
            ()
            if _starts_by_speed(values) and not _fitting_speed(values, kinds)
            else (length, speed, kinds.get("mass", "Msun"))
        )
    if assumed:
        reading.notes.append(
            _("Numbers with no unit are taken to be in {units}.").format(units=", ".join(assumed.values()))
        )


def system_on_orbits(values: dict[str, Any], settings: dict[str, Any], notes: list[str]) -> System:
    size = next(name for name in SIZES if name in values)
    count = len(values[size])
    notes += _what_is_assumed(values)
    values = {name: np.array(column) for name, column in _with_arguments_for_longitudes(values).items()}
    system = System(dimensions=3 if np.any(values.get("inclination_deg", 0.0) % 180) else 2)
    system.configure(**settings)
    central = np.flatnonzero(values[size] == 0)
    if len(central) > 1 or np.any(values.get("e", np.zeros(count))[central]):
        raise InputError(_("A body on an orbit has no {size}. Only the central body may go without.").format(size=size))
    if len(central) and np.any(values.get("m", np.zeros(count))[central]):
        centre = system.add(**{name: values[name][central] for name in OF_A_BODY if name in values})[0]
    else:
        name = str(values["name"][central[0]]) if len(central) and "name" in values else SUN
        centre = system.add(factor("Msun", "mass", system.units) if system.units else 1.0, name=name)
        notes.append(
            _("The file gives no central mass, so the orbits are about the Sun.")
            if system.units
            else _("The file gives no central mass, so it is taken as 1.")
        )
    primaries, waiting = values.get("primary", np.full(count, "")), values[size] != 0
    while waiting.any():
        ready = [str(name) for name in dict.fromkeys(primaries[waiting]) if not name or str(name) in system]
        if not ready:
            message = _("The primary {name} is not among the bodies. Give it a row.")
            raise InputError(message.format(name=quoted(str(primaries[waiting][0]))))
        for primary in ready:
            rows = waiting & (primaries == primary)
            _add(system, primary or centre, size, {name: column[rows] for name, column in values.items()})
            waiting &= ~rows
    system.centre()
    return system


def _starts_by_speed(values: dict[str, Any]) -> bool:
    """As a worksheet has it. Beside an eccentricity, a distance and a speed are only means."""
    return values.keys() >= {"distance", "speed"} and values.keys().isdisjoint(("a", "nearest", "e"))


def _fitting_speed(values: dict[str, Any], kinds: dict[str, str]) -> str:
    """The unit in which the first body's speed is about that of a circle, if any is."""
    orbiting = values["distance"] != 0
    central = values["m"][~orbiting].sum() if "m" in values else 0.0
    if not orbiting.any():
        return ""
    mass = central * unit_named(kinds["mass"]).size if central else SOLAR.size("mass")
    circular = np.sqrt(G_SI * mass / abs(values["distance"][orbiting][0]) / unit_named(kinds["length"]).size)
    speed, (least, most) = abs(values["speed"][orbiting][0]), NEARLY_CIRCULAR
    units = [kinds["speed"]] if "speed" in kinds else SPEEDS
    return next((unit for unit in units if least <= speed * unit_named(unit).size / circular <= most), "")


def _add(system: System, primary: int | str, size: str, values: dict[str, Any]) -> None:
    if _starts_by_speed(values):
        centre, own = system.body(primary), {name: values[name] for name in OF_A_BODY if name in values}
        x, vy = centre.x + values["distance"], centre.vy + values["speed"]
        system.add(**{"m": 0.0, **own}, x=x, y=centre.y, vx=centre.vx, vy=vy)
    else:
        orbit = {name: values[name] for name in ARGUMENTS if name in values}
        system.add_orbit(primary, **{"a" if size == "distance" else size: values[size]}, **orbit)


def _with_arguments_for_longitudes(values: dict[str, Any]) -> dict[str, Any]:
    values, node = dict(values), values.get("node_deg", 0.0)
    if "periapsis_longitude_deg" in values:
        values.setdefault("periapsis_deg", values["periapsis_longitude_deg"] - node)
    if "mean_longitude_deg" in values:
        values.setdefault("mean_anomaly_deg", values["mean_longitude_deg"] - node - values.get("periapsis_deg", 0.0))
    if "anomaly_deg" in values:
        values.pop("mean_anomaly_deg", None)
    return values


def _what_is_assumed(values: dict[str, Any]) -> list[str]:
    notes = []
    if "m" not in values:
        notes.append(_("The file gives no masses, so the bodies on orbits do not pull."))
    if _starts_by_speed(values):
        notes.append(_("The bodies start in a line, each at its distance, and move across that line at their speeds."))
        unused = [name for name in values if name not in (*OF_A_BODY, "distance", "speed", "primary")]
        return notes + [_("These columns are left out: {headings}.").format(headings=", ".join(unused))] * bool(unused)
    if "e" not in values:
        notes.append(_("The file gives no eccentricity, so the orbits are circles."))
    if values.keys().isdisjoint(("anomaly_deg", "mean_anomaly_deg", "mean_longitude_deg")):
        notes.append(_("The file gives no place on each orbit, so every body starts at its periapsis."))
    if unused := [name for name in SIZES if name in values][1:] + [
        name for name in ("speed", "pinned") if name in values
    ]:
        notes.append(_("These columns are left out: {headings}.").format(headings=", ".join(unused)))
    return notes
