"""A game as versioned JSON, and back. It carries its content, so later card changes can't hurt."""

from __future__ import annotations

import json
from typing import Annotated, Any, Final, NamedTuple, cast

from pydantic import Field, NonNegativeInt, PositiveInt

from core.cards import NO_CARD
from core.chance import Chance
from core.dumps import (
    MISFIT,
    DumpFormat,
    Indexes,
    OptionalIndex,
    SaveModel,
    as_record,
    fields_of,
    fill,
    log_as_json,
)
from core.log import Audience, Log
from core.seats import NOBODY
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.state import Frame, Player, Roll, State, Step
from core.undermined.model.terms import (
    DICE,
    MAX_PLAYERS,
    Deal,
    Moment,
    Pledge,
    Promise,
    Stage,
    WaitingOffer,
)
from core.undermined.pack.schema import PACKS
from core.undermined.rules import flow, gear
from core.undermined.text import log_text
from core.undermined.view import build


def _add_at_table(dump: dict[str, Any]) -> None:
    dump["state"]["at_table"] = False


def _add_play_over_days(dump: dict[str, Any]) -> None:
    dump["state"] |= {"over_days": False, "waiting_offers": []}


FORMAT: Final = DumpFormat("undermined", upgrades=[_add_at_table, _add_play_over_days])


_Pairs = tuple[tuple[int, int], ...]
_Promise = Annotated[tuple[Pledge, int, int, int], as_record(Promise)]
_Deal = Annotated[tuple[int, int, tuple[int, ...], tuple[_Promise, ...], bool], as_record(Deal)]
_WaitingOffer = Annotated[tuple[int, _Deal, tuple[int, ...]], as_record(WaitingOffer)]
_Roll = Annotated[
    tuple[int, int, int, int, tuple[int, ...], _Pairs, int, bool, tuple[int, ...], _Pairs],
    as_record(Roll),
]

_LogEntry = Annotated[
    tuple[LogKind, int, Audience, int, tuple[int, ...], _Deal | None], as_record(LogEntry)
]


class _Player(SaveModel):
    dollars: NonNegativeInt
    items: Indexes
    treasures: Indexes
    hand: Indexes
    shed: Indexes
    ongoing: Indexes
    kept: NonNegativeInt
    broken: NonNegativeInt
    muted: bool
    knock: OptionalIndex


class _Frame(NamedTuple):
    step: Step
    seat: int
    card: int
    first: int
    second: int
    seats: tuple[int, ...]
    replies: _Pairs
    moment: Moment
    deal: _Deal | None
    answering: _Deal | None


class _State(SaveModel):
    chance: NonNegativeInt
    target: PositiveInt
    players: list[_Player] = Field(min_length=2, max_length=MAX_PLAYERS)
    uses: dict[NonNegativeInt, PositiveInt]
    rocks: Indexes
    stock: Indexes
    shop: tuple[OptionalIndex, ...]
    finds: Indexes
    events: Indexes
    active: NonNegativeInt
    log: list[_LogEntry] | None
    buried: NonNegativeInt
    rock_discards: Indexes
    shop_discards: Indexes
    find_discards: Indexes
    event_discards: Indexes
    promises: tuple[_Promise, ...]
    roll: _Roll | None
    turn: NonNegativeInt
    over: bool
    barriers: NonNegativeInt
    decider: OptionalIndex
    at_table: bool
    over_days: bool
    waiting_offers: tuple[_WaitingOffer, ...]
    stage: Stage
    tool: OptionalIndex
    modifier: int
    extra_dice: NonNegativeInt
    offers: tuple[_Deal, ...]
    helpers: Indexes
    proposals: Indexes
    played: Indexes
    blast: Indexes
    peril: OptionalIndex
    hit: Indexes
    stack: list[_Frame]


def _as_row(entry: LogEntry) -> object:
    return entry.what, entry.seat, entry.audience, entry.cause, entry.details, entry.deal


def dump(state: State, history: bool) -> str:
    data = fields_of(state, _State) | {
        "chance": state.chance.state,
        "players": [fields_of(player, _Player) for player in state.players],
        "stack": [[getattr(frame, name) for name in _Frame._fields] for frame in state.stack],
    }
    log = log_as_json(state.log, _as_row, history)
    return FORMAT.write(data, log, state.components.source if history else None)


