"""A scratch home with a project in it. Calls only ever go to demur as JSON."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Call = dict[str, Any]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


@dataclass(frozen=True)
class Scratch:
    home: Path

    @property
    def project(self) -> Path:
        return self.home / "project"

    @property
    def env(self) -> dict[str, str]:
        folders = {"HOME": str(self.home), "CLAUDE_PROJECT_DIR": str(self.project)}
        return {"PATH": os.environ["PATH"], **folders}

    def event(self, call: Call) -> bytes:
        """The call as Claude Code would send it, moved from its own project to this one."""
        event = {
            "session_id": "efa62c13-031d-4ca4-968f-fd99f95ae2ed",
            "cwd": str(self.project),
            "transcript_path": str(self.home / "transcript.jsonl"),
            "effort": {"level": "medium"},
            "permission_mode": "default",
            "hook_event_name": "PreToolUse",
            "tool_name": call["tool_name"],
            "tool_input": call["tool_input"],
            "tool_use_id": "toolu_0001",
        }
        text = json.dumps(event)
        if theirs := call.get("project_dir"):
            text = text.replace(json.dumps(theirs)[1:-1], str(self.project))
        return text.encode()

    def measure(self, *argv: str | Path) -> Run:
        """Run a program, which must succeed, for its time and peak memory.

        GNU time starts it, because a child of this process would inherit its peak.
        """
        start = time.perf_counter()
        timed = ["/usr/bin/time", "-f", "%M", *argv]
        done = subprocess.run(timed, cwd=self.project, env=self.env, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"{argv} failed: {done.stdout}{done.stderr}")
        return Run(seconds, int(done.stderr.split()[-1]) / 1024, done.stdout)


@contextlib.contextmanager
def scratch() -> Iterator[Scratch]:
    # Not under /tmp, which policies treat as scratch space.
    cache = Path.home() / ".cache"
    cache.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="demur-bench-", dir=cache) as home:
        made = Scratch(Path(home))
        subprocess.run(["git", "init", "-q", made.project], env=made.env, check=True)
        yield made


def read_calls(files: list[Path]) -> list[Call]:
    """The calls in files of JSON lines that have `tool_name` and `tool_input`."""
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def judged(what: str, is_met: bool) -> bool:
    print(f"{'ok  ' if is_met else 'MISS'}  {what}", flush=True)
    return is_met
