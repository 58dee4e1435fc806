import fcntl
import os
import socket
import struct
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from machine import Machine

GET_FLAGS, SET_FLAGS, UP = 0x8913, 0x8914, 0x1
INTERFACE_REQUEST = struct.Struct("16sH22x")


@pytest.fixture(scope="session", autouse=True)
def loopback_only() -> None:
    """Brings up the new namespace's loopback, and refuses to run outside one."""
    with socket.socket() as control:
        for _, name in socket.if_nameindex():
            reply = fcntl.ioctl(control, GET_FLAGS, INTERFACE_REQUEST.pack(name.encode(), 0))
            if INTERFACE_REQUEST.unpack(reply)[1] & UP:
                pytest.exit("start these tests with tests/e2e/run, which takes them offline")
        fcntl.ioctl(control, SET_FLAGS, INTERFACE_REQUEST.pack(b"lo", UP))


@pytest.fixture
def machine() -> Iterator[Machine]:
    with tempfile.TemporaryDirectory(prefix="demur-e2e-") as root:
        yield Machine(Path(root).resolve(), Path(os.environ["DEMUR"]), Path(os.environ["CLAUDE"]))
