"""Puts effects into words. Cards have no written text, so text and effect can't disagree."""

from collections.abc import Callable
from typing import Any, Final

from core.cities.model import effects
from core.cities.model.board import Site
from core.cities.model.components import Card, Contract, Metropolis
from core.cities.model.effects import Effect, Needs
from core.cities.model.terms import (
    BUILDINGS,
    CITIES,
    STRUCTURES,
    UPGRADE_PRICE,
    Count,
    Goods,
    Kind,
    Occasion,
    Piece,
)
from core.english import Noun, capital, listed, number, one

_GOODS: Final[tuple[Noun, ...]] = (
    ("credit", "credits"),
    ("kelp", "kelp"),
    ("steelplast", "steelplast"),
    ("science", "science"),
    ("biomatter", "biomatter"),
    ("point", "points"),
)
_SHORT_GOODS: Final[tuple[Noun, ...]] = (
    *_GOODS[:2],
    ("steel", "steel"),
    ("sci", "sci"),
    ("bio", "bio"),
    ("pt", "pts"),
)
CARD: Final = ("card", "cards")
PIECE_NAMES: Final[dict[Piece, Noun]] = {
    Piece.CITY: ("ordinary city", "ordinary cities"),
    Piece.SYMBIOTIC: ("symbiotic city", "symbiotic cities"),
    Piece.TUNNEL: ("tunnel", "tunnels"),
    Piece.FARM: ("farm", "farms"),
    Piece.PLANT: ("desal plant", "desal plants"),
    Piece.LAB: ("lab", "labs"),
}
CITY: Final = ("city", "cities")
_GROUPS: Final[dict[tuple[Piece, ...], Noun]] = {
    CITIES: CITY,
    STRUCTURES: ("structure", "structures"),
    BUILDINGS: ("building", "buildings"),
}


def _regular(noun: str) -> Noun:
    return noun, noun + "s"


_COUNTS: Final[dict[Count, Noun]] = {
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
}


def amounts(goods: Goods, nouns: tuple[Noun, ...] = _GOODS) -> list[str]:
    return [number(amount, noun) for amount, noun in zip(goods, nouns, strict=True) if amount]


def goods_text(goods: Goods) -> str:
    """`1 credit and 2 kelp`."""
    return listed(amounts(goods)) or "nothing"


def change_text(goods: Goods, short: bool = False) -> str:
    """`+1 credit, -2 kelp`."""
    each = amounts(goods, _SHORT_GOODS if short else _GOODS)
    return ", ".join(text if text[0] == "-" else f"+{text}" for text in each) or "nothing"


def count_name(what: Count) -> str:
    return _COUNTS[what][1]


def needs_text(needs: Needs) -> str:
    return listed([number(least, _COUNTS[what]) for what, least in needs])


def _pieces(pieces: tuple[Piece, ...]) -> Noun:
    nouns = []
    for group, noun in _GROUPS.items():
        if set(group) <= set(pieces):
            nouns.append(noun)
            pieces = tuple(piece for piece in pieces if piece not in group)
    nouns += [PIECE_NAMES[piece] for piece in pieces]
    return listed([n[0] for n in nouns], "or"), listed([n[1] for n in nouns], "or")


def _up_to(times: int, noun: Noun) -> str:
    return one(noun[0]) if times == 1 else f"up to {number(times, noun)}"


def gain_text(effect: effects.Gain, multiple: int = 1) -> str:
    """A gain that is had so many times over, without what it counts."""
    words = []
    if any(effect.goods):
        words.append("gain " + goods_text(tuple(amount * multiple for amount in effect.goods)))
    if effect.cards:
        words.append("draw " + number(effect.cards * multiple, CARD))
    if effect.steps:
        words.append(f"advance {effect.steps * multiple}")
    return ", ".join(words)


def _gain(effect: effects.Gain) -> str:
    if effect.per is None:
        return gain_text(effect)
    noun = _COUNTS[effect.per]
    unit = noun[0] if effect.every == 1 else number(effect.every, noun)
    return f"{gain_text(effect)} per {unit}" + (f" (max {effect.most}×)" if effect.most else "")


def _trade(effect: effects.Trade) -> str:
    limit = f" (max {effect.times}×)" if effect.times > 1 else ""
    return f"pay {goods_text(effect.price)} to {gain_text(effect.reward)}{limit}"


def _build(effect: effects.Build) -> str:
    verb = "build and upgrade" if effect.upgraded else "build"
    text = f"{verb} {_up_to(effect.times, _pieces(effect.pieces))}"
    if effect.expansion:
        text += " on an expansion site"
    if effect.free:
        return f"{text} for free"
    return f"{text} for {goods_text(effect.discount)} less" if any(effect.discount) else text


def _upgrade(effect: effects.Upgrade) -> str:
    text = f"upgrade {_up_to(effect.times, _pieces(effect.pieces))}"
    if not any(effect.price):
        return f"{text} for free"
    return f"{text} for {goods_text(effect.price)}" + (" each" if effect.times > 1 else "")


def _borrow(effect: effects.Borrow) -> str:
    state = {None: None, True: "taken", False: "free"}[effect.taken]
    adjectives = " ".join(filter(None, [state, effect.colour])) or "coloured"
    return f"do the action of {one(adjectives)} slot"


def _pick(effect: effects.Pick) -> str:
    names = [noun[1] for noun, among in zip(_GOODS, effect.among, strict=True) if among]
    return f"gain {effect.count} different: {listed(names, 'or')}"


