"""Whose file it is, under the real client and the default policy."""

import json

import pytest
from machine import Machine
from model import Call, bash

ALLOW = ("--allowedTools", "Bash", "Read", "Edit", "Write")


@pytest.fixture(autouse=True)
def wired(machine: Machine) -> None:
    machine.run("demur", "init")
    machine.write("plan.md", "The only copy.\n")


def test_the_agent_removes_its_own_files_with_no_prompt(machine: Machine) -> None:
    calls = [
        Call("Write", {"file_path": "try.txt", "content": "one\n"}),
        Call("Edit", {"file_path": "try.txt", "old_string": "one", "new_string": "two"}),
        bash("mkdir lab && cd lab && seq 3 | split -l 1; cd .."),
        bash("rm -r try.txt lab"),
    ]
    assert machine.claude(*calls, answer="deny", args=ALLOW).prompts == []
    assert not any(call.failed for call in calls), calls
    assert not machine.has("try.txt")
    assert not machine.has("lab")


@pytest.mark.parametrize("edits_first", [False, True])
def test_removing_the_users_file_prompts(machine: Machine, edits_first: bool) -> None:
    edit = [
        Call("Read", {"file_path": "plan.md"}),
        Call("Edit", {"file_path": "plan.md", "old_string": "only", "new_string": "one"}),
    ] * edits_first
    [prompt] = machine.claude(*edit, bash("rm plan.md"), answer="deny", args=ALLOW).prompts
    assert not any(call.failed for call in edit), edit
    assert "no copy of: plan.md" in json.dumps(prompt)
    assert machine.has("plan.md")
