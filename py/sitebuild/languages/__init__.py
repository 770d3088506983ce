"""Finds the site's text, keeps site/languages/*.po up to date with it, and compiles them for the browser."""
