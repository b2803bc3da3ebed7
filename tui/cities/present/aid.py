"""The player aid: the whole game on one page, with the figures taken from the rules."""

from collections.abc import Iterator
from typing import Final

from core.cities.model import terms
from core.cities.model.terms import Good, Goods, Piece
from core.text.english import listed
from tui.cities.present.situation import Situation
from tui.cities.present.stock import amount
from tui.cities.present.table import Price, Prices
from tui.parts.text import paragraph, text_of
from tui.parts.things import Section

_NAMES: Final = {
    Piece.CITY: "City",
    Piece.SYMBIOTIC: "Symbiotic",
    Piece.TUNNEL: "Tunnel",
    Piece.FARM: "Farm",
    Piece.PLANT: "Desal",
    Piece.LAB: "Lab",
}


def _amounts(goods: Goods) -> list[str]:
    return [amount(goods[good], good.name.lower()) for good in Good if goods[good]]


def cost_of(piece: int) -> str:
    """It is marked."""
    return listed(_amounts(terms.COSTS[piece]))


def _price(piece: Piece) -> Price:
    goods = (terms.COSTS[piece], terms.YIELDS.get(piece), terms.UPGRADE_YIELDS.get(piece))
    return Price(
        _NAMES[piece], *(text_of(" ".join(_amounts(each or terms.NOTHING))) for each in goods)
    )


def sections(situation: Situation) -> Iterator[Section]:
    goal = f"The most points after {terms.ROUNDS} rounds of {terms.TURNS_PER_ROUND} turns wins."
    if (solo := situation.view.goal) is not None and not situation.in_challenge:
        goal = f"Reach {solo.points} points and {solo.cities} connected cities."
    turn = "Play a card on a free slot, and do the slot. If their colours match, do the card too."
    yield Section("Goal and turn", paragraphs=(paragraph(f"{goal} {turn}"),))
    upgrade = listed(_amounts(terms.UPGRADE_PRICE))
    notes = f"An upgrade costs {upgrade}. Biomatter can replace kelp or steelplast."
    yield Section("Costs and yields", Prices(tuple(map(_price, Piece))), (paragraph(notes),))
    rounds = listed([str(end) for end in situation.view.era_ends])
    feeding = (
        f"After rounds {rounds}, all that is connected yields. Each city then eats "
        f"{amount(1, 'kelp')}, or else {amount(1, 'biomatter')}, or you lose "
        f"{amount(terms.HUNGER_POINTS, 'points')}."
    )
    yield Section("Production and feeding", paragraphs=(paragraph(feeding),))
    cities = listed([str(points) for points in terms.CITY_POINTS], "or")
    scoring = (
        f"A connected city: {cities} points, for 0 to 3 kinds of building. Then the brown "
        f"metropolis, cards, and 1 per {terms.LEFTOVERS_PER_POINT} resources."
    )
    yield Section("Final scoring", paragraphs=(paragraph(scoring),))
