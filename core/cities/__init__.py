"""Underwater Cities: its entry in the catalog. The engine loads only when a game starts."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from core.awards import AwardRule
from core.catalog import GameInfo, Option, OptionValue
from core.game import Game

if TYPE_CHECKING:
    from core.packs.schema import PackSpec
    from core.text.english import Noun
    from core.views import CardGroup


def _options(players: int) -> tuple[Option, ...]:
    solo = players == 1
    return (
        Option(
            "boards",
            "Player boards",
            "Advanced boards add surcharges and sites that multiply production.",
            ("advanced",) if solo else ("basic", "advanced"),
        ),
        Option(
            "contracts",
            "Contracts",
            "Three public goals, each with a reward for the first to meet it.",
            (False,) if solo else (False, True),
        ),
        Option(
            "biodome",
            "Biodome",
            "The first to connect three cities gets a start city that never eats.",
            (False, True),
        ),
        Option(
            "draft",
            "Assistant draft",
            "Each player picks a different assistant, in place of the Personal Assistant.",
            (False, True),
            partial(_draft_problem, players),
        ),
    )


def _draft_problem(players: int, pack: str) -> str:
    """One more than there are players, so that the last to pick has a choice too."""
    count = _assistants_in(pack)
    if count > players:
        return ""
    return f"needs {players + 1} assistants in the pack's [[draft]], and it has {count}"


@lru_cache(maxsize=8)
def _assistants_in(pack: str) -> int:
    return len(json.loads(pack).get("draft", ()))


def _start(players: int, seed: int, values: Mapping[str, OptionValue], pack: str | None) -> Game:
    from core.cities.game import Cities
    from core.cities.pack.schema import PACKS
    from core.cities.rules.setup import set_up

    return Cities(
        set_up(
            PACKS.from_source(pack),
            players,
            seed,
            advanced=values["boards"] == "advanced",
            contracts=bool(values["contracts"]),
            biodome=bool(values["biodome"]),
            draft=bool(values["draft"]),
        )
    )


def _load(data: dict[str, Any]) -> Game:
    from core.cities.game import Cities
    from core.cities.save import load

    return Cities(load(data))


def _progress(state: dict[str, Any], pack: str) -> tuple[int, list[int], bool]:
    from core.cities.model.terms import POINTS, Phase

    scores = [player["stock"][POINTS] for player in state["players"]]
    return state["round"], scores, state["phase"] == Phase.OVER


def _browse(source: str | None) -> list[CardGroup]:
    from core.cities.pack.schema import CitiesPack
    from core.cities.text.card_list import card_groups
    from core.packs.loader import built_in_data

    if source is None:
        pack = CitiesPack.model_validate(built_in_data("cities"))
    else:
        pack = CitiesPack.model_validate_json(source)
    return card_groups(pack.compile(with_boards=False))


def _schema() -> type[PackSpec]:
    from core.cities.pack.schema import CitiesPack

    return CitiesPack


def _counts() -> dict[str, Noun]:
    from core.cities.model.terms import Count
    from core.cities.text.phrases import COUNT_NAMES

    return {what.value: COUNT_NAMES[what] for what in Count if what is not Count.TRACK}


GAME = GameInfo(
    name="cities",
    title="Underwater Cities",
    blurb="Build, link and feed a nation on the sea floor.",
    players=range(1, 5),
    default_players=3,
    awards=(
        AwardRule("Master builder", "build", "built {} times"),
        AwardRule("Chief engineer", "upgrade", "made {} upgrades"),
        AwardRule("Government's favourite", "contract", "met {} contracts"),
        AwardRule("Diplomat", "advance", "advanced {} times"),
        AwardRule("Collector", "special", "took {} Specials"),
        AwardRule("Busy hands", "use", "used action cards {} times"),
    ),
    options=_options,
    start=_start,
    load=_load,
    progress=_progress,
    card_groups=_browse,
    schema=_schema,
    counts=_counts,
)
