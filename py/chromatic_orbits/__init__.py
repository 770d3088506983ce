"""Gravity that paints. `System` is the N-body engine behind the site."""

from .base.errors import InputError
from .physics.system import System

__all__ = ["InputError", "System"]
