"""Says what a decision is about, what a thing does, or why it can't be had."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from core.text import marks
from core.text.english import capital
from core.undermined.view.schema import CardView, Odds, PromiseView
from tui.parts.table import Detail, Subject
from tui.parts.text import Paragraph
from tui.parts.things import Spot
from tui.undermined.present.cards import PASSIVE, card_text, tint_of
from tui.undermined.present.chances import chance_text, odds_of
from tui.undermined.present.situation import Situation

_KINDS: Final = {
    "tool": "A tool mines one rock, and can be helped.",
    "explosive": "Mines rock after rock, once. No help.",
    "equipment": "Equipment serves you while you hold it.",
    "treasure item": "Its points count while you hold it.",
    "treasure": "Selling it loses its points.",
}
# The part of the rules that covers a kind of card or spot, or else a decision.
HEADINGS: Final = {
    "tool": "Items",
    "explosive": "Items",
    "equipment": "Items",
    "treasure item": "Items",
    "treasure": "Mining",
    "peril": "Mining",
    "event": "Events",
    "rock": "Mining",
    "player": "Deals and promises",
    "menu": "Your turn",
    "help": "Help",
    "react": "Events",
}


class _Line(NamedTuple):
    """A paragraph whose seats have no names yet."""

    marked: str
    tint: str = ""
    strong: bool = False


_Lines = Iterator[_Line]


class Pointing(NamedTuple):
    situation: Situation
    refused: bool  # the player has just tried to choose the thing
    brief: bool


def detail(pointing: Pointing, spot: Spot | None) -> Detail:
    situation = pointing.situation
    view, picker, paragraph = situation.view, situation.picker, situation.people.paragraph
    asking = picker.decision or view.moment
    about = asking.all_marked("about") if asking and not picker.held else []
    question = [paragraph(line, strong=True) for line in about]
    if pointing.brief and view.reacting and not picker.held:
        playable = [card for card in view.hand if picker.leading_from(Spot("card", card.number))]
        question += [
            paragraph(f"You hold {c.name}: {c.marked('text')}.", "event") for c in playable
        ]
    return Detail(
        paragraphs=_about(pointing, spot),
        flavour=_flavour(situation, spot),
        question=tuple(question),
    )


def subject(pointing: Pointing, spot: Spot | None) -> Subject:
    situation, about = pointing.situation, []
    if decision := situation.picker.decision:
        about.append(situation.people.paragraph(decision.marked("prompt"), "cursor", strong=True))
        about += map(situation.people.paragraph, decision.all_marked("about"))
    card, topic = _card_at(situation, spot), situation.picker.topic
    kind = card.kind if card else spot.kind if spot else ""
    usual = "Deals and promises" if topic else "The game in a minute"
    heading = HEADINGS.get(kind) or HEADINGS.get(topic or "", usual)
    return Subject((*about, *_about(pointing, spot)), heading)


def _about(pointing: Pointing, spot: Spot | None) -> tuple[Paragraph, ...]:
    if spot is None:
        return ()
    lines = [*_TOPICS.get(spot.kind, _option)(pointing, spot)]
    choices = pointing.situation.picker.leading_from(spot)
    if len(choices) == 1 and choices[0].preview:
        lines.append(_Line(capital(choices[0].marked("preview")), "money", strong=True))
    return tuple(pointing.situation.people.paragraph(*line) for line in lines)


def _card_at(situation: Situation, spot: Spot | None) -> CardView | None:
    on_a_card = spot is not None and spot.kind in ("card", "held")
    return situation.picker.cards.get(int(spot.name)) if spot and on_a_card else None


def _flavour(situation: Situation, spot: Spot | None) -> str:
    """The top rock has none to show, since its line would give its reward away."""
    if card := _card_at(situation, spot):
        return card.flavour
    roll = situation.view.roll
    return roll.rocks[-1].flavour if spot == Spot("rock", 1) and roll and roll.rocks else ""


def _card(pointing: Pointing, spot: Spot) -> _Lines:
    situation, view = pointing.situation, pointing.situation.view
    if (card := _card_at(situation, spot)) is None:
        return
    if view.decision is None:
        why = f"it is played {card.moment}" if card in view.hand else "you are not being asked"
        reason = why if pointing.refused else ""
    else:
        closed = card.number in view.decision.closed
        reason = view.decision.marked("closed", card.number) if closed else ""
    if reason and (pointing.refused or card.kind not in PASSIVE):
        yield _Line(f"Not now: {reason}.", "error", strong=pointing.refused)
    choices = situation.picker.leading_from(spot)
    title = choices[0].marked("title") if len(choices) == 1 else card.name
    yield _Line(f"{title}: {card_text(card)}.", tint_of(card), strong=True)
    if odds := odds_of(view, card.number):
        yield _Line(_chances(card, odds))
    elif not (reason and pointing.brief):
        yield _Line(_KINDS.get(card.kind, card.moment and f"Played {card.moment}."), "muted")


def _chances(card: CardView, odds: Odds) -> str:
    if len(odds.chances) == 1:
        return f"Chance: {chance_text(odds)}. " + (_KINDS[card.kind] if card.kind != "tool" else "")
    more = [f"{chance_text(odds, n)} with {n}" for n in range(1, min(4, len(odds.chances)))]
    return f"Chance: {chance_text(odds)} alone; helped, {', '.join(more)}."


def _player(pointing: Pointing, spot: Spot) -> _Lines:
    seat, view = int(spot.name), pointing.situation.view
    player, signals = view.players[seat], [each for each in view.signals if each.seat == seat]
    for choice in pointing.situation.picker.leading_from(spot) or signals:
        yield _Line(f"{choice.marked('title')}. {choice.marked('detail')}.", "target", strong=True)
    for promise in view.promises:
        if promise.by == seat:
            yield _Line(debt_text(promise, view.seat), "warning")
    yield _Line(
        f"{capital(marks.possessive(seat))} promises: {player.kept} kept, {player.broken} broken.",
        "muted",
    )


def debt_text(promise: PromiseView, reader: int | None) -> str:
    """It is marked."""
    debtor = "You owe" if promise.by == reader else f"{capital(marks.seat(promise.by))} owes"
    return f"{debtor} {marks.seat(promise.to)} {promise.marked('text')}."


def _rock(pointing: Pointing, spot: Spot) -> _Lines:
    yield _Line(f"The top rock takes a total of {pointing.situation.view.hardness}.", strong=True)
    yield _Line(
        "Its reward is hidden: dollars, or a find, which is a treasure or a peril.", "muted"
    )


def _option(pointing: Pointing, spot: Spot) -> _Lines:
    choices = pointing.situation.picker.leading_from(spot)
    for choice in choices[:1]:
        title = choice.marked("title") if len(choices) == 1 else str(spot.name)
        yield _Line(title, "target", strong=True)
        yield _Line(choice.marked("detail"))


_TOPICS: Final[dict[str, Callable[[Pointing, Spot], _Lines]]] = {
    "card": _card,
    "held": _card,
    "player": _player,
    "rock": _rock,
}
