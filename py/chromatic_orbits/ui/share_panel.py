"""Shares the work with others: as HTML for a page of theirs, or as a QR code for a room."""

from typing import Any, Final, Protocol
from urllib.parse import urljoin

from ..base.errors import InputError
from ..base.language import _
from ..base.markup import escaped
from ..links.controls import USUAL_CONTROLS, switched, with_controls
from .page import Outbox

LONGEST_QR_CODE: Final = 2953  # Bytes: version 40 with the least error correction.
DENSE_QR_CODE: Final = 858  # Past version 20, its modules are too fine for the back of a room.
HEIGHT_PX: Final = 540


class Room(Protocol):
    page_url: str

    def title(self) -> str: ...
    def link(self) -> str: ...


class SharePanel:
    def __init__(self, out: Outbox, room: Room, offered: tuple[str, ...], root: str = "../") -> None:
        """`offered` are the controls to choose from, and `root` leads from the room's address to the site's."""
        self._out, self._room, self._root, self.offered = out, room, root, offered
        self._controls: tuple[str, ...] = USUAL_CONTROLS
        self._fragment = self._html = self._link = ""

    def on_embed(self) -> None:
        self._fragment = self._room.link()
        self._write_html()
        self._out.effect("offer", "embed", self._html)
        self.on_copy_embed()

    def on_embed_control(self, name: str, value: bool) -> None:
        self._controls = switched(self._controls, name, value, self.offered)
        self._write_html()

    def on_copy_embed(self) -> None:
        self._out.effect("copyLink", self._html, _("HTML copied."))

    def on_show_link(self) -> None:
        link = f"{self._room.page_url}#{self._room.link()}"
        if len(link.encode()) > LONGEST_QR_CODE:
            raise InputError(
                _(
                    "This link is too long for a QR code: it has {count:,} characters, and a code holds {most:,}. "
                    "Use Copy link, and post it where the class can open it."
                ).format(count=len(link.encode()), most=LONGEST_QR_CODE)
            )
        self._link = link
        self._out.effect("showQrCode", link)
        self._out.effect("offer", "qr", link)

    def view(self) -> dict[str, Any]:
        return {
            **{f"embed.{name}": name in self._controls for name in self.offered},
            "embed.html": self._html,
            "qrIsDense": len(self._link) > DENSE_QR_CODE,
        }

    def _write_html(self) -> None:
        fragment = with_controls(self._fragment, self._controls) if self.offered else self._fragment
        address = f"{urljoin(self._room.page_url, self._root)}embed/#{fragment}"
        self._html = (
            f'<iframe src="{escaped(address)}" title="{escaped(self._room.title())}" width="100%" '
            f'height="{HEIGHT_PX}" loading="lazy" style="border:0"></iframe>'
        )
