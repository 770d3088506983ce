"""Finding contacts, and merging or removing the bodies that touch."""
