"""Where the world sits on a surface."""

from typing import NamedTuple


class Camera(NamedTuple):
    """The point at the middle of a surface, and the world units across its shorter side. y runs down, as on screen."""

    x: float
    y: float
    span: float


class Screen(NamedTuple):
    """A surface's size in CSS pixels, and device pixels to each."""

    width: float
    height: float
    ratio: float = 1.0

    def world_per_px(self, camera: Camera) -> float:
        return camera.span / max(1.0, min(self.width, self.height))

    def to_world(self, camera: Camera, x_px: float, y_px: float) -> tuple[float, float]:
        scale = self.world_per_px(camera)
        return camera.x + (x_px - self.width / 2) * scale, camera.y + (y_px - self.height / 2) * scale
