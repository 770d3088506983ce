"""The parts of the sandbox page."""
