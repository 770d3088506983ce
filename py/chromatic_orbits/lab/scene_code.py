"""Writes a scene from the sandbox as a script."""

from dataclasses import replace
from typing import Any, Final

from ..base.records import differences
from ..base.wording import tidy_title
from ..drawing.look import OWN
from ..physics.editing import FIELDS, Body
from ..scenes.catalogue import SCENES
from ..scenes.scene import CENTRE_OF_MASS
from ..viewer.document import FILE, encode
from ..viewer.load import SPAN_PER_REACH
from ..viewer.run import Run
from ..viewer.settings import CENTRE, Settings

WIDTH: Final = 72
USUAL: Final = vars(Body(0, "", -1.0, 0.0, 0.0, 0.0, 0.0, 0.0, False, True))  # No mass is usual: it is always written.


def code_for(run: Run) -> str:
    """For a run that has taken no step. Only `repr` brings its names and numbers into the code."""
    document = run.start
    if run.small and not (run.system.forces or run.system.shards.any() or document.edits or document.until):
        name, lines = "System", _body_by_body(run)
    elif document.key in SCENES and not (document.snapshot or document.edits or document.until):
        name, lines = "SCENES", [f"system = SCENES[{document.key!r}].build()"]
    else:
        link = encode(replace(document, checkpoint=None), FILE)
        pieces = [f"    {link[at : at + WIDTH - 8]!r}" for at in range(0, len(link), WIDTH - 8)]
        name, lines = (
            "from_link",
            ["# Too much to list body by body, so its link is replayed.", "system = from_link(", *pieces, ")"],
        )
    title = tidy_title("".join(filter(str.isprintable, document.settings.title))) or run.scene.title
    head = [f"# {title}", f"from chromatic_orbits import {name}, show", ""]
    return "\n".join([*head, *lines, "", _call("show", _view(run), "system"), ""])


def code_for_file(name: str) -> str:
    return f"from chromatic_orbits import load, show\n\nsystem = load({name!r})\nprint(system)\nshow(system)\n"


def _body_by_body(run: Run) -> list[str]:
    system, options = run.system, {"G": run.asked.G, **differences(run.asked)}
    later = {"t": system.t} if system.t else {}
    if units := system.units:
        options["units"] = tuple(units)
        if system.G == units.G or not units.agree_with(system.G):  # `System` refuses a G that its units deny.
            del options["G"]
            later |= {} if system.G == units.G else {"G": system.G}
    lines = [_call("system = System", options), *(f"system.{name} = {value!r}" for name, value in later.items())]
    for body in map(vars, map(system.body, system.ids.tolist())):
        lines.append(_call("system.add", {name: body[name] for name in ("name", *FIELDS) if body[name] != USUAL[name]}))
    return lines


def _view(run: Run) -> dict[str, Any]:
    system, settings = run.system, run.start.settings
    view: dict[str, Any] = {"reach": float(f"{settings.span / SPAN_PER_REACH:.3g}"), "pace": run.scene.pace}
    names = list(system.names.values())
    follow = [
        CENTRE_OF_MASS if body == CENTRE else name if names.count(name := system.names.get(body, "")) == 1 else body
        for body in settings.follow
        if run.has(body)
    ]
    if follow:
        view["follow"] = follow[0] if len(follow) == 1 else tuple(follow)
    if system.dimensions == 3:
        view |= {"tilt": round(settings.tilt, 1)} | ({"turn": round(settings.turn, 1)} if settings.turn else {})
    if settings.trail != Settings.trail:
        view["trail"] = settings.trail
    if run.start.exposure:
        view["ink"] = True
    return view | {
        name: value for name, value in settings.look.differences().items() if name != "colours" and value != OWN
    }


def _call(function: str, arguments: dict[str, Any], *first: str) -> str:
    """On one line if it fits, and else with as many arguments to a line as do."""
    parts = [*first, *(f"{name}={_literal(value)}" for name, value in arguments.items())]
    if len(line := f"{function}({', '.join(parts)})") <= WIDTH:
        return line
    lines = [f"{function}("]
    for part in parts:
        if len(lines) == 1 or len(lines[-1]) + len(part) + 2 > WIDTH:
            lines.append("   ")
        lines[-1] += f" {part},"
    return "\n".join([*lines, ")"])


def _literal(value: Any) -> str:
    return repr(value).removesuffix(".0") if isinstance(value, float) else repr(value)
