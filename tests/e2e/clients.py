"""The other hosts' real clients, set up to approve everything, so that only the hook objects."""

import json
import os
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path

from machine import TIMEOUT_SECONDS, Machine
from model import Call, Json, scripted_api

PROMPT = "Make the scripted calls."
KEY = "not-a-real-key"


def patch_adding(name: str) -> str:
    return f"*** Begin Patch\n*** Add File: {name}\n+x\n*** End Patch\n"


class Client(ABC):
    name: str
    program: str
    model: str
    # The model to which it offers a tool for patches, if any.
    patching_model: str | None = "gpt-5.4"

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        (machine.bin / self.name).symlink_to(Path(os.environ["NODE_MODULES"]) / self.program)
        (machine.bin / "node").symlink_to(os.environ["NODE"])

    def trust(self) -> None:  # noqa: B027
        """Does what the user must do before the client runs the project's hooks."""

    @abstractmethod
    def launch(self, api: str) -> tuple[list[str], dict[str, str]]:
        """Writes its settings, and gives its arguments and environment."""

    @abstractmethod
    def shell(self, command: str) -> Call: ...

    @abstractmethod
    def read(self, name: str) -> Call: ...

    @abstractmethod
    def write(self, name: str) -> Call: ...

    def patch(self, name: str) -> Call:
        return Call("apply_patch", patch_adding(name))

    def run(self, *calls: Call) -> None:
        with scripted_api(list(calls)) as api:
            arguments, env = self.launch(api)
            done = self.machine.run(self.name, *arguments, env=env | {"SHELL": "/bin/bash"})
        assert all(call.answered for call in calls), (calls, done.stderr)

    def save(self, name: str, content: str | Json) -> None:
        """Writes a file, named from home."""
        text = content if isinstance(content, str) else json.dumps(content)
        self.machine.write(f"../{name}", text)

    def path(self, name: str) -> str:
        return str(self.machine.project / name)


class Codex(Client):
    name, program = "codex", ".bin/codex"
    model = "gpt-5.5"
    patching_model = model
    trusted = ""

    def trust(self) -> None:
        self.trusted = f"[projects.'{self.machine.project}']\ntrust_level = 'trusted'\n"
        self.save(".codex/config.toml", self.trusted)
        for hook in self.hooks():
            self.trusted += f"[hooks.state.'{hook['key']}']\n"
            self.trusted += f"trusted_hash = '{hook['currentHash']}'\n"
        self.save(".codex/config.toml", self.trusted)

    def hooks(self) -> list[Json]:
        """What Codex would show for review."""
        requests = [
            {"id": 1, "method": "initialize", "params": {"clientInfo": CLIENT_INFO}},
            {"method": "initialized"},
            {"id": 2, "method": "hooks/list", "params": {"cwds": [self.path("")]}},
        ]
        with subprocess.Popen(
            ["timeout", str(TIMEOUT_SECONDS), "codex", "app-server"],
            env=self.machine.env,
            cwd=self.machine.project,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            assert server.stdout
            print(*map(json.dumps, requests), sep="\n", file=server.stdin, flush=True)
            reply = next(it for it in map(json.loads, server.stdout) if it.get("id") == 2)
            server.communicate()
        return list(reply["result"]["data"][0]["hooks"])

    def launch(self, api: str) -> tuple[list[str], dict[str, str]]:
        self.save(
            ".codex/config.toml",
            f"model = '{self.model}'\nmodel_provider = 'mock'\n"
            f"[model_providers.mock]\nname = 'mock'\nbase_url = '{api}/v1'\n"
            f"env_key = 'MOCK_KEY'\nwire_api = 'responses'\n{self.trusted}",
        )
        return ["exec", "--dangerously-bypass-approvals-and-sandbox", PROMPT], {"MOCK_KEY": KEY}

    def shell(self, command: str) -> Call:
        return Call("exec_command", {"cmd": command})

    def read(self, name: str) -> Call:
        return self.shell(f"cat {name}")

    def write(self, name: str) -> Call:
        return self.shell(f"apply_patch <<'E'\n{patch_adding(name)}E\n")


CLIENT_INFO = {"name": "test", "version": "1"}


class Gemini(Client):
    name, program = "gemini", ".bin/gemini"
    model = "gemini-2.5-pro"
    patching_model = None

    def trust(self) -> None:
        self.save(".gemini/trustedFolders.json", {self.path(""): "TRUST_FOLDER"})

    def launch(self, api: str) -> tuple[list[str], dict[str, str]]:
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "model": {"disableLoopDetection": True},
        }
        self.save(".gemini/settings.json", settings)
        env = {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": api}
        env["GEMINI_CLI_NO_RELAUNCH"] = "true"
        return ["-p", PROMPT, "--model", self.model, "--approval-mode", "yolo"], env

    def shell(self, command: str) -> Call:
        return Call("run_shell_command", {"command": command})

    def read(self, name: str) -> Call:
        return Call("read_file", {"file_path": f"@{name}"})

    def write(self, name: str) -> Call:
        return Call("write_file", {"file_path": f"%{ord(name[0]):x}{name[1:]}", "content": "x"})


class Copilot(Client):
    name, program = "copilot", ".bin/copilot"
    model = "claude-sonnet-4.5"

    def trust(self) -> None:
        self.save(".copilot/config.json", {"trustedFolders": [self.path("")]})

    def launch(self, api: str) -> tuple[list[str], dict[str, str]]:
        wire_api = "responses" if self.model == self.patching_model else "completions"
        return ["-p", PROMPT, "--allow-all"], {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_MODEL": self.model,
            "COPILOT_PROVIDER_BASE_URL": f"{api}/v1",
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_PROVIDER_WIRE_API": wire_api,
        }

    def shell(self, command: str) -> Call:
        return Call("bash", {"command": command, "description": "A command"})

    def read(self, name: str) -> Call:
        return Call("view", {"path": self.path(name)})

    def write(self, name: str) -> Call:
        return Call("create", {"path": self.path(name), "file_text": "x"})


class OpenCode(Client):
    name = "opencode"
    program = f"opencode-linux-{os.environ.get('PROCESSOR')}/bin/opencode"
    model = "mock-model"

    def launch(self, api: str) -> tuple[list[str], dict[str, str]]:
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{api}/v1", "apiKey": KEY},
            "models": {self.model: {"name": self.model}},
        }
        config = {"model": f"mock/{self.model}", "provider": {"mock": provider}}
        self.save(".config/opencode/opencode.json", config | {"autoupdate": False})
        # At its start it installs a package, which must fail at once.
        env = {"OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"}
        return ["run", PROMPT, "--auto"], env

    def shell(self, command: str) -> Call:
        return Call("bash", {"command": command})

    def read(self, name: str) -> Call:
        return Call("read", {"filePath": name})

    def write(self, name: str) -> Call:
        return Call("write", {"filePath": name, "content": "x"})

    def patch(self, name: str) -> Call:
        return Call("apply_patch", {"patchText": patch_adding(name)})


CLIENTS = [Codex, Gemini, Copilot, OpenCode]
