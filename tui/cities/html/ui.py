"""Underwater Cities for browsers."""

from typing import Final

from tui.cities.html import floor
from tui.cities.present import sites
from tui.cities.present.colours import COLOURS
from tui.cities.present.table import CitiesTable
from tui.html.games import Area, GameHtml
from tui.parts.things import Spot, Thing

_AREAS: Final = (
    Area("slots", "Slots", "slots"),
    Area("floor", "Floor", "dome"),
    Area("cards", "Cards", "hand"),
    Area("players", "Players", "people"),
)


def _area_for(table: CitiesTable) -> str | None:
    """While the others move, it is their boards."""
    kinds = {spot.kind for spot in table.targets}
    recapping = table.note is not None and table.note.kind == "recap"
    if recapping or table.marks_own_pieces or "site" in kinds:
        return "floor"
    if table.asks_for_slot or (table.targets and table.from_hand):
        return "slots"
    return None if table.targets or table.last_mover in (None, table.seat) else "players"


def _cards_at(table: CitiesTable, spot: Spot) -> list[Thing]:
    played = filter(None, (board.last_card for board in table.boards))
    cards = (*table.hand, *table.in_play, *table.specials, *played)
    return [card for card in cards if card.spot == spot][:1]


HTML: Final = GameHtml(
    COLOURS,
    "city",
    "sea-floor",
    _AREAS,
    _area_for,
    _cards_at,
    {
        "city_box": floor.city_box,
        "metropolis_boxes": floor.METROPOLISES,
        "tubes": floor.tubes,
        "city_text": sites.city_text,
        "tunnel_text": sites.tunnel_text,
        "floor_text": sites.floor_text,
    },
)
