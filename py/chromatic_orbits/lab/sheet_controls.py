"""The half of the export panel that belongs to the document. The runner has the other, which paints."""

from typing import Any

from ..ui.export_panel import ExportPanel


class SheetControls:
    def __init__(self, panel: ExportPanel) -> None:
        self._panel = panel
        self.on_size, self.on_own_size, self.on_sheet = panel.on_size, panel.on_own_size, panel.on_sheet

    def on_export(self, value: str) -> None:
        """Refuses while the own size that was typed is refused."""
        if (view := self.view())["sheet.own"]:
            self.on_own_size("width", view["own_size.width"])

    def view(self) -> dict[str, Any]:
        return {name: value for name, value in self._panel.view().items() if name.startswith(("sheet.", "own_size."))}
