"""Runs each seed and program of a JSON list on standard input, and prints what each logs.

The programs can import nothing but stubs, so no command is ever started.
"""

import builtins
import contextlib
import functools
import json
import random
import sys
from collections.abc import Callable
from types import SimpleNamespace


def judge(seed: int, program: str) -> list[list[str]]:
    log: list[list[str]] = []
    callbacks: list[Callable[[], object]] = []
    dice = random.Random(seed)

    def fail() -> None:
        if dice.random() < 0.5:
            raise ValueError

    modules = {
        "os": SimpleNamespace(system=lambda line: log.append(line.split())),
        "subprocess": SimpleNamespace(run=log.append),
        "functools": functools,
    }
    names = {
        "__builtins__": vars(builtins) | {"__import__": lambda name, *_: modules[name]},
        "coin": lambda: dice.random() < 0.5,
        "fail": fail,
        "later": callbacks.append,
        "print": lambda *_: None,
    }
    code = compile(program, "program", "exec")
    # A list that the program has emptied ends it.
    with contextlib.suppress(IndexError, ValueError):
        exec(code, names)
        for callback in callbacks:
            callback()
    return log


json.dump([judge(seed, program) for seed, program in json.load(sys.stdin)], sys.stdout)
