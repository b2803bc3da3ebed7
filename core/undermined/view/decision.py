"""Puts a seat's decision into words: what is asked, and what each move would do."""

from collections.abc import Callable
from typing import Any, Final

from core.log import all_entries
from core.text import marks
from core.text.english import capital, number, percent
from core.undermined.model.log import LogKind
from core.undermined.model.moves import DecodedMove, Verb, decode, encode
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import SKIP_FEE, Deal, ItemKind, Moment, Pledge, Stage
from core.undermined.rules import deals, flow, gear, odds, promises, reactions, turn
from core.undermined.text import card_text, reasons
from core.undermined.text.card_text import card_name
from core.undermined.view import deal_form, moments, previews
from core.undermined.view.schema import Choice, Decision, Interruption

Fields = dict[str, Any]  # the fields of a `Choice`

_INTERRUPTIONS: Final = {
    Verb.STOP_WAITING: ("Stop waiting", "Go on with the offers that are in"),
    Verb.RETRACT: ("Withdraw the offer", "It still counts as one of your proposals"),
}


def build(state: State, seat: int) -> Decision | None:
    moves = flow.choices(state, seat)
    if not moves:
        return None
    frame = state.stack[-1]
    choices = [_choice(state, seat, move) for move in moves]
    prompt, *about = _PROMPTS[frame.step](state, frame, seat)
    return Decision(
        topic=frame.step.value,
        prompt=prompt,
        about=about,
        choices=choices,
        usual=_usual(state, seat, moves),
        closed=reasons.closed(state, seat, {choice.card for choice in choices}),
        serves=moments.serving(state, seat, moves) if frame.step is Step.REACT else [],
        at_stake=frame.step is Step.REACT and moments.goes_against(state, seat),
    )


def signals(state: State, seat: int) -> list[Choice]:
    found = []
    for move in flow.signals(state, seat):
        verb, other = decode(move).verb, decode(move).seat
        title = f"Ask to deal with {marks.seat(other)}" if verb is Verb.KNOCK else "Withdraw"
        detail = f"You {'will be' if verb is Verb.KNOCK else 'are to be'} called on their turn"
        found.append(Choice(move=move, title=title, label=title, detail=detail, seat=other))
    return found


def interruption(state: State, seat: int) -> Interruption | None:
    if (move := flow.interruption(state, seat)) is None:
        return None
    verb, then = decode(move).verb, []
    title, detail = _INTERRUPTIONS[verb]
    if verb is Verb.STOP_WAITING:
        ahead = state.copy(False)
        while ahead.stack[-1].step is not Step.MENU:
            ahead.stack.pop()
        moves = [m for m in flow.choices(ahead, seat) if decode(m).verb in (Verb.ROLL, Verb.HIRE)]
        then = [_choice(ahead, seat, each) for each in moves]
    own = Choice(move=move, title=title, label=title, detail=detail, stop=True)
    return Interruption(choice=own, then=then)


def describe(state: State, seat: int, move: int) -> tuple[str, str]:
    """Its title and its detail."""
    choice = _choice(state, seat, move)
    return choice.marked("title"), choice.marked("detail")


def _choice(state: State, seat: int, move: int) -> Choice:
    frame, parts = state.stack[-1], decode(move)
    describe_move = _CHOICES.get(parts.verb, _price if frame.step is Step.HELP else _term)
    fields = describe_move(state, frame, seat, parts)
    usual = {"label": fields["title"], "preview": previews.preview(state, seat, parts)}
    usual["verb"] = parts.verb.name.lower()
    return Choice(move=move, ends_turn=parts.verb is Verb.ROLL, **usual | fields)


def _usual(state: State, seat: int, moves: list[int]) -> int:
    """The move to preselect: the first, or the best tool that costs nothing to use."""
    step = state.stack[-1].step
    if step is Step.HELP and promises.find(state, Pledge.HELP, seat, state.active):
        return encode(Verb.HELP)
    if step is not Step.MENU or state.stage >= Stage.PICKED:
        return moves[0]
    tools = [decode(move).card for move in moves if decode(move).verb is Verb.PICK]
    items = state.components.items
    plain = [card for card in tools if items[card].kind is ItemKind.TOOL and not items[card].fee]
    return encode(Verb.PICK, max(plain, key=lambda card: odds.chance(state, card, 0)))


def _chance(state: State, more_helpers: int = 0) -> str:
    return percent(odds.chance(state, state.tool, len(state.helpers) + more_helpers))


def _sides(state: State, deal: Deal, seat: int) -> list[str]:
    sides = (("give", seat), ("get", deals.partner_of(state, deal, seat)))
    held = state.miner().items
    return [
        f"You {verb} {card_text.side_text(state.components, deal, who, held)}."
        for verb, who in sides
    ]


def _named(state: State, card: int) -> str:
    return f"{card_name(state.components, card)}: {card_text.card_text(state.components, card)}."


