"""Dates through the real pages."""

import numpy as np
from playwright.sync_api import expect

import de421
from harness import pixels


def test_a_date_in_the_address_opens_jpls_sky(visit):
    tab = visit("sandbox/#date=2027-08-02T10:07")
    tab.pass_frames(5)
    places = tab.python("{body.name: (body.x, body.y, body.z) for body in app.system}")
    errors = de421.errors_arcsec(places, 2461619.5 + (10 * 3600 + 7 * 60 + 69.184) / 86400, "Earth")
    assert errors.pop("Moon") < 120 and len(errors) == 9 and max(errors.values()) < 20
    expect(tab.page.locator(".clock")).to_have_text("2 Aug 2027, 10:07 UTC")


def test_the_poster_of_two_days_is_exported_and_opens_again(visit):
    tab = visit("loops/#loops=2026-01-04..2026-02-04", reduced_motion="reduce")
    tab.page.get_by_label("From", exact=True).fill("2018-05-17")
    tab.press("Paint these days")
    tab.python("app.export_panel.on_own_size('width', '400'); app.export_panel.on_own_size('height', '500')")
    name, png = tab.download("Export poster", unseen=True)
    assert name == "chromatic-orbits-17-may-2018-4-february-2026.png"
    assert np.mean(pixels(png)[40:380, 40:360, :3].max(axis=2) > 70) > 0.1
    tab.page.get_by_label("From", exact=True).fill("2026-02-01")
    tab.press("Paint these days")
    tab.page.set_input_files("#mine input[type=file]", {"name": name, "mimeType": "image/png", "buffer": png})
    expect(tab.page.get_by_label("From", exact=True)).to_have_value("2018-05-17")
