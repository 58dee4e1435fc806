"""A scripted model behind each vendor's API on 127.0.0.1."""

import json
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from providers import BY_PATH_ENDING

Json = dict[str, Any]


@dataclass
class Call:
    """A tool call that the model makes, and what the client told it afterwards."""

    tool: str
    input: Json | str
    id: str = field(default_factory=lambda: f"toolu_{uuid.uuid4().hex}")
    answered: bool = False
    result: str = ""
    failed: bool = False
    context: str = ""
    # Runs just before the call is made.
    before: Callable[[], None] | None = None

    def prepare(self) -> None:
        before, self.before = self.before, None
        if before:
            before()


def bash(command: str) -> Call:
    return Call("Bash", {"command": command})


def blocks(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def text_of(content: str | list[Json]) -> str:
    return "\n".join(block["text"] for block in blocks(content) if block["type"] == "text")


def next_block(calls: list[Call], request: Json) -> Json:
    """Notes the results in a request, then makes the first call that has none."""
    latest: list[Json] = []
    for message in request["messages"]:
        latest = [] if message["role"] == "assistant" else latest + blocks(message["content"])
    results = {block.get("tool_use_id"): block for block in latest}
    for call in calls:
        if result := results.get(call.id):
            call.answered = True
            call.result = text_of(result.get("content", ""))
            call.failed = result.get("is_error", False)
            call.context = text_of(latest)
        # A request without tools is the client's own, such as for a session's title.
        elif not call.answered and request.get("tools"):
            call.prepare()
            return {"type": "tool_use", "id": call.id, "name": call.tool, "input": call.input}
    return {"type": "text", "text": "done"}


def event_stream(model: str, block: Json) -> str:
    if block["type"] == "tool_use":
        start, stop_reason = {**block, "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    else:
        start, stop_reason = {**block, "text": ""}, "end_turn"
        delta = {"type": "text_delta", "text": block["text"]}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant"}
    events: dict[str, Json] = {
        "message_start": {"message": {**message, "model": model, "content": [], "usage": usage}},
        "content_block_start": {"index": 0, "content_block": start},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": stop_reason}, "usage": usage},
        "message_stop": {},
    }
    return "".join(
        f"event: {kind}\ndata: {json.dumps({'type': kind, **body})}\n\n"
        for kind, body in events.items()
    )


@contextmanager
def scripted_api(calls: list[Call]) -> Iterator[str]:
    """Makes `calls`, one a turn. Yields the server's URL."""

    def next_call(results: list[str]) -> tuple[str, str, Json | str] | None:
        for call, result in zip(calls, results, strict=False):
            call.answered, call.result = True, result
        if len(results) >= len(calls):
            return None
        call = calls[len(results)]
        call.prepare()
        return call.id, call.tool, call.input

    def reply(path: str, request: Json) -> str | None:
        if path == "/v1/messages":
            return event_stream(request["model"], next_block(calls, request))
        apis = (api for ending, api in BY_PATH_ENDING.items() if path.endswith(ending))
        return next((api(request, next_call) for api in apis), None)

    class Api(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            text = reply(self.path.partition("?")[0], json.loads(body or "{}"))
            if text is None:
                self.send_error(404)
                return
            self.send_response(200)
            kind = "application/json" if text.startswith("{") else "text/event-stream"
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, format: str, *args: object) -> None:
            """Keeps requests out of the tests' output."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Api) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def scripted_model(calls: list[Call]) -> Iterator[dict[str, str]]:
    """The same for Claude Code. Yields the environment that points it here."""
    with scripted_api(calls) as api:
        yield {"ANTHROPIC_BASE_URL": api, "ANTHROPIC_API_KEY": "not-a-real-key"}
