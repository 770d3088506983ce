from math import tau

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.spatial import KDTree

from chromatic_orbits import InputError
from chromatic_orbits.base.rng import Rng
from chromatic_orbits.drawing.segments import load_of
from chromatic_orbits.printing.layout import Layout
from chromatic_orbits.printing.sheet import Sheet
from chromatic_orbits.studio import link
from chromatic_orbits.studio.artwork import PaintingReplay, artwork_of, seeded
from chromatic_orbits.studio.figure import NEAREST, _orbits
from chromatic_orbits.studio.gallery import GALLERY
from chromatic_orbits.studio.gestures import ribbon
from chromatic_orbits.studio.painting import MOST_BRUSH_STEPS, QUANTA, STYLE_RANGES, Command, Kind, Painting, Style
from chromatic_orbits.studio.playback import Playback, segment_buffer_for
from chromatic_orbits.studio.remix import composition_of
from chromatic_orbits.studio.sketcher import Sketcher, careless_painting
from chromatic_orbits.studio.stroke_panel import COMPOSITION, restyled
from chromatic_orbits.studio.strokes import RIM, Stroke, figure, strokes_in
from chromatic_orbits.studio.sun import SOFTENING, SUN_GM, sideways
from chromatic_orbits.studio.symmetry import repeated


def ink_of(painting, tolerance=1.0):
    """Every segment, with the weight that it has at the end."""
    segment_buffer = segment_buffer_for(tolerance)
    playback = Playback(painting)
    playback.run_to(painting.end, segment_buffer)
    return segment_buffer.take().segments


def turned(points, turns):
    return (points[:, 0] + 1j * points[:, 1]) * np.exp(1j * tau * turns)


def furthest_from(points, others):
    return (
        KDTree(np.column_stack([others.real, others.imag])).query(np.column_stack([points.real, points.imag]))[0].max()
    )


@pytest.mark.parametrize(
    "flight", [sideways(380, 0, 0.4), (120, -90, 150, 210), sideways(0, 270, -1), (300, 0, -99, 130)]
)
def test_a_threads_orbit_is_the_one_that_scipy_integrates(flight):
    place, velocity = np.array([complex(*flight[:2])]), np.array([complex(*flight[2:])])
    (radius,), (angle,), (time,), *_ = _orbits(place, velocity, 2, 0.06)

    def motion(_, state):
        return [*state[2:], *(-SUN_GM * state[:2] / (state[:2] @ state[:2] + SOFTENING**2) ** 1.5)]

    x, y, _, _ = solve_ivp(motion, (0, time[-1]), flight, t_eval=time, rtol=1e-10, atol=1e-8).y
    assert np.abs(radius * np.exp(1j * (np.angle(place) + angle)) - (x + 1j * y)).max() < 0.05


@pytest.mark.parametrize(("symmetry", "laps"), [(1, 1), (1, 5), (5, 1), (6, 2), (12, 3)])
def test_every_thread_ends_where_a_copy_of_it_begins(symmetry, laps):
    segments = figure(Stroke(ribbon(sideways(350, 40, 0.45), Style(9, 0, 5, laps, symmetry))), 0.1).segments
    for thread in range(9):
        own = segments[segments[:, 11] == thread]
        assert furthest_from(turned(own[-1:, 4:6], 0), turned(repeated(own[:1], symmetry), 0)) < 0.01


def test_any_stroke_that_a_link_can_hold_draws_a_finite_figure_clear_of_the_sun():
    rng = Rng(4)
    for number in range(300):
        kind = (Kind.RIBBON, Kind.BRUSH)[number % 2]
        quanta = [rng.choice((low, high, max(low, 0), low + rng.below(high - low))) for low, high in QUANTA[kind]]
        steps = tuple(Command(0, Kind.BRUSH_STEP, (rng.below(257) - 128,)) for _ in range(number % 2 * rng.below(29)))
        segments = figure(Stroke(Command(0, kind, tuple(quanta)), steps), 2.0).segments
        assert np.isfinite(segments).all()
        assert np.hypot(segments[:, 0], segments[:, 1]).min() > NEAREST - 0.1


def test_a_wild_slings_ribbon_stays_in_the_picture():
    segments = ink_of(Sketcher(Rng(1)).sling(300 + 0j, -500 - 200j).painting("ember"))
    assert np.hypot(segments[:, 0], segments[:, 1]).max() == pytest.approx(RIM, abs=4)


def test_a_ribbons_planet_flies_the_previewed_orbit_and_leaves_with_its_threads():
    flight = sideways(400, 0, 0.9)
    stroke = Stroke(ribbon(flight, Style()))
    plain, led = (Playback(Painting("", (each,))) for each in (Command.fling(0, Kind.LAUNCH, flight), stroke.head))
    path = []
    for tick in range(900):
        plain.run_to(tick)
        path.append(complex(plain.studio.table["x"][1], plain.studio.table["y"][1]))
    led.run_to(150)
    assert np.abs(np.array(path) - complex(led.studio.table["x"][1], led.studio.table["y"][1])).min() < 3
    assert not led.studio.still
    led.run_to(4 * 60)
    assert led.studio.still


