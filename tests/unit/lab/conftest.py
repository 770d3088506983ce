import pytest

from chromatic_orbits.hosts import terminal


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Outside the lab, `show` and `plot` save pictures in the working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(terminal, "TERMINAL", terminal.Terminal())
