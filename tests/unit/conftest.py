from datetime import UTC, datetime

import pytest

from chromatic_orbits.scenes import dates


@pytest.fixture(autouse=True)
def today(monkeypatch):
    """The sandbox opens on today's sky, which would move between two visits."""
    monkeypatch.setattr(dates, "now", lambda: datetime(2027, 1, 4, 12, tzinfo=UTC))
