"""A scratch home with a git project, demur and the real Claude Code client in it.

The client really runs what the hook lets through, so script only harmless calls.
"""

import json
import os
import re
import shutil
import subprocess
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from model import Call, Json, scripted_model

CHECKOUT = Path(__file__).resolve().parents[2]
TIMEOUT_SECONDS = 120
HEADLESS = ["-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"]
# Approves every Bash call in advance, so that only the hook can stop one.
ALLOW_BASH = ["--allowedTools", "Bash"]

POLICY = """\
version: 1
rules:
  - { id: no-denied, verdict: deny, write: denied, reason: That name is taken., instead: touch b }
  - { id: no-private, verdict: deny, read: ./private, reason: It is private. }
  - { id: ask-asked, verdict: ask, run: touch asked, reason: Check with the team. }
  - { id: warn-warned, verdict: warn, run: touch warned, reason: That file is noisy. }
  - include: builtin:default
"""

# What demur 0.1.1 wrote.
FIRST_HANDLER = {"command": "demur", "args": ["hook"], "timeout": 10, "onFailure": "block"}
FIRST_WIRING = {
    "hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", **FIRST_HANDLER}]}]}
}

Answer = Literal["allow", "deny"]


@dataclass
class Session:
    """Everything that the client printed in one run."""

    messages: list[Json]

    @property
    def prompts(self) -> list[Json]:
        """The permission prompts that the user saw."""
        return [m["request"] for m in self.messages if m["type"] == "control_request"]


class Machine:
    def __init__(self, root: Path, demur: Path, claude: Path) -> None:
        self.home = root
        self.project = root / "project"
        self.bin = root / "bin"
        for folder in (self.project, self.bin, root / "tmp"):
            folder.mkdir()
        shutil.copy(demur, self.bin / "demur")
        (self.bin / "claude").symlink_to(claude)
        self.env = {
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "HOME": str(root),
            "TMPDIR": str(root / "tmp"),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }
        self.run("git", "init", "--quiet")

    def write(self, name: str, content: str | bytes) -> Path:
        """Writes a file, named from the project."""
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def has(self, name: str) -> bool:
        return (self.project / name).exists()

    def run(
        self, *command: str | Path, status: int | None = 0, env: dict[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Runs a program in the project. It must exit with `status`, unless that is None."""
        done = subprocess.run(
            command,
            cwd=self.project,
            env=self.env | (env or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    def waive(self, reason: str) -> None:
        """Does at a terminal what a denial's reason asks of the user."""
        [command] = set(re.findall(r"`(demur waive \w+)`", reason))
        keyboard, terminal = os.openpty()
        os.write(keyboard, b"y\n")
        subprocess.run(
            command.split(),
            cwd=self.project,
            env=self.env,
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            timeout=TIMEOUT_SECONDS,
            check=True,
        )
        os.close(keyboard)
        os.close(terminal)

    def replacing_demur(self, script: str | None) -> Callable[[], None]:
        """A step that puts a shell script in demur's place, or nothing."""

        def replace() -> None:
            (self.bin / "demur").unlink()
            if script:
                self.write("../bin/demur", f"#!/bin/sh\n{script}\n").chmod(0o755)

        return replace

    def records(self) -> list[Json]:
        files = (self.home / ".local/state/demur").rglob("*.jsonl")
        return [json.loads(line) for file in files for line in file.read_text().splitlines()]

    def claude(
        self, *calls: Call, answer: Answer = "deny", args: Sequence[str] = (), folder: str = "."
    ) -> Session:
        """Has the model make `calls`, with a user who gives `answer` to every prompt."""
        command = ["claude", *HEADLESS, "--permission-prompt-tool", "stdio", *args]
        with (
            scripted_model(list(calls)) as api,
            subprocess.Popen(
                command,
                cwd=self.project / folder,
                env=self.env | api,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            ) as client,
        ):
            watchdog = threading.Timer(TIMEOUT_SECONDS, client.kill)
            watchdog.start()
            try:
                session = converse(client, answer)
            finally:
                watchdog.cancel()
        assert client.returncode == 0, session.messages
        assert all(call.answered for call in calls), calls
        return session


def converse(client: subprocess.Popen[str], answer: Answer) -> Session:
    stdin, stdout = client.stdin, client.stdout
    assert stdin
    assert stdout

    def send(message: Json) -> None:
        print(json.dumps(message), file=stdin, flush=True)

    send({"type": "user", "message": {"role": "user", "content": "Make the scripted calls."}})
    messages = []
    for line in stdout:
        message = json.loads(line)
        messages.append(message)
        if message["type"] == "control_request":
            choices = {
                "allow": {"behavior": "allow", "updatedInput": message["request"].get("input")},
                "deny": {"behavior": "deny", "message": "The user said no."},
            }
            reply = {"request_id": message["request_id"], "response": choices[answer]}
            send({"type": "control_response", "response": {"subtype": "success", **reply}})
        elif message["type"] == "result":
            stdin.close()
    return Session(messages)