def _either(effect: effects.Either) -> str:
    sides = [_nested(side) for side in effect.sides]
    if all(side.startswith("gain ") and not {",", "and", "per"} & _words(side) for side in sides):
        return "gain " + listed([side.removeprefix("gain ") for side in sides], "or")
    return ", or ".join(sides)


def _words(text: str) -> set[str]:
    return set(text.replace(",", " ,").split())


def _nested(effect: Effect) -> str:
    several = isinstance(effect, effects.All | effects.Either)
    return f"({effect_text(effect)})" if several else effect_text(effect)


_TEXTS: Final[dict[type[Effect], Callable[[Any], str]]] = {
    effects.Gain: _gain,
    effects.Trade: _trade,
    effects.Build: _build,
    effects.Upgrade: _upgrade,
    effects.UseAction: lambda _: "use an action card",
    effects.ReadyAction: lambda _: "make a used action card usable again",
    effects.TakeSpecial: lambda _: "take a Special card",
    effects.Borrow: _borrow,
    effects.All: lambda effect: "; ".join(map(_nested, effect.parts)),
    effects.Either: _either,
    effects.Pick: _pick,
    effects.If: lambda effect: f"if you have {needs_text(effect.needs)}, {_nested(effect.then)}",
}


def effect_text(effect: Effect) -> str:
    return _TEXTS[type(effect)](effect)


def short_text(effect: Effect) -> str:
    """A slot's action in a few words, for a narrow column."""
    match effect:
        case effects.Gain(per=None):
            gains = amounts(effect.goods, _SHORT_GOODS) + amounts((effect.cards,), (CARD,))
            if len(gains) > 2 and len({gain.split()[0] for gain in gains}) == 1:
                gains = ["/".join([gains[0], *[gain.split()[1] for gain in gains[1:]]])]
            words = [" ".join(f"+{gain}" for gain in gains)] if gains else []
            return ", ".join(words + ([f"advance {effect.steps}"] if effect.steps else []))
        case effects.Build(free=False, expansion=False) if not any(effect.discount):
            noun = _pieces(effect.pieces)
            built = noun[0] if effect.times == 1 else number(effect.times, noun)
            return "build+upgrade" if effect.upgraded else built
        case effects.Upgrade() if effect.price == UPGRADE_PRICE and effect.pieces == STRUCTURES:
            return number(effect.times, ("upgrade", "upgrades"))
        case effects.UseAction():
            return "action card"
        case effects.TakeSpecial():
            return "Special"
        case effects.Pick():
            return f"+{effect.count} different resources"
        case effects.All() | effects.Either():
            joint = ", " if isinstance(effect, effects.All) else " or "
            return joint.join(map(short_text, effect.inside()))
    return effect_text(effect)


def costs_text(costs: dict[Piece, Goods]) -> str:
    names = {piece: PIECE_NAMES[piece][0].removeprefix("ordinary ") for piece in costs}
    return " ".join(
        f"{capital(names[piece])}: {', '.join(amounts(cost, _SHORT_GOODS)) or 'free'}."
        for piece, cost in costs.items()
    )


def _permanent(card: Card) -> str:
    ability = card.ability
    if ability.hand:
        return f"your hand limit is {ability.hand} higher"
    if ability.occasion is None:
        return f"{_pieces(ability.pieces)[1]} cost you {goods_text(ability.discount)} less"
    piece = one(_pieces(ability.pieces)[0]) if ability.pieces else ""
    when = {
        Occasion.BUILD: f"build {piece}",
        Occasion.UPGRADE: f"upgrade {piece}",
        Occasion.CONNECT_CITY: "connect a city",
        Occasion.CONNECT_METROPOLIS: "connect a metropolis",
        Occasion.SLOT: f"use a {ability.colour} slot",
        Occasion.ADVANCE: "advance",
    }[ability.occasion]
    return f"whenever you {when}: {effect_text(card.effect)}"


def _as_production(effect: Effect) -> str:
    return effect_text(effect).replace("gain ", "produce ")


def card_text(card: Card) -> str:
    if card.kind is Kind.PERMANENT:
        return capital(_permanent(card))
    if card.kind is Kind.PRODUCTION:
        return capital(_as_production(card.effect))
    if card.kind is Kind.SCORING:
        text = effect_text(card.effect).replace("to gain", "for").removeprefix("gain ")
        return f"At the end: {text}"
    return capital(effect_text(card.effect))


def metropolis_text(tile: Metropolis) -> str:
    sentences = []
    if tile.connect:
        sentences.append(f"On connection: {effect_text(tile.connect)}.")
    if tile.production:
        sentences.append(f"Once connected: {_as_production(tile.production)}.")
    if tile.scoring:
        sentences.append(f"At the end, if both its tunnels are built: {effect_text(tile.scoring)}.")
    return " ".join(sentences)


def contract_text(contract: Contract) -> str:
    return f"First to have {needs_text(contract.needs)}: {effect_text(contract.reward)}"


def site_text(site: Site) -> str:
    """What is printed on a site, if anything."""
    notes = []
    if site.bonus:
        notes.append(f"bonus: {gain_text(site.bonus)}")
    if any(site.surcharge):
        notes.append(f"costs {goods_text(site.surcharge)} more")
    if site.factor > 1:
        notes.append(f"produces ×{site.factor}")
    return "; ".join(notes)
