#!/usr/bin/env python3
"""Time the hook as whole processes, against an empty process.

    bench/run.py [--calls CALLS.jsonl...] [--peer 'termaxa hook'] [--only latency|hostile|growth]

It builds the release binary unless --demur names one. Without --calls it uses the harmless
calls in tests/cases. No call is ever executed. It exits 1 if a target is missed.
"""

import argparse
import contextlib
import json
import math
import os
import random
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from scratch import Call, Scratch, judged, read_calls, scratch

ROOT = Path(__file__).resolve().parent.parent
WARM_UP = 10
DEFAULT = "  - include: builtin:default\n"


def bash(command: str) -> Call:
    return {"tool_name": "Bash", "tool_input": {"command": command}}


def write(size: int) -> Call:
    line = 'let text = format!("{}\\n", value);\n'
    content = line * (size // len(line))
    return {"tool_name": "Write", "tool_input": {"file_path": "src/a.rs", "content": content}}


def cases(verdict: str) -> list[Call]:
    files = [ROOT / "tests/cases" / name for name in ("core.txt", "shell.txt", "depth.txt")]
    lines = [line.partition(" ") for file in files for line in file.read_text().splitlines()]
    commands = [rest for word, _, rest in lines if word == verdict and rest[0] != "@"]
    return [bash(command.replace("⏎", "\n")) for command in commands]


def own_rules(count: int) -> str:
    subjects = [
        "run: tool{0} deploy --force",
        'write: "generated{0}/**/*.lock"',
        'tool: "mcp__server{0}__delete_*"',
        "run: {{ regex: '^task{0} .*--(purge|wipe)=\\w+' }}",
    ]
    rule = "  - id: r{0}\n    verdict: deny\n    {1}\n    reason: Rule {0} objects.\n"
    rules = "".join(rule.format(n, subjects[n % 4].format(n)) for n in range(count))
    return f"version: 1\nrules:\n{rules}{DEFAULT}"


def with_cookbook(place: Scratch) -> None:
    """Each recipe is a file of its own, so their rules are joined into one policy."""
    recipes = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/cookbook.md").read_text(), re.DOTALL)
    items = [re.split(r"(?m)^(?=  - |\S)", recipe.partition("rules:\n")[2]) for recipe in recipes]
    rules = "".join(item for recipe in items for item in recipe if item.startswith("  - id:"))
    (place.project / ".demur.yaml").write_text(f"version: 1\nrules:\n{rules}{DEFAULT}")


def with_sources(place: Scratch) -> None:
    export = ["git", "checkout-index", "--all", f"--prefix={place.project}/"]
    subprocess.run(export, cwd=ROOT, check=True)
    (place.project / ".env").write_text("API_KEY=not-real\n")


def time_once(place: Scratch, argv: list[str], call: Call) -> float:
    os.chdir(place.project)
    with tempfile.TemporaryFile(buffering=0) as stdin:
        stdin.write(place.event(call))
        stdin.seek(0)
        silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
        files = [(os.POSIX_SPAWN_DUP2, stdin.fileno(), 0), *silence]
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(argv[0], argv, place.env, file_actions=files), 0)
        seconds = time.perf_counter() - start
    os.chdir(ROOT)
    if os.waitstatus_to_exitcode(status) not in (0, 2):
        sys.exit(f"{argv} ended with status {status} on {json.dumps(call)[:200]}")
    return seconds


def floors(
    hooks: list[list[str]],
    calls: list[Call],
    count: int,
    prepare: Callable[[Scratch], object] = lambda _: None,
) -> list[tuple[float, float]]:
    """Each hook's median and 99th percentile, taking turns with /bin/true."""
    with contextlib.ExitStack() as stack:
        runs = [(stack.enter_context(scratch()), argv) for argv in [["/bin/true"], *hooks]]
        for place, argv in runs:
            prepare(place)
            if Path(argv[0]).name == "termaxa":
                init = [argv[0], "init"]
                subprocess.run(init, cwd=place.project, env=place.env, capture_output=True)
        sample = random.Random(1).choices(calls, k=count + WARM_UP)
        rows = [[time_once(place, argv, call) for place, argv in runs] for call in sample]
        if not any((runs[1][0].home / ".local/state/demur").glob("*.jsonl")):
            sys.exit(f"{hooks[0][0]} wrote no records, so these timings would flatter it")
    floor, *columns = zip(*rows[WARM_UP:], strict=True)
    unit = statistics.median(floor)
    print(f"      (one floor is {unit * 1000:.2f} ms)")
    return [
        (statistics.median(c) / unit, statistics.quantiles(c, n=100)[98] / unit) for c in columns
    ]


