"""Undermined for browsers."""

from typing import Final

from tui.html.games import Area, GameHtml
from tui.parts.things import Spot, Thing
from tui.undermined.present.colours import COLOURS
from tui.undermined.present.table import Card, UnderminedTable

_AREAS: Final = (
    Area("mine", "Mine", "shaft"),
    Area("cards", "Cards", "hand"),
    Area("miners", "Miners", "people"),
)


def _area_for(table: UnderminedTable) -> str:
    return "miners" if table.note is not None and table.note.kind == "recap" else "mine"


def _cards_at(table: UnderminedTable, spot: Spot) -> list[Thing]:
    if spot.kind == "player":
        return list(table.miners[int(spot.name)].cards)
    found = (card for rock in (table.roll.rocks if table.roll else ()) for card in rock.finds)
    cards = (*table.shop, *table.items, *table.treasures, *table.events, *found)
    return [card for card in cards if card.spot == spot][:1]


def _at_hand(table: UnderminedTable) -> list[Card]:
    """What a small screen keeps in sight: the cards that can be played, or else the Events."""
    if table.answering:
        return []
    if table.prompt.step != "choosing":
        return sorted(table.events, key=lambda card: not card.lit)
    return [card for card in (*table.items, *table.events) if card.spot in table.targets]


HTML: Final = GameHtml(COLOURS, "pick", "mine", _AREAS, _area_for, _cards_at, {"at_hand": _at_hand})
