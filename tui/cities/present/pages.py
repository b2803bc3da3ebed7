"""The pages on which everything public can be looked up, and the reports of productions."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final

from core.cities.view.schema import CardView, CitiesView, MetropolisView
from core.text import marks
from core.text.english import number, with_count
from tui.cities.present import boards, cards
from tui.cities.present.prompt import result
from tui.cities.present.situation import Situation
from tui.cities.present.stock import itemised, stock_text
from tui.cities.present.table import CitiesReport, PlayerFacts, ScoreRow, ScoreSheet, ScoreSource
from tui.parts.acts import Prompt
from tui.parts.text import paragraph, text_of
from tui.parts.things import Section, Spot, Thing
from tui.present import results
from tui.session.source import GameSource

_EXPLANATION: Final = text_of(
    "“If it ended now” is the points so far, one more production with its feeding, and then the "
    "final scoring, with every exchange for points made. "
    f"Resources left give {marks.points(1)} for 4."
)
_PRODUCED: Final[results.ReportFields] = {
    "final": False,
    "prompt": Prompt(
        text_of("Connected cities have produced, and eaten."), True, (results.closing("carry on"),)
    ),
    "result": (),
    "remarks": (),
    "honours": (),
}


def _seats(situation: Situation) -> list[int]:
    """The shown player first, then the others in play order."""
    return sorted(situation.view.order, key=lambda seat: seat != situation.shown)


def players(situation: Situation) -> Iterator[Section]:
    view, people = situation.view, situation.people
    yield Section("Players, in play order")
    for seat in view.order:
        player = view.players[seat]
        facts = [
            stock_text(player.stock),
            number(player.connected_cities, ("city", "cities")),
            number(player.hand_size, ("card", "cards")),
            people.role(seat),
        ]
        yield Section(figure=PlayerFacts(seat, text_of(", ".join(filter(None, facts)))))
    yield Section(paragraphs=(paragraph(people.times(), "muted"),))
    order = ", ".join(people.names[seat] for seat in view.next_order)
    next_order = paragraph(f"Next round's order as it stands: {order}", "muted")
    yield Section("Federation track", boards.track(view), (next_order,))
    for seat in _seats(situation):
        title = f"{people.whose(seat)} production, if it were now"
        yield Section(title, itemised(view.players[seat].forecast))


def all_cards(
    situation: Situation, open_hands: dict[int, list[dict[str, Any]]]
) -> Iterator[Section]:
    view, people = situation.view, situation.people
    hands = {seat: list(map(CardView.model_validate, hand)) for seat, hand in open_hands.items()}
    for seat, hand in ({view.seat or 0: view.hand} | hands).items():
        if hand:
            yield Section(f"{people.whose(seat)} hand", things=tuple(map(cards.card_thing, hand)))
    for seat in _seats(situation):
        player = view.players[seat]
        things = (*cards.in_play(player), *map(_metropolis, player.metropolises))
        yield Section(f"{people.whose(seat)} cards, on {player.board}", things=things)


def _metropolis(tile: MetropolisView) -> Thing:
    foot = f"{tile.place}, connected" if tile.connected else f"{tile.place} metropolis"
    return Thing(
        Spot("metropolis", tile.place),
        text_of(tile.name),
        text_of(tile.marked("text")),
        foot=text_of(foot),
        tint=boards.metropolis_tint(tile),
        motif="metropolis",
    )


def specials(situation: Situation) -> Iterator[Section]:
    view, supply = situation.view, situation.view.supply
    if view.contracts:
        contracts = [cards.contract_thing(contract, situation) for contract in view.contracts]
        things = tuple(replace(thing, foot=thing.short, badge=()) for thing in contracts)
        yield Section("Contracts", things=things)
    on_show = [*view.face_up_specials, *filter(None, [view.top_special])]
    yield Section("Specials: face up, and deck's top", things=tuple(map(cards.card_thing, on_show)))
    left = [
        f"{supply.ordinary_domes} ordinary domes",
        f"{'any number of' if view.goal else supply.symbiotic_domes} symbiotic domes",
        f"{supply.tunnels} tunnels",
        f"{supply.deck} cards in the deck",
    ]
    if supply.biodome:
        left.append("the biodome")
    if view.cloning:
        left.append("the cloning tile")
    yield Section("Supply", paragraphs=(paragraph(", ".join(left)),))
    played = Counter(card.name for card in view.discards)
    names = ", ".join(with_count(name, count) for name, count in played.items())
    yield Section("Discarded face up", paragraphs=(paragraph(names or "Nothing yet", "muted"),))


def scores(situation: Situation) -> Iterator[Section]:
    view, shown = situation.view, situation.shown
    yield Section("Score sheet", _score_sheet(view, _seats(situation)))
    for seat in _seats(situation):
        yield from _score_sources(situation, seat)
    for each in reversed([each for each in view.reports if not each.final]):
        yield Section(f"{each.title}: {situation.people.names[shown]}", itemised(each.items[shown]))


def _score_sources(situation: Situation, seat: int) -> Iterator[Section]:
    whose = situation.people.whose(seat)
    for scored, title in (
        (True, f"{whose} points so far"),
        (False, f"{whose} points if it ended now"),
    ):
        rows = [r for r in situation.view.score_sheet if r.scored == scored and r.points[seat]]
        for place, row in enumerate(rows):
            parts = tuple((part.label, part.points) for part in row.parts[seat])
            yield Section("" if place else title, ScoreSource(row.label, row.points[seat], parts))


def _score_sheet(view: CitiesView, seats: list[int]) -> ScoreSheet:
    scored, to_come = (
        tuple(ScoreRow(row.label, row.points) for row in view.score_sheet if row.scored == wanted)
        for wanted in (True, False)
    )
    scored += (ScoreRow("Total" if view.over else "Points so far", view.scores, is_sum=True),)
    if view.phase not in ("setup", "turns"):
        return ScoreSheet(seats, scored, (), ())
    finals = ScoreRow("If it ended now", [p.final_score for p in view.players], is_sum=True)
    return ScoreSheet(seats, scored, (*to_come, finals), _EXPLANATION)


def report(situation: Situation, source: GameSource, number: int) -> CitiesReport:
    view, found = situation.view, situation.view.reports[number]
    ranking = sorted(view.order, key=lambda seat: (seat not in view.winners, -view.scores[seat]))
    what = "final scoring" if found.final else "production"
    return CitiesReport(
        title=found.title,
        ranking=ranking,
        headings=tuple(f"{situation.people.whose(seat)} {what}" for seat in range(len(ranking))),
        items=tuple(map(itemised, found.items)),
        sheet=_score_sheet(view, ranking),
        **results.final_report(source, result(situation)) if found.final else _PRODUCED,
    )
