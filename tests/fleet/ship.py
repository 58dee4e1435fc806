#!/usr/bin/env python3
"""Test the recipe in examples/fleet from end to end: hook, rsyslog, rsyslog, DuckDB.

    tests/fleet/ship.py DEMUR_BINARY

It installs both programs under target/fleet. The two rsyslogs talk over loopback, and every path is
in a scratch folder. Calls only ever go to demur as JSON.
"""

import contextlib
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RECIPE = ROOT / "examples/fleet"
TOOLS = ROOT / "target/fleet"
POLICY = """version: 1
rules:
  - { id: no-publish, verdict: deny, run: npm publish, reason: CI publishes. }
  - { id: pushes, verdict: ask, run: git push, reason: Pushes are reviewed. }
  - { id: tags, verdict: ask, run: git tag, reason: Tags are reviewed. }
"""
LONG_COMMAND = "echo " + 'é"\\ ' * 3000
Row = dict[str, Any]


class Person:
    def __init__(self, name: str, demur: Path, scratch: Path) -> None:
        self.demur, self.calls = demur, 0
        self.project = scratch / "home" / name / "app"
        self.env = {"HOME": str(self.project.parent), "USER": name}
        self.project.mkdir(parents=True)
        (self.project / ".demur.yaml").write_text(POLICY)
        for git in (["init", "-q"], ["remote", "add", "origin", "git@example.com:acme/app.git"]):
            subprocess.run(["git", *git], cwd=self.project, check=True)

    def run(self, *args: str, event: str = "") -> str:
        argv = [str(self.demur), *args]
        return subprocess.check_output(argv, cwd=self.project, env=self.env, input=event, text=True)

    def call(self, command: str, *, runs: bool) -> None:
        self.calls += 1
        event = {
            "session_id": self.env["USER"],
            "tool_use_id": f"call-{self.calls}",
            "cwd": str(self.project),
            "tool_name": "Bash",
            "tool_input": {"command": command},
        }
        for name in ["PreToolUse", "PostToolUse"] if runs else ["PreToolUse"]:
            self.run("hook", event=json.dumps({**event, "hook_event_name": name}))


def adapted(name: str, changes: dict[str, str]) -> str:
    text = (RECIPE / name).read_text()
    for old, new in changes.items():
        assert old in text, f"{name} no longer has {old}"
        text = text.replace(old, new)
    return text


@contextlib.contextmanager
def rsyslog(name: str, changes: dict[str, str], scratch: Path) -> Iterator[None]:
    work = scratch / f"{name}.work"
    work.mkdir()
    (work / name).write_text(f'global(workDirectory="{work}")\n' + adapted(name, changes))
    modules = next((TOOLS / "root/usr/lib").glob("*/rsyslog"))
    argv: list[str | Path] = [
        TOOLS / "root/usr/sbin/rsyslogd",
        "-n",
        "-iNONE",
        "-M",
        modules,
        "-f",
        work / name,
    ]
    with subprocess.Popen(argv, env={"LD_LIBRARY_PATH": str(modules.parent)}) as daemon:
        try:
            yield
        finally:
            daemon.terminate()


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return f'port="{server.getsockname()[1]}"'


def wait_for(lines: int, collected: Path) -> str:
    for _ in range(600):
        text = "".join(file.read_text() for file in collected.glob("*/*.jsonl"))
        if text.count("\n") >= lines:
            return text
        time.sleep(0.1)
    sys.exit(f"fewer than {lines} lines arrived:\n{text}")


def query(sql: str, scratch: Path) -> list[Row]:
    argv: list[str | Path] = [TOOLS / "venv/bin/duckdb", "-bail", "-json", scratch / "fleet.db"]
    rows: list[Row] = json.loads(subprocess.check_output(argv, input=sql, text=True) or "[]")
    return rows


def ship(demur: Path, scratch: Path, *, with_text: bool) -> None:
    ann, bo = (Person(name, demur, scratch) for name in ("ann", "bo"))
    (bo.project / ".demur.yaml").write_text(POLICY + "  - include: builtin:default\n")
    ann.call("npm publish --tag MARKER", runs=False)
    ann.call("git push", runs=True)
    ann.call("git tag v1", runs=True)
    bo.call(LONG_COMMAND, runs=True)

    collected, port = scratch / "collected", free_port()
    folder = {"/var/log/demur": str(collected)}
    sender = {
        "/home/": f"{scratch}/home/",
        "collector.example.com": "127.0.0.1",
        'port="2514"': port,
    }
    if with_text:
        sender['template="demur_bare"'] = 'template="demur_whole"'
    collector = {**folder, "0.0.0.0": "127.0.0.1", 'port="2514"': port}
    with rsyslog("collector.conf", collector, scratch), rsyslog("sender.conf", sender, scratch):
        wait_for(6, collected)
        query(adapted("load.sql", folder), scratch)
        bo.call("npm publish", runs=False)
        bo.call("git push", runs=True)
        bo.call("git tag v2", runs=False)
        text = wait_for(10, collected)
    with next(collected.glob("*/*.jsonl")).open("a") as file:
        file.write(text)  # as after a prune, which makes rsyslog send a file again
    query(adapted("load.sql", folder), scratch)

    assert ("MARKER" in text) == with_text
    assert query("SELECT count(*) AS n FROM records", scratch) == [{"n": 10}]
    long = query("SELECT input->>'command' AS c FROM records WHERE verdict = 'pass'", scratch)
    assert long == [{"c": LONG_COMMAND if with_text else None}]
    denials, versions, approved = (
        query((RECIPE / f"{name}.sql").read_text(), scratch)
        for name in ("denials", "versions", "approved")
    )
    repository, release = "example.com/acme/app", ann.run("--version").split()[-1]
    assert denials == [{"rule": "no-publish", "repository": repository, "calls": 2, "users": 2}]
    assert [(row["user"], row["demur"]) for row in versions] == [("ann", release), ("bo", release)]
    assert versions[0]["policy"] != versions[1]["policy"]
    assert approved == [{"rule": "pushes", "prompts": 2, "users": 2}]
    stats = json.loads(ann.run("log", "stats", "--format", "json", str(collected)))
    assert sorted(stats["users"]) == ["ann", "bo"]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    subprocess.run([ROOT / "tests/fleet/install"], check=True)
    for with_text in (True, False):
        with tempfile.TemporaryDirectory(prefix="demur-fleet-") as scratch:
            ship(Path(sys.argv[1]).resolve(), Path(scratch).resolve(), with_text=with_text)
        print(f"ok    {'with' if with_text else 'without'} the calls' text")


if __name__ == "__main__":
    main()
