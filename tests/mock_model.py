"""An OpenAI-compatible server on localhost, which answers as a test tells it to."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-private"
HANG = object()


@dataclass
class Response:
    """A body that is not text is sent as JSON."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)

    @property
    def text(self):
        return self.body if isinstance(self.body, str) else json.dumps(self.body)


def completed(content, finish_reason="stop", usage=None, choice=None, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason, **(choice or {})}
    return Response(
        200, {"choices": [choice], "usage": usage or {"prompt_tokens": 100, "completion_tokens": 5}}
    )


def failed(status, message="No.", headers=None, **error):
    return Response(status, {"error": {"message": message, **error}}, headers or {})


def tool_call(arguments, call_id="call_1", **fields):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": call_id, "type": "function", "function": {"name": "act", "arguments": text}, **fields}


def called(move, **message):
    return completed(None, "tool_calls", tool_calls=[tool_call({"move": move})], **message)


def tokens_in(messages):
    return sum(len(message["content"] or "") for message in messages) // 4


def _as_response(answer):
    """A test may also give the content, a message, or an error as (status, message, headers)."""
    if isinstance(answer, tuple):
        return failed(*answer)
    if isinstance(answer, dict):
        return completed(**answer)
    return completed(answer) if isinstance(answer, str) else answer


class MockModel(ThreadingHTTPServer):
    """It gives the queued answers first, and then finalizes the sprint."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.queue, self.requests, self.responses, self.destinations = [], [], [], []
        self.otherwise = lambda request: "FINALIZE_SPRINT"
        self.pages = {}
        self.client_hung_up = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(self.path)
        self._send(Response(200, page) if page else failed(404))

    def do_POST(self):
        model = self.server
        model.requests.append(request := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        model.destinations.append((self.path, self.headers["Authorization"]))
        answer = model.queue.pop(0) if model.queue else model.otherwise(request)
        if answer is HANG:
            self.rfile.read()
            model.client_hung_up.set()
            return
        model.responses.append(response := _as_response(answer))
        self._send(response)

    def _send(self, response):
        body = response.text.encode()
        self.send_response(response.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(body), **response.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def model(monkeypatch):
    with MockModel() as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        for name, value in {"API_BASE_URL": server.url, "MODEL_NAME": "mock", "API_KEY": KEY}.items():
            monkeypatch.setenv(name, value)
        yield server
        server.shutdown()
