"""A file past the limits is refused for the true reason, in not much more memory than its own text takes."""

import io
import tracemalloc

import pytest
from PIL import Image, PngImagePlugin

from chromatic_orbits import InputError
from chromatic_orbits.links.addresses import fragment_in
from chromatic_orbits.scenes.files import read_scene
from chromatic_orbits.scenes.readers import delimited

HEADER = b"m,x,y,vx,vy"


def refusal_and_peak(data):
    tracemalloc.start()
    try:
        with pytest.raises(InputError) as refusal:
            read_scene(data)
        return str(refusal.value), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("start", "repeated", "words"),
    [
        (b'{"bodies": [', b"{},", "over 8,000,000 values"),
        (b'{"bodies": [', b"[[[[[[[[[[]]]]]]]]]],", "over 2,000,000 lists"),
        (b'{"bodies": [], "dust": {"x": [', b"1.5,", "over 8,000,000 values"),
        (HEADER + b"\n", b",", "Row 2 is over 1,000,000 characters"),
        (HEADER + b"\n1,0,0,0,0\n", b'"\n"' + b"," * 999, "Row 3 is over 1,000,000 characters"),
    ],
    ids=["empty bodies", "lists", "numbers", "commas", "commas over many lines"],
)
def test_99_megabytes_of_nothing(start, repeated, words):
    data = start + repeated * (99_000_000 // len(repeated))
    message, peak = refusal_and_peak(data)
    assert words in message
    assert peak < 2.5 * len(data)


def test_columns_that_are_not_used_are_not_kept():
    data = HEADER + b"," * 2000 + b"\n" + (b"1,0,0,0,oops" + b"," * 2000 + b"\n") * 500
    message, peak = refusal_and_peak(data)
    assert message.startswith("Row 2, column E")
    assert peak < 4 * len(data)  # A list of every cell takes eight.


def test_blank_rows_count_toward_a_limit(monkeypatch):
    monkeypatch.setattr(delimited, "MOST_ROWS", 100)
    assert len(read_scene(HEADER + b"\n1,0,0,0,0" + b"\n" * 99)) == 1
    with pytest.raises(InputError, match="over 100 rows"):
        read_scene(HEADER + b"\n1,0,0,0,0" + b"\n" * 100)


@pytest.mark.parametrize(
    "data",
    [HEADER + b"\n0,1,0,0,1" * 250_001, b'{"bodies": [' + b",".join([b'{"m": 0}'] * 250_001) + b"]}"],
    ids=["table", "JSON"],
)
def test_too_many_massless_bodies_are_not_said_to_have_mass(data):
    with pytest.raises(InputError, match="over 250,000 bodies; the limits are 50,000 with mass and 200,000 without"):
        read_scene(data)


def test_a_poster_cut_anywhere_opens_or_is_called_cut():
    notes, file = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("chromatic-orbits", "https://example.org/#seed=lotus")
    Image.new("RGB", (2, 2)).save(file, "PNG", pnginfo=notes)
    poster = file.getvalue()
    link_ends = poster.index(b"lotus") + len("lotus") + 4
    for length in range(1, link_ends):
        with pytest.raises(InputError, match="cut short"):
            fragment_in(poster[:length])
    assert {fragment_in(poster[:length]) for length in range(link_ends, len(poster) + 1)} == {"seed=lotus"}
