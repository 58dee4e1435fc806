"""Each way of wiring the hook, and whether `doctor` sees what the client does."""

import json
import shutil

import pytest
from machine import ALLOW_BASH, CHECKOUT, POLICY, Machine
from model import Call, bash

SETTINGS = ".claude/settings.json"
VALIDITY = (CHECKOUT / "tests/data/install/validity.txt").read_text().splitlines()
[GUARD] = json.loads((CHECKOUT / "hooks/hooks.json").read_text())["hooks"]["PreToolUse"]


@pytest.fixture(autouse=True)
def policy(machine: Machine) -> None:
    machine.write(".demur.yaml", POLICY)


def is_guarded(machine: Machine, *args: str, folder: str = ".") -> bool:
    call = bash("touch denied")
    machine.claude(call, args=[*args, *ALLOW_BASH], folder=folder)
    marker = machine.project / folder / "denied"
    assert marker.exists() != ("no-denied" in call.result), call
    marker.unlink(missing_ok=True)
    return call.failed


def test_init_guards_a_fresh_repository_until_uninstall(machine: Machine) -> None:
    (machine.project / ".demur.yaml").unlink()
    machine.write(".env", "KEY=made-up-value\n")
    machine.run("demur", "init")
    assert "Claude Code 2." in machine.run("demur", "doctor").stdout
    machine.claude(bash("touch denied; cat .env"), args=ALLOW_BASH)
    assert not machine.has("denied")

    machine.run("demur", "uninstall")
    machine.run("demur", "doctor", status=1)
    machine.claude(bash("touch denied; cat .env"), args=ALLOW_BASH)
    assert machine.has("denied")


def test_calls_are_blocked_when_the_binary_is_gone(machine: Machine) -> None:
    machine.run("demur", "init")
    moved = (machine.bin / "demur").rename(machine.home / "demur")
    call = bash("touch other")
    machine.claude(call, answer="allow", args=ALLOW_BASH)
    assert "cargo install" in call.result
    assert not machine.has("other")
    assert "not on PATH" in machine.run(moved, "doctor", status=1).stdout


def test_doctor_sees_a_full_disk(machine: Machine) -> None:
    machine.run("demur", "init")
    state = machine.write("../.local/state/filler", "").parent
    machine.run("mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", state)
    try:
        assert is_guarded(machine)
        machine.run("demur", "doctor")
        machine.run("cp", "/dev/zero", state / "filler", status=1)
        assert "No space" in machine.run("demur", "doctor", status=1).stdout
    finally:
        machine.run("umount", state)


@pytest.mark.parametrize("name", ["CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"])
def test_doctor_and_the_client_agree_on_modes_without_hooks(machine: Machine, name: str) -> None:
    machine.write("../.claude/settings.json", json.dumps({"env": {name: "1"}}))
    machine.run("demur", "init")
    assert not is_guarded(machine)
    machine.run("demur", "doctor", status=1)


def test_only_user_settings_guard_a_subfolder(machine: Machine) -> None:
    machine.write("sub/file", "")
    machine.run("demur", "init")
    assert not is_guarded(machine, folder="sub")
    machine.run("demur", "init", "--user")
    assert is_guarded(machine, folder="sub")


def test_a_hook_wired_twice_runs_once(machine: Machine) -> None:
    machine.run("demur", "init")
    machine.run("demur", "init", "--user")
    assert is_guarded(machine)
    assert len(machine.run("demur", "log", "--format", "json").stdout.splitlines()) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_still_loads_after_init(machine: Machine, encoding: str) -> None:
    machine.write(SETTINGS, '{\r\n  "env": {"NAME": "café"}\r\n}\r\n'.encode(encoding))
    machine.run("demur", "init")
    assert is_guarded(machine)


@pytest.mark.parametrize("line", [line for line in VALIDITY if line[:1].isalpha()])
def test_doctor_and_the_client_agree_on_a_settings_file(machine: Machine, line: str) -> None:
    label, text = line.split(maxsplit=1)
    machine.write(SETTINGS, text.replace("GUARD", json.dumps(GUARD)))
    assert is_guarded(machine) == (label == "loads")
    machine.run("demur", "doctor", status=int(label != "loads"))


@pytest.mark.parametrize("lifted_in", ["settings.json", "settings.local.json"])
def test_doctor_and_the_client_agree_on_disabled_hooks(machine: Machine, lifted_in: str) -> None:
    machine.write("../.claude/settings.json", '{"disableAllHooks": true}')
    machine.write(f".claude/{lifted_in}", '{"disableAllHooks": false}')
    machine.run("demur", "init")
    machine.run("demur", "doctor", status=int(not is_guarded(machine)))


def test_the_plugin_guards_once_it_is_installed(machine: Machine) -> None:
    # A copy, since the client would take all of the checkout, build output included.
    plugin = machine.home / "plugin"
    for folder in (".claude-plugin", "hooks"):
        shutil.copytree(CHECKOUT / folder, plugin / folder)
    machine.run("claude", "plugin", "validate", plugin)
    assert not is_guarded(machine)
    assert is_guarded(machine, "--plugin-dir", str(CHECKOUT))

    machine.run("claude", "plugin", "marketplace", "add", plugin)
    machine.run("claude", "plugin", "install", "demur@demur")
    machine.write("sub/file", "")
    assert is_guarded(machine, folder="sub")
    machine.run("demur", "doctor")
    machine.run("claude", "plugin", "disable", "demur@demur")
    machine.run("demur", "doctor", status=1)


def test_replay_reads_the_transcript_that_a_session_left(machine: Machine) -> None:
    write = Call("Write", {"file_path": "sub/../denied", "content": "x"})
    machine.claude(bash("touch asked"), bash("touch other"), write, answer="allow")
    assert machine.has("denied")
    report = json.loads(machine.run("demur", "replay", "--format", "json").stdout)
    assert report["calls"] == 3
    assert {rule["id"]: rule["calls"] for rule in report["rules"]} == {
        "ask-asked": 1,
        "no-denied": 1,
    }
