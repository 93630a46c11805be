"""A stand-in for a paid model, on loopback. It is slow, and bills all that it is allowed to."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

REPLY_SECONDS = 2
LONGEST_REPLY = 100_000


class SlowModel(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.bills: list[int] = []
        """The tokens of each request."""
        self.reply_tokens = 5


class _Handler(BaseHTTPRequestHandler):
    server: SlowModel

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        request = json.loads(body)
        limit = request.get("max_tokens") or request.get("max_completion_tokens") or LONGEST_REPLY
        usage = {"prompt_tokens": len(body) // 4, "completion_tokens": min(limit, self.server.reply_tokens)}
        self.server.bills.append(sum(usage.values()))
        time.sleep(REPLY_SECONDS)
        choice = {"message": {"content": "VIEW_TEAM"}, "finish_reason": "stop"}
        reply = json.dumps({"choices": [choice], "usage": usage}).encode()
        with suppress(ConnectionError):  # Its run was cancelled.
            self.send_response(200)
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

    def log_message(self, *arguments: Any) -> None:
        pass


@contextmanager
def slow_model() -> Iterator[SlowModel]:
    with SlowModel() as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        try:
            yield model
        finally:
            model.shutdown()
