"""What can be exported, and the picture that each makes."""

import os
import re
from dataclasses import replace
from typing import Any, Final, NamedTuple

from ..base.errors import InputError, quoted
from ..drawing.artwork import Artwork
from ..lab.showing import View, showing_of
from ..links.addresses import fragment_in, room_of
from ..loops import artwork as loops
from ..loops.document import Loops, loops_at
from ..physics.system import System
from ..scenes.files import read_file
from ..scenes.reading import Choices, File, read_files, reported
from ..scenes.scene import Scene
from ..studio import artwork as paintings
from ..studio import link
from ..studio.load import painting_at
from ..studio.painting import Painting
from ..studio.seeds import tidy
from ..viewer.document import FILE
from ..viewer.load import at_address, run_of
from ..viewer.run import Run
from .sketch import Sketch
from .stills import artwork_until

FILE_NAME: Final = re.compile(r"\.(json|csv|tsv|txt|dat|png|svg)\Z", re.IGNORECASE)


Opened = Painting | Loops | Run


class SceneOptions(NamedTuple):
    """What only a scene can take."""

    view: View = View()
    until: Any = None
    colour_by: Any = None
    pace: Any = None

    def given(self) -> list[str]:
        values = self._asdict() | self.view._asdict()
        return [name for name, value in values.items() if value is not None and name != "view"]


def artwork_for(what: Any, look: dict[str, Any], options: SceneOptions, titled: bool) -> Artwork:
    """`look` holds changes to a `Look`."""
    source = opened(what) if isinstance(what, str | os.PathLike) else what
    source = source.painting() if isinstance(source, Sketch) else source
    if isinstance(source, Painting | Loops) and (given := options.given()):
        raise InputError(f"{given[0]} is for scenes. A painting is drawn whole; zoom, across and down crop it.")
    if isinstance(source, Loops):
        return loops.artwork_of(replace(source, look=source.look.changed(look)), titled)
    if isinstance(source, Painting):
        return paintings.artwork_of(replace(source, look=paintings.look_of(source).changed(look).differences()))
    if isinstance(source, System | Scene):
        showing = showing_of(source, options.view, options.colour_by, options.pace).styled(look, None, False, None)
        return artwork_until(showing.document, options.until, showing.force)
    if not isinstance(source, Run):
        raise InputError(f"{quoted(what)} cannot be exported. Give seed words, a link, a file, a System or a Sketch.")
    if options.colour_by is not None or options.pace is not None:
        raise InputError("colour_by and pace need a System, which load() or from_link() gives.")
    document, system = source.start, source.system
    settings = replace(document.settings, look=document.settings.look.changed(look))
    settings = options.view.applied(settings, system, lambda body: system.body(body).id)
    if (exposure := document.exposure) and options.view != View():
        exposure = exposure._replace(
            camera=(), follow=exposure.follow if options.view.follow is None else settings.follow
        )
    return artwork_until(replace(document, settings=settings, exposure=exposure), options.until)


def opened(what: str | os.PathLike[str]) -> Opened:
    """Text is a link if it reads as one, a file if it ends as a scene's or a picture's name does, and else a seed."""
    if isinstance(what, str) and (fragment := fragment_in(what.encode(errors="replace"))):
        if option := re.match(r"(?:seed|piece|scene)=.*?&(\w+)=", fragment, re.IGNORECASE):
            raise InputError(
                f"A link takes no option such as {quoted(option[1])}. Give it as an option beside the link, "
                "or write & as %26 if it is part of the words."
            )
        return _at(fragment)
    if isinstance(what, str) and re.match(r"\s*https?://", what, re.IGNORECASE):
        raise InputError(f"{quoted(what)} holds no painting or scene. Give all of a link that Copy link made.")
    if not isinstance(what, str) or FILE_NAME.search(what):
        return in_files([(os.fspath(what), read_file(what))])
    if not (seed := tidy(what)):
        raise InputError("The seed is blank. Give any words.")
    return paintings.seeded(seed)


def in_files(files: list[File], choices: Choices | None = None) -> Opened:
    """Only the command line gives `choices`."""
    if len(files) == 1 and (fragment := fragment_in(files[0][1])):
        return _at(fragment)
    return run_of(reported(read_files(files, choices), command_line=choices is not None), files)


def _at(fragment: str) -> Opened:
    if (room := room_of(fragment)) == "Loops":
        return loops_at(fragment)
    return painting_at(fragment, link.FILE) if room == "Studio" else at_address(fragment, FILE)