def _cause(state: State, card: int, reader: int) -> str:
    """An Event's text speaks to its player, so here it is worded for whom it has hit."""
    components = state.components
    if card not in components.events:
        return _named(state, card)
    plays = [e for e in all_entries(state.log) if e.what is LogKind.PLAY and e.details[0] == card]
    if not plays:  # the game keeps no log
        return f"That is because of {card_name(components, card)}."
    text = card_text.played_text(
        components.events[card], plays[-1].seat, plays[-1].details[1], reader
    )
    return f"{card_name(components, card)}: {text}."


def _menu(state: State, frame: Frame, seat: int) -> list[str]:
    if state.stage < Stage.BOUGHT:
        return ["Your turn. Shop if you like, then pick a tool."]
    if state.stage < Stage.PICKED:
        return ["Pick a tool to mine with."]
    if any(deals.stands(state, offer) for offer in state.offers):
        return [f"Hire help, haggle, or roll at {_chance(state)}."]
    if state.stage is Stage.PICKED and deals.may_be_helped(state):
        return [f"Roll at {_chance(state)}, or ask for help."]
    return [f"Roll, with a chance of {_chance(state)}."]


def _help(state: State, frame: Frame, seat: int) -> list[str]:
    owed = promises.find(state, Pledge.HELP, seat, state.active)
    return [
        f"{capital(marks.seat(state.active))} asks for help"
        + (": you promised it." if owed else "."),
        f"Your die would take them from {_chance(state)} to {_chance(state, 1)}.",
        "Roll a 1, and you share any peril.",
    ]


def _react(state: State, frame: Frame, seat: int) -> list[str]:
    moment = moments.view(state, seat)
    question = "Answer it?" if frame.moment is Moment.ANSWER else "Play an Event?"
    return [f"{moment.marked('text')} {question}", *moment.all_marked("about")]


def _verdict(state: State, frame: Frame, seat: int) -> list[str]:
    assert frame.deal is not None
    partner = deals.partner_of(state, frame.deal, seat)
    cards = [_named(state, card) for card in frame.deal.items]
    return [
        f"{capital(marks.seat(partner))} offers a deal.",
        *_sides(state, frame.deal, seat),
        *cards,
    ]


def _draft(state: State, frame: Frame, seat: int) -> list[str]:
    assert frame.deal is not None
    return ["Add a term, or send the deal.", *_sides(state, frame.deal, seat)]


def _share(state: State, frame: Frame, seat: int) -> list[str]:
    promise = promises.share_due(state, frame)
    return [
        f"You promised {marks.seat(promise.to)} {marks.dollars(promise.dollars)} on success. Pay?"
    ]


def _loss(what: str) -> Callable[[State, Frame, int], list[str]]:
    def prompt(state: State, frame: Frame, seat: int) -> list[str]:
        text = what.format(
            events=number(frame.amount, card_text.EVENT),
            due=marks.dollars(frame.amount - frame.covered),
        )
        return [text, _cause(state, frame.card, seat)] if frame.card >= 0 else [text]

    return prompt


_PROMPTS: Final[dict[Step, Callable[[State, Frame, int], list[str]]]] = {
    Step.MENU: _menu,
    Step.KNOCK: lambda state, frame, _: [
        f"You asked to deal with {marks.seat(state.active)}. Now you can."
    ],
    Step.HELP: _help,
    Step.DRAFT: _draft,
    Step.DEAL: _verdict,
    Step.REACT: _react,
    Step.OWED_EVENT: lambda state, frame, _: [
        f"You promised an Event for {marks.possessive(state.active)} roll."
    ],
    Step.OWED_SHARE: _share,
    Step.PROTECT: _loss("A peril! Use your protection?"),
    Step.DEBT: _loss("You are short of dollars: cover {due} with a treasure. No change!"),
    Step.LOSE_TREASURE: _loss("Pick a treasure to give up."),
    Step.DISCARD: _loss("Discard {events}."),
    Step.LOSE_ITEM: _loss("Pick an item to give up."),
    Step.LIMIT: lambda state, frame, seat: [
        f"You may hold {gear.limit(state, seat)} items. Pick one to discard."
    ],
}
_PASSES: Final = {
    Step.HELP: ("Refuse", "Stay out of it"),
    Step.DEAL: ("Decline", "No deal"),
    Step.PROTECT: ("Suffer it", "Keep your protection for worse"),
    Step.OWED_SHARE: ("Put it off", "You can't pay yet: it falls due at your next success"),
    Step.KNOCK: ("Never mind", ""),
    Step.REACT: ("Pass", "Let this moment go by"),
}


def _breaking(state: State, frame: Frame, seat: int) -> bool:
    return frame.step is Step.HELP and bool(promises.find(state, Pledge.HELP, seat, state.active))


