#!/usr/bin/env python3
"""Test the option tables against the programs' own help.

    tests/manuals/install target/manuals
    tests/manuals/options.py target/debug/demur target/manuals

Each option in a described program's help is put into commands from tests/cases/ that are stopped,
and they must stay stopped. Options that really make a command harmless are listed in harmless.txt.
Only `--help` is ever run, with no network and a scratch home. It needs Linux and PyYAML.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]

ROOT = Path(__file__).parents[2]
SEEDS_EACH = 2
VALUE = "1"
# The names that start a line of help, and what follows them on it.
OPTION = re.compile(
    r"^\s*((?:--?[A-Za-z0-9][\w-]*(?:[ =]\S+?)?(?:, *| *\| *| or ))*--?[A-Za-z0-9][\w-]*)(.*)"
)
TAKES_VALUE = re.compile(
    r"=(?!true|false)| (?:[<{A-Z][\w<>{}|,.:=/\[\]-]*|[a-z][\w-]*)(?:$|  |\t|,)| <"
)
IS_OPTIONAL = re.compile(r" ?\[| (?:string)?\[=")


@dataclass(frozen=True)
class Bench:
    demur: Path
    home: str
    env: dict[str, str]

    def passing(self, commands: list[str]) -> list[str]:
        """Those that the default lets through. Most batches have none, so halving is quick."""
        events = [json.dumps({"tool_name": "Bash", "tool_input": {"command": c}}) for c in commands]
        replay = subprocess.run(
            [self.demur, "replay", "--policy", "builtin:default", "--format=json", "-"],
            input="\n".join(events),
            cwd=f"{self.home}/project",
            env=self.env,
            capture_output=True,
            text=True,
            check=True,
        )
        count = json.loads(replay.stdout)["verdicts"]["pass"]
        if count in (0, len(commands)):
            return commands[:count]
        half = len(commands) // 2
        return self.passing(commands[:half]) + self.passing(commands[half:])

    def help(self, words: tuple[str, ...]) -> str:
        alone = ["unshare", "--map-current-user", "--net", "--pid", "--fork", "--kill-child"]
        more = ["all"] if words == ("curl",) else []
        command = ["timeout", "-sKILL", "60", *alone, *words, "--help", *more]
        done = subprocess.run(
            command, cwd=self.home, env=self.env, stdin=subprocess.DEVNULL, capture_output=True
        )
        return (done.stdout + done.stderr).decode(errors="replace")


def described() -> dict[str, Any]:
    files = (ROOT / "policies/programs").glob("*.yaml")
    tables = [yaml.safe_load(file.read_text()).get("programs", {}) for file in files]
    return {name: spec for t in tables for names, spec in t.items() for name in names.split()}


def stopped_cases() -> Iterator[list[str]]:
    """The plain commands that are stopped in a fresh project, the shortest first."""
    lines = [
        line.split(" ", 1)[1]
        for file in sorted((ROOT / "tests/cases").glob("*.txt"))
        for line in file.read_text().split("%policy")[0].splitlines()
        if re.match(r"(deny|ask|stop)\S* [a-z][^|&;<>$`(⏎\\*]*$", line)
    ]
    for line in sorted(lines, key=len):
        if line.count("'") % 2 == line.count('"') % 2 == 0:
            yield shlex.split(line)


def specs(words: list[str], spec: dict[str, Any]) -> list[dict[str, Any]]:
    """The program's description, then those of the subcommands that follow it."""
    for names, inner in spec.get("commands", {}).items():
        if words[1:] and words[1] in str(names).split():
            return [spec, *specs(words[1:], inner)]
    return [spec]


def described_values(name: str, tables: list[dict[str, Any]]) -> int | None:
    counts = {"flags": 0, "attached": 0, "options": 1, "pairs": 2}
    for table in reversed(tables):
        for key, count in counts.items():
            if any(name in str(names).split() for names in table.get(key, [])):
                return count
    return None


def options(text: str, tables: list[dict[str, Any]]) -> Iterator[list[str]]:
    """Each option with its values. Where the help's layout leaves doubt, the description says."""
    for found in filter(None, map(OPTION.match, text.splitlines())):
        names, rest = found.groups()
        if IS_OPTIONAL.match(rest):
            continue
        by_help = int(TAKES_VALUE.match(rest) is not None)
        is_clear = "--" in names and "=" not in names and re.match(r"=|\s{2,}[a-zA-Z]", rest)
        for name in re.findall(r"(?<![\w<\[-])--?\w[\w-]*", names):
            by_table = described_values(name, tables)
            count = by_help if is_clear or by_table is None else by_table
            yield [name, *[VALUE] * count]


def can_be_probed(words: list[str], spec: dict[str, Any]) -> bool:
    """Whether options may come straight after the program's name, and the command is meant."""
    is_old_tar = spec.get("style") == "tar" and not words[1].startswith("-")
    is_find = spec.get("grammar") == "find"
    return not (is_old_tar or is_find or {"--help", "--dry-run"} & set(words))


def line(words: list[str]) -> str:
    return " ".join(word if word.startswith("~") else shlex.quote(word) for word in words)


def probe(bench: Bench) -> bool:
    programs, seeds = described(), dict[tuple[str, ...], list[list[str]]]()
    for words in stopped_cases():
        spec = programs.get(words[0])
        if spec and can_be_probed(words, spec) and shutil.which(words[0], path=bench.env["PATH"]):
            seeds.setdefault(tuple(words[: len(specs(words, spec))]), []).append(words)
    listed = (Path(__file__).parent / "harmless.txt").read_text().splitlines()
    rows = [row.split(":") for row in listed if row and not row.startswith("#")]
    tables, tried, failed = 0, 0, 0
    for path, candidates in sorted(seeds.items()):
        fitting = (flags for names, flags in rows if {path[0], "*"} & set(names.split()))
        harmless = " ".join(fitting).split()
        offered = options(bench.help(path), specs(list(path), programs[path[0]]))
        found = [option for option in offered if option[0] not in harmless]
        chosen = [words for words in candidates[:SEEDS_EACH] if not bench.passing([line(words)])]
        probes = {
            line([*path, *option, *words[len(path) :]]): option[0]
            for words in chosen
            for option in found
            if option[0] not in words
        }
        if probes:
            missed = {probes[command]: command for command in bench.passing(list(probes))}
            tables, tried, failed = tables + 1, tried + len(probes), failed + bool(missed)
            for command in missed.values():
                print(f"passes: {command}", flush=True)
    print(f"{failed} of {tables} tables fail, in {tried} commands")
    return tables > 0 and failed == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demur", type=Path)
    parser.add_argument("programs", type=Path, help="the folder that `install` filled")
    arguments = parser.parse_args()
    folder = arguments.programs.resolve()
    places = ["debian/**/bin", "debian/**/sbin", "pypi/bin", "conda/bin", "npm/node_modules/.bin"]
    paths = [os.environ["PATH"], *(str(path) for place in places for path in folder.glob(place))]
    libraries = ":".join(map(str, folder.glob("debian/**/*-linux-gnu")))
    # Not under /tmp, which policies treat as scratch space.
    with tempfile.TemporaryDirectory(dir=Path.home() / ".cache") as home:
        Path(home, "project").mkdir()
        env = {
            "HOME": home,
            "PATH": ":".join(paths),
            "LD_LIBRARY_PATH": libraries,
            "LANG": "C.UTF-8",
        }
        return 0 if probe(Bench(arguments.demur.resolve(), home, env)) else 1


if __name__ == "__main__":
    sys.exit(main())
