"""Bots. Only the names in `__all__` are public."""

from ai.bots import LEVELS, Bot, make_bot

__all__ = ["LEVELS", "Bot", "make_bot"]
