"""The instrument: a pinned sun, planets that paint, compositions and the poster."""
