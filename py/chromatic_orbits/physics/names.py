"""The names of bodies, found as quickly by name as by id."""


class Names:
    def __init__(self, by_id: dict[int, str] | None = None) -> None:
        self.by_id = by_id or {}
        self._ids: dict[str, set[int]] | None = None  # Made when first needed.

    def find(self, name: str) -> int | None:
        """The first body with this name."""
        if self._ids is None:
            self._ids = {}
            for body, its_name in self.by_id.items():
                self._ids.setdefault(its_name, set()).add(body)
        return min(self._ids.get(name, ()), default=None)

    def give(self, body: int, name: str) -> None:
        """An empty name takes the old one away."""
        old = self.by_id.pop(body, None)
        if name:
            self.by_id[body] = name
        if self._ids is not None:
            if old:
                self._ids[old].discard(body)
            if name:
                self._ids.setdefault(name, set()).add(body)

    def copy(self) -> "Names":
        return Names(self.by_id.copy())
