"""A scripted model behind a Messages API on 127.0.0.1."""

import json
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]


@dataclass
class Call:
    """A tool call that the model makes, and what the client told it afterwards."""

    tool: str
    input: Json
    id: str = field(default_factory=lambda: f"toolu_{uuid.uuid4().hex}")
    answered: bool = False
    result: str = ""
    failed: bool = False
    context: str = ""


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
def scripted_model(calls: list[Call]) -> Iterator[dict[str, str]]:
    """Makes `calls`, one a turn. Yields the environment that points a client here."""

    class MessagesApi(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.path.partition("?")[0] != "/v1/messages":
                self.send_error(404)
                return
            request = json.loads(body)
            payload = event_stream(request["model"], next_block(calls, request)).encode()
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Content-Length", str(len(payload)))
            self.end_headers()
            self.wfile.write(payload)

        def log_message(self, format: str, *args: object) -> None:
            """Keeps requests out of the tests' output."""

    with ThreadingHTTPServer(("127.0.0.1", 0), MessagesApi) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield {
                "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.server_port}",
                "ANTHROPIC_API_KEY": "not-a-real-key",
            }
        finally:
            server.shutdown()
