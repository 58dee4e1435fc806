#!/usr/bin/env python3
"""Time the calls that read git's state or walk a tree, beside `git status` and `rg`.

bench/stakes.py target/release/demur [--files 40000 400000]
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from run import bash, floors
from scratch import Scratch, judged, scratch

FILES_PER_FOLDER = 20
FOLDERS_PER_PACKAGE = 20
SMALL_FILES = 40
SMALL_FLOORS = 2.5

Trial = tuple[list[str], bytes]


def git(place: Scratch, *args: str, text: bytes = b"") -> None:
    settings = ["-c", "user.name=Dev", "-c", "user.email=dev@example.invalid", "-c", "gc.auto=0"]
    command = ["git", *settings, *args]
    subprocess.run(
        command, input=text, cwd=place.project, env=place.env, check=True, capture_output=True
    )


def fill(place: Scratch, count: int) -> None:
    """A clean working tree of packed files, with an ignored secret file in it."""
    stream = ["commit refs/heads/main\ncommitter Dev <dev@example.invalid> 0 +0000\ndata 0\n"]
    files = {".gitignore": ".env\nbuild/\n*.py[cod]\n"}
    for n in range(count):
        package, folder = divmod(n // FILES_PER_FOLDER, FOLDERS_PER_PACKAGE)
        files[f"packages/p{package}/src{folder}/file{n}.ts"] = f"export const value{n} = 1;\n" * 40
    stream += [f"M 644 inline {name}\ndata {len(text)}\n{text}\n" for name, text in files.items()]
    git(place, "fast-import", text="".join(stream).encode())
    git(place, "checkout", "-f", "main")
    (place.project / ".env").write_text("API_KEY=made-up\n")
    # Git looks inside any file that is as new as its index.
    time.sleep(1.1)
    git(place, "status")


def medians(place: Scratch, trials: dict[str, Trial], runs: int) -> dict[str, float]:
    """Milliseconds, with the trials taken in turn. No hook may object, since all is committed."""
    times: dict[str, list[float]] = {name: [] for name in trials}
    for _ in range(runs):
        for name, (argv, event) in trials.items():
            start = time.perf_counter()
            done = subprocess.run(
                argv, input=event, cwd=place.project, env=place.env, capture_output=True
            )
            times[name].append(1000 * (time.perf_counter() - start))
            if done.stdout:
                sys.exit(f"{name} said {done.stdout.decode()}")
    return {name: statistics.median(taken) for name, taken in times.items()}


def hooks(place: Scratch, demur: str, *commands: str) -> dict[str, Trial]:
    return {command: ([demur, "hook"], place.event(bash(command))) for command in commands}


def small(demur: str) -> list[bool]:
    results = []
    for command in ["rm -r packages/p0", "git reset --hard", "git clean -fd", "rg absent"]:
        [(median, _)] = floors(
            [[demur, "hook"]], [bash(command)], 200, lambda it: fill(it, SMALL_FILES)
        )
        line = f"{SMALL_FILES} files, {command}: {median:.2f} floors"
        results.append(judged(line, median <= SMALL_FLOORS))
    return results


def large(demur: str, count: int) -> list[bool]:
    targets = {
        "rm -r packages/p0": ("git status", 0.2),
        "git reset --hard": ("git status", 1.0),
        "git clean -fd": ("git status", 1.0),
        "rm -r packages": ("git status", 1.0),
        "rg absent": ("rg", 0.5),
    }
    with scratch() as place:
        fill(place, count)
        peers: dict[str, Trial] = {
            "git status": (["git", "status", "--short"], b""),
            "rg": ([shutil.which("rg") or sys.exit("install ripgrep"), "absent", "."], b""),
        }
        taken = medians(place, {**peers, **hooks(place, demur, *targets)}, runs=5)
    results = []
    for name, (peer, most) in targets.items():
        share = taken[name] / taken[peer]
        line = f"{count} files, {name}: {taken[name]:.1f} ms"
        line += f", {share:.2f} of {peer} ({taken[peer]:.0f} ms)"
        results.append(judged(line, share <= most))
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demur", type=Path)
    parser.add_argument("--files", type=int, nargs="*", default=[40_000, 400_000])
    args = parser.parse_args()
    demur = str(args.demur.resolve())
    results = small(demur) + [is_met for count in args.files for is_met in large(demur, count)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
