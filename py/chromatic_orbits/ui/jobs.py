"""Runs long jobs on the painter's off-screen surface, one slice for each `work` event."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from ..base.errors import InputError
from ..export.raster import PRESS, Job, Step
from .page import Outbox

PART_BYTES: Final = 1 << 20  # The page copies each part, and must not stall on it.


def in_parts(data: bytes) -> Job[None]:
    for at in range(0, len(data), PART_BYTES):
        yield Step(at / len(data), part=data[at : at + PART_BYTES])


@dataclass
class Order:
    start: Callable[[], Job[Any]]
    done: Callable[[Any], None]
    running: Job[Any] | None = None
    progress: float = 0.0


class Press:
    def __init__(self, out: Outbox) -> None:
        self._out = out
        self.orders: dict[str, Order] = {}  # The first is on the press.

    def order(self, name: str, start: Callable[[], Job[Any]], done: Callable[[Any], None], first: bool = False) -> None:
        """Replaces any order of the same name. One that is pushed aside starts again later."""
        if first:
            self.orders.pop(name, None)
            for order in self.orders.values():
                order.running = None
            self.orders = {name: Order(start, done), **self.orders}
        else:
            self.orders[name] = Order(start, done)

    def order_file(self, name: str, kind: str, start: Callable[[], Job[None]]) -> None:
        """To be downloaded once it is whole."""
        if "export" in self.orders:
            raise InputError("Another file is still being made. Wait for it, or cancel it.")
        self._out.effect("startFile")
        self.order("export", start, lambda _: self._out.effect("saveFile", name, kind), first=True)

    def cancel(self, name: str) -> None:
        if self.orders.pop(name, None) and not self.orders:
            self._out.drawing(PRESS).op("release")

    def on_work(self, data: bytes = b"", error: str = "") -> None:
        if not self.orders:
            return
        name, order = next(iter(self.orders.items()))
        try:
            if order.running is None:
                order.running = order.start()
                step = next(order.running)
            elif error:
                raise InputError(error)
            else:
                step = order.running.send(data)
        except StopIteration as finished:
            self.cancel(name)
            order.done(finished.value)
        except Exception:
            self.cancel(name)
            raise
        else:
            order.progress = step.progress
            if step.drawing:
                self._out.drawings.append(step.drawing)
            if step.part:
                self._out.effect("addToFile", step.part)
