"""The engine worker's way in. js_shim/engine/worker.js calls nothing else."""

import gc
import importlib
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pyodide.code import eval_code_async, find_imports
from pyodide.ffi import to_js

from ..base.language import choose

if TYPE_CHECKING:
    from ..ui.page import Page


class Host:
    def __init__(self, room: str, catalogue: str = "") -> None:
        """A room called `name` is the class `NamePage` in `name/page.py`; `lab/runner` is `RunnerPage` there."""
        gc.disable()  # Importing makes many objects and next to no garbage.
        choose(**json.loads(catalogue or "{}"))
        folder, _, part = room.partition("/")
        module = importlib.import_module(f"..{folder}.{part or 'page'}", __package__)
        self.page: Page = getattr(module, f"{(part or folder).title()}Page")()
        self._console: dict[str, Any] = {"__name__": "__main__", "app": self.page}
        gc.freeze()  # The libraries' objects live for good; scanning them would cost a frame now and then.
        gc.enable()

    def receive(self, event: str, data: Any = None) -> Any:
        details = json.loads(event)
        if data is not None:
            details["data"] = data.to_bytes()
        return to_js(self.page.receive(**details))

    async def perform(self, send: Callable[[Any], None]) -> None:
        await self.page.perform(lambda packet: send(to_js(packet)))

    def imports_anything(self, source: str) -> bool:
        return bool(find_imports(source))

    async def evaluate(self, source: str) -> Any:
        """The value of the last expression, as plain data that can leave the worker."""
        return _plain(await eval_code_async(source, self._console))


def _plain(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return to_js({str(key): _plain(item) for key, item in value.items()})
    if isinstance(value, list | tuple | set):
        return to_js([_plain(item) for item in value])
    return to_js(value) if value is None or isinstance(value, int | float | str | bytes) else repr(value)