def load(data: dict[str, Any]) -> State:
    with FORMAT.reading(data):
        components = PACKS.from_source(json.dumps(data.get("pack")))
        saved = _State.model_validate(data.get("state"))
        players = [fill(Player(player.dollars, player.items), player) for player in saved.players]
        stack = [Frame(**frame._asdict()) for frame in saved.stack]
        log = None if saved.log is None else Log(cast("list[LogEntry]", saved.log))
        state = State(
            components, Chance(saved.chance), saved.target, players, saved.uses, stack, log
        )
        fill(state, saved, but=("chance", "players", "stack", "log"))
        _check(state)
    return state


def cards_are_whole(state: State) -> bool:
    """Whether each card of the game lies in exactly one place where it belongs."""
    components, players = state.components, state.players
    items = [
        *state.stock,
        *state.shop,
        *state.shop_discards,
        *[c for p in players for c in p.items],
    ]
    finds = [
        *state.finds,
        *state.find_discards,
        state.peril,
        *[c for p in players for c in p.treasures],
    ]
    events = [*state.events, *state.event_discards, *state.played]
    events += [card for player in players for card in player.hand + player.shed + player.ongoing]
    rocks = [*state.rocks, *state.rock_discards, *state.blast]
    gold = any(components.rocks[card].gold for card in rocks)
    decks = (
        (
            items,
            [*components.stock, *[card for kit in components.kits[: len(players)] for card in kit]],
        ),
        (finds, [*components.treasures, *components.perils]),
        (events, list(components.events)),
        (rocks, [card for card, rock in components.rocks.items() if gold or not rock.gold]),
    )
    return all(sorted(c for c in found if c != NO_CARD) == sorted(whole) for found, whole in decks)


def _seats_exist(state: State) -> bool:
    named = [state.active, *state.helpers, *state.hit, *[offer.other for offer in state.offers]]
    named += [seat for promise in state.promises for seat in (promise.by, promise.to)]
    named += [seat for seat, _ in state.roll.helpers] if state.roll else []
    named += [seat for offer in state.waiting_offers for seat in (offer.to, offer.deal.other)]
    optional = [seat for frame in state.stack for seat in (frame.seat, *frame.seats)]
    optional += [player.knock for player in state.players]
    return {*named, *set(optional) - {NOBODY}} <= set(range(len(state.players)))


def _mining_fits(state: State) -> bool:
    items = state.components.items
    limited = {card for player in state.players for card in player.items if items[card].uses}
    tools = [card for card in state.miner().items if items[card].mines]
    return (
        state.uses.keys() == limited
        and state.tool in (tools if state.stage >= Stage.PICKED else [NO_CARD])
        and bool(state.rocks or state.blast)
        and state.buried <= len(state.rocks)
        and (state.roll is None or len(state.roll.dice) >= DICE)
    )


def _frame_fits(state: State, frame: Frame) -> bool:
    if not NO_CARD <= frame.card < len(state.components.names):
        return False
    if (deal := frame.deal) is None:
        return True
    return (
        deal.other in state.seats()[1:]
        and -state.players[deal.other].dollars <= deal.dollars <= state.miner().dollars
        and set(deal.items)
        <= {*gear.movable(state, state.active), *gear.movable(state, deal.other)}
        and all({p.by, p.to} == {state.active, deal.other} for p in deal.promises)
    )


def _check(state: State) -> None:
    """Refuse a position that can't be played or shown."""
    if not cards_are_whole(state):
        raise ValueError("cards are missing or doubled")
    frames_fit = (_frame_fits(state, frame) for frame in state.stack)
    if not (_seats_exist(state) and _mining_fits(state) and all(frames_fit)):
        raise ValueError(MISFIT)
    try:
        flow.settle(state)
        if bool(flow.waiting(state)) == state.over:
            raise ValueError("its phase doesn't match what is left to do")
        build.view(state, next(iter(flow.waiting(state)), None))
        log_text.check(state)
    except (TypeError, RecursionError):  # a log entry short of details, or absurdly many dice
        raise ValueError(MISFIT) from None
