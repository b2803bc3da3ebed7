"""A game as versioned JSON, and back. It carries its content, so later card changes can't hurt."""

from __future__ import annotations

import json
from typing import Annotated, Any, Final, cast

from pydantic import Field, NonNegativeInt

from core.cards import NO_CARD
from core.chance import Chance
from core.cities.model.board import START
from core.cities.model.components import Components
from core.cities.model.effects import Effect
from core.cities.model.log import LogEntry, LogKind
from core.cities.model.state import NEUTRAL, NO_EFFECT, Frame, Player, State, Step
from core.cities.model.terms import (
    ROUNDS,
    SYMBIOTIC,
    TRACK_END,
    TUNNEL,
    Cause,
    Goods,
    Phase,
    Source,
)
from core.cities.pack.schema import PACKS
from core.cities.rules import flow
from core.cities.rules.setup import SYMBIOTIC_DOMES
from core.cities.text import log_text
from core.cities.view import build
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
from core.log import Audience, Log, all_entries
from core.seats import NOBODY


def _add_draft_and_conversions(data: dict[str, Any]) -> None:
    data["state"].update(draft=[], occasions=[], conversions=[])
    for player in data["state"]["players"]:
        player["annexed"] = []


FORMAT: Final = DumpFormat("cities", upgrades=[_add_draft_and_conversions])

_OF_A_SEAT: Final = (Step.PRODUCE, Step.FEED, Step.SCORE)

Six = Annotated[list[NonNegativeInt], Field(min_length=6, max_length=6)]
_Cause = Annotated[tuple[Source, int], as_record(Cause)]
_LogEntry = Annotated[
    tuple[LogKind, int, Audience, _Cause, tuple[int, ...], Goods], as_record(LogEntry)
]


class _Player(SaveModel):
    board: tuple[NonNegativeInt, bool]  # its index, and whether the advanced side is up
    metropolises: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt]
    stock: Six
    built: Six
    upgraded: Six
    track: int = Field(ge=0, le=TRACK_END)
    hand: Indexes
    shed: Indexes
    shown: Indexes
    dug: int
    actions: Indexes
    used: Indexes
    permanents: Indexes
    producers: Indexes
    scorers: Indexes
    kept: Indexes
    contracts: Indexes
    biodome: bool
    annexed: Indexes


class _Frame(SaveModel):
    step: Step
    cause: _Cause
    node: NonNegativeInt | None  # within the effect of the cause
    a: NonNegativeInt  # `Frame.first`
    b: NonNegativeInt  # `Frame.second`


class _State(SaveModel):
    chance: NonNegativeInt
    players: list[_Player] = Field(min_length=1, max_length=4)
    order: Indexes
    arrivals: Indexes
    holders: list[int]
    supply: list[NonNegativeInt] = Field(min_length=3, max_length=3)
    deck: list[NonNegativeInt]
    specials: Indexes
    face_up: Indexes
    contracts: Indexes
    biodome: bool
    log: list[_LogEntry] | None
    discards: Indexes
    removed: Indexes
    boxed: Indexes
    phase: Phase
    round: int = Field(ge=1, le=ROUNDS)
    turn: NonNegativeInt
    active: OptionalIndex
    cloner: OptionalIndex
    card: OptionalIndex
    slot: OptionalIndex
    slot_ahead: bool
    slot_owed: bool
    barriers: NonNegativeInt
    decider: OptionalIndex
    stack: list[_Frame]
    draft: Indexes
    occasions: Indexes
    conversions: tuple[tuple[NonNegativeInt, NonNegativeInt], ...]


def _as_row(entry: LogEntry) -> object:
    return entry.what, entry.seat, entry.audience, entry.cause, entry.details, entry.goods


def dump(state: State, history: bool) -> str:
    components = state.components
    sides = {
        side: (i, side is both[1]) for i, both in enumerate(components.boards) for side in both
    }
    data = fields_of(state, _State) | {
        "chance": state.chance.state,
        "players": [fields_of(p, _Player) | {"board": sides[p.board]} for p in state.players],
        "stack": [
            {"step": f.step, "cause": f.cause, "node": _node(f.effect), "a": f.first, "b": f.second}
            for f in state.stack
        ],
    }
    log = log_as_json(state.log, _as_row, history)
    return FORMAT.write(data, log, components.source if history else None)


def _node(effect: Effect) -> int | None:
    return None if effect is NO_EFFECT else effect.node


