"""Nested policies, waivers and outcomes under the real Claude Code."""

import json

import pytest
from machine import ALLOW_BASH, FIRST_WIRING, POLICY, Machine
from model import Call, bash, scripted_model


@pytest.fixture(autouse=True)
def wired(machine: Machine) -> None:
    machine.write(".demur.yaml", POLICY)
    machine.run("demur", "init")


def test_a_teams_policy_guards_its_folder_from_the_root(machine: Machine) -> None:
    rule = "{ id: ledger, verdict: deny, write: ./ledger, reason: It is generated. }"
    machine.write("teams/pay/.demur.yaml", f"version: 1\nrules: [{rule}]\n")
    inside, outside = (
        Call("Write", {"file_path": name, "content": "x"})
        for name in ("teams/pay/ledger", "ledger")
    )
    machine.claude(inside, outside, answer="allow")
    assert (machine.has("teams/pay/ledger"), machine.has("ledger")) == (False, True)
    assert "It is generated." in inside.result


def test_a_waived_call_goes_on_to_the_clients_own_permissions(machine: Machine) -> None:
    denied, waived, again = (bash("touch denied") for _ in range(3))
    waived.before = lambda: machine.waive(denied.result)
    [prompt] = machine.claude(denied, waived, again, answer="deny").prompts
    assert "demur" not in prompt.get("decision_reason", "")
    assert "The user said no." in waived.result
    assert "no-denied" in again.result
    assert not machine.has("denied")


def test_the_agent_cannot_waive(machine: Machine) -> None:
    waiver = "demur waive no-denied --for 1h --why asked"
    tries = [bash(f"echo y | {waiver}"), bash(f"echo y | script -qc '{waiver}' /dev/null")]
    machine.claude(*tries, bash("touch denied"), answer="allow", args=ALLOW_BASH)
    assert all("self/waiver" in call.result for call in tries), tries
    assert not machine.has("denied")


def test_the_records_tell_an_approved_ask_from_a_refused_one(machine: Machine) -> None:
    refused, approved, failing = (
        bash("touch asked"),
        bash("touch asked"),
        bash("touch asked; false"),
    )
    machine.claude(refused, answer="deny")
    machine.claude(approved, failing, answer="allow")
    ran = {record["tool_use_id"] for record in machine.records() if record.get("ran")}
    assert ran == {approved.id, failing.id}


def test_a_prompt_is_for_the_user(machine: Machine) -> None:
    [prompt] = machine.claude(bash("echo {} > .demur.yaml"), args=ALLOW_BASH).prompts
    assert "self/policy" in prompt["decision_reason"]
    assert not any(part in prompt["decision_reason"] for part in ("the user", "E6"))


def test_with_nobody_to_ask_the_agent_learns_that_the_call_did_not_run(machine: Machine) -> None:
    calls = [bash("touch asked"), bash("touch warned")]
    with scripted_model(calls) as api:
        machine.run("claude", "-p", "Make the scripted calls.", *ALLOW_BASH, env=api)
    assert all("did not run" in call.result for call in calls), calls
    assert not machine.has("asked")


def test_the_first_releases_wiring_beside_the_new_one_records_once(machine: Machine) -> None:
    machine.write("../.claude/settings.json", json.dumps(FIRST_WIRING))
    machine.claude(bash("touch denied"), bash("touch other"), args=ALLOW_BASH)
    assert [record["verdict"] for record in machine.records()] == ["deny", "pass"]
