import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from chromatic_orbits.base import clock
from driver import ticking

# Seeded and quick. FUZZ_EXAMPLES=20000 makes the same tests a long, random run.
examples = os.environ.get("FUZZ_EXAMPLES")
settings.register_profile(
    "project",
    max_examples=int(examples or 60),
    derandomize=not examples,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("project")
pytest.register_assert_rewrite("work_model")
LONGEST = ("test_package", "test_random_use")  # They start first, so that no core is idle at the end.


def pytest_addoption(parser):
    parser.addoption("--all-browsers", action="store_true", help="also run the site in Firefox and WebKit")


def pytest_configure():
    # A run that a script starts in the background inherits an ignored Ctrl+C, and would hand that on to its children.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a module's fixture go to one process, so that it is made once."""
    items.sort(key=lambda item: item.path.stem not in LONGEST)
    for item in items:
        if any(each[-1].scope == "module" for each in item._fixtureinfo.name2fixturedefs.values()):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
    gc.freeze()  # The lab collects before each script, and would go through all of the tests' libraries.


@pytest.fixture(autouse=True)
def steady_clock():
    """So that no test depends on how busy the computer is."""
    with clock.using(ticking()):
        yield
