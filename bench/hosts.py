#!/usr/bin/env python3
"""Time the hook in each host's dialect, and the shell commands that `init` wires.

    bench/hosts.py DEMUR_BINARY [--count N]

No call is ever executed. It exits 1 if a host's hook is over 0.1 floors slower than Claude Code's.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from run import WARM_UP, cases
from scratch import Scratch, judged, scratch

# For each host that starts a shell, its file and the keys that lead to its command.
WIRINGS: dict[str, tuple[str, list[str | int]]] = {
    "codex": (".codex/hooks.json", ["PreToolUse", 0, "hooks", 0, "command"]),
    "gemini": (".gemini/settings.json", ["BeforeTool", 0, "hooks", 0, "command"]),
    "copilot": (".github/hooks/demur.json", ["preToolUse", 0, "bash"]),
    "cursor": (".cursor/hooks.json", ["preToolUse", 0, "command"]),
}
HOSTS = ["claude", *WIRINGS, "opencode"]


def event(host: str, place: Scratch, arguments: Any, number: int) -> bytes:  # noqa: ANN401
    cwd, call_id = str(place.project), f"call-{number}"
    usual = {"session_id": "s", "cwd": cwd, "tool_input": arguments}
    before = {**usual, "hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_use_id": call_id}
    events = {
        "claude": {**before, "prompt_id": "p"},
        "codex": {**before, "turn_id": "t"},
        "gemini": {**usual, "hook_event_name": "BeforeTool", "tool_name": "run_shell_command"},
        "copilot": {"sessionId": "s", "timestamp": number, "cwd": cwd, "toolName": "bash"},
        "opencode": {"directory": cwd, "input": {"tool": "bash", "sessionID": "s"}},
        "cursor": {**before, "hook_event_name": "preToolUse", "tool_name": "Shell"},
    }
    events["copilot"]["toolArgs"] = arguments
    events["opencode"]["output"] = {"args": arguments}
    events["cursor"] |= {"conversation_id": "s", "workspace_roots": [cwd]}
    return json.dumps(events[host]).encode()


def seconds(argv: list[str], env: dict[str, str], stdin_bytes: bytes) -> float:
    with tempfile.TemporaryFile(buffering=0) as stdin:
        stdin.write(stdin_bytes)
        stdin.seek(0)
        silence = (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)
        files = [(os.POSIX_SPAWN_DUP2, stdin.fileno(), 0), silence]
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(argv[0], argv, env, file_actions=files), 0)
        elapsed = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{argv} ended with status {status}")
    return elapsed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demur", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    args = parser.parse_args()
    demur = args.demur.resolve()
    with scratch() as place:
        os.chdir(place.project)
        env = place.env | {"PATH": f"{demur.parent}:/usr/bin:/bin"}
        runs = {("floor", "claude"): ["/bin/true"]}
        runs |= {("hook", host): [str(demur), "hook", "--host", host] for host in HOSTS}
        for host, (file, keys) in WIRINGS.items():
            init = [str(demur), "init", "--host", host]
            subprocess.run(init, env=env, check=True, capture_output=True)
            command = json.loads(Path(file).read_text())["hooks"]
            for step in keys:
                command = command[step]
            runs["wired", host] = ["/bin/sh", "-c", command]
        times: dict[tuple[str, str], list[float]] = {key: [] for key in runs}
        shuffler = random.Random(1)
        for number, call in enumerate(shuffler.choices(cases("pass"), k=args.count + WARM_UP)):
            for key in shuffler.sample(list(runs), len(runs)):
                stdin = event(key[1], place, call["tool_input"], number)
                times[key].append(seconds(runs[key], env, stdin))
        os.chdir("/")
    median = {key: statistics.median(values[WARM_UP:]) for key, values in times.items()}
    floors = {key: value / median["floor", "claude"] for key, value in median.items()}
    for host in WIRINGS:
        print(f"      {host}, with its wiring's shell: {floors['wired', host]:.2f} floors")
    limit = floors["hook", "claude"] + 0.1
    results = [
        judged(f"{host}: {floors['hook', host]:.2f} floors", floors["hook", host] <= limit)
        for host in HOSTS
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
