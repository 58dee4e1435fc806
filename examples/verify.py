"""Checks the hash chain of a file of demur's records, without demur.

Usage: python verify.py RECORDS.jsonl
"""

from __future__ import annotations

import hashlib
import json
import sys
from typing import Any


def in_utf16_order(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """RFC 8785 sorts an object's keys by their UTF-16 code units."""
    if len(dict(pairs)) != len(pairs):
        sys.exit("a key is repeated")
    return dict(sorted(pairs, key=lambda pair: pair[0].encode("utf-16-be")))


def verify(path: str) -> str | None:
    """Returns the head of the chain, or exits with the first fault."""
    start = head = None
    valid_starts = [None]
    with open(path, "rb") as lines:
        for number, line in enumerate(lines, 1):
            record = json.loads(line, object_pairs_hook=in_utf16_order)
            if number == 1:
                start = head = record["prev"]
            if record["prev"] != head:
                sys.exit(f"line {number} does not follow the one before")
            head = record.pop("hash")
            canonical = json.dumps(record, separators=(",", ":"), ensure_ascii=False)
            if hashlib.sha256(canonical.encode()).hexdigest() != head:
                sys.exit(f"line {number} was edited")
            if "pruned" in record:
                valid_starts.append(record["pruned"]["head"])
    if start not in valid_starts:
        sys.exit("the first records are missing")
    return head


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print("intact, head", verify(sys.argv[1]))
