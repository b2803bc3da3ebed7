"""Lays out a new game."""

from typing import Final

from core.chance import Chance
from core.cities.model import terms
from core.cities.model.board import CITY_NAMES, START, Board
from core.cities.model.components import ASSISTANT, Components
from core.cities.model.log import LogEntry, LogKind
from core.cities.model.state import Player, State
from core.cities.model.terms import CITY, NOTHING, PIECES, RULES, goods, plus
from core.cities.rules import piles, solo
from core.log import Audience, Log
from core.seats import NOBODY

ORDINARY_DOMES: Final = 17
# The solo game has no limit: there is a dome for every site.
SYMBIOTIC_DOMES: Final = {1: len(CITY_NAMES), 2: 7, 3: 10, 4: 13}
TUNNELS: Final = 47
STARTING_STOCK: Final = goods(credits=2, kelp=1, steelplast=1, science=1)
HEAD_STARTS: Final = (goods(), goods(), goods(credits=1), goods(credits=1, steelplast=1))


def set_up(
    components: Components,
    players: int,
    seed: int,
    *,
    advanced: bool,
    contracts: bool,
    biodome: bool,
    draft: bool = False,
) -> State:
    chance = Chance(seed)
    order = tuple(chance.shuffled(list(range(players))))
    boards = chance.shuffled(components.boards)
    tiles = [
        (i, tile) for i, tile in enumerate(components.metropolises) if tile.solo or players > 1
    ]
    brown = chance.shuffled([i for i, tile in tiles if tile.scoring])
    blue = chance.shuffled([i for i, tile in tiles if not tile.scoring])
    top_specials = chance.shuffled(components.top_specials)
    goals = chance.shuffled(list(range(len(components.contracts))))
    seats = [
        _player(boards[seat][advanced], (brown.pop(), blue.pop(), blue.pop()), order.index(seat))
        for seat in range(players)
    ]
    holders = [NOBODY] * len(components.slots)
    supply = [ORDINARY_DOMES - players, SYMBIOTIC_DOMES[players], TUNNELS]
    state = State(
        components, chance, seats, holders, supply, chance.shuffled(components.eras[0]), [], Log([])
    )
    state.order, state.arrivals = order, order[1:]
    state.specials = tuple(chance.shuffled(components.deck_specials))
    state.face_up = tuple(sorted(top_specials[: terms.FACE_UP_SPECIALS]))
    state.boxed = tuple(top_specials[terms.FACE_UP_SPECIALS :])
    state.contracts = tuple(sorted(goals[: terms.CONTRACTS])) if contracts else ()
    state.biodome = biodome
    for seat in order:
        piles.draw(state, seat, terms.OPENING_HAND, RULES)
    if players == 1:
        solo.block_slots(state, 1)
    if draft:
        _lay_out_draft(state)
    return state


def _lay_out_draft(state: State) -> None:
    offered = state.chance.shuffled(state.components.draft)[: len(state.players) + 1]
    state.draft = tuple(sorted(offered))
    for player in state.players:
        player.actions = ()
    if state.log is not None:
        entry = LogEntry(LogKind.DRAFT, NOBODY, Audience.EVERYONE, RULES, state.draft, NOTHING)
        state.log.append(entry)


def _player(board: Board, metropolises: tuple[int, ...], place: int) -> Player:
    built = [0] * len(PIECES)
    built[CITY] = 1 << START
    stock = list(plus(STARTING_STOCK, HEAD_STARTS[place]))
    player = Player(board, metropolises, board.layout.network(0), stock, built, [0] * len(PIECES))
    player.track, player.actions = place, (ASSISTANT,)
    return player