def measure(demur: str, place: Scratch, call: Call, host: str = "claude") -> tuple[float, float, str]:
    """Seconds, peak megabytes and the answer, with 1 GiB of address space."""
    script = 'ulimit -v 1048576; exec /usr/bin/time -f %M "$0" hook --host "$1"'
    event, start = place.event(call), time.perf_counter()
    done = subprocess.run(
        ["sh", "-c", script, demur, host], input=event, env=place.env, capture_output=True
    )
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, done.stdout.decode()


def latency(demur: str, calls: list[Call], peers: list[list[str]]) -> list[bool]:
    hook = [[demur, "hook"]]

    def row(name: str, figure: float, most: float) -> bool:
        return judged(f"{name}: {figure:.2f} floors, at most {most:.2f}", figure <= most)

    def thousand(place: Scratch) -> None:
        (place.project / ".demur.yaml").write_text(own_rules(1000))

    [(median, p99)] = floors(hook, calls, 2000)
    results = [row("default policy, median", median, 1.25), row("99th percentile", p99, 2.5)]
    for peer in peers:
        (own, _), (theirs, _) = floors([*hook, peer], calls, 500)
        results.append(row(f"a third of {Path(peer[0]).name}'s {theirs:.2f}", own, theirs / 3))
    results.append(row("cookbook", floors(hook, calls, 1000, with_cookbook)[0][0], 1.4))
    results.append(row("1,000 rules", floors(hook, calls, 1000, thousand)[0][0], 1.5))
    results.append(row("1 MB Write", floors(hook, [write(1_000_000)], 200)[0][0], 5))
    kinds = {
        tool: [c for c in calls if c["tool_name"] == tool]
        for tool in ("Bash", "Read", "Edit", "Grep")
    }
    kinds |= {
        "denials": cases("deny"),
        "asks": cases("ask"),
        "WebFetch": [{"tool_name": "WebFetch", "tool_input": {"url": "https://docs.rs/serde"}}],
        "MCP": [{"tool_name": "mcp__files__read_file", "tool_input": {"path": "src/a.rs"}}],
        "PowerShell": [{"tool_name": "PowerShell", "tool_input": {"command": "gci src | sort"}}],
    }
    for kind, sample in kinds.items():
        if sample:
            print(f"      {kind}: {floors(hook, sample, 400)[0][0]:.2f} floors")
    for search in ["grep -rn needle .", r"rg '\w+needle'"]:
        [(median, _)] = floors(hook, [bash(search)], 200, with_sources)
        print(f"      {search}, in a copy of this repository: {median:.2f} floors")
    with scratch() as place:
        peak = max(measure(demur, place, call)[1] for call in random.Random(1).choices(calls, k=50))
    return [*results, judged(f"peak memory: {peak:.1f} MB, at most 5", peak <= 5)]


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
    parser.add_argument("--calls", nargs="+", type=Path, help="JSON lines of tool calls")
    parser.add_argument("--peer", action="append", default=[], help="another hook's command")
    parser.add_argument("--demur", type=Path, help="a binary to time")
    parser.add_argument("--only", choices=["latency", "hostile", "growth"])
    args = parser.parse_args()
    if not args.demur:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    demur = str((args.demur or ROOT / "target/release/demur").resolve())
    calls = read_calls(args.calls) if args.calls else cases("pass")
    peers = [[shutil.which(name) or name, *rest] for name, *rest in map(shlex.split, args.peer)]
    parts: dict[str, Callable[[], list[bool]]] = {
        "latency": lambda: latency(demur, calls, peers),
        "hostile": lambda: hostile(demur),
        "growth": lambda: growth(demur),
    }
    results = [met for name, part in parts.items() if args.only in (None, name) for met in part()]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
