"""Serves a built site on this computer only."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

USUAL_PORT = 8000
PORT_HELP = f"default: {USUAL_PORT}, or any free port if that one is taken"


class QuietHandler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A rebuild shows at the next reload.
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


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
