#!/usr/bin/env python3
"""Time the queries in examples/fleet on 10 million records.

    bench/fleet.py [--demur BINARY] [--records N]

The hook writes a thousand records, which load.sql takes in a hundred times over, for its rate. SQL
then copies the rows up to the full number, spread over 500 users and a year, since as JSON they
would fill 8 GB. Each query is timed in a new process. It exits 1 if one takes over 5 s.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

from scratch import Scratch, judged, scratch

ROOT = Path(__file__).resolve().parent.parent
RECIPE = ROOT / "examples/fleet"
GROW = """
CREATE TABLE grown AS SELECT r.* REPLACE (
    sha256(hash || copy) AS hash,
    time - to_minutes((hash(hash, copy) % 525600)::BIGINT) AS time,
    'user-' || hash(tool_use_id, copy) % 500 AS "user",
    'machine-' || hash(tool_use_id, copy) % 500 AS machine,
    'example.com/acme/' || hash(hash, copy) % 40 AS repository,
    session_id || copy AS session_id
) FROM range({copies}) AS copies(copy), records AS r;
DROP TABLE records;
ALTER TABLE grown RENAME TO records;
"""


def recorded(demur: Path, where: Scratch, count: int) -> list[str]:
    """Of 100 calls one is denied and two are asked about, and one of those then runs."""
    rare = {0: "git push --force", 1: "terraform destroy", 2: "npm publish"}
    for number in range(count):
        command = rare.get(number % 100, f"grep -rn item_{number} src | head -20")
        event = json.loads(where.event({"tool_name": "Bash", "tool_input": {"command": command}}))
        for name in ["PreToolUse", "PostToolUse"] if number % 100 == 1 else ["PreToolUse"]:
            text = json.dumps({**event, "hook_event_name": name, "tool_use_id": f"toolu_{number}"})
            subprocess.check_output([demur, "hook"], input=text, env=where.env, text=True)
    (file,) = (where.home / ".local/state/demur").glob("*.jsonl")
    return file.read_text().splitlines()


def timed(sql: str, where: Scratch) -> tuple[float, list[str]]:
    argv: list[str | Path] = [
        ROOT / "target/fleet/venv/bin/duckdb",
        "-bail",
        "-csv",
        where.home / "fleet.db",
    ]
    start = time.perf_counter()
    rows = subprocess.check_output(argv, input=sql, text=True).splitlines()[1:]
    return time.perf_counter() - start, rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--demur", type=Path, default=Path("target/release/demur"))
    parser.add_argument("--records", type=int, default=10_000_000)
    args = parser.parse_args()
    subprocess.run([ROOT / "tests/fleet/install"], check=True)
    with scratch() as where:
        lines = recorded(args.demur.resolve(), where, min(1000, args.records // 100))
        file = where.home / "collected/2027-01-01/all.jsonl"
        file.parent.mkdir(parents=True)
        with file.open("w") as out:
            for copy in range(100):
                for line in lines:
                    record = json.loads(line)
                    own = {key: f"{copy}{record[key]}" for key in ("hash", "tool_use_id")}
                    print(json.dumps(record | own), file=out)
        load = (RECIPE / "load.sql").read_text().replace("/var/log/demur", str(file.parent.parent))
        loaded = 100 * len(lines)
        print(f"      load.sql: {loaded / timed(load, where)[0]:,.0f} lines a second")
        timed(GROW.format(copies=-(-args.records // loaded)), where)
        total = int(timed("SELECT count(*) FROM records", where)[1][0])
        results = []
        for name in ("denials", "versions", "approved"):
            seconds, rows = timed((RECIPE / f"{name}.sql").read_text(), where)
            what = f"{name}.sql on {total:,} records: {len(rows):,} rows in {seconds:.2f} s"
            results.append(judged(what, bool(rows) and seconds <= 5))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
