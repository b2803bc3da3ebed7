"""Standing orders: what a player can leave, and how they answer the questions out of turn."""

from collections.abc import Callable, Mapping
from typing import Final

from core.text import marks
from core.undermined.model.components import Event
from core.undermined.model.moves import PASS, Verb, decode, encode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import HIGHEST_PRICE, Aim, Deal, Moment, Pledge
from core.undermined.rules import flow, promises
from core.undermined.text import card_text
from core.undermined.view import moments
from core.views import Order

Given = Mapping[str, str]  # the orders' values, by id

_PRICE, _WHOM, _NEW_EVENTS = "price", "whom", "events"
_NEVER, _KEEP, _USEFUL, _ANYONE, _NO_WINNER = "never", "keep", "useful", "anyone", "no-winner"
_DEFAULTS: Final = {_PRICE: "2", _WHOM: _NO_WINNER, _NEW_EVENTS: _USEFUL}
_WAYS: Final = {_USEFUL: "when it plainly helps me", _KEEP: "only when I say"}
_AIMS_AT_A_RIVAL: Final = (Aim.OTHER, Aim.ANYONE, Aim.LEADER, Aim.MINER, Aim.UNHIT)


def _value(given: Given, id: str) -> str:
    return given.get(id) or _DEFAULTS.get(id) or _value(given, _NEW_EVENTS)


def _event_id(card: int) -> str:
    return f"event-{card}"


def describe(state: State, seat: int, given: Given) -> list[Order]:
    def order(id: str, label: str, help: str, texts: dict[str, str]) -> Order:
        values, value = list(texts), _value(given, id)
        return Order(
            id=id, label=label, help=help, values=values, texts=[*texts.values()], value=value
        )

    prices = {_NEVER: "I never help", "0": "nothing"}
    prices |= {str(dollars): marks.dollars(dollars) for dollars in range(1, HIGHEST_PRICE + 1)}
    near = marks.points(moments.NEAR_THE_TARGET)
    found = [
        order(
            _PRICE,
            "Your price for help",
            "The miner must have it. Promised help is free.",
            prices,
        ),
        order(
            _WHOM,
            "Whom you help",
            f"A likely winner is within {near} of the target.",
            {_NO_WINNER: "all but likely winners", _ANYONE: "anyone"},
        ),
        order(_NEW_EVENTS, "Play Events", "For those with no order of their own.", _WAYS),
    ]
    for card in state.players[seat].hand:
        if (event := state.components.events[card]).moment is not Moment.TURN:
            text = f"{card_text.card_text(state.components, card)}."
            label = f"Play {card_text.card_name(state.components, card)}"
            found.append(order(_event_id(card), label, text, _WAYS | _rivals(state, seat, event)))
    return found


def _rivals(state: State, seat: int, event: Event) -> dict[str, str]:
    if event.aim not in _AIMS_AT_A_RIVAL or not moments.is_hostile(event):
        return {}
    others = [other for other in range(len(state.players)) if other != seat]
    return {_ANYONE: "against anyone"} | {str(o): f"against {marks.seat(o)}" for o in others}


def answer(state: State, seat: int, given: Given) -> int | None:
    """Of a seat that is asked. On its own turn, orders cover only the moments for Events."""
    step = state.stack[-1].step
    if step not in _ANSWERS or (seat == state.active and step is not Step.REACT):
        return None
    return _ANSWERS[step](state, seat, flow.choices(state, seat), given)


def _price(state: State, given: Given) -> int | None:
    """None if the miner gets no help."""
    spurned = _value(given, _WHOM) == _NO_WINNER and moments.is_near_the_target(state, state.active)
    return None if spurned or _value(given, _PRICE) == _NEVER else int(_value(given, _PRICE))


def _help(state: State, seat: int, moves: list[int], given: Given) -> int:
    price = _price(state, given)
    if price == 0 or promises.find(state, Pledge.HELP, seat, state.active):
        return encode(Verb.HELP)
    asking = PASS if price is None else encode(Verb.DOLLARS, state.active, price)
    return asking if asking in moves else PASS


def _verdict(state: State, seat: int, moves: list[int], given: Given) -> int:
    """A proposal waits, unless it is for help with this roll. Then it must meet the price."""
    if encode(Verb.MUTE) in moves:
        return encode(Verb.MUTE)
    deal, price = state.stack[-1].deal, _price(state, given)
    assert deal is not None
    for_cash = deal == Deal(seat, deal.dollars, help=True)
    return encode(Verb.ACCEPT) if for_cash and price is not None and deal.dollars >= price else PASS


def _reaction(state: State, seat: int, moves: list[int], given: Given) -> int:
    for play in (move for move in map(decode, moves) if move.verb is Verb.PLAY):
        event, way = state.components.events[play.card], _value(given, _event_id(play.card))
        if way == _USEFUL:
            wanted = moments.serves(state, seat, event, play.aim)
        else:
            victim = moments.victim(state, seat, event, play.aim)
            wanted = victim is not None and way in (_ANYONE, str(victim))
        if wanted:
            return play.number
    return PASS


def _first(state: State, seat: int, moves: list[int], given: Given) -> int:
    """That uses a protection, and keeps a promise of an Event if that can be done."""
    return moves[0]


def _least_loss(state: State, seat: int, moves: list[int], given: Given) -> int:
    components = state.components

    def worth(move: int) -> tuple[int, int]:
        card = decode(move).card
        if item := components.items.get(card):
            return item.points, item.price
        if treasure := components.treasures.get(card):
            return treasure.points, treasure.value
        return _event_id(card) in given, 0

    return min(moves, key=worth)


_ANSWERS: Final[dict[Step, Callable[[State, int, list[int], Given], int]]] = {
    Step.HELP: _help,
    Step.DEAL: _verdict,
    Step.REACT: _reaction,
    Step.KNOCK: lambda *_: PASS,
    Step.OWED_EVENT: _first,
    Step.PROTECT: _first,
    Step.DEBT: _least_loss,
    Step.LOSE_TREASURE: _least_loss,
    Step.DISCARD: _least_loss,
    Step.LOSE_ITEM: _least_loss,
    Step.LIMIT: _least_loss,
}
