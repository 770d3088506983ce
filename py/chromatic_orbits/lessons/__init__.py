"""Lessons as a pupil works through them, their worksheets, and the six that come with the site."""
