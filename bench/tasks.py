#!/usr/bin/env python3
"""Time calls that follow a task or a file, or look up a target, against an empty process.

bench/tasks.py target/release/demur
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from scratch import Scratch, judged, scratch

MOST_FLOORS = 3.0
TASKS = range(25)
PACKAGES = range(8)

# Each has 10 lines.
PYTHON_STEP = """
def step{n}(folder, names):
    found = []
    for name in names:
        if name.endswith(".md") and not name.startswith("_"):
            found.append(os.path.join(folder, name))
    print(f"step {n}: {{len(found)}} pages")
    return found

steps.append(step{n})
"""
JAVASCRIPT_STEP = """
function step{n}(folder: string, names: string[]): string[] {{
  const found = [];
  for (const name of names) {{
    if (name.endsWith(".md") && !name.startsWith("_")) found.push(path.join(folder, name));
  }}
  console.log(`step {n}: ${{found.length}} pages`);
  return found;
}}
steps.push(step{n});
"""

FILES = {
    "build.py": "import os\nsteps = []"
    + "".join(PYTHON_STEP.format(n=n) for n in range(100))
    + 'for step in steps:\n    step("docs", os.listdir("docs"))\n',
    "build.ts": 'import fs from "fs";\nimport path from "path";\nconst steps = [];'
    + "".join(JAVASCRIPT_STEP.format(n=n) for n in range(100))
    + 'for (const step of steps) step("docs", fs.readdirSync("docs"));\n',
    "Makefile": "APP := shop\nFLAGS ?= --locked\ntest: task0 task1\n\tcargo test $(FLAGS)\n"
    + "".join(f"task{n}: ## Step {n}\n\t@echo $@\n\tcargo run -p $(APP) -- {n}\n\n" for n in TASKS),
    "justfile": 'app := "shop"\ntest: task0 task1\n  cargo test\n'
    + "".join(f"\n# Step {n}\ntask{n} *args:\n  cargo run -p {{{{app}}}} -- {n}\n" for n in TASKS),
    "Taskfile.yml": "version: '3'\ntasks:\n  test: {deps: [task0, task1], cmds: [cargo test]}\n"
    + "".join(f"  task{n}:\n    desc: Step {n}\n    cmds: [cargo run -- {n}]\n" for n in TASKS),
    "mise.toml": '[tasks.test]\ndepends = ["task0", "task1"]\nrun = "cargo test"\n'
    + "".join(f'[tasks.task{n}]\nrun = "cargo run -- {n}"\n' for n in TASKS),
    "pyproject.toml": '[tool.poe.tasks]\ntest = ["task0", "task1"]\n'
    + "".join(f'task{n} = "pytest -k {n}"\n' for n in TASKS),
    "package.json": json.dumps({"workspaces": ["packages/*"], "scripts": {"test": "vitest run"}}),
    **{
        f"packages/p{n}/package.json": json.dumps({"name": f"p{n}", "scripts": {"test": "jest"}})
        for n in PACKAGES
    },
    "../.kube/config": "current-context: c0\ncontexts:\n"
    + "".join(f"- name: c{n}\n  context: {{cluster: c{n}, user: dev}}\n" for n in PACKAGES),
}
CALLS = [
    *("make test", "just test", "task test", "mise run test", "poe test"),
    *("npm test", "pnpm -r test", "kubectl apply -f k8s/", "acmectl cluster list"),
    *("python3 build.py", "tsx build.ts"),
]


def seconds(place: Scratch, argv: list[str | Path], event: bytes) -> float:
    start = time.perf_counter()
    subprocess.run(argv, input=event, cwd=place.project, env=place.env, check=True)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demur", type=Path)
    parser.add_argument("--runs", type=int, default=300)
    arguments = parser.parse_args()
    hook, results = [arguments.demur.resolve(), "hook"], []
    with scratch() as place:
        for name, text in FILES.items():
            (place.project / name).parent.mkdir(parents=True, exist_ok=True)
            (place.project / name).write_text(text)
        for command in CALLS:
            event = place.event({"tool_name": "Bash", "tool_input": {"command": command}})
            pairs = [
                (seconds(place, ["/bin/true"], b""), seconds(place, hook, event))
                for _ in range(arguments.runs)
            ]
            floor, call = map(statistics.median, zip(*pairs, strict=True))
            line = f"{command}: {call * 1000:.2f} ms, {call / floor:.2f} floors"
            results.append(judged(line, call / floor <= MOST_FLOORS))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
