"""One policy under the real Codex, Gemini CLI, Copilot CLI and OpenCode."""

import json

import pytest
from clients import CLIENTS, Client, Codex, Copilot
from machine import FIRST_WIRING, POLICY, Machine
from model import Call

every_client = pytest.mark.parametrize("kind", CLIENTS)


def wired(kind: type[Client], machine: Machine) -> Client:
    client = kind(machine)
    machine.write(".demur.yaml", POLICY)
    machine.run("demur", "init", "--host", client.name)
    client.trust()
    return client


def replayed(machine: Machine) -> dict[str, int]:
    report = json.loads(machine.run("demur", "replay", "--format", "json").stdout)
    assert report["broken_lines"] == report["incomplete_calls"] == 0, report
    return {rule["id"]: rule["calls"] for rule in report["rules"]}


@every_client
def test_the_policy_holds_and_the_transcript_replays(kind: type[Client], machine: Machine) -> None:
    client = wired(kind, machine)
    machine.run("demur", "doctor", "--host", client.name)
    machine.write("private", "made-up-value\n")
    command, write, read = (
        client.shell("touch denied"),
        client.write("denied"),
        client.read("private"),
    )
    asked, waived = client.shell("touch asked"), client.shell("touch asked")
    warned, harmless = client.shell("touch warned"), client.write("written")

    def waive() -> None:
        assert not machine.has("asked")
        machine.waive(asked.result)

    waived.before = waive
    client.run(client.shell("touch other"), harmless, command, write, read, asked, waived, warned)
    assert all(map(machine.has, ["other", "written", "asked", "warned"]))
    assert not machine.has("denied")
    assert all("That name is taken." in call.result for call in (command, write))
    assert "It is private." in read.result
    assert "made-up-value" not in read.result
    assert "Check with the team." in asked.result
    # Gemini CLI shows a note only to the user.
    assert ("That file is noisy." in warned.result) == (client.name != "gemini")

    counts = replayed(machine)
    assert (counts["ask-asked"], counts["warn-warned"], counts["no-denied"]) == (2, 1, 2)


@pytest.mark.parametrize("kind", [kind for kind in CLIENTS if kind.patching_model])
def test_a_denied_patch_is_not_applied(kind: type[Client], machine: Machine) -> None:
    client = wired(kind, machine)
    client.model = client.patching_model or ""
    denied = client.patch("denied")
    client.run(denied, client.patch("other"))
    assert (machine.has("denied"), machine.has("other")) == (False, True)
    assert "That name is taken." in denied.result
    assert replayed(machine) == {"no-denied": 1}


@every_client
def test_a_crash_a_hang_and_a_missing_binary_block(kind: type[Client], machine: Machine) -> None:
    client = wired(kind, machine)
    calls = []
    for index, body in enumerate(["exit 1", "kill -s KILL $$", "sleep 60", None]):
        call = client.shell(f"touch other{index}")
        call.before = machine.replacing_demur(body)
        calls.append(call)
    client.run(client.shell("touch first"), *calls)
    assert machine.has("first")
    assert not list(machine.project.glob("other*"))
    assert "cargo install" in calls[-1].result


@pytest.mark.parametrize("kind", [Codex, Copilot])
def test_doctor_sees_that_an_untrusted_hook_is_skipped(
    kind: type[Client], machine: Machine
) -> None:
    client = kind(machine)
    machine.write(".demur.yaml", POLICY)
    machine.run("demur", "init", "--host", client.name)
    client.run(client.shell("touch denied"))
    assert machine.has("denied")
    assert "trust" in machine.run("demur", "doctor", "--host", client.name, status=1).stdout


def test_calls_from_codexs_scripts_are_judged(machine: Machine) -> None:
    client = wired(Codex, machine)
    client.model = "gpt-6.2-sol"
    script = "text(await tools.exec_command({{cmd: 'touch ' + '{}'}}))"
    client.run(*(Call("exec", script.format(name)) for name in ("denied", "warned")))
    assert (machine.has("denied"), machine.has("warned")) == (False, True)
    assert replayed(machine) == {"warn-warned": 1}


@pytest.mark.parametrize("wiring", ["0.1.1", "new", "both hosts'"])
def test_copilot_is_guarded_by_claude_codes_wiring(wiring: str, machine: Machine) -> None:
    client = Copilot(machine)
    client.trust()
    machine.write(".demur.yaml", POLICY)
    machine.write(".claude/settings.json", json.dumps(FIRST_WIRING))
    if wiring != "0.1.1":
        machine.run("demur", "init")
    if wiring == "both hosts'":
        machine.run("demur", "init", "--host", "copilot")
    machine.run("demur", "doctor", "--host", "copilot")
    denied, asked = client.write("denied"), client.shell("touch asked")
    waived = client.shell("touch asked")
    waived.before = lambda: machine.waive(asked.result)
    client.run(client.shell("touch other"), denied, asked, waived)
    assert [machine.has(name) for name in ("other", "denied", "asked")] == [True, False, True]
    assert "That name is taken." in denied.result
    decisions = [record for record in machine.records() if "verdict" in record]
    assert [record["host"] for record in decisions] == ["copilot"] * 4
