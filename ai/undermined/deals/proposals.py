"""Whom a bot troubles with a proposal, and with which."""

from typing import Final

from ai.undermined.deals.bargain import Bargain, usual_margin
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.state import State
from core.undermined.model.terms import Deal, Stage
from core.undermined.rules import deals, gear

_MOST_PROPOSALS: Final = 5  # that one player gets in a game, from all the bots together
_PROPOSALS_DUE: Final = (3, 5)  # the rounds in which a player should have had one, and two


def next_partner(state: State, view: Viewpoint) -> int | None:
    """Whom the miner has the best proposal for. Whoever has been left out comes first."""
    best: int | None = None
    best_rank = (False, -1.0)
    for other in _open_to_proposals(state, view):
        if (offer := best_offer(state, view, other)) is not None:
            rank = (_is_left_out(state, view, other), offer[0])
            if rank > best_rank:
                best, best_rank = other, rank
    return best


def best_offer(state: State, view: Viewpoint, other: int) -> tuple[float, Deal] | None:
    """To buy or sell one item, with the dollars that the miner expects from it.

    Whoever has been left out gets any deal that costs the bot nothing.
    """
    bargain, left_out = Bargain(state, view, other), _is_left_out(state, view, other)
    margin = 0.0 if left_out else usual_margin(state, view, other)
    least = 0.0 if left_out else view.style.reticence
    best: tuple[float, Deal] | None = None
    for card in gear.movable(state, view.seat) + gear.movable(state, other):
        if (card,) not in view.memory.offered:
            offer = bargain.opening_offer(card, margin)
            if offer is not None and offer[0] >= least:
                best, least = offer, offer[0]
    return best


def _is_left_out(state: State, view: Viewpoint, other: int) -> bool:
    rounds = (state.turn - 1) // len(state.players) + 1
    return view.memory.proposals[other] < len([due for due in _PROPOSALS_DUE if due <= rounds])


def _open_to_proposals(state: State, view: Viewpoint) -> list[int]:
    """It proposes as its turn opens, after the first round. Nobody is troubled twice in a round."""
    memory, players = view.memory, len(state.players)
    opening = state.stage is Stage.RESPITE and not state.played
    if not (memory.may_propose and opening and state.turn > players):
        return []
    return [
        other
        for other in state.seats()[1:]
        if memory.proposals[other] < _MOST_PROPOSALS
        and (not memory.proposals[other] or state.turn - memory.last_proposal[other] >= players)
        and other not in state.proposals
        and not view.shuns(other)
        and deals.may_propose(state, other)
    ]
