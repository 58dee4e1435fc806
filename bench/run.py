#!/usr/bin/env python3
"""Time the hook as whole processes, against an empty process.

    bench/run.py [--calls CALLS.jsonl...] [--peer 'termaxa hook']

It builds the release binary unless --demur names one. Without --calls it uses the harmless
calls in tests/cases. No call is ever executed. It exits 1 if a target is missed.
"""

import argparse
import contextlib
import json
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
AS_WIRED = ["hook", "--if-missing", "Install demur."]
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


def with_history(place: Scratch) -> None:
    """A clone of this repository, with a secret file that git doesn't track."""
    for git in (["fetch", "-q", ROOT, "HEAD"], ["checkout", "-qB", "work", "FETCH_HEAD"]):
        subprocess.run(["git", *git], cwd=place.project, env=place.env, check=True)
    (place.project / ".env").write_text("API_KEY=not-real\n")


def forget(program: str) -> None:
    """Drop a file from the page cache, as a restart does. Freshly written, it maps faster."""
    with Path(program).open("rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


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


def timings(
    hooks: list[list[str]], calls: list[Call], prepare: Callable[[Scratch], object]
) -> list[list[float]]:
    """Each hook's time for each call, in floors. They take turns with /bin/true."""
    with contextlib.ExitStack() as stack:
        runs = [(stack.enter_context(scratch()), argv) for argv in [["/bin/true"], *hooks]]
        for place, argv in runs:
            prepare(place)
            if Path(argv[0]).name == "termaxa":
                init = [argv[0], "init"]
                subprocess.run(init, cwd=place.project, env=place.env, capture_output=True)
        calls = calls[:WARM_UP] + calls
        rows = [[time_once(place, argv, call) for place, argv in runs] for call in calls]
        if not any((runs[1][0].home / ".local/state/demur").glob("*.jsonl")):
            sys.exit(f"{hooks[0][0]} wrote no records, so these timings would flatter it")
    empty, *columns = zip(*rows[WARM_UP:], strict=True)
    floor = statistics.median(empty)
    print(f"      (one floor is {floor * 1000:.2f} ms)")
    return [[seconds / floor for seconds in column] for column in columns]


def percentile_99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100)[98]


def floors(
    hooks: list[list[str]],
    calls: list[Call],
    count: int,
    prepare: Callable[[Scratch], object] = lambda _: None,
) -> list[tuple[float, float]]:
    """Each hook's median and 99th percentile, on a sample of the calls."""
    columns = timings(hooks, random.Random(1).choices(calls, k=count), prepare)
    return [(statistics.median(times), percentile_99(times)) for times in columns]


def measure(
    demur: str, place: Scratch, call: Call, host: str = "claude"
) -> tuple[float, float, str]:
    """Seconds, peak megabytes and the answer, with 1 GiB of address space."""
    script = 'ulimit -v 1048576; exec /usr/bin/time -f %M "$0" hook --host "$1"'
    event, start = place.event(call), time.perf_counter()
    done = subprocess.run(
        ["sh", "-c", script, demur, host], input=event, env=place.env, capture_output=True
    )
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, done.stdout.decode()


def row(name: str, figure: float, most: float) -> bool:
    return judged(f"{name}: {figure:.2f} floors, at most {most:.2f}", figure <= most)


def is_plain(demur: str, place: Scratch, call: Call) -> bool:
    """Whether a call lists no folder and follows no file."""
    explain = ["strace", "--seccomp-bpf", "-fe", "getdents64", demur, "explain", "--format", "json"]
    done = subprocess.run(explain, input=place.event(call), env=place.env, capture_output=True)
    details = [note for action in json.loads(done.stdout)["actions"] for note in action["details"]]
    return b"getdents64" not in done.stderr and not any(it.startswith("from ") for it in details)


def real_work(demur: str, calls: list[Call], peers: list[list[str]]) -> list[bool]:
    """Every call once, in a repository with history."""
    calls = random.Random(1).sample(calls, len(calls))
    [times] = timings([[demur, *AS_WIRED]], calls, with_history)
    with scratch() as place:
        with_history(place)
        plain = [t for t, call in zip(times, calls, strict=True) if is_plain(demur, place, call)]
    print(f"      99th percentile of all {len(times):,} calls: {percentile_99(times):.2f} floors")
    results = [
        row("median", statistics.median(times), 1.25),
        row(f"99th percentile of the {len(plain):,} plain calls", percentile_99(plain), 2),
    ]
    for peer in peers:
        forget(peer[0])
        (own, _), (theirs, _) = floors([[demur, *AS_WIRED], peer], calls, 1000, with_history)
        results.append(row(f"a third of {Path(peer[0]).name}'s {theirs:.2f}", own, theirs / 3))
    return results


def other_work(demur: str, calls: list[Call]) -> list[bool]:
    def thousand(place: Scratch) -> None:
        (place.project / ".demur.yaml").write_text(own_rules(1000))

    hook = [[demur, *AS_WIRED]]
    results = [
        row("cookbook", floors(hook, calls, 1000, with_cookbook)[0][0], 1.4),
        row("1,000 rules", floors(hook, calls, 1000, thousand)[0][0], 1.5),
        row("1 MB Write", floors(hook, [write(1_000_000)], 200)[0][0], 5),
    ]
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
        [(median, _)] = floors(hook, [bash(search)], 200, with_history)
        print(f"      {search}, in a clone of this repository: {median:.2f} floors")
    with scratch() as place:
        peak = max(measure(demur, place, call)[1] for call in random.Random(1).choices(calls, k=50))
    return [*results, judged(f"peak memory: {peak:.1f} MB, at most 5", peak <= 5)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", nargs="+", type=Path, help="JSON lines of tool calls")
    parser.add_argument("--peer", action="append", default=[], help="another hook's command")
    parser.add_argument("--demur", type=Path, help="a binary to time")
    args = parser.parse_args()
    if not args.demur:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    demur = str((args.demur or ROOT / "target/release/demur").resolve())
    calls = read_calls(args.calls) if args.calls else cases("pass")
    peers = [[shutil.which(name) or name, *rest] for name, *rest in map(shlex.split, args.peer)]
    forget(demur)
    sys.exit(not all([*real_work(demur, calls, peers), *other_work(demur, calls)]))


if __name__ == "__main__":
    main()
