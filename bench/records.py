#!/usr/bin/env python3
"""Measure what recording costs, and put the records under load.

    bench/records.py CALLS.jsonl...

Each line of CALLS is a tool call, with `tool_name` and `tool_input`. Recording can't be
switched off, so its cost is measured against a second build in which `append` does nothing.
It exits 1 if a target is missed.
"""

import argparse
import hashlib
import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scratch import Call, Scratch, judged, read_calls, scratch

ROOT = Path(__file__).resolve().parent.parent
APPEND = "pub fn append(entry: &Entry<'_>, world: &World) -> io::Result<()> {"
MILLION = 1_000_000


def build_without_records() -> Path:
    # In a shared target folder, cargo would take this library for the real one, and install it.
    copy, target = (ROOT / "target/without-records" / name for name in ("source", "target"))
    shutil.rmtree(copy, ignore_errors=True)
    for folder in ["build", "policies", "src"]:
        shutil.copytree(ROOT / folder, copy / folder)
    for file in ["Cargo.toml", "Cargo.lock", "README.md"]:
        shutil.copy(ROOT / file, copy)
    source = copy / "src/record/append.rs"
    before, found, after = source.read_text().partition(APPEND)
    if not found:
        sys.exit(f"{source} no longer declares `append` as this script expects")
    source.write_text(f"{before}{found} if std::hint::black_box(true) {{ return Ok(()); }}{after}")
    subprocess.run(["cargo", "build", "--release", "--target-dir", target], cwd=copy, check=True)
    return target / "release/demur"


def hook(demur: Path, where: Scratch, call: Call) -> bytes:
    event = where.event(call)
    return subprocess.run([demur, "hook"], input=event, env=where.env, capture_output=True).stdout


def records_file(where: Scratch) -> Path:
    (file,) = (where.home / ".local/state/demur").glob("*.jsonl")
    return file


def verified(demur: Path, where: Scratch) -> int:
    report = json.loads(where.measure(demur, "log", "verify", "--format", "json").output)
    return int(report["files"][0]["records"])


def crowd(demur: Path, calls: list[Call], where: Scratch) -> bool:
    chosen = itertools.islice(itertools.cycle(calls), 10_000)
    with ThreadPoolExecutor(32) as pool:
        list(pool.map(lambda call: hook(demur, where, call), chosen))
    count = verified(demur, where)
    return judged(f"10,000 calls, 32 at once: {count:,} records in one chain", count == 10_000)


def killed(demur: Path, where: Scratch) -> bool:
    """Kill hooks at random moments. Every hook that finishes must have left its record."""
    event = where.event({"tool_name": "mcp__a__b", "tool_input": {"any": "a b " * 4000}})

    def survives(seed: int) -> bool:
        with subprocess.Popen([demur, "hook"], stdin=subprocess.PIPE, env=where.env) as child:
            assert child.stdin
            child.stdin.write(event)
            child.stdin.close()
            time.sleep(random.Random(seed).uniform(0, 0.002))
            child.kill()
        return child.returncode == 0

    with ThreadPoolExecutor(4) as pool:
        finished = sum(pool.map(survives, range(2000)))
    count = verified(demur, where)
    what = f"{2000 - finished:,} of 2,000 hooks killed: {count:,} records in one chain"
    return judged(what, finished <= count and finished < 2000)


def grow_to_a_million(file: Path) -> None:
    """Chain the file's own records over and over."""
    records = [json.loads(line) for line in file.read_bytes().splitlines()]
    head = None
    with file.open("wb") as out:
        for record in itertools.islice(itertools.cycle(records), MILLION):
            record.pop("hash", None)
            record["prev"] = head
            body = json.dumps(record, separators=(",", ":"), ensure_ascii=False).encode()
            head = hashlib.sha256(body).hexdigest()
            out.write(body[:-1] + f',"hash":"{head}"}}\n'.encode())
        os.fsync(out.fileno())


def verify(demur: Path, where: Scratch) -> bool:
    run = where.measure(demur, "log", "verify")
    size = records_file(where).stat().st_size / 1e6
    is_met = f"{MILLION} records" in run.output and run.seconds <= 5 and run.megabytes < 50
    what = f"verify, a million records, {size:.0f} MB: {run.seconds:.1f} s, {run.megabytes:.0f} MB"
    return judged(what, is_met)


def streamed(demur: Path, where: Scratch, *args: str) -> bool:
    run = where.measure(demur, "log", *args)
    what = f"log {' '.join(args)}, a million records: {run.seconds:.1f} s, {run.megabytes:.0f} MB"
    return judged(what, run.megabytes < 50)


def time_once(program: Path, where: Scratch, call: Call) -> float:
    with tempfile.TemporaryFile(buffering=0) as stdin:
        stdin.write(where.event(call))
        stdin.seek(0)
        files = [
            (os.POSIX_SPAWN_DUP2, stdin.fileno(), 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        ]
        argv, env = [str(program), "hook"], where.env
        start = time.perf_counter()
        os.waitpid(os.posix_spawn(program, argv, env, file_actions=files), 0)
        return time.perf_counter() - start


def cost(demur: Path, silent: Path, calls: list[Call], full: Scratch) -> bool:
    with scratch() as empty:
        # Fresh copies, since how a file got into the page cache changes how fast it starts.
        ours = Path(shutil.copy(demur, empty.home))
        theirs = Path(shutil.copy(silent, empty.home))
        cases = [(Path("/bin/true"), empty), (theirs, empty), (ours, empty), (ours, full)]
        times: list[list[float]] = [[] for _ in cases]
        order = random.Random(1)
        for call in order.choices(calls, k=2000):
            for at in order.sample(range(len(cases)), len(cases)):
                times[at].append(time_once(*cases[at], call))
    floor = statistics.median(times[0])
    print(f"      one floor is {floor * 1e3:.2f} ms")
    results = []
    for name, own in [("none", times[2]), ("a million", times[3])]:
        added = statistics.median(a - b for a, b in zip(own, times[1], strict=True))
        what = f"recording after {name}: {added * 1e6:+.0f} µs, {added / floor:.3f} floors"
        results.append(judged(what, added / floor <= 0.1))
    return all(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", nargs="+", type=Path)
    parser.add_argument("--demur", type=Path, default=Path("target/release/demur"))
    args = parser.parse_args()
    demur, calls, silent = args.demur.resolve(), read_calls(args.calls), build_without_records()
    with scratch() as where, scratch() as other:
        results = [crowd(demur, calls, where), killed(demur, other)]
        grow_to_a_million(records_file(where))
        results += [verify(demur, where), cost(demur, silent, calls, where)]
        results += [streamed(demur, where, "stats"), streamed(demur, where, "--format", "csv")]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
