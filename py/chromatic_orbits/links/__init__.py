"""Work as text in a URL or a PNG. Nothing here runs a simulation."""
