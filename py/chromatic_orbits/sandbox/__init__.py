"""The sandbox: a scene as it runs and is edited, and how it is seen, measured and kept."""
