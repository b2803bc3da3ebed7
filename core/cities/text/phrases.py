"""The words for goods, pieces, counts and places, from which all other text is built."""

from typing import Final

from core.cities.model import effects
from core.cities.model.board import CITY_NAMES, NODE_NAMES, Site
from core.cities.model.components import Card, Slot
from core.cities.model.effects import Needs
from core.cities.model.state import Player
from core.cities.model.terms import (
    BIOMATTER,
    BUILDINGS,
    CITIES,
    KELP,
    STEELPLAST,
    STRUCTURES,
    TRACK_END,
    TUNNEL,
    Count,
    Good,
    Goods,
    Piece,
    space_at,
    times,
)
from core.text import marks
from core.text.english import Noun, capital, listed, number

GOODS_NAMES: Final[tuple[Noun, ...]] = (
    ("credit", "credits"),
    ("kelp", "kelp"),
    ("steelplast", "steelplast"),
    ("science", "science"),
    ("biomatter", "biomatter"),
    ("point", "points"),
)


SHORT_GOODS_NAMES: Final[tuple[Noun, ...]] = (
    *GOODS_NAMES[:2],
    ("steel", "steel"),
    ("sci", "sci"),
    ("bio", "bio"),
    ("pt", "pts"),
)


CARD: Final = ("card", "cards")


PIECE_NAMES: Final[dict[int, Noun]] = {
    Piece.CITY: ("ordinary city", "ordinary cities"),
    Piece.SYMBIOTIC: ("symbiotic city", "symbiotic cities"),
    Piece.TUNNEL: ("tunnel", "tunnels"),
    Piece.FARM: ("farm", "farms"),
    Piece.PLANT: ("desal plant", "desal plants"),
    Piece.LAB: ("lab", "labs"),
}


ANY_CITY: Final = ("city", "cities")


_GROUPS: Final[dict[tuple[Piece, ...], Noun]] = {
    CITIES: ANY_CITY,
    STRUCTURES: ("structure", "structures"),
    BUILDINGS: ("building", "buildings"),
}


def _regular(noun: str) -> Noun:
    return noun, noun + "s"


COUNT_NAMES: Final[dict[Count, Noun]] = {
    Count.CITY: ("connected city", "connected cities"),
    Count.SYMBIOTIC: PIECE_NAMES[Piece.SYMBIOTIC],
    Count.VARIED_CITY: ("city with 3 building kinds", "cities with 3 building kinds"),
    Count.METROPOLIS: ("connected metropolis", "connected metropolises"),
    Count.TUNNEL: PIECE_NAMES[Piece.TUNNEL],
    Count.FARM: PIECE_NAMES[Piece.FARM],
    Count.PLANT: PIECE_NAMES[Piece.PLANT],
    Count.LAB: PIECE_NAMES[Piece.LAB],
    Count.BUILDING: _GROUPS[BUILDINGS],
    Count.UPGRADED_TUNNEL: _regular("upgraded tunnel"),
    Count.UPGRADED_FARM: _regular("upgraded farm"),
    Count.UPGRADED_PLANT: _regular("upgraded desal plant"),
    Count.UPGRADED_LAB: _regular("upgraded lab"),
    Count.UPGRADED_BUILDING: _regular("upgraded building"),
    Count.UPGRADE: _regular("upgraded structure"),
    Count.PAIR: _regular("upgraded pair"),
    Count.ACTION_CARD: _regular("action card"),
    Count.PERMANENT_CARD: _regular("permanent card"),
    Count.PRODUCTION_CARD: _regular("production card"),
    Count.SPECIAL: _regular("paid Special"),
    Count.CITY_TUNNEL: ("tunnel beside a city", "tunnels beside a city"),
    Count.UPGRADE_SET: ("set of 4 different upgrades", "sets of 4 different upgrades"),
    Count.TRACK: ("step on the track", "steps on the track"),
}


GOODS: Final = tuple(good.name.lower() for good in Good)  # as a span refers to them


def card_name(card: Card) -> str:
    return marks.card(card.name, card.number)


def slot_name(slot: Slot) -> str:
    return marks.slot(slot.name)


def city_name(site: int) -> str:
    return marks.site(CITY_NAMES[site])


def amounts(goods: Goods, nouns: tuple[Noun, ...] = GOODS_NAMES, gain_sign: str = "") -> list[str]:
    return [
        marks.amount((gain_sign if count > 0 else "") + number(count, noun), good)
        for count, noun, good in zip(goods, nouns, GOODS, strict=True)
        if count
    ]


def goods_text(goods: Goods) -> str:
    """`1 credit and 2 kelp`."""
    return listed(amounts(goods)) or "nothing"


