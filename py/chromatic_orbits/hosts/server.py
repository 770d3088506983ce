"""Serves a built site on this computer only."""

import secrets
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

USUAL_PORT = 8000
PORT_HELP = f"default: {USUAL_PORT}, or any free port if that one is taken"


class QuietHandler(SimpleHTTPRequestHandler):
    # Windows's registry often calls a script plain text, which no browser will run as a module.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A rebuild shows at the next reload.
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class PacketServer(ThreadingHTTPServer):
    """The site, and a blank page that fetches `packet` and posts `answer`. Only who is told its address can find it."""

    packet = answer = b""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(PacketHandler, directory=str(folder)))
        self.page = f"/{secrets.token_hex(16)}/"
        self.address = f"http://127.0.0.1:{self.server_port}{self.page}"


class PacketHandler(QuietHandler):
    server: PacketServer

    def do_GET(self) -> None:
        if self.path == self.server.page:
            self._reply(b"<!doctype html>", "text/html")
        elif self.path == f"{self.server.page}packet":
            self._reply(self.server.packet)
        else:
            super().do_GET()

    def do_POST(self) -> None:
        if self.path == f"{self.server.page}answer":
            self.server.answer = self.rfile.read(int(self.headers["Content-Length"]))
            self._reply(b"")
        else:
            self.send_error(404)

    def _reply(self, body: bytes, kind: str = "application/octet-stream") -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)


def serve(folder: Path, port: int | None) -> None:
    """Print the address and serve until Ctrl+C."""
    handler = partial(QuietHandler, directory=str(folder))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", USUAL_PORT if port is None else port), handler)
    except (OSError, OverflowError) as error:
        if port is not None:
            raise SystemExit(f"Cannot serve on port {port} ({error}). Choose another with --port.") from None
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"Chromatic Orbits is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