def _pass(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    title, detail = _PASSES[frame.step]
    detail = "This breaks your promise" if _breaking(state, frame, seat) else detail
    return {"title": title, "detail": detail, "stop": True}


def _on_card(title: str) -> Callable[[State, Frame, int, DecodedMove], Fields]:
    def fields(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
        text = card_text.card_text(state.components, move.card)
        return {
            "title": f"{title} {card_name(state.components, move.card)}",
            "detail": text,
            "card": move.card,
        }

    return fields


def _buy(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    fields = _on_card("Buy")(state, frame, seat, move)
    return fields | {
        "title": f"{fields['title']} for {marks.dollars(gear.price(state, seat, move.card))}"
    }


def _play(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    fields = _on_card("Play")(state, frame, seat, move)
    aim = card_text.aim_text(state.components, state.components.events[move.card], seat, move.aim)
    on_a_card = state.components.events[move.card].aim in reactions.CARD_AIMS
    fields["seat"] = None if on_a_card else move.aim
    return fields | {"title": fields["title"] + aim, "label": capital(aim.strip() or "on yourself")}


def _hire(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    offer = turn.offer_from(state, move.seat)
    assert offer is not None
    price = card_text.side_text(state.components, offer, seat, offer.items)
    title, detail = (
        f"Take {marks.possessive(move.seat)} help",
        f"For {price}: chance {_chance(state, 1)}",
    )
    in_short = card_text.price_label(state.components, offer, seat, reader=seat)
    label = f"Hire {marks.seat(move.seat)}: {in_short}"
    return {"title": title, "label": label, "detail": detail, "seat": move.seat}


def _propose(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    start = frame.deal or (turn.offer_from(state, move.seat) if frame.step is Step.MENU else None)
    label = "Counter" if start else "Offer a deal"
    return {
        "title": f"{label} to {marks.seat(move.seat)}"
        if not start
        else f"Counter {marks.seat(move.seat)}",
        "label": label,
        "detail": "Name other terms" if start else "Dollars and items now, promises later",
        "seat": move.seat if frame.step is Step.MENU else None,
        "form": deal_form.build(state, seat, move.seat, start),
    }


def _price(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    owing = _breaking(state, frame, seat)
    if move.verb is Verb.HELP:
        return {
            "title": "Help for free",
            "label": "For free",
            "detail": "Keep your word" if owing else "Ask nothing",
        }
    offer = deals.with_term(state, Deal(seat), move)
    price = card_text.side_text(state.components, offer, state.active, offer.items)
    group = {Verb.DOLLARS: "For cash", Verb.SHARE: "A share"}.get(move.verb, "A favour")
    labels = {Verb.OWE_HELP: "Help back", Verb.OWE_EVENT: "An Event"}
    label = marks.dollars(move.dollars) if move.dollars else labels.get(move.verb, price)
    later = "Only a promise: they may break it" if offer.promises else "Paid before the roll"
    detail = "This breaks your promise" if owing else later
    return {
        "title": f"Help for {price}",
        "label": label,
        "detail": detail,
        "group": group,
        "dollars": move.dollars,
    }


def _term(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    group = deal_form.field_label(state, seat, move.number)
    label = deal_form.term_text(state, seat, move.number)
    return {"title": f"{group}: {label}", "label": label, "group": group}


def _keep(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    due, dollars = promises.share_due(state, frame).dollars, state.players[seat].dollars
    short = f"You have only {marks.dollars(dollars)}: it costs a treasure and its points"
    return {
        "title": "Keep your word",
        "detail": f"Pay {marks.dollars(due)}" if dollars >= due else short,
    }


def _break(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    forced = frame.step is Step.OWED_EVENT and len(flow.choices(state, seat)) == 1
    why = "You hold no Event that boosts a roll" if forced else "Everyone will see it, and remember"
    return {"title": "Break your word", "detail": why}


def _mute(state: State, frame: Frame, seat: int, move: DecodedMove) -> Fields:
    if frame.step is Step.DEAL:
        return {"title": "Answer on my turn", "detail": "The offer waits, and the game goes on"}
    detail = "Don't stop for me until my next turn"
    return {"title": "Pass until my turn", "detail": detail, "label": "Pass on all for now"}


def _plain(
    title: str, detail: str, label: str = ""
) -> Callable[[State, Frame, int, DecodedMove], Fields]:
    return lambda *_: {"title": title, "detail": detail, "label": label or title}


_CHOICES: Final[dict[Verb, Callable[[State, Frame, int, DecodedMove], Fields]]] = {
    Verb.PASS: _pass,
    Verb.SWAP: _plain("Swap Events", "Discard 2 and draw 1"),
    Verb.SELL: lambda *about: _on_card("Sell")(*about) | {"risky": True},
    Verb.BUY: _buy,
    Verb.SKIP: _plain(
        f"Skip the rock for {marks.dollars(SKIP_FEE)}",
        "It goes to the bottom; shopping ends",
        f"Skip rock {marks.dollars(SKIP_FEE)}",
    ),
    Verb.PICK: _on_card("Mine with"),
    Verb.ASK: _plain("Ask for help", "Each helper adds a die. Everyone names a price"),
    Verb.HIRE: _hire,
    Verb.ROLL: lambda state, *_: {"title": "Roll", "detail": f"The chance is {_chance(state)}"},
    Verb.PLAY: _play,
    Verb.MUTE: _mute,
    Verb.DISCARD: _on_card("Give up"),
    Verb.PROTECT: _on_card("Use"),
    Verb.KEEP: _keep,
    Verb.BREAK: _break,
    Verb.PROPOSE: _propose,
    Verb.ACCEPT: _plain("Accept", "What is due now changes hands"),
    Verb.SEND: _plain("Send the deal", ""),
}
