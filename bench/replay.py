#!/usr/bin/env python3
"""Time `demur replay` with the default policy, and measure its memory on large transcripts.

    bench/replay.py CALLS.jsonl...

Each line of CALLS is a tool call, with `tool_name`, `tool_input` and `cwd`.
It exits 1 if a target is missed.
"""

import argparse
import itertools
import json
import statistics
import sys
from pathlib import Path

from scratch import Call, Scratch, judged, read_calls, scratch

REPEATS = 30
TRANSCRIPT_BYTES = 1 << 30


def speed(demur: Path, calls: list[Call], where: Scratch) -> bool:
    file = where.home / "calls.jsonl"
    file.write_text("".join(json.dumps(call) + "\n" for call in calls) * REPEATS)
    runs = [where.measure(demur, "replay", file, "--format", "json") for _ in range(5)]
    count = json.loads(runs[0].output)["calls"]
    rate = count / statistics.median(run.seconds for run in runs)
    is_met = count == len(calls) * REPEATS and rate >= 200_000
    return judged(f"{rate:,.0f} calls a second (median of 5 runs of {count:,})", is_met)


def rows(number: int, call: Call) -> str:
    """A call and its result, which is usually 4 kB and now and then 20 MB."""
    use = {"type": "tool_use", "name": call["tool_name"], "input": call["tool_input"]}
    output = "a line of its output\n" * (1_000_000 if number % 50_000 == 0 else 200)
    result = {"type": "tool_result", "content": output}
    shared = {"cwd": call["cwd"], "timestamp": f"2027-01-{number % 28 + 1:02}T12:00:00Z"}
    return "".join(
        json.dumps({"type": role, "message": {"role": role, "content": [block]}, **shared}) + "\n"
        for role, block in [("assistant", use), ("user", result)]
    )


def memory(demur: Path, calls: list[Call], where: Scratch) -> bool:
    file, size, count = where.home / "transcript.jsonl", 0, 0
    with file.open("w") as out:
        for count, call in enumerate(itertools.cycle(calls), 1):
            size += out.write(rows(count, call))
            if size >= TRANSCRIPT_BYTES:
                break
    run = where.measure(demur, "replay", file, "--format", "json")
    is_met = json.loads(run.output)["calls"] == count and run.megabytes < 100
    what = f"1 GiB of transcripts, {count:,} calls: {run.megabytes:.0f} MB, {run.seconds:.1f} s"
    return judged(what, is_met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", nargs="+", type=Path)
    parser.add_argument("--demur", type=Path, default=Path("target/release/demur"))
    args = parser.parse_args()
    demur, calls = args.demur.resolve(), read_calls(args.calls)
    with scratch() as where:
        sys.exit(not all([speed(demur, calls, where), memory(demur, calls, where)]))


if __name__ == "__main__":
    main()
