#!/usr/bin/env python3
"""Time the hook with 200 nested policies, against the same calls with only those on their path.

bench/nested.py target/release/demur
"""

import argparse
import statistics
import sys
from pathlib import Path

from run import bash, time_once
from scratch import Scratch, judged, scratch

TEAMS = 200
# More than this is no noise.
MOST_RATIO = 1.05
ROOT_POLICY = "version: 1\nrules: [{ include: builtin:default }]\n"
TEAM_POLICY = "version: 1\nrules: [{ id: ledger, verdict: deny, write: ./ledger }]\n"
CALLS = {
    "a command at the root": bash("git status"),
    "a read in a team's folder": bash("cat teams/0/src/a.py"),
    "a denied write there": bash("touch teams/0/ledger/a.py"),
}


def prepare(place: Scratch, policies: int) -> None:
    (place.project / ".demur.yaml").write_text(ROOT_POLICY)
    for team in range(TEAMS):
        folder = place.project / "teams" / str(team)
        (folder / "src").mkdir(parents=True)
        if team < policies:
            (folder / ".demur.yaml").write_text(TEAM_POLICY)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demur", type=Path)
    parser.add_argument("--runs", type=int, default=1500)
    args = parser.parse_args()
    hook, results = [str(args.demur.resolve()), "hook"], []
    with scratch() as few, scratch() as many:
        prepare(few, 1)
        prepare(many, TEAMS)
        for name, call in CALLS.items():
            rows = [[time_once(at, hook, call) for at in (few, many)] for _ in range(args.runs)]
            one, every = (statistics.median(column) * 1000 for column in zip(*rows, strict=True))
            line = f"{name}: {every:.3f} ms with {TEAMS} policies, {one:.3f} ms with one"
            results.append(judged(line, every <= one * MOST_RATIO))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
