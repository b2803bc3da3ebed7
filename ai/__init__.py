"""Bots. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from ai.levels import LEVELS

__all__ = ["LEVELS", "Bot", "make_bot"]

if TYPE_CHECKING:
    from ai.bots import Bot, make_bot
else:

    def __getattr__(name: str) -> object:
        """The search is slow to import, and the home screen needs only the levels."""
        if name not in __all__:
            raise AttributeError(f"module 'ai' has no attribute {name!r}")
        from ai import bots

        return getattr(bots, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
