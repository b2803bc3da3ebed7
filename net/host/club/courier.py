"""Has each notice delivered by a process of its own, so that none holds a game up."""

import importlib.util
import json
import logging
import subprocess
import sys
from collections.abc import Callable, Mapping
from typing import Final, NamedTuple, Protocol

from net.storage.club import notices
from net.storage.club.database import Database
from net.storage.club.services import Service

_log = logging.getLogger(__name__)

_COMMAND: Final = (sys.executable, "-P", "-m", "net.host.club.delivery")


class Delivery(NamedTuple):
    number: int  # of the notice, which whoever delivers it marks as sent
    url: str
    title: str
    body: str


class Attempt(Protocol):
    def poll(self) -> int | None:
        """None while it runs, and 0 once the notice has been delivered."""


def in_a_process(delivery: Delivery) -> Attempt:
    """It gets the address through a pipe, since others can read a command line."""
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    assert child.stdin is not None
    with child.stdin:
        child.stdin.write(json.dumps(delivery).encode())
    return child


def check(services: Mapping[str, Service]) -> None:
    """Raises `ValueError` unless Apprise is there, and knows each address."""
    if not services:
        return
    if importlib.util.find_spec("apprise") is None:
        raise ValueError("notices need Apprise: install Undercities with its extra, [notices]")
    urls = json.dumps({name: service.url for name, service in services.items()})
    answer = subprocess.run((*_COMMAND, "--check"), input=urls.encode(), capture_output=True)
    if answer.returncode:
        raise ValueError("Apprise can't be loaded: install Undercities' extra [notices] again")
    if unknown := json.loads(answer.stdout):
        raise ValueError(f"Apprise can't use the address that services.toml has for {unknown[0]}")


class Courier:
    """Each service gets one notice at a time, so one that hangs delays no other."""

    def __init__(
        self,
        db: Database,
        services: Mapping[str, Service],
        link: str = "",
        deliver: Callable[[Delivery], Attempt] = in_a_process,
    ) -> None:
        self.services = services
        self.link = link  # for browsers, without the club's code
        self._db, self._deliver = db, deliver
        self._attempts: dict[str, Attempt] = {}
        self._failing: set[str] = set()

    def tick(self, now: float) -> None:
        for name, service in self.services.items():
            if name in self._attempts and not self._has_ended(name):
                continue
            if notice := notices.take_next(self._db, name, now):
                body = service.text_for(notice.handle, f"{notice.body} {self.link}".strip())
                delivery = Delivery(
                    notice.number, service.url_for(notice.handle), notice.title, body
                )
                try:
                    self._attempts[name] = self._deliver(delivery)
                except OSError as error:
                    _log.warning("A notice could not be sent off: %s.", error.strerror)

    def _has_ended(self, name: str) -> bool:
        if (status := self._attempts[name].poll()) is None:
            return False
        del self._attempts[name]
        if status and name not in self._failing:
            _log.warning("A notice was not taken by %s. It is tried again later.", name)
        self._failing.add(name) if status else self._failing.discard(name)
        return True
