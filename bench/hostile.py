#!/usr/bin/env python3
"""Time the hook on hostile and large input, with 1 GiB of address space.

    bench/hostile.py target/release/demur

No call is ever executed. It exits 1 if a target is missed.
"""

import argparse
import math
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from run import ROOT, bash, measure, write
from scratch import Call, judged, scratch


def expand(line: str, shrink: int) -> str:
    """The notation of tests/data/hostile.txt, with the counts divided by `shrink`."""

    def repeat(match: re.Match[str]) -> str:
        count = math.ceil(int(match[2]) / shrink)
        return "".join(match[1].replace("№", str(n)) for n in range(count))

    return re.sub("«(.*?)»\u00d7(\\d+)·?", repeat, line).replace("⏎", "\n")


def make_file(path: Path, kind: str, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    if kind == "pipe":
        os.mkfifo(path)
    elif kind == "link":
        path.symlink_to(text)
    elif kind == "huge":
        path.touch()
        os.truncate(path, 4 << 30)
    else:
        parts = enumerate(re.split("[\u2039\u203a]", text.replace("⇥", "\t")))
        path.write_bytes(b"".join(bytes.fromhex(p) if at % 2 else p.encode() for at, p in parts))


def play(demur: str, lines: list[str], shrink: int) -> tuple[float, float, str]:
    """Measure a paragraph of tests/data/hostile-files.txt."""
    *files, (tool, call) = [expand(line, shrink).split(" ", 1) for line in lines]
    with scratch() as place:
        (place.project / "README.md").write_text("committed\n")
        for git in ("add .", "-c user.name=a -c user.email=a@example.invalid commit -qm a"):
            subprocess.run(["git", *git.split()], cwd=place.project, env=place.env, check=True)
        (place.project / "README.md").write_text("not committed\n")
        for kind, rest in files:
            names, _, text = rest.partition(" = ")
            for name in names.split():
                make_file(place.project / name, kind, text)
        if tool == "codex":
            return measure(demur, place, bash(call) | {"tool_name": "apply_patch"}, tool)
        return measure(demur, place, bash(call))


def hostile_inputs() -> list[list[str]]:
    def paragraphs(name: str, separator: str) -> list[list[str]]:
        text = re.sub(r"(?m)^#.*\n", "", (ROOT / "tests/data" / name).read_text())
        return [part.strip().splitlines() for part in text.split(separator) if part.strip()]

    commands = [[f"call {line}⏎rm -rf ~"] for [line] in paragraphs("hostile.txt", "\n")]
    return commands + paragraphs("hostile-files.txt", "\n\n")


def hostile(demur: str) -> list[bool]:
    runs = [(*play(demur, lines, 1), lines) for lines in hostile_inputs()]
    for seconds, megabytes, _, lines in sorted(runs, reverse=True)[:12]:
        print(f"      {seconds:5.2f} s {megabytes:4.0f} MB  {'; '.join(lines)[:70]}")
    slowest, largest = max(run[0] for run in runs), max(run[1] for run in runs)
    # Below half a second, growth ends at a limit before it matters.
    slow = [(seconds, lines) for seconds, _, _, lines in runs if seconds > 0.5]
    steep = [lines for seconds, lines in slow if seconds > 15 * play(demur, lines, 10)[0]]
    return [
        judged(f"{len(runs)} hostile inputs: {slowest:.2f} s and {largest:.0f} MB", slowest <= 2),
        judged("none gets silence", all(answer for _, _, answer, _ in runs)),
        judged(f"the slow ones grow linearly from a tenth of the size {steep or ''}", not steep),
    ]


def growth(demur: str) -> list[bool]:
    kinds: dict[str, Callable[[int], Call]] = {
        "Write of 200 KB": lambda n: write(200_000 * n),
        "heredoc of 5 KB": lambda n: bash(
            "cat > a <<E\n" + "some $USER text here\n" * 240 * n + "E"
        ),
        "200 commands": lambda n: bash("git add src/a.rs && cat b | wc -l\n" * 67 * n),
        "200 arguments": lambda n: bash("rm " + " ".join(f"build/{i}" for i in range(200 * n))),
    }
    results = []
    with scratch() as place:
        for name, make in kinds.items():
            runs = [min(measure(demur, place, make(n)) for _ in range(5)) for n in (1, 10, 100)]
            shown = ", ".join(f"{s * 1000:.1f} ms {mb:.1f} MB" for s, mb, _ in runs)
            (time10, memory10, _), (time100, memory100, answer) = runs[1:]
            is_linear = time100 < time10 * 13 and memory100 < memory10 * 13 and not answer
            results.append(judged(f"{name}, times 1, 10 and 100: {shown}", is_linear))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demur", type=Path)
    demur = str(parser.parse_args().demur.resolve())
    sys.setrecursionlimit(20_000)  # Making and removing a deep tree recurses once for each folder.
    sys.exit(not all([*hostile(demur), *growth(demur)]))


if __name__ == "__main__":
    main()
