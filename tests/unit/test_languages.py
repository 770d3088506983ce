"""Every text is marked, every mark is translated, and the pseudo-language shows no English."""

import ast
import builtins
import json
import os
import re
import subprocess
import sys
from dataclasses import asdict
from functools import cache

import pytest
from babel.messages import Catalog

from pseudo_tour import made_to_share
from sitebuild.languages.catalogues import FIELD, codes, compiled, forms, pseudo, read, untranslated
from sitebuild.languages.extract import template
from sitebuild.languages.page_text import page_messages
from sitebuild.paths import PACKAGE

pytestmark = pytest.mark.xdist_group("languages")
messages = cache(template)
ENGLISH_PACKAGES = {"lab", "guide", "hosts", "kernels"}
# Where errors that only a program can meet stay in English.
PROGRAMS_ONLY = re.compile(
    "base/whole_file|printing/paper|scenes/(files|reading|sprays)"
    "|physics/(editing|events|extra_force|measuring|state|system|trajectory)"
)
# What is alike in every language: units, the names in files and links, and what the visitor is to type.
SYMBOLS = "JSON|cm|AU|km|Gm|pc|kpc|min|day|yr|Myr|Gyr|kg|Msun|Mjup|Mearth|UTC|vx|vy|vz|dt"
NOT_WORDS = re.compile(rf"\b(?:{SYMBOLS})\b|(?i:chromatic orbits)|<iframe.*|https:.*|{{.*}}|&\w+;")


def identities(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def test_there_are_four_languages():
    assert set(codes()) >= {"es", "pt", "fr", "de"}


@pytest.mark.parametrize("code", codes())
def test_each_catalogue_is_up_to_date_and_complete(code):
    """If this fails, run `python3 build.py languages` and fill in what it counts."""
    catalogue = read(code)
    assert identities(catalogue) ^ identities(messages()) == set()
    assert [message.id for message in untranslated(catalogue)] == []
    assert len(compiled(catalogue).messages) == len(catalogue)


@pytest.mark.parametrize("wrong", ["Faltan {cuenta}.", "Faltan {count}.", "Faltan {count:,} {.", "<0>{count:,}</0>"])
def test_a_translation_that_would_fail_as_it_is_shown_stops_the_build(wrong):
    catalogue = Catalog("es")
    catalogue.add("{count:,} to go.", wrong)
    with pytest.raises(SystemExit, match=r"es\.po.*must have \{count:,\}"):
        compiled(catalogue)


def test_a_page_is_read_by_whole_sentences():
    page = """<p title="Tip">Gravity <em>paints.</em><br>
      Press <kbd translate="no">N</kbd>. <button data-context="verb"><svg><path/></svg> Open</button></p>
      <pre>print(1)</pre><i>x</i><option>0.5×</option>"""
    assert list(page_messages(page)) == [
        ("Tip", None),
        ("Gravity <0>paints.</0><1></1> Press <2></2>.", None),
        ("Open", "verb"),
        ("0.5×", None),
    ]


@cache
def calls():
    sources = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in ENGLISH_PACKAGES]
    return [
        (f"{path.relative_to(PACKAGE).as_posix()}:{node.lineno}", getattr(node.func, "id", ""), node)
        for path in sources
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
    ]


def bare_words(node):
    """Whether an expression has words that are outside any call."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and bool(re.search("[a-z]{2}", node.value))
    return not isinstance(node, ast.Call | ast.Subscript) and any(map(bare_words, ast.iter_child_nodes(node)))


def test_every_error_that_is_meant_for_a_user_is_marked():
    ours = [call for call in calls() if call[1].endswith("Error") and not hasattr(builtins, call[1])]
    assert len(ours) > 100
    bare = [place for place, _, call in ours if any(map(bare_words, call.args))]
    assert [place for place in bare if not PROGRAMS_ONLY.match(place)] == []


def test_every_message_is_given_just_its_fields():
    wrong = []
    for place, name, call in calls():
        if name == "_" and isinstance(call.args[0], ast.JoinedStr):
            wrong.append(place)
        marked = getattr(call.func, "value", None)
        if isinstance(marked, ast.Call) and getattr(marked.func, "id", "") in ("_", "ngettext", "pgettext"):
            text = " ".join(each.value for each in marked.args if isinstance(each, ast.Constant))
            fields, given = (
                {re.search(r"\w+", field)[0] for field in FIELD.findall(text)},
                {each.arg for each in call.keywords},
            )
            if call.args or "{" in FIELD.sub("", text) or (None not in given and fields - given):
                wrong.append(place)
    assert wrong == []


@cache
def toured():
    script = "import json, sys; from chromatic_orbits.base.language import choose; choose(**json.load(sys.stdin))"
    tour = subprocess.run(
        [sys.executable, "-c", f"{script}; import pseudo_tour; pseudo_tour.main()"],
        input=json.dumps(asdict(pseudo(messages()))),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(tour.stdout)


def test_links_and_files_are_the_same_in_any_language():
    assert toured()["shared"] == made_to_share()


def test_a_tour_in_the_pseudo_language_finds_no_english():
    seen = toured()["seen"]
    assert sum("[" in text for text in seen) > 200
    english = [
        f"{place}: {text}" for text, place in seen.items() if re.search(r"[A-Za-z]{2}|\d\.\d", NOT_WORDS.sub("", text))
    ]
    assert not english, "\n".join(english)
