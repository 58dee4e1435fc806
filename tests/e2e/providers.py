"""The scripted model in the other vendors' APIs: each reads a request and writes a stream."""

import json
import uuid
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
# Takes the text of each tool result so far, and gives the next call's id, tool and input.
Script = Callable[[list[str]], tuple[str, str, Json | str] | None]


def text_of(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(map(text_of, content))
    if isinstance(content, dict):
        return "\n".join(map(text_of, content.values()))
    return str(content or "")


def results_in(history: list[Json], is_result: Callable[[Json], bool]) -> list[str]:
    """Each result, with whatever the client said just before or after it."""
    said = [
        text_of(item) if item.get("role") in ("user", "developer", "system") else ""
        for item in [{}, *history, {}]
    ]
    return [
        said[at] + text_of(item) + said[at + 2]
        for at, item in enumerate(history)
        if is_result(item)
    ]


def stream(events: list[Json]) -> str:
    return "".join(
        (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"
        for event in events
    )


def responses(request: Json, script: Script) -> str:
    """OpenAI's Responses API."""
    results = results_in(request["input"], lambda item: item.get("type", "").endswith("_output"))
    has_tools = request.get("tools") or any("tools" in item for item in request["input"])
    item: Json = {"id": f"item_{uuid.uuid4().hex}", "status": "completed"}
    match script(results) if has_tools else None:
        case (call_id, name, str(text)):
            item |= {"type": "custom_tool_call", "call_id": call_id, "name": name, "input": text}
        case (call_id, name, arguments):
            item |= {"type": "function_call", "call_id": call_id, "name": name}
            item["arguments"] = json.dumps(arguments)
        case None:
            content = [{"type": "output_text", "text": "done", "annotations": []}]
            item |= {"type": "message", "role": "assistant", "content": content}
    head = {"id": f"resp_{uuid.uuid4().hex}", "object": "response", "created_at": 1}
    head["model"] = request["model"]
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    final = {**head, "status": "completed", "output": [item], "usage": usage}
    if not request.get("stream"):
        return json.dumps(final)
    return stream(
        [
            {"type": "response.created", "response": {**head, "output": []}},
            {"type": "response.output_item.added", "output_index": 0, "item": item},
            {"type": "response.output_item.done", "output_index": 0, "item": item},
            {"type": "response.completed", "response": final},
        ]
    )


def chat_completions(request: Json, script: Script) -> str:
    """OpenAI's Chat Completions API."""
    results = results_in(request["messages"], lambda message: message["role"] == "tool")
    call = script(results) if request.get("tools") else None
    message: Json = {"role": "assistant", "content": None if call else "done"}
    if call:
        function = {"name": call[1], "arguments": json.dumps(call[2])}
        message["tool_calls"] = [
            {"index": 0, "id": call[0], "type": "function", "function": function}
        ]
    head = {"id": f"chat_{uuid.uuid4().hex}", "created": 1, "model": request["model"]}
    end = {"index": 0, "finish_reason": "tool_calls" if call else "stop"}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    if not request.get("stream"):
        return json.dumps({**head, "choices": [{**end, "message": message}], "usage": usage})
    chunks: list[Json] = [
        {**head, "choices": [{"index": 0, "delta": message, "finish_reason": None}]},
        {**head, "choices": [{**end, "delta": {}}], "usage": usage},
    ]
    return stream(chunks) + "data: [DONE]\n\n"


def generate_content(request: Json, script: Script) -> str:
    """Google's Gemini API."""
    parts = [part for content in request["contents"] for part in content["parts"]]
    results = results_in(parts, lambda part: "functionResponse" in part)
    call = script(results) if request.get("tools") else None
    part: Json = {"text": "done"}
    if call:
        part = {"functionCall": {"id": call[0], "name": call[1], "args": call[2]}}
    candidate = {"index": 0, "content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2}
    return stream([{"candidates": [candidate], "usageMetadata": usage}])


BY_PATH_ENDING = {
    "/responses": responses,
    "/chat/completions": chat_completions,
    ":streamGenerateContent": generate_content,
}