def load(data: dict[str, Any]) -> State:
    with FORMAT.reading(data):
        components = PACKS.from_source(json.dumps(data.get("pack")))
        state = _restore(components, _State.model_validate(data.get("state")))
        _check(state)
    return state


def _restore(components: Components, saved: _State) -> State:
    players = [_player(components, player) for player in saved.players]
    stack = [Frame(f.step, Cause(*f.cause), _effect(components, f), f.a, f.b) for f in saved.stack]
    log = None if saved.log is None else Log(cast("list[LogEntry]", saved.log))
    chance = Chance(saved.chance)
    state = State(components, chance, players, saved.holders, saved.supply, saved.deck, stack, log)
    fill(state, saved, but=("chance", "players", "stack", "log"))
    if len(players) == 1:  # older solo games were saved with a limit
        state.supply[SYMBIOTIC] = SYMBIOTIC_DOMES[1] - players[0].built[SYMBIOTIC].bit_count()
    return state


def _player(components: Components, saved: _Player) -> Player:
    board = components.boards[saved.board[0]][saved.board[1]]
    network = board.layout.network(saved.built[TUNNEL])
    player = Player(board, saved.metropolises, network, saved.stock, saved.built, saved.upgraded)
    return fill(player, saved, but=("board",))


def _effect(components: Components, frame: _Frame) -> Effect:
    if frame.node is None:
        return NO_EFFECT
    source, which = frame.cause
    if source is Source.METROPOLIS:
        whole = components.metropolises[which].connect or NO_EFFECT
    elif source is Source.CONTRACT:
        whole = components.contracts[which].reward
    else:
        whole = (components.slots if source is Source.SLOT else components.cards)[which].effect
    return whole.find(frame.node)


def cards_in_play(state: State) -> list[int]:
    """Every era card and Special that the game has dealt with so far, wherever it lies."""
    found = [state.card, *state.deck, *state.specials, *state.face_up]
    found += state.discards + state.removed + state.boxed
    for player in state.players:
        found += player.hand + player.shed + player.claimed() + player.kept
    return sorted(card for card in found if card not in (NO_CARD, *state.components.assistants))


def _check(state: State) -> None:
    """Work out the decision again, and refuse a position that can't be played or shown."""
    components = state.components
    expected = [card for era in components.eras[: state.era()] for card in era]
    if cards_in_play(state) != sorted(
        [*expected, *components.top_specials, *components.deck_specials]
    ):
        raise ValueError("cards are missing or doubled")
    if sorted(state.order) != list(range(len(state.players))):
        raise ValueError("the play order doesn't match the seats")
    if not _turn_fits(state) or not all(
        _player_fits(components, player) for player in state.players
    ):
        raise ValueError(MISFIT)
    flow.settle(state)
    if bool(flow.waiting(state)) == (state.phase is Phase.OVER):
        raise ValueError("its phase doesn't match what is left to do")
    build.view(state, None)
    for entry in all_entries(state.log):
        log_text.text(state, entry)
        log_text.cause_name(components, entry.cause)


def _turn_fits(state: State) -> bool:
    """Whether the seats that the state names exist, and the stack suits the phase."""
    seats = set(range(len(state.players)))
    bottom = {Phase.TURNS: [Step.END_TURN], Phase.SCORING: [Step.GAME_OVER]}.get(state.phase, [])
    if state.phase is Phase.TURNS and state.producing():
        bottom = [Step.END_ERA]
    return (
        [frame.step for frame in state.stack[:1]] == bottom
        and (state.active in seats) == bool(bottom)
        and sorted(state.arrivals) == sorted(seats.intersection(state.arrivals))
        and set(state.holders) <= {*seats, NOBODY, NEUTRAL}
        and all(frame.seat in seats for frame in state.stack if frame.step in _OF_A_SEAT)
        and set(state.draft) <= set(state.components.draft)
        and not (state.slot_ahead and state.slot == NOBODY)
    )


def _player_fits(components: Components, player: Player) -> bool:
    pieces = zip(player.built, player.upgraded, player.board.sites, strict=True)
    return (
        all(not built >> len(sites.each) and not up & ~built for built, up, sites in pieces)
        and bool(player.cities() >> START & 1)
        and all(components.metropolises[tile].scoring is None for tile in player.annexed)
        and set(player.used) <= set(player.actions)
        and set(player.shown) <= {*components.top_specials, *components.deck_specials}
    )
