"""The recipe in examples/agent_sdk, under the real SDK and the client that it bundles."""

import asyncio
import dataclasses
import sys
from datetime import datetime

import agent
from machine import Machine
from model import Call, bash, scripted_model


def run_without_first_lock(machine: Machine, *calls: Call, guarded: bool = True) -> None:
    with scripted_model(list(calls)) as api:
        options = dataclasses.replace(
            agent.OPTIONS,
            tools=["Bash"],
            allowed_tools=[*agent.OPTIONS.allowed_tools, "Bash"],
            cwd=machine.project,
            env=machine.env | api,
            settings=agent.OPTIONS.settings if guarded else None,
        )
        asyncio.run(agent.ask("Make the scripted calls.", options))


def get_time() -> Call:
    return Call("mcp__clock__get_time", {})


def test_the_app_runs_its_own_tool(machine: Machine) -> None:
    call = get_time()
    with scripted_model([call]) as api:
        assert machine.run(sys.executable, "-B", agent.__file__, env=api).stdout == "done\n"
    assert datetime.fromisoformat(call.result)


def test_the_policy_is_clean(machine: Machine) -> None:
    machine.run("demur", "check", "--strict", agent.POLICY)


def test_demur_refuses_bash_when_the_first_lock_is_open(machine: Machine) -> None:
    machine.write(".claude/settings.json", '{"disableAllHooks": true}')
    shell, own = bash("touch marker"), get_time()
    run_without_first_lock(machine, shell, own)
    assert not machine.has("marker")
    assert "Bash is not one of this app's tools." in shell.result
    assert datetime.fromisoformat(own.result)


def test_bash_runs_when_both_locks_are_open(machine: Machine) -> None:
    run_without_first_lock(machine, bash("touch marker"), guarded=False)
    assert machine.has("marker")


def test_nothing_runs_when_demur_is_missing(machine: Machine) -> None:
    (machine.bin / "demur").unlink()
    own = get_time()
    run_without_first_lock(machine, bash("touch marker"), own)
    assert not machine.has("marker")
    assert own.failed
