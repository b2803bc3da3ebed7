"""CURVE keys on disk: the host's, each client's, and those of the hosts that a client has met."""

from __future__ import annotations

import hashlib
import itertools
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import zmq
from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from net.codes import new_code
from net.protocol import KEY_PATTERN
from net.storage.paths import data_dir, private_dir, replace_file
from net.transport.address import Address

Key = Annotated[str, Field(pattern=KEY_PATTERN)]


class Identity(BaseModel):
    public: Key
    secret: Key
    code: str = Field(default_factory=new_code)  # a host's default join code

    @classmethod
    def new(cls) -> Identity:
        public, secret = zmq.curve_keypair()
        return cls(public=public.decode(), secret=secret.decode())


def _identity(path: Path) -> Identity:
    try:
        if not path.exists():
            replace_file(path, Identity.new().model_dump_json().encode())
        return Identity.model_validate_json(path.read_bytes())
    except ValidationError:
        raise ValueError(f"{path} is damaged: restore it, or delete it to get a new key") from None
    except OSError as error:
        raise ValueError(f"{path} can't be used: {error.strerror}") from None


def browser_identity(folder: Path) -> Identity:
    """A browser guest has a data folder of its own, with one key whatever name it takes."""
    return _identity(folder / "keys" / "browser.json")


def host_identity() -> Identity:
    with _keys_locked():
        return _identity(private_dir("keys") / "host.json")


def _key_stem(name: str, watching: bool) -> str:
    digest = hashlib.sha256(name.casefold().encode()).hexdigest()[:12]
    return f"{'onlooker' if watching else 'player'}-{digest}"


def holds(name: str, public: str) -> bool:
    """Whether a key is one that this name plays with here."""
    paths = private_dir("keys").glob(f"{_key_stem(name, watching=False)}-*.json")
    return any(_identity(path).public == public for path in paths)


def player_keys() -> set[str]:
    """The public keys that anyone joins with from here. One that can't be read is left out."""
    found = set()
    folder = data_dir() / "keys"
    for path in [*folder.glob("player-*.json"), *folder.glob("onlooker-*.json")]:
        with suppress(ValueError):
            found.add(_identity(path).public)
    return found


def _lock(path: Path) -> FileLock | None:
    """The lock on a key, unless a running client holds it."""
    lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    except OSError as error:
        raise ValueError(f"{lock.lock_file} can't be used: {error.strerror}") from None
    return lock


@contextmanager
def _keys_locked() -> Iterator[None]:
    """So that no key is made twice, or passed over because its lock is just being tried."""
    folder = private_dir("keys")
    try:
        with FileLock(folder / "keys.lock"):
            yield
    except OSError as error:
        raise ValueError(f"{folder} can't be used: {error.strerror}") from None


def _key_paths(name: str, watching: bool) -> Iterator[Path]:
    folder, stem = private_dir("keys"), _key_stem(name, watching)
    return (folder / f"{stem}-{number}.json" for number in itertools.count(1))


def free_identities(name: str) -> list[Identity]:
    """The keys that this name has played with, and that no running client holds."""
    found = []
    with _keys_locked():
        for path in itertools.takewhile(Path.exists, _key_paths(name, watching=False)):
            if lock := _lock(path):
                lock.release()
                found.append(_identity(path))
    return found


def claim_identity(
    name: str, watching: bool = False, other_than: Collection[str] = ()
) -> tuple[Identity, FileLock]:
    """The first of this name's keys that no running client holds, until the lock is released.

    So a client that restarts is the same player, and a second one at the same time is another.
    Onlookers have keys of their own, so that watching never takes a seat back.
    """
    with _keys_locked():
        for path in _key_paths(name, watching):
            if lock := _lock(path):
                with ExitStack() as unless_taken:
                    unless_taken.callback(lock.release)
                    if (identity := _identity(path)).public not in other_than:
                        unless_taken.pop_all()
                        return identity, lock
    raise AssertionError


def _known(address: Address) -> Path:
    return private_dir("keys") / f"met-{hashlib.sha256(str(address).encode()).hexdigest()[:16]}.key"


def has_changed(address: Address, key: str) -> bool:
    """Whether the host at this address had another key when it was last joined."""
    try:
        return _known(address).read_bytes() != key.encode()
    except OSError:
        return False


def has_met(key: str) -> bool:
    """Whether a host with this key has been joined before, at any address."""
    for path in private_dir("keys").glob("met-*.key"):
        with suppress(OSError):
            if path.read_bytes() == key.encode():
                return True
    return False


def remember(address: Address, key: str) -> None:
    """Store a host's key. A known key is not written again, so a full disk keeps no player out."""
    try:
        if not _known(address).exists() or has_changed(address, key):
            replace_file(_known(address), key.encode())
    except OSError as error:
        raise ValueError(f"{_known(address)} can't be written: {error.strerror}") from None
