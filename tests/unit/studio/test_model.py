from math import hypot, pi

import numpy as np
import pytest

from chromatic_orbits.base.rng import Rng
from chromatic_orbits.studio.aim import STEPS_PER_DOT, Aim, preview, tap
from chromatic_orbits.studio.model import PEN, SPARK_GRAVITY, WIDEST_PEN
from chromatic_orbits.studio.painting import GRAINS_PER_COMET, MAX_COMETS, MAX_PLANETS, Command, Kind, Painting
from chromatic_orbits.studio.playback import Playback, first_visible_tick, segment_buffer_for
from chromatic_orbits.studio.sun import PLANET_RADIUS, SUN_RADIUS, sideways


def flown(flights, ticks, *more, kind=Kind.LAUNCH, segment_buffer=None):
    playback = Playback(Painting(commands=(*more, *(Command.fling(0, kind, flight) for flight in flights))))
    playback.run_to(ticks, segment_buffer)
    return playback.studio


def test_a_circle_at_three_tenths_of_the_shorter_side_takes_eight_seconds():
    for ticks, (x, y) in {120: (0, 270), 240: (-270, 0), 480: (270, 0)}.items():
        table = flown([sideways(270, 0, 1)], ticks).table
        assert hypot(table["x"][1] - x, table["y"][1] - y) < 1.5  # Velocity is stored in eighths.


def test_pens_launch_at_their_share_of_circular_speed():
    rng, circular = Rng(1), 2 * pi * 270 / 8
    ring, petal = ([tap(270, 0, pen, 1, rng)[3] / circular for _ in range(300)] for pen in ("ring", "petal"))
    assert 0.9 <= min(ring) < 0.92
    assert 1.08 < max(ring) <= 1.1
    assert np.mean(petal) == pytest.approx(0.65, abs=0.01)


def test_a_petal_draws_a_whole_rosette_within_a_minute():
    segment_buffer = segment_buffer_for(0.1)
    flown([sideways(270, 0, 0.65)], 3600, segment_buffer=segment_buffer)
    x, y = segment_buffer.take().segments[:, :2].T
    tips = np.arctan2(y, x)[np.hypot(x, y) > 255]
    assert np.histogram(tips, 8, (-pi, pi))[0].all()


def test_a_slow_contact_merges_and_keeps_momentum_and_area():
    flights = [(2000, -8, 30, 20), (2000, 8, 0, -20)]
    apart = flown(flights, 30, Command(0, Kind.COLLISIONS_OFF)).table
    merged = flown(flights, 30).table
    assert (len(apart), len(merged)) == (3, 2)
    assert merged["radius"][1] ** 2 == pytest.approx(2 * PLANET_RADIUS**2)
    assert merged["vx"][1] == pytest.approx(apart["vx"][1:].mean(), abs=0.01)
    assert merged["vy"][1] == pytest.approx(apart["vy"][1:].mean(), abs=0.01)
    assert PEN < merged["pen"][1] < WIDEST_PEN


def test_a_merged_pen_has_a_widest():
    assert flown([(900, 0, 0, 100)] * 40, 2).table["pen"].tolist() == [0, WIDEST_PEN]


@pytest.mark.parametrize("speed", [46, 300, 3900])  # The last moves 32 units a step, past a planet 10 wide.
def test_a_fast_contact_shatters_into_sparks_that_paint(speed):
    segment_buffer = segment_buffer_for(0.1)
    studio = flown([(2000, -24, 0, speed), (2000, 24, 0, -speed)], 40, segment_buffer=segment_buffer)
    sparks = len(studio.table) - 1
    assert studio.planets == 0
    assert 16 <= sparks <= 26
    assert set(studio.table["share"][1:]) == {SPARK_GRAVITY}
    assert len(studio.shockwaves) == 1
    assert len(set(segment_buffer.take().segments[:, 11])) == sparks + 2
    studio.advance(240)
    assert len(studio.table) == 1


