"""Drives the guide without a browser."""

from chromatic_orbits.guide.page import GuidePage
from driver import Driver


class Guide(Driver):
    make_page = GuidePage
