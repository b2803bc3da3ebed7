"""A real `uc-host` that serves browsers on loopback."""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.net.hosting import TIMEOUT
from tests.test_commands import LOCAL, command, started

CODE = "KELP42"


class WebHost:
    def __init__(self, process):
        self.process = process
        self.join = next(line for line in process.stdout if "uc-join" in line).strip()
        self.link = next(line for line in process.stdout if "http://" in line).strip()
        self.port = urlsplit(self.link).port
        self.origin = f"http://127.0.0.1:{self.port}"

    def guests(self):
        """The ids of the guests' processes."""
        return [
            guest
            for child in children(self.process.pid)
            for guest in children(child)
            if b"guest_app" in read(guest, "cmdline")
        ]


def read(process, name):
    """A file about a process; it is empty once that has ended."""
    try:
        return Path(f"/proc/{process}/{name}").read_bytes()
    except OSError:
        return b""


def children(process):
    return [int(child) for child in read(process, f"task/{process}/children").split()]


@contextmanager
def web_host(arguments="undermined --seats 3", port=0):
    line = command(f"uc-host {arguments} {LOCAL} --port 0 --code {CODE} --web {port}")
    with started(line, stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace") as process:
        try:
            yield WebHost(process)
        finally:
            process.terminate()
            process.wait(TIMEOUT)
