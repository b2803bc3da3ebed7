"""What the home screen suggests playing. It is read quickly, and checked only when chosen."""

import json
import tomllib
from contextlib import suppress
from importlib import resources
from typing import Any

from core import catalog
from net.storage.content import deal_day
from net.storage.paths import data_dir


def suggestion() -> tuple[str, str] | None:
    """A label and an id, for the game that was played last. A newcomer has the guided games."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        games = json.loads((data_dir() / "history.json").read_bytes())["games"]
        game = catalog.game_info(games[-1]["game"]).name
        return _after([played for played in games if played["game"] == game], game)
    return None


def _after(games: list[dict[str, Any]], game: str) -> tuple[str, str]:
    """The deal of the day, and then challenges and even games in turn."""
    today = deal_day.today().isoformat()
    if all(played.get("day") != today for played in games):
        return "Next: the deal of the day", f"daily:{game}"
    won = {played["challenge"] for played in games if played.get("medal")}
    text = (resources.files("core") / game / "challenges.toml").read_text("utf-8")
    left = [each["name"] for each in tomllib.loads(text)["challenge"] if each["name"] not in won]
    if left and not games[-1].get("medal"):
        return f"Next: the challenge {left[0]}", f"challenges:{left[0]}"
    return "Next: an even game against bots", f"match:{game}"
