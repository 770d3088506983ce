"""The systems that get a wheel. Standard library only: it is imported before the environment exists."""

from typing import NamedTuple


class Target(NamedTuple):
    triple: str  # zig's name for it, with the oldest C library or macOS that the tag promises.
    tag: str


SYSTEMS = {
    "linux-x86_64": Target("x86_64-linux-gnu.2.17", "manylinux_2_17_x86_64"),
    "linux-aarch64": Target("aarch64-linux-gnu.2.17", "manylinux_2_17_aarch64"),
    "macos-arm64": Target("aarch64-macos.11.0", "macosx_11_0_arm64"),
    "macos-x86_64": Target("x86_64-macos.11.0", "macosx_11_0_x86_64"),
    "windows-x86_64": Target("x86_64-windows-gnu", "win_amd64"),
}
