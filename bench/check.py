#!/usr/bin/env python3
"""Time `demur check` on policies of growing size, each rule with examples.

bench/check.py target/release/demur
"""

import argparse
import json
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from scratch import judged, scratch

Rule = dict[str, Any]

SIZES = [1000, 10_000]
TARGET_MEGABYTES = 200
TARGET_SECONDS = 1.0
RUNS = 3


def examples(match: object, miss: object) -> Rule:
    return {"examples": {"match": [match], "miss": [miss]}}


def command(n: int) -> Rule:
    return {"run": f"tool{n} deploy --prod", **examples(f"tool{n} deploy --prod", f"tool{n} ls")}


def subcommand(n: int) -> Rule:
    """The hardest case for the index of rules, since all of them name one program."""
    return {"run": f"git task{n} --now", **examples(f"git task{n} --now", f"git task{n}")}


def regex(n: int) -> Rule:
    pattern = {"regex": f"^job{n} (stop|kill)"}
    return {"run": pattern, **examples(f"job{n} stop web", f"job{n} status")}


def path(n: int) -> Rule:
    edit = {"tool": "Edit", "input": {"file_path": f"area{n}/a.sql"}}
    return {"write": f"area{n}/*.sql", **examples(edit, f"cat area{n}/a.sql")}


def host(n: int) -> Rule:
    return {"fetch": f"*.site{n}.example", **examples(f"curl a.site{n}.example", "curl localhost")}


def tool(n: int) -> Rule:
    called = [{"tool": f"mcp__server{n}__{name}"} for name in ("delete_row", "list_rows")]
    return {"tool": f"mcp__server{n}__delete_*", **examples(*called)}


def content(n: int) -> Rule:
    when = {"content": {"regex": rf"legacy{n}\(\w+"}}
    shown = examples(f"echo 'legacy{n}(a)' > a.ts", f"echo legacy{n} > a.ts")
    return {"write": "*.ts", "when": when, **shown}


def folder(n: int) -> Rule:
    return {"delete": f"./teams/team{n}", **examples(f"rm -r teams/team{n}", "rm notes.md")}


KINDS = [command, subcommand, regex, path, host, tool, content, folder]


def mixed(n: int) -> Rule:
    return KINDS[n % len(KINDS)](n)


def policy(kind: Callable[[int], Rule], size: int) -> str:
    rules = [{"id": f"rule-{n}", "verdict": "deny", **kind(n)} for n in range(size)]
    lines = [f"  - {json.dumps(rule)}\n" for rule in [*rules, {"include": "builtin:default"}]]
    return "version: 1\nrules:\n" + "".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demur", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    args = parser.parse_args()
    demur = args.demur.resolve()
    results = []
    with scratch() as place:
        for kind in [mixed, *KINDS]:
            for size in args.sizes:
                (place.project / ".demur.yaml").write_text(policy(kind, size))
                runs = [place.measure(demur, "check", "--strict") for _ in range(RUNS)]
                seconds = statistics.median(run.seconds for run in runs)
                megabytes = runs[0].megabytes
                line = f"{kind.__name__}, {size} rules: {seconds:.3f} s, {megabytes:.0f} MB"
                is_met = seconds < TARGET_SECONDS and megabytes < TARGET_MEGABYTES
                results.append(judged(line, is_met))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
