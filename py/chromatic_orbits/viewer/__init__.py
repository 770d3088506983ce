"""A running scene on a stage, for the sandbox and the lab."""
