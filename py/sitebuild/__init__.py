"""Builds the site. Nothing here is shipped to the browser."""
