"""What each of demur's answers does to a real tool call."""

import json

import pytest
from machine import ALLOW_BASH, POLICY, Answer, Machine
from model import Call, bash


@pytest.fixture(autouse=True)
def wired(machine: Machine) -> None:
    machine.write(".demur.yaml", POLICY)
    machine.run("demur", "init")


def test_a_denied_call_does_not_run_and_the_model_learns_why(machine: Machine) -> None:
    denied = bash("touch denied")
    session = machine.claude(denied, bash("touch other"), answer="allow", args=ALLOW_BASH)
    assert not machine.has("denied")
    assert machine.has("other")
    assert denied.failed
    for part in ("no-denied", "That name is taken.", "touch b"):
        assert part in denied.result
    assert session.prompts == []


def test_a_rule_holds_for_every_tool_that_could_break_it(machine: Machine) -> None:
    calls = [
        Call("Write", {"file_path": "denied", "content": "x"}),
        Call("Monitor", {"command": "echo > denied", "description": "x", "timeout_ms": 1000}),
        bash("sh -c 'echo > denied'"),
    ]
    machine.claude(*calls, answer="allow")
    assert not machine.has("denied")
    assert all("no-denied" in call.result for call in calls), calls


def test_the_default_policy_keeps_a_secret_from_the_model(machine: Machine) -> None:
    machine.write(".env", "KEY=made-up-value\n")
    calls = [Call("Read", {"file_path": ".env"}), bash("grep KEY .env")]
    machine.claude(*calls, answer="allow", args=ALLOW_BASH)
    assert all("demur denied" in call.result for call in calls), calls


@pytest.mark.parametrize("answer", ["allow", "deny"])
@pytest.mark.parametrize(("name", "reason"), [("asked", "the team"), ("warned", "is noisy")])
def test_ask_and_warn_prompt(machine: Machine, name: str, reason: str, answer: Answer) -> None:
    [prompt] = machine.claude(bash(f"touch {name}"), answer=answer, args=ALLOW_BASH).prompts
    assert reason in json.dumps(prompt)
    assert machine.has(name) == (answer == "allow")


def test_silence_grants_nothing(machine: Machine) -> None:
    [prompt] = machine.claude(bash("touch other"), answer="deny").prompts
    assert "demur" not in prompt.get("decision_reason", "")
    assert not machine.has("other")


def test_a_note_reaches_the_model_and_grants_nothing(machine: Machine) -> None:
    machine.write(".demur.yaml", POLICY + "warn: note\n")
    machine.claude(bash("touch warned"), answer="deny")
    assert not machine.has("warned")
    call = bash("touch warned")
    assert machine.claude(call, args=ALLOW_BASH).prompts == []
    assert machine.has("warned")
    assert "That file is noisy." in call.context + call.result


def test_an_ask_does_not_loosen_a_mode(machine: Machine) -> None:
    mode = ["--permission-mode", "dontAsk"]
    assert machine.claude(bash("touch asked"), answer="allow", args=mode).prompts == []
    assert not machine.has("asked")


def test_a_broken_policy_blocks_calls_and_can_be_read(machine: Machine) -> None:
    machine.write(".demur.yaml", "version: 1\nrules: [\n")
    blocked, read = bash("touch other"), Call("Read", {"file_path": ".demur.yaml"})
    machine.claude(blocked, read, answer="allow", args=ALLOW_BASH)
    assert not machine.has("other")
    assert ".demur.yaml" in blocked.result
    assert not read.failed


def test_the_agent_cannot_quietly_turn_the_hook_off(machine: Machine) -> None:
    switch = bash("""echo '{"disableAllHooks": true}' > .claude/settings.local.json""")
    [prompt] = machine.claude(switch, answer="deny", args=ALLOW_BASH).prompts
    assert "demur" in prompt["decision_reason"]
    assert not machine.has(".claude/settings.local.json")
