"""Says what a move achieves, by playing it on a copy and comparing before with after."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Final

from core.cards import NO_CARD
from core.log import Log, all_entries
from core.text import marks
from core.text.english import listed, number, percent
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.moves import PASS, DecodedMove, Verb, decode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import Trait
from core.undermined.rules import flow, gear, mining, odds
from core.undermined.text.card_text import card_name

_BEFORE_LUCK: Final = (Step.DICE, Step.MINE, Step.ROCK, Step.REVEAL, Step.END_TURN)
_NOT_GUESSED: Final = (Step.MENU, Step.OWED_EVENT)
_MOST_RESULTS: Final = 4
_EVENT: Final = ("Event", "Events")
_USE, _ITEM = ("use", "uses"), ("item", "items")
_PRICES: Final = {Verb.DOLLARS: "you earn {} and ", Verb.SHARE: "you are promised {} and "}


def explain(state: State, seat: int, moves: Sequence[int]) -> str:
    """Only the first move counts, since what follows it depends on the rivals and the dice."""
    move, after = decode(moves[0]), _played(state, seat, moves[0])
    if after.over and after.points(seat) >= after.target:
        return "wins the game"
    # A reaction is compared with letting the moment go by.
    reacting = state.stack[-1].step is Step.REACT
    before = _played(state, seat, PASS) if reacting else state.copy(keep_log=False)
    anyway = [(entry.what, entry.seat, entry.details) for entry in all_entries(before.log)]
    news = [e for e in all_entries(after.log) if (e.what, e.seat, e.details) not in anyway]
    results = list(_purpose(state, seat, move))
    if move.verb not in (Verb.ROLL, Verb.PICK, Verb.BUY, Verb.PASS) and not after.over:
        results += _roll(before, after, seat)
    results += [*_own_things(before, after, seat), *_deeds(after, seat, news)]
    for rival in state.seats():
        results += _rivals_things(before, after, rival) if rival != seat else ()
    return "; ".join(results[:_MOST_RESULTS]) or "changes nothing for now"


def _played(state: State, seat: int, move: int) -> State:
    """As if nobody else reacted. Any further question gets its first answer."""
    after = state.copy(keep_log=False)
    after.at_table = False
    after.log = Log([])
    for each in after.players:
        each.muted = True
    after.stack = [
        frame.asking(frame.seats) if frame.step is Step.REACT else frame
        for frame in after.stack
        if frame.step is not Step.REPLY
    ]
    flow.play(after, seat, move, _BEFORE_LUCK)
    while (seats := flow.waiting(after)) and after.stack[-1].step not in _NOT_GUESSED:
        reacting = after.stack[-1].step is Step.REACT
        answer = PASS if reacting else flow.choices(after, seats[0])[0]
        flow.play(after, seats[0], answer, _BEFORE_LUCK)
    return after


def _chance(state: State, more_helpers: int = 0) -> Fraction:
    """Of mining the top rock: with the item that was picked, or else with the best tool."""
    items, miner = state.components.items, state.miner()
    tools = [
        card
        for card in miner.items
        if items[card].mines and not mining.explosive(state, card)
        if items[card].fee <= miner.dollars
    ]
    helpers = len(state.helpers) + more_helpers
    tools = tools if state.tool == NO_CARD else [state.tool]
    return max(odds.chance(state, tool, helpers) for tool in tools)


def _purpose(state: State, seat: int, move: DecodedMove) -> Iterator[str]:
    """What a move is for, where nothing that can be counted has changed yet."""
    frame, name = state.stack[-1], partial(card_name, state.components)
    if frame.step is Step.HELP:
        odds_text = f"{marks.possessive(state.active)} chance"
        alone, helped = percent(_chance(state)), percent(_chance(state, 1))
        if move.verb is Verb.PASS:
            yield f"leaves {odds_text} at {alone}, unless another helps"
        else:
            price = _PRICES.get(move.verb, "").format(marks.dollars(move.dollars))
            yield f"if you are hired, {price}{odds_text} rises from {alone} to {helped}"
    elif move.verb is Verb.ASK:
        alone, helped = percent(_chance(state)), percent(_chance(state, 1))
        yield f"a helper would raise your chance from {alone} to {helped}, and asking is free"
    elif move.verb in (Verb.ROLL, Verb.PICK):
        tool = state.tool if move.verb is Verb.ROLL else move.card
        yield f"{percent(odds.chance(state, tool, len(state.helpers)))} to mine the rock"
        if mining.explosive(state, tool):
            yield "the blast may take more rocks"
        if move.verb is Verb.PICK and tool in state.uses:
            last = state.uses[tool] == 1
            yield f"uses up {name(tool)}" if last else f"spends one of {state.uses[tool]} uses"
    elif move.verb is Verb.BUY and (item := state.components.items[move.card]).mines:
        chance = percent(odds.chance(state, move.card, 0))
        yield f"gives {chance} at this rock, against {percent(_chance(state))} with your best tool"
        yield f"has {number(item.uses, _USE)}" if item.uses else "never wears out"
    elif move.verb is Verb.DISCARD and frame.step is Step.DISCARD:
        kept = [name(card) for card in state.players[seat].hand if card != move.card]
        yield f"keeps {listed(kept)}"
    elif move.verb is Verb.PROTECT:
        yield f"escapes {name(frame.card)}"
    elif move.verb is Verb.PASS and frame.step is Step.REACT:
        yield "keeps your Events for a better moment"
    elif move.verb is Verb.PASS and frame.step is Step.PROTECT:
        yield "keeps your protection for a worse peril"
    elif move.verb in (Verb.KEEP, Verb.BREAK):
        yield "your word stays good" if move.verb is Verb.KEEP else "no bot will trust you again"


def _has_logged(state: State, what: LogKind) -> bool:
    return any(entry.what is what for entry in all_entries(state.log))


def _roll(state: State, after: State, seat: int) -> Iterator[str]:
    """Either state may have thrown dice or turned up a rock, which must not show."""
    whose = "your" if seat == state.active else marks.possessive(state.active)
    if state.roll is not None and after.roll is not None and mining.rolled(state):
        was, is_now = (roll.total() >= roll.hardness for roll in (state.roll, after.roll))
        outcome = "success" if is_now else "miss"
        if _has_logged(state, LogKind.ROLL):
            if not _has_logged(after, LogKind.ROLL):
                yield f"keeps {whose} roll, which is a {outcome}"
        elif _has_logged(after, LogKind.ROLL):
            needed = state.roll.hardness - state.roll.total() + sum(state.roll.dice)
            chance = percent(odds.at_least(len(state.roll.dice), needed))
            yield f"throws {whose} dice again, with {chance} to mine the rock"
        elif was != is_now:
            yield f"turns {whose} roll into a {outcome}"
    elif _has_logged(state, LogKind.BURY):
        if not _has_logged(after, LogKind.BURY):
            yield f"keeps a rock that gives {percent(_chance(after))}"
    elif _has_logged(after, LogKind.BURY):
        yield f"changes a rock that gives {percent(_chance(state))} for an unseen one"
    elif (before := percent(_chance(state))) != (now := percent(_chance(after))):
        yield f"{whose} chance at the rock goes from {before} to {now}"


def _own_things(state: State, after: State, seat: int) -> Iterator[str]:
    old, new = state.players[seat], after.players[seat]
    name = partial(card_name, state.components)
    if points := after.points(seat) - state.points(seat):
        short = after.target - after.points(seat)
        verb = "gains" if points > 0 else "gives up"
        yield f"{verb} {marks.points(abs(points))}, which leaves you {short} short"
    if gear.total(after, seat, Trait.PROTECTS) > gear.total(state, seat, Trait.PROTECTS):
        yield "protects you from a peril"
    lasting = [card for card in new.ongoing if card not in old.ongoing]
    lasting += [c for c in new.items if c not in old.items and state.components.items[c].traits]
    if lasting:
        yield f"{listed([name(card) for card in lasting])} works for you from now on"
    if ended := [name(card) for card in old.ongoing if card not in new.ongoing]:
        yield f"frees you of {listed(ended)}"
    if dollars := new.dollars - old.dollars:
        yield (
            f"brings {marks.dollars(dollars)}"
            if dollars > 0
            else f"costs {marks.dollars(-dollars)} of your {marks.dollars(old.dollars)}"
        )


def _deeds(after: State, seat: int, log: list[LogEntry]) -> Iterator[str]:
    name = partial(card_name, after.components)
    for entry in log:
        if entry.what is LogKind.DRAW and entry.seat == seat:
            yield f"draws {number(len(entry.details), _EVENT)}"
        elif entry.what is LogKind.WEAR and entry.details[1] > 0:
            yield f"gives {name(entry.details[0])} {number(entry.details[1], _USE)} more"
        elif entry.what is LogKind.SAFE:
            yield f"keeps {'you' if entry.seat == seat else marks.seat(entry.seat)} safe"
        elif entry.what is LogKind.RESTOCK:
            yield "puts new items in the shop"
        elif entry.what is LogKind.CANCELLED:
            yield f"stops {name(entry.details[0])}"


def _rivals_things(state: State, after: State, rival: int) -> Iterator[str]:
    old, new = state.players[rival], after.players[rival]
    losses = [marks.dollars(old.dollars - new.dollars)] if new.dollars < old.dollars else []
    for noun, had, has in (
        (("treasure", "treasures"), old.treasures, new.treasures),
        (_ITEM, old.items, new.items),
        (_EVENT, old.hand, new.hand),
    ):
        losses += [number(len(had) - len(has), noun)] if len(has) < len(had) else []
    if losses:
        yield f"takes {listed(losses)} from {marks.seat(rival)}"
    for card in (card for card in old.ongoing if card not in new.ongoing):
        yield f"ends {marks.possessive(rival)} {card_name(state.components, card)}"
    for card in (card for card in new.ongoing if card not in old.ongoing):
        yield f"{card_name(state.components, card)} stays with {marks.seat(rival)}"
