"""The poster of a date: the loops of the planets, as seen from the Earth between two days."""
