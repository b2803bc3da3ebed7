"""Which build is running."""

from core import chance


def compiled() -> bool:
    """Whether the hot modules are compiled. `setup.py` compiles all of them, or none."""
    return not chance.__file__.endswith(".py")


def version() -> str:
    from importlib import metadata  # slow to import

    return f"{metadata.version('undercities')} ({'compiled' if compiled() else 'pure Python'})"
