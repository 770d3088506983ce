"""The shim's guess at a link's colours, beside what the engine opens."""

import json
import subprocess
from dataclasses import replace

from chromatic_orbits.base.rng import Rng
from chromatic_orbits.drawing.look import Look
from chromatic_orbits.drawing.palettes import PALETTES
from chromatic_orbits.studio import link
from chromatic_orbits.studio.artwork import look_of
from chromatic_orbits.studio.load import painting_at, seed_fragment
from chromatic_orbits.studio.painting import Painting
from chromatic_orbits.studio.seeds import surprise
from chromatic_orbits.viewer import document
from chromatic_orbits.viewer.load import at_address
from sitebuild.paths import SHIM
from sitebuild.site.previews import FRAGMENTS, previews

OWN = Look("own", "#102030#ffffff#ff0000#00ff00#0000ff#ffff00#00ffff")


def guessed(fragments):
    pictures = {f"{name}.webp": name for name in FRAGMENTS}
    script = f"""globalThis.PREVIEWS = {json.dumps(previews(pictures))};
    const {{ previewOf }} = await import({json.dumps((SHIM / "page" / "preview.js").as_uri())});
    console.log(JSON.stringify(await Promise.all({json.dumps(fragments)}.map(previewOf))));"""
    printed = subprocess.check_output(["node", "--input-type=module"], input=script, text=True)
    return [(tuple(each["colours"]), each.get("picture")) for each in json.loads(printed)]


def test_a_paintings_link_gives_its_colours_and_only_a_gallery_piece_a_picture():
    rng = Rng(1)
    seeds = ["seed=", "seed=+ADA++Lovelace%20", "seed=a%2Bb", "seed=e%3D+mc", "seed=Stra%C3%9Fe", "SEED=%F0%9F%AA%90"]
    seeds += [seed_fragment(surprise(rng)) for _ in range(40)]
    looks = [OWN, replace(OWN, palette="ember"), *map(Look, PALETTES)]
    links = [link.encode(Painting("dahlia", look=look.differences()), link.LINK) for look in looks]
    expected = dict.fromkeys(seeds + links) | {"seed=Dahlia": "dahlia"}
    for name, fragment in FRAGMENTS.items():
        expected |= {fragment: name, link.encode(painting_at(fragment), link.LINK): name}
    assert guessed([*expected]) == [(look_of(painting_at(each)).scheme.colours, expected[each]) for each in expected]


def test_a_scenes_link_gives_its_colours_and_a_damaged_one_the_usual():
    named = ["scene=paper", "scene=yarn"]
    scenes = [at_address(each).start for each in named]
    scenes.append(replace(scenes[1], settings=replace(scenes[1].settings, look=OWN)))
    links = [document.encode(each, document.LINK) for each in scenes]
    expected = [each.settings.look for each in (*scenes[:2], *scenes)]
    damaged = ["%", "p1.", "p1.!!.00", "s2.AAAA.00", "piece=none", "constructor"]
    colours = [colours for colours, _ in guessed(named + links + damaged)]
    assert colours == [look.scheme.colours for look in expected + [Look()] * len(damaged)]
