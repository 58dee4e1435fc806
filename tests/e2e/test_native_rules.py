"""A converted rule refuses the calls that the client refuses under the original."""

import json

import pytest
from machine import Machine
from model import Call, bash

COMMANDS = ["echo a", "echo a b", "echo ab", "echo c b", "true && echo a", "nice echo a b", "true"]
FILES = ["a.txt", "b.txt", "d/a.txt", "d/e/b.txt", "s/d/b.txt", "s/d/e/b.md"]
BASH_RULES = ["echo a", "echo a:*", "echo a *", "echo a*", "echo * b", "* b"]
PATH_RULES = ["a.txt", "./a.txt", "/a.txt", "*.txt", "d/**", "/d/**", "d/e/**", "d/*.txt", "**/e/*"]
RULES = [
    *([f"Bash({rule})"] for rule in BASH_RULES),
    *([f"{tool}({rule})"] for tool in ("Read", "Edit") for rule in PATH_RULES),
    ["Read(*.txt)", "Read(!a.txt)"],
    ["Read(d/**)", "Read(*.txt)", "Read(!a.txt)"],
    ["Read(~/project/d/**)", "Read(//**/b.md)"],
]


def refusals(machine: Machine, rules: list[str]) -> dict[str, bool]:
    if rules[0].startswith("Bash"):
        calls = [bash(command) for command in COMMANDS]
    else:
        paths = [str(machine.write(name, "x")) for name in FILES]
        calls = [Call("Read", {"file_path": path}) for path in paths]
        calls += [Call("Write", {"file_path": path, "content": "y"}) for path in paths]
    machine.claude(*calls, answer="allow")
    return {f"{call.tool} {call.input}": call.failed for call in calls}


@pytest.mark.parametrize("rules", RULES, ids=" ".join)
def test_a_converted_rule_means_the_same(machine: Machine, rules: list[str]) -> None:
    path = machine.write(".claude/settings.json", json.dumps({"permissions": {"deny": rules}}))
    native = refusals(machine, rules)
    assert set(native.values()) == {True, False}

    machine.run("demur", "init", "--from-settings")
    path.write_text(json.dumps({"hooks": json.loads(path.read_text())["hooks"]}))
    assert refusals(machine, rules) == native
