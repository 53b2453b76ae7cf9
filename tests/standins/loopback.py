"""A JSON server on loopback, for the stand-ins to build on."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    """A body of bytes is sent as it is. With `hang_up`, the connection closes with no answer."""

    status: int = 200
    body: object = None
    headers: dict = field(default_factory=dict)
    hang_up: bool = False


class Loopback:
    def __init__(self):
        outer = self
        self.errors = []

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle(self):
                with suppress(ConnectionError):  # Clients are killed on purpose, and time out.
                    super().handle()

            def do_POST(self):
                length = int(self.headers["Content-Length"] or 0)
                if len(sent := self.rfile.read(length)) < length:
                    raise ConnectionResetError
                try:
                    response = outer.route(self.command, self.path, self.headers, json.loads(sent) if sent else None)
                except Exception as error:
                    outer.errors.append(error)
                    response = Response(400, {"error": {"message": repr(error)}})
                if response.hang_up:
                    self.close_connection = True
                    return
                raw = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
                self.send_response(response.status)
                # The SDK waits this long before it tries again, so no test sleeps.
                defaults = {"Content-Type": "application/json", "retry-after-ms": "1"}
                for name, value in {**defaults, **response.headers, "Content-Length": str(len(raw))}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(raw)

            do_GET = do_PUT = do_PATCH = do_DELETE = do_POST  # noqa: N815

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}"

    def route(self, method, path, headers, body):
        assert method == "POST"
        return self.handle(path, headers, body)

    def handle(self, path, headers, body):
        raise NotImplementedError

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        assert not self.errors, f"a script failed, or a request broke the vendor's rules: {self.errors[0]!r}"
