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

SIZES = [10, 100, 1000, 9000]
TARGET_RULES = 1000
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


def mixed(n: int) -> Rule:
    kinds = [command, subcommand, regex, path, host]
    return kinds[n % len(kinds)](n)


def policy(kind: Callable[[int], Rule], size: int) -> str:
    rules = [{"id": f"rule-{n}", "verdict": "deny", **kind(n)} for n in range(size)]
    lines = [f"  - {json.dumps(rule)}\n" for rule in [*rules, {"include": "builtin:default"}]]
    return "version: 1\nrules:\n" + "".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demur", type=Path)
    demur = parser.parse_args().demur.resolve()
    results = []
    with scratch() as place:
        for kind in [mixed, subcommand, regex]:
            for size in SIZES:
                (place.project / ".demur.yaml").write_text(policy(kind, size))
                runs = [place.measure(demur, "check", "--strict") for _ in range(RUNS)]
                seconds = statistics.median(run.seconds for run in runs)
                line = f"{kind.__name__}, {size} rules: {seconds:.3f} s, {runs[0].megabytes:.0f} MB"
                results.append(judged(line, size > TARGET_RULES or seconds < TARGET_SECONDS))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
