"""What the headings of a table mean."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from ...base.errors import InputError
from ...physics.units import KIND_OF, KINDS, unit_named

REQUIRED: Final = ("m", "x", "y", "vx", "vy")
SIZES: Final = ("a", "nearest", "distance", "period")  # Of an orbit.
LONGEST_HEADING: Final = 100

# Two columns with these names are a mistake.
_PLAIN_NAMES: Final = {
    "m": "m mass",
    "radius": "radius",
    "name": "name body",
    **{axis: "@ pos@ @pos position@ @position".replace("@", axis) for axis in "xyz"},
    **{f"v{axis}": "v@ vel@ @vel velocity@ @velocity".replace("@", axis) for axis in "xyz"},
}
# These give way to a plain name, and to an earlier column.
_OTHER_NAMES: Final = {
    "m": "masses masa masse massa",
    "gm": "gm mu μ",
    "radius": "r rad radii meanradius equatorialradius radio rayon",
    "diameter": "diameter",
    "name": "names planet object label star particle bodyname planetname objectname fullname targetname target "
    "designation nombre nom planeta planète cuerpo körper",
    "id": "id bodyid particleid",
    "t": "t time date datetime epoch jd jdtdb mjd juliandate datetimejd epochjd epochmjd timestamp step frame",
    **{axis: "@0 r@ p@ @coord @coordinate distance@".replace("@", axis) for axis in "xyz"},
    **{f"v{axis}": "v@0 v0@ @v @dot d@dt speed@ @speed".replace("@", axis) for axis in "xyz"},
    "pinned": "pinned fixed",
    "pulls": "pulls",
}
# And these count only where there are no positions.
_ELEMENTS: Final = {
    "a": "a sma semimajor semimajoraxis",
    "nearest": "q qr nearest perihelion periheliondistance periapsisdistance",
    "distance": "dist meandistance averagedistance distancefromsun distancetosun distancefromearth distancefromplanet "
    "distancefromstar orbitalradius orbitradius orbitaldistance distancia distância abstand entfernung",
    "speed": "v velocity orbitalspeed orbitalvelocity meanorbitalvelocity velocidad velocidade vitesse geschwindigkeit",
    "period": "period p per orbitalperiod",
    "e": "e ec ecc eccentricity orbitaleccentricity",
    "inclination_deg": "i in inc incl inclination orbitalinclination",
    "node_deg": "om node raan lan longnode ascendingnode longitudeascendingnode",
    "periapsis_deg": "w ω omega peri argp argperi periapsis argumentperiapsis argumentperihelion argperiapsis",
    "periapsis_longitude_deg": "ϖ varpi pomega omegabar wbar longperi longitudeperiapsis longitudeperihelion",
    "anomaly_deg": "f nu ν ta anomaly trueanomaly",
    "mean_anomaly_deg": "ma m0 meananomaly",
    "mean_longitude_deg": "l λ meanlongitude",
    "primary": "primary parent orbits centralbody",
}
FIELDS: Final = tuple({**_PLAIN_NAMES, **_OTHER_NAMES, **_ELEMENTS})
ELEMENTS: Final = frozenset(_ELEMENTS)
KIND_OF_FIELD: Final = {
    **KIND_OF,
    **dict.fromkeys(("periapsis_longitude_deg", "mean_longitude_deg"), "angle"),
    **dict.fromkeys(("diameter", "distance"), "length"),
    "speed": "speed",
}
_FIELD_NAMED: Final = {
    name: field
    for names in (_ELEMENTS, _OTHER_NAMES, _PLAIN_NAMES)
    for field, each in names.items()
    for name in (field.replace("_", ""), *each.split())
}
_SHORT_SPEEDS: Final = {"ms": "m/s", "mps": "m/s", "kms": "km/s", "kmps": "km/s", "aud": "AU/day", "auyr": "AU/yr"}


class Heading(NamedTuple):
    field: str  # Empty for a column that is left out.
    unit: str = ""  # As the file spells it. It may not be one that is known.
    plain: bool = False


@lru_cache(maxsize=2048)
def heading_of(text: str) -> Heading:
    """Letter case and punctuation are passed over. A unit is in brackets, or follows as in mass_kg and x / km."""
    bracket = re.search(r"[(\[（](.*?)[)\]）]?\s*$", text[:LONGEST_HEADING], re.DOTALL)
    stem = text[: bracket.start() if bracket else LONGEST_HEADING].strip()
    if found := _named(stem):
        return found._replace(unit=re.sub(r"^in\s|\s*=\s*1$", "", bracket[1].strip()) if bracket else "")
    for gap in reversed([*re.finditer(r"[\s_]in[\s_]|[\s_/,]+", stem)]):
        if (found := _named(stem[: gap.start()])) and found.field in KIND_OF_FIELD:
            rest = stem[gap.end() :].replace("_per_", "/")
            for unit in (rest, rest.replace("_", "/"), _SHORT_SPEEDS.get(rest.lower(), "")):
                if fits(unit, KIND_OF_FIELD[found.field]):
                    return Heading(found.field, unit)
    return Heading("")


def meanings(headings: Sequence[str]) -> list[Heading]:
    """Each in the light of the others. Only plain names can give a field twice."""
    found = [heading_of(text) for text in headings]
    fields = {heading.field for heading in found}
    if fields >= {"x", "y"} or fields.isdisjoint(SIZES):
        found = [Heading("") if heading.field in ELEMENTS else heading for heading in found]
    elif "mean_anomaly_deg" not in fields:
        masses = sum(heading.field == "m" for heading in found)
        for place, (text, heading) in enumerate(zip(headings, found, strict=True)):
            oriented = masses > 1 or "periapsis_deg" in fields or fits(heading.unit, "angle")
            if re.match(r"\W*M(\W|$)", text) and oriented and not fits(heading.unit, "mass"):
                found[place] = Heading("mean_anomaly_deg", heading.unit)
    if [text.strip().lower() for text in headings].count("b") and "g" in map(str.lower, headings):  # r is for red.
        found = [
            Heading("") if text.strip().lower() == "r" else each for text, each in zip(headings, found, strict=True)
        ]
    taken = {heading.field for heading in found if heading.plain}
    for place, heading in enumerate(found):
        if not heading.plain:
            found[place] = Heading("") if heading.field in taken else heading
            taken.add(heading.field)
    return found


def missing_from(found: Sequence[Heading]) -> list[str]:
    """The fields without which these columns make no bodies."""
    fields = {heading.field for heading in found} | {"m" for heading in found if heading.field == "gm"}
    sized = fields & {"a", "distance"} and fields & {"m", "name"} and fields.isdisjoint(("x", "y"))
    if sized or (fields & {*SIZES} and "e" in fields):
        return []
    return [field for field in REQUIRED if field not in fields]


def fits(unit: str, kind: str) -> bool:
    try:
        return bool(unit) and unit_named(unit).powers == KINDS[kind]
    except InputError:
        return False


def _named(stem: str) -> Heading | None:
    if stem.lstrip("#% ") in ("Omega", "Ω"):
        return Heading("node_deg")
    name = re.sub(r"[\W_]", "", re.sub(r"(?<![a-z])(?:of|the|initial)(?![a-z])", "", stem.lower()))
    field = _FIELD_NAMED.get(name)
    return Heading(field, plain=name in _PLAIN_NAMES.get(field, "").split()) if field else None
