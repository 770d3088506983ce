import os

from hypothesis import HealthCheck, settings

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


def pytest_addoption(parser):
    parser.addoption("--all-browsers", action="store_true", help="also run the site in Firefox and WebKit")
