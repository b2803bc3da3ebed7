"""Which build is running."""

import sys
from typing import Any

from core import chance


def compiled() -> bool:
    """Whether the hot modules are compiled. `setup.py` compiles all of them, or none."""
    return not chance.__file__.endswith(".py")


def _launcher() -> Any:
    """In a checkout's `.venv`, the module that compiles it: see `scripts/launcher.py`."""
    return sys.modules.get("undercities_launcher")


def request_compiling() -> None:
    """Bots will be needed: in a checkout, have the engines compiled in the background."""
    if _launcher() is not None:
        _launcher().request_build()


def compiled_in_new_processes() -> bool:
    return compiled() or (_launcher() is not None and _launcher().build_folder().is_dir())


def version() -> str:
    from importlib import metadata  # slow to import

    return f"{metadata.version('undercities')} ({'compiled' if compiled() else 'pure Python'})"
