"""Assembles dist/."""

from .kernels import build_kernels
from .runtime import engine, libraries


def build_site() -> None:
    build_kernels()
    libraries()
    engine()
