"""Undermined! Pairadice City: its entry in the catalog. The engine loads when a game starts."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from core.awards import AwardRule
from core.catalog import GameInfo, Option, OptionValue
from core.game import Game

if TYPE_CHECKING:
    from core.packs.schema import PackSpec
    from core.text.english import Noun
    from core.views import CardGroup


def _options(players: int) -> tuple[Option, ...]:
    return (
        Option("target", "Points to win", "A higher target makes a longer game.", (12, 15, 18)),
        Option(
            "gold",
            "Gold rocks",
            "Shuffles in harder rocks that pay better. They suit larger tables.",
            (False, True),
        ),
        Option(
            "first",
            "First player",
            "A player's number: by tradition, whoever was last underground.",
            ("random", *range(1, players + 1)),
        ),
    )


def _start(players: int, seed: int, values: Mapping[str, OptionValue], pack: str | None) -> Game:
    from core.undermined.game import Undermined
    from core.undermined.pack.schema import PACKS
    from core.undermined.rules.setup import set_up

    first = None if values["first"] == "random" else int(values["first"]) - 1
    target, gold = int(values["target"]), bool(values["gold"])
    return Undermined(
        set_up(PACKS.from_source(pack), players, seed, target=target, gold=gold, first=first)
    )


def _load(data: dict[str, Any]) -> Game:
    from core.undermined.game import Undermined
    from core.undermined.save import load

    return Undermined(load(data))


def _progress(state: dict[str, Any], pack: str) -> tuple[int, list[int], bool]:
    points = _card_points(pack)
    held = [player["treasures"] + player["items"] for player in state["players"]]
    scores = [sum(points[card] for card in cards) for cards in held]
    return max(0, state["turn"] - 1) // len(scores) + 1, scores, state["over"]


@lru_cache(maxsize=128)  # each challenge has a pack of its own
def _card_points(pack: str) -> dict[int, int]:
    from core.undermined.pack.schema import PACKS

    components = PACKS.from_source(pack)
    return {
        number: card.points for number, card in (components.items | components.treasures).items()
    }


def _browse(source: str | None) -> list[CardGroup]:
    from core.undermined.pack.schema import PACKS
    from core.undermined.text.card_list import card_groups

    return card_groups(PACKS.from_source(source))


def _schema() -> type[PackSpec]:
    from core.undermined.pack.schema import UnderminedPack

    return UnderminedPack


def _counts() -> dict[str, Noun]:
    from core.undermined.view.score_sheet import COUNTS

    return {word: noun for word, (noun, _) in COUNTS.items()}


GAME = GameInfo(
    name="undermined",
    title="Undermined! Pairadice City",
    blurb="Roll dice, blast rock and haggle for treasure in a Wild West mine.",
    players=range(2, 7),
    default_players=4,
    awards=(
        AwardRule("Snake oil", "broke", "broke {} promises"),
        AwardRule("Good neighbour", "helper-roll", "helped {} times"),
        AwardRule("Hard luck", "hit", "suffered {} perils"),
        AwardRule("Troublemaker", "play", "played {} Events"),
        AwardRule("Rock breaker", "mine", "mined {} rocks"),
        AwardRule("Big spender", "buy", "bought {} items"),
        AwardRule("Butterfingers", "fail", "failed {} rolls"),
    ),
    options=_options,
    start=_start,
    load=_load,
    progress=_progress,
    card_groups=_browse,
    schema=_schema,
    counts=_counts,
)
