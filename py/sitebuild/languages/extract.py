"""Gathers every message from the Python, the shim and the built pages, and merges them into the catalogues."""

import ast
import json
import re
from functools import partial
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog

from chromatic_orbits.base.language import STORED
from chromatic_orbits.scenes import published
from chromatic_orbits.studio.gallery import GALLERY
from chromatic_orbits.studio.pieces import PIECES

from ..paths import DIST, PACKAGE, ROOT, SHIM, SITE
from .catalogues import CATALOGUES, ENGLISH_ROOMS, codes, read, untranslated, write
from .page_text import page_messages


def template() -> Catalog:
    """Of the site as it was last built."""
    found = Catalog()
    for source in sorted((SITE / "pages").glob("*.html")):
        if source.stem not in ENGLISH_ROOMS:
            page = DIST / ("" if source.stem == "studio" else source.stem) / "index.html"
            for message, context in page_messages(page.read_text(encoding="utf-8")):
                found.add(message, locations=[_place(source)], context=context)
    for source in sorted(SHIM.rglob("*.js")):
        for sentence in _shim_sentences(source) if source.parent.name not in ENGLISH_ROOMS else ():
            found.add(sentence, locations=[_place(source)])
    for source in sorted(PACKAGE.rglob("*.py")):
        if "base.language" in (code := source.read_text(encoding="utf-8")) or "from .language" in code:
            _add_python(found, source)
    _add_data(found)
    return found


def _add_data(found: Catalog) -> None:
    """Text that stands in tables, with no marks."""
    for name in (*PIECES, *GALLERY):
        found.add(name.title(), locations=[_place(PACKAGE / "studio" / "gallery.py")], context=STORED)
    source = PACKAGE / "scenes" / "published.json"
    for entry in json.loads(source.read_text(encoding="utf-8")).values():
        for text in filter(None, map(entry.get("scene", {}).get, published.TRANSLATED)):
            found.add(text, locations=[_place(source)])
        for name in filter(None, (body.get("name") for body in entry["bodies"])):
            found.add(name, locations=[_place(source)], context=STORED)


def _add_python(found: Catalog, source: Path) -> None:
    """From its syntax tree, since Babel's own reader misses marks within an f-string."""
    calls = [node for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [each.value for each in call.args if isinstance(each, ast.Constant) and isinstance(each.value, str)]
        add = partial(found.add, locations=[_place(source)])
        match getattr(call.func, "id", ""), texts:
            case "_", [message]:
                add(message)
            case "N_", [name]:
                add(name, context=STORED)
            case "pgettext", [context, message]:
                add(message, context=context)
            case "ngettext", [one, many]:
                add((one, many))


def _shim_sentences(source: Path) -> list[str]:
    """They need no marks, since whatever the shim shows passes through notices.js, which looks it up."""
    return re.findall(r'"([A-Z][^"\n]* [^"\n]*[.?})])"', source.read_text(encoding="utf-8"))


def _place(source: Path) -> tuple[str, int]:
    """Without its line, which would change the catalogues with every edit."""
    return source.relative_to(ROOT).as_posix(), 0


def update_catalogues(new: list[str]) -> int:
    """Start one for each new code, and say what each lacks."""
    try:
        started = [Catalog(Locale.parse(code, sep="-"), fuzzy=False) for code in new if code not in codes()]
    except (UnknownLocaleError, ValueError):
        print(f"Give a language's code, such as it or pt-PT, not {' '.join(new)}.")
        return 1
    messages = template()
    for catalogue in [*map(read, codes()), *started]:
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        path = write(catalogue)
        print(f"{path.relative_to(CATALOGUES.parents[1])}: {len(untranslated(catalogue))} of {len(catalogue)} to do")
    return 0
