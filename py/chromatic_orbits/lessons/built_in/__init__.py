"""The six lessons. Each builds its scenes, runs them, and writes what it measured into its answers."""