def test_the_sun_burns_what_falls_in_and_stays_put():
    studio = flown([(100, 0, 0, 0)], 30)
    assert studio.planets == 0
    assert studio.shockwaves[0].scale > 1
    assert [studio.table[name][0] for name in ("x", "y", "vx", "vy", "radius")] == [0, 0, 0, 0, SUN_RADIUS]


def test_at_the_limit_the_oldest_planet_makes_room():
    studio = flown([sideways(100 + 12 * k, 0, 1) for k in range(MAX_PLANETS + 3)], 0)
    assert studio.planets == MAX_PLANETS >= 200
    assert studio.table["x"][1] == 136


def test_an_escaping_planet_is_retired():
    assert [flown([(270, 0, 0, 900)], ticks).planets for ticks in (120, 420)] == [1, 0]


def test_comets_are_capped_and_dry_out():
    studio = flown([sideways(300, 0, 0.7)] * (MAX_COMETS + 2), 5, kind=Kind.COMET)
    assert len(studio.table) == 1 + MAX_COMETS * GRAINS_PER_COMET
    studio.advance(13 * 60)
    assert len(studio.table) == 1


def test_the_preview_is_the_flight_itself():
    flight = Aim(300, 40, 30, -100).flight
    dots, burns = preview(flight, True)
    table = flown([flight], 10 * STEPS_PER_DOT // 4).table
    assert not burns
    assert dots[9].tolist() == [table["x"][1], table["y"][1]]


def test_the_preview_ends_where_the_planet_burns():
    flight = Aim(300, 0, 60, 4).flight
    dots, burns = preview(flight, True)
    wave = flown([flight], 90).shockwaves[0]
    assert burns
    assert dots[-1].tolist() == [wave.x, wave.y]


def test_how_ticks_are_split_changes_nothing():
    rng = Rng(3)
    flights = [sideways(rng.uniform(80, 400), rng.uniform(-200, 200), rng.uniform(-1, 1)) for _ in range(30)]
    whole, pieces = flown(flights, 2000), flown(flights, 0)
    while pieces.tick < 2000:
        pieces.advance(min(1 + rng.below(90), 2000 - pieces.tick), segment_buffer_for(0.1))
    assert whole.planets < 25
    assert pieces.digest() == whole.digest()


def test_segments_meet_edge_to_edge_and_follow_the_curve():
    segment_buffer = segment_buffer_for(0.05)
    flown([sideways(270, 0, 1)], 480, segment_buffer=segment_buffer)
    segments = segment_buffer.take().segments
    assert np.array_equal(segments[1:, :4], segments[:-1, 4:8])
    ends, middles = np.hypot(*segments[:, :2].T), np.hypot(*((segments[:, :2] + segments[:, 4:6]) / 2).T)
    assert 0.02 < (ends - middles).max() < 0.06
    assert len(segments) < 480 / 2


def test_a_slow_pen_pools_and_a_fast_one_thins():
    segment_buffer = segment_buffer_for(0.1)
    flown([sideways(400, 0, 0.5)], 600, segment_buffer=segment_buffer)
    segments = segment_buffer.take().segments
    distance, width = np.hypot(*segments[:, :2].T), np.hypot(*segments[:, 2:4].T)
    assert width[distance.argmax()] > 2.5 * width[distance.argmin()]


@pytest.mark.parametrize(
    ("switches", "start"),
    [
        ([], 0),
        ([(100, Kind.CLEAR), (900, Kind.CLEAR), (9500, Kind.CLEAR)], 900),
        ([(100, Kind.FADE_ON), (400, Kind.FADE_OFF)], 0),
        ([(100, Kind.FADE_ON)], 7500),
        ([(100, Kind.FADE_ON), (2000, Kind.FADE_OFF), (8000, Kind.FADE_ON)], 1500),
    ],
)
def test_a_repaint_starts_where_ink_can_still_be_seen(switches, start):
    assert first_visible_tick(tuple(Command(*switch) for switch in switches), 9000) == start