def change_text(goods: Goods, short: bool = False) -> str:
    """`+1 credit, -2 kelp`."""
    return ", ".join(amounts(goods, SHORT_GOODS_NAMES if short else GOODS_NAMES, "+")) or "nothing"


def needs_text(needs: Needs) -> str:
    return listed([_need_text(what, least) for what, least in needs])


def _need_text(what: Count, least: int) -> str:
    if what is Count.TRACK:
        return f"a marker on space {space_at(least)}{' or further' if least < TRACK_END else ''}"
    return number(least, COUNT_NAMES[what])


def pieces_name(pieces: tuple[Piece, ...]) -> Noun:
    nouns = []
    for group, noun in _GROUPS.items():
        if set(group) <= set(pieces):
            nouns.append(noun)
            pieces = tuple(piece for piece in pieces if piece not in group)
    nouns += [PIECE_NAMES[piece] for piece in pieces]
    return listed([n[0] for n in nouns], "or"), listed([n[1] for n in nouns], "or")


def gain_text(effect: effects.Gain, multiple: int = 1) -> str:
    """A gain, times `multiple`, without the words for what it counts."""
    words = []
    if any(effect.goods):
        words.append("gain " + goods_text(tuple(amount * multiple for amount in effect.goods)))
    if effect.cards:
        words.append("draw " + number(effect.cards * multiple, CARD))
    if effect.steps:
        words.append(f"advance {effect.steps * multiple}")
    return ", ".join(words)


def short_goods_text(goods: Goods) -> str:
    """`1 credit 2 steel`."""
    return " ".join(amounts(goods, SHORT_GOODS_NAMES))


def short_gain_text(effect: effects.Gain, sign: str = "+") -> str:
    """`+1 credit +2 steel, advance 1`, without the words for what it counts."""
    gained = amounts(effect.goods, SHORT_GOODS_NAMES, sign)
    if effect.cards:
        gained.append(marks.amount(sign + number(effect.cards, CARD), "cards"))
    words = [" ".join(gained)] if gained else []
    if effect.steps:
        words.append(f"advance {marks.amount(str(effect.steps), 'steps')}")
    return ", ".join(words)


def costs_text(costs: dict[Piece, Goods]) -> str:
    names = {piece: PIECE_NAMES[piece][0].removeprefix("ordinary ") for piece in costs}
    return " ".join(
        f"{capital(names[piece])}: {', '.join(amounts(cost, SHORT_GOODS_NAMES)) or 'free'}."
        for piece, cost in costs.items()
    )


def site_text(site: Site) -> str:
    """What is printed on a site, if anything."""
    notes = []
    if site.bonus:
        notes.append(f"bonus: {gain_text(site.bonus)}")
    if any(site.surcharge):
        notes.append(f"costs {goods_text(site.surcharge)} more")
    if site.factor > 1:
        notes.append(
            f"{'a symbiotic city ' if site.name in CITY_NAMES else ''}produces ×{site.factor}"
        )
    if any(site.produces):
        notes.append(f"adds {goods_text(site.produces)} to production")
    return "; ".join(notes)


def site_label(site: Site) -> str:
    """The same in a few words, to tell a building site from the others at its city."""
    notes = [short_gain_text(site.bonus)] if site.bonus else []
    notes += [f"×{site.factor}"] if site.factor > 1 else []
    notes += [f"{short_goods_text(site.produces)} an era"] if any(site.produces) else []
    notes += [short_goods_text(times(site.surcharge, -1))] if any(site.surcharge) else []
    return ", ".join(notes)


def place_name(player: Player, piece: int, site: int) -> str:
    """Where a piece stands: `at B2`, or `from B2 to C3`."""
    name = player.board.sites[piece].each[site].name
    if piece != TUNNEL:
        return f"at {marks.site(name)}"
    a, b = player.board.layout.links[site]
    end = CITY_NAMES[b] if b < len(CITY_NAMES) else f"the {NODE_NAMES[b]} metropolis"
    return marks.mark(f"from {CITY_NAMES[a]} to {end}", "site", name)


def shortage_text(player: Player, cost: Goods, building: bool = False) -> str:
    """What the player is short of, after biomatter has stood in where it may."""
    short = [max(0, need - have) for need, have in zip(cost, player.stock, strict=True)]
    spare = max(0, player.stock[BIOMATTER] - cost[BIOMATTER]) if building else 0
    for good in (STEELPLAST, KELP):
        covered = min(spare, short[good])
        short[good] -= covered
        spare -= covered
    more = [f"{n} more {noun[n != 1]}" for n, noun in zip(short, GOODS_NAMES, strict=True) if n]
    return f"needs {listed(more)}"
