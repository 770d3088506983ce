"""The files of one release, gathered in memory and then written out."""

import hashlib
from base64 import b64encode
from pathlib import Path, PurePosixPath

from ..cache import fingerprint

# A page keeps the one language that was chosen, and only other sites show the picture for link previews.
ONLINE_ONLY = ("languages/", "assets/social-")


class Release:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add(self, path: str, content: bytes | str) -> str:
        """Return the URL, relative to the site's root."""
        self.files[path] = content.encode() if isinstance(content, str) else content
        return f"./{path}"

    def add_named_by_content(self, source: Path, folder: str = "assets") -> str:
        return self.add(f"{folder}/{source.stem}-{fingerprint([source])}{source.suffix}", source.read_bytes())

    def offline_list(self) -> list[dict[str, str | None]]:
        """For Workbox. A file that is named by its content needs no revision.

        A host may serve an old page beside a new worker for some minutes. Its hash then fails, and the update waits.
        """
        return [
            {
                "url": path,
                "revision": None if path.startswith(("assets/", "runtime/")) else fingerprint([content]),
                "integrity": f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}",
            }
            for path, content in sorted(self.files.items())
            if not PurePosixPath(path).name.startswith(".") and not path.startswith(ONLINE_ONLY)
        ]

    def write(self, folder: Path) -> None:
        """Unchanged files keep their dates, so a browser's copies stay fresh."""
        for path, content in self.files.items():
            target = folder / path
            if not target.exists() or target.read_bytes() != content:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content)
        for old in sorted(folder.rglob("*"), reverse=True):
            if old.is_file() and old.relative_to(folder).as_posix() not in self.files:
                old.unlink()
            elif old.is_dir() and not any(old.iterdir()):
                old.rmdir()
