"""Work as data: links, and a painting's commands. Nothing here runs a simulation."""
