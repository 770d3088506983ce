"""Where the package meets the world: the browser worker and the command line."""
