"""Moving bodies and dust through time."""
