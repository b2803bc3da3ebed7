"""Which build is running."""

from importlib import metadata

from core import chance


def compiled() -> bool:
    """Whether the hot modules are compiled. `setup.py` compiles all of them, or none."""
    return not chance.__file__.endswith(".py")


def version() -> str:
    return f"{metadata.version('undercities')} ({'compiled' if compiled() else 'pure Python'})"
