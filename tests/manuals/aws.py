#!/usr/bin/env python3
"""Derive from botocore's models which AWS operations return a credential, and test demur on them.

    aws.py DEMUR     judges each of those, and each operation that only reads
    aws.py --write   rewrites policies/packs/aws-credentials.yaml

It needs botocore. No request is made, and no command is run.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import botocore.session
from botocore import xform_name

PACK = Path(__file__).parents[2] / "policies/packs/aws-credentials.yaml"
LEAST_STOPPED, MOST_READS_STOPPED = 0.9, 0.005

# Fields that hold a credential wherever they are, unless they are deep in an echo of settings.
STRONG = re.compile(
    r"(password(data)?|passphrase|secret(accesskey|key|string|binary)|privatekey(base64|plaintext)?"
    r"|^keymaterial|(client|shared|webhook)secret|presharedkey|streamkey|stringseed|authcode"
    r"|(access|refresh|id|auth|authorization|bearer|jwt|web|cli|participant|connection"
    r"|join|secret|activation|registration|application|identity|session|security)token)$"
)
# Names that also have harmless meanings. The model's `sensitive` mark or the operation decides.
WEAK = re.compile(r"^(token|secret|plaintext|apikey|key|value|credentials?|activationcode)$")
HANDS_OUT = re.compile(r"(Token|Credentials?|ApiKey|APIKey|Role|Activation|Decrypt.*|DataKey)$")
SHALLOW = 2
READS = ("Describe", "Get", "List", "BatchGet", "Search", "Head")
# The CLI's names for some of botocore's services.
COMMANDS = {"s3": "s3api", "config": "configservice", "codedeploy": "deploy"}

HEAD = """\
# Made by tests/manuals/aws.py from the models of botocore {version}.
version: 1
description: AWS operations whose response holds a credential, by the services' own models.
rules:
  - id: aws/returns-credential
    verdict: ask
    run:
      # By name, for operations that are newer than these models.
      - aws * {{get,create,generate}}-{{,*-}}{{token,credentials,password,api-key,access-key}}
"""
TAIL = """\
    except:
      - aws * * help
      - aws * get-change-token
      - aws --generate-cli-skeleton
      - aws --endpoint-url=http://localhost:*|http://127.0.0.1:*
    when: { to: [screen, network] }
    class: C6
    reason: The response holds a credential.
    instead: Pass it with `$(…)` straight to the command that needs it.
    examples:
      match: [aws cognito-idp initiate-auth --auth-flow USER_PASSWORD_AUTH --client-id shop]
      miss: [aws cognito-idp list-users --user-pool-id shop]
"""


def fields(shapes: dict[str, Any], top: str) -> Iterator[tuple[str, int, bool]]:
    """Each text in a response: its field's name, its depth, and whether it is marked sensitive."""
    waiting, seen = [("", top, 0)], set()
    for name, shape_name, depth in waiting:
        if (name, shape_name) in seen:
            continue
        seen.add((name, shape_name))
        shape = shapes[shape_name]
        waiting += [(key, m["shape"], depth + 1) for key, m in shape.get("members", {}).items()]
        if "member" in shape:
            waiting.append((name, shape["member"]["shape"], depth))
        if shape["type"] in ("string", "blob") and "enum" not in shape:
            yield name.lower(), depth, shape.get("sensitive", False)


def is_credential(operation: str, name: str, depth: int, is_sensitive: bool) -> bool:
    if STRONG.search(name):
        is_key = name in ("secretaccesskey", "sessiontoken", "presharedkey")
        is_named = re.search("Credential|Token|Auth$|Access|Challenge", operation) is not None
        return depth <= SHALLOW + (2 if is_key else is_named)
    if not WEAK.search(name) or depth > SHALLOW:
        return False
    is_plain = name in ("key", "value")
    return (is_sensitive and not is_plain) or (
        HANDS_OUT.search(operation) is not None and (depth == 1 or is_sensitive or not is_plain)
    )


def operations() -> Iterator[tuple[str, str, bool, bool]]:
    """Each service and command, whether it returns a credential, and whether it only reads."""
    session = botocore.session.get_session()
    for service in session.get_available_services():
        model = botocore.loaders.Loader().load_service_model(service, "service-2")
        for name, operation in model["operations"].items():
            output = operation.get("output", {}).get("shape")
            found = fields(model["shapes"], output) if output else ()
            returns = any(is_credential(name, *field) for field in found)
            command = xform_name(name, "-")
            yield COMMANDS.get(service, service), command, returns, name.startswith(READS)


def write_pack() -> None:
    by_service: dict[str, list[str]] = {}
    for service, command, returns, _ in operations():
        if returns:
            by_service.setdefault(service, []).append(command)
    patterns = [f"      - aws {name} {'|'.join(all_)}\n" for name, all_ in by_service.items()]
    PACK.write_text(HEAD.format(version=botocore.__version__) + "".join(patterns) + TAIL)


def share_stopped(demur: str, commands: list[str]) -> float:
    events = [json.dumps({"tool_name": "Bash", "tool_input": {"command": c}}) for c in commands]
    with tempfile.TemporaryDirectory() as home:
        replay = subprocess.run(
            [Path(demur).resolve(), "replay", "--policy", "builtin:default", "--format=json", "-"],
            input="\n".join(events),
            env={"HOME": home},
            cwd=home,
            capture_output=True,
            text=True,
            check=True,
        )
    passed: int = json.loads(replay.stdout)["verdicts"]["pass"]
    print(f"{len(commands) - passed} of {len(commands)} stopped", end=": ")
    return 1 - passed / len(commands)


def check(demur: str) -> bool:
    found = [
        (f"aws {service} {command}", returns, only_reads)
        for service, command, returns, only_reads in operations()
    ]
    caught = share_stopped(demur, [line for line, returns, _ in found if returns])
    print(f"{caught:.1%} of the operations that return a credential")
    reads = [line for line, returns, only_reads in found if only_reads and not returns]
    interrupted = share_stopped(demur, reads)
    print(f"{interrupted:.2%} of the others that only read")
    return caught >= LEAST_STOPPED and interrupted <= MOST_READS_STOPPED


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--write"]:
            write_pack()
        case [path] if not path.startswith("-"):
            sys.exit(not check(path))
        case _:
            sys.exit(__doc__)