def test_ribbons_planets_merge_and_shatter_without_marking_the_picture():
    def run(speed):
        playback = Playback(Painting("", tuple(ribbon((380, 9 * side, 0, -speed * side), Style()) for side in (1, -1))))
        playback.run_to(20, segment_buffer := segment_buffer_for(1.0))
        assert (segment_buffer.take().segments[:, 11] < 0).all()
        return playback.studio

    assert run(15).planets == 1
    assert (run(120).planets, len(run(120).shockwaves)) == (0, 1)


@pytest.mark.parametrize("kind", [Kind.LAUNCH, Kind.COMET])
def test_each_stroke_keeps_its_own_symmetry(kind):
    flower = ribbon(sideways(200, 0, 0.5), Style(symmetry=5))
    ring = Command.fling(1, kind, sideways(400, 0, 1)).styled(Style(symmetry=12))
    segments = ink_of(Painting("", (flower, ring), 30))
    for own, symmetry, other in ((segments[segments[:, 11] < 0], 5, 12), (segments[segments[:, 11] >= 0], 12, 5)):
        assert furthest_from(turned(own, 1 / symmetry), turned(own, 0)) < 0.01
        assert furthest_from(turned(own, 1 / other), turned(own, 0)) > 5


def test_how_a_replay_is_sliced_changes_no_ink():
    painting = careless_painting(25)
    replay, load = PaintingReplay(painting, 1.0), 0.0
    for part in np.linspace(0.01, 1, 77):
        for batch, _ in replay.run_to(part):
            load = load * batch.keep + load_of(batch.segments)
    assert load == pytest.approx(load_of(ink_of(painting)), rel=1e-4)


def test_a_veil_dims_all_of_an_earlier_stroke_though_it_is_still_in_flight():
    painting = Sketcher(Rng(1)).tap(300 + 0j).tap(200j, veil=40).painting("ember")
    segments = ink_of(painting)
    assert sorted(set(segments[:, 8].round(4).tolist())) == pytest.approx([0.6, 1.0])
    assert len(set(map(tuple, segments[:, [8, 11]].round(4).tolist()))) == len(set(segments[:, 11].tolist()))


def test_ten_long_scribbles_fit_in_a_link_of_1000_characters():
    hand, rng = Sketcher(Rng(1)), Rng(2)
    for _ in range(10):
        hand.brush(*(complex(rng.uniform(-400, 400), rng.uniform(-400, 400)) for _ in range(4)))
    painting = hand.painting("lagoon")
    assert len(painting.commands) > 10 * 19
    assert len(text := link.encode(painting, link.LINK)) < 1000 - len("https://example.github.io/chromatic-orbits/#")
    assert link.decode(text, link.LINK) == painting


STEP, HEAD = Command(0, Kind.BRUSH_STEP, (0,)), Command(0, Kind.BRUSH, (800, 0, 1, *Style()))


@pytest.mark.parametrize(
    "commands",
    [
        (STEP,),
        (HEAD, *[STEP] * (MOST_BRUSH_STEPS + 1)),
        (HEAD, Command(0, Kind.REMIX, tuple(Style()))),
        (HEAD.styled(Style(symmetry=13)),),
        (HEAD._replace(quanta=HEAD.quanta[:-1]),),
    ],
)
def test_strokes_out_of_order_or_range_are_a_damaged_link(commands):
    painting = Painting("", commands, 9)
    object.__setattr__(painting, "cost", lambda: 0)
    with pytest.raises(InputError, match="damaged"):
        link.decode(link.encode(painting, link.FILE), link.FILE)


@pytest.mark.parametrize("name", GALLERY)
def test_every_slider_changes_a_gallery_piece(name):
    plain = seeded(name)
    for field in STYLE_RANGES.keys() - {"veil"}:
        for value in set(STYLE_RANGES[field]) - {getattr(Style(), field)}:
            remixed = restyled(plain, COMPOSITION, Style()._replace(**{field: value}))
            assert composition_of(remixed) != composition_of(plain), (field, value)
            assert remixed.end == composition_of(remixed).ticks
            assert restyled(remixed, COMPOSITION, Style()) == plain


@pytest.mark.parametrize("number", range(48))
def test_a_careless_painting_is_filled_colourful_and_unclipped(number):
    painting = careless_painting(number)
    layout, segments = Layout(artwork_of(painting), Sheet()), ink_of(painting, 0.5)
    segments = segments[segments[:, 8] > 0.05]
    places = (segments[:, :2] - layout.centre) * layout.px_per_world / layout.plate.width
    assert 0.3 < np.abs(places).max() < 0.48
    cells = np.histogram2d(*places.T, 24, [(-0.5, 0.5)] * 2)[0]
    assert np.count_nonzero(cells) > 0.2 * cells.size
    inks = np.array([load_of(segments[segments[:, 10] == ink]) for ink in range(5)])
    assert np.count_nonzero(inks > 0.05 * inks.sum()) >= 3
    assert inks.sum() < 2.5 * (2 * layout.artwork.reach) ** 2  # More ink than this is a wash.
    assert len(strokes_in(painting.commands)) >= (1, 3, 10, 30)[number // 12]
