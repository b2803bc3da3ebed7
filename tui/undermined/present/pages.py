"""The pages on which everything public can be looked up, and the results."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from core.text import marks
from core.text.english import number, with_count
from core.undermined.model import terms
from core.undermined.view.schema import CardView
from tui.parts.text import paragraph, text_of
from tui.parts.things import Section, Spot, Thing
from tui.present import results
from tui.session.source import GameSource
from tui.undermined.present.cards import card_thing, tint_of
from tui.undermined.present.detail import debt_text
from tui.undermined.present.prompt import result
from tui.undermined.present.situation import Situation
from tui.undermined.present.table import Discards, Standing, UnderminedReport


def players(situation: Situation) -> Iterator[Section]:
    view, people = situation.view, situation.people
    yield Section(paragraphs=(paragraph(people.times(), "muted"),))
    for seat, player in enumerate(view.players):
        facts = [
            marks.points(view.scores[seat]),
            marks.dollars(player.dollars),
            f"{len(player.items)} of {player.item_limit} items",
            number(player.hand_size, ("Event", "Events")),
            people.role(seat),
        ]
        word = [f"Promises: {player.kept} kept, {player.broken} broken."]
        owed = [promise for promise in view.promises if promise.by == seat]
        word += [debt_text(each, view.seat) for each in owed]
        paragraphs = (
            paragraph(", ".join(filter(None, facts))),
            people.paragraph(" ".join(word), "muted"),
        )
        cards = [*player.items, *player.ongoing, *player.treasures]
        yield Section(people.names[seat], None, paragraphs, tuple(map(card_thing, cards)))


def all_cards(
    situation: Situation, open_hands: dict[int, list[dict[str, Any]]]
) -> Iterator[Section]:
    view, piles = situation.view, situation.view.piles
    hands = {seat: list(map(CardView.model_validate, hand)) for seat, hand in open_hands.items()}
    for seat, hand in ({view.seat or 0: view.hand} | hands).items():
        if hand:
            title = f"{situation.people.whose(seat)} Events"
            yield Section(title, things=tuple(map(card_thing, hand)))
    left = [f"{piles.rocks} rocks, {piles.finds} finds, {piles.shop} items, {piles.events} Events."]
    left += [f"Rocks at the bottom: {', '.join(map(str, piles.buried))}."] if piles.buried else []
    yield Section("Left in the decks", paragraphs=tuple(map(paragraph, left)))
    mined = ", ".join(piles.all_marked("rock_discards")) or "None yet"
    yield Section("Rocks mined", paragraphs=(paragraph(mined, "muted"),))
    copies = Counter(card.name for card in piles.discards)
    one_of_each = {card.name: card for card in piles.discards}.values()
    discards = tuple(_discarded(card, copies[card.name]) for card in one_of_each)
    yield Section("Discarded face up", Discards(discards))


@lru_cache(maxsize=512)
def _discarded(card: CardView, copies: int) -> Thing:
    name, text = with_count(card.name, copies), card.marked("text")
    return Thing(Spot("card", card.number), text_of(name), text_of(text), tint=tint_of(card))


def aid(situation: Situation) -> Iterator[Section]:
    """The whole game on one page."""
    wage, fee = marks.dollars(terms.WAGE), marks.dollars(terms.SKIP_FEE)
    parts = {
        "Goal": [
            f"Be the first to {marks.points(situation.view.target)}, or lead if the finds end."
        ],
        "Your turn": [
            f"1. You get {wage} and an Event.",
            f"2. Sell treasures. Buy one item. Skip the rock for {fee}.",
            "3. Pick a tool. Ask for help: each helper adds a die, for a price.",
            f"4. Roll {terms.DICE} dice and add the tool. Reach the rock's number to mine it.",
        ],
        "Costs and yields": [
            "A rock gives dollars or finds: treasures, or perils.",
            "An explosive mines rock after rock, once and without help.",
            f"You can hold {terms.ITEM_LIMIT} items. Events are free.",
            "A bill that you can't pay takes treasures, with no change.",
        ],
        "Scoring": ["The ★ on treasures and items that you hold. Dollars only break ties."],
    }
    for title, lines in parts.items():
        yield Section(title, paragraphs=tuple(map(paragraph, lines)))


def report(situation: Situation, source: GameSource) -> UnderminedReport:
    view, roll = situation.view, situation.view.roll
    fields = results.final_report(source, result(situation))
    if max(view.scores) < view.target:
        tie = paragraph("The last find is out. A tie goes to the richer player.", "muted")
        fields["remarks"] += (tie,)
    roll_title = ""
    if roll is not None and roll.turn == view.turn and roll.rocks:
        roll_title = "The winning roll" if roll.miner in view.winners else "The last roll"
    standings = [
        Standing(
            seat,
            view.scores[seat],
            player.dollars,
            tuple(card_thing(card) for card in (*player.treasures, *player.items) if card.points),
        )
        for seat, player in enumerate(view.players)
    ]
    standings.sort(key=lambda each: (each.seat not in view.winners, -each.score))
    return UnderminedReport(
        title="The mine closes", roll_title=roll_title, standings=tuple(standings), **fields
    )
