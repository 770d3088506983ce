"""Hot loops in plain Python, compiled by the site builder. docs/architecture.md lists the subset they keep to."""
