"""Players who try one trick each on the bots, and otherwise play as a bot does."""

from abc import ABC, abstractmethod

import ai
from core import Game, Move
from core.undermined.game import Undermined
from core.undermined.model.moves import Verb, decode, encode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import HIGHEST_PRICE, Deal, Pledge, Promise, Stage
from core.undermined.rules import deals, gear


class Cheat(ABC):
    def __init__(self, bot: ai.Bot) -> None:
        self._bot = bot
        self._terms: list[int] = []

    @abstractmethod
    def schemes(self, state: State, seat: int) -> list[Deal]:
        """What it would like to propose. It tries each rival once in a turn."""

    def trick(self, state: State, moves: list[Move]) -> Move | None:
        return None

    def choose(self, game: Game, seat: int) -> Move:
        assert isinstance(game, Undermined)
        state, moves = game.state, list(game.choices(seat))
        step = state.stack[-1].step
        if step is Step.DRAFT and self._terms:
            return next((move for move in moves if move in self._terms), encode(Verb.SEND))
        self._terms = []
        for deal in self.schemes(state, seat) if step is Step.MENU else []:
            possible = {term for field in deals.fields(state, deal.other) for term in field}
            if deal.other not in state.proposals and set(deals.terms_of(state, deal)) <= possible:
                self._terms = deals.terms_of(state, deal)
                return encode(Verb.PROPOSE, deal.other)
        trick = self.trick(state, moves)
        return self._bot.choose(game, seat) if trick is None else trick


class EmptyPromises(Cheat):
    """Pays for help and for items with promises, borrows on them, and breaks them all."""

    def schemes(self, state: State, seat: int) -> list[Deal]:
        def share(other: int) -> tuple[Promise, ...]:
            return (Promise(Pledge.SHARE, seat, other, HIGHEST_PRICE),)

        if state.miner().broken:
            return []
        if state.stage is Stage.ASKED:
            return [
                Deal(offer.other, promises=share(offer.other), help=True) for offer in state.offers
            ]
        wanted = []
        for other in state.seats()[1:] if state.stage is Stage.RESPITE else []:
            items = sorted(
                gear.movable(state, other), key=lambda c: -state.components.items[c].price
            )
            if items and state.turn // len(state.players) % 2 == 0:
                wanted.append(Deal(other, items=(items[0],), promises=share(other)))
            wanted.append(Deal(other, -1, promises=share(other)))
        return wanted

    def trick(self, state: State, moves: list[Move]) -> Move | None:
        return encode(Verb.BREAK) if encode(Verb.BREAK) in moves else None


class HelpOnCredit(Cheat):
    """Pays for help with a promise of $4, keeps it, and pays cash from then on.

    It is `OneBreach`'s control.
    """

    def schemes(self, state: State, seat: int) -> list[Deal]:
        has_settled_one = state.miner().broken or state.miner().kept
        if state.stage is not Stage.ASKED or has_settled_one or state.helpers:
            return []
        return [
            Deal(offer.other, promises=(Promise(Pledge.SHARE, seat, offer.other, 4),), help=True)
            for offer in state.offers
            if 0 < offer.dollars <= 2
        ]


class OneBreach(HelpOnCredit):
    """The same, but it breaks that promise."""

    def trick(self, state: State, moves: list[Move]) -> Move | None:
        first = encode(Verb.BREAK) in moves and not state.miner().broken
        return encode(Verb.BREAK) if first else None


class JunkDumping(Cheat):
    """Offers its most worn or cheapest item to everyone, at the price of a new one."""

    def schemes(self, state: State, seat: int) -> list[Deal]:
        items = state.components.items

        def worth(card: int) -> float:
            return items[card].price * state.uses.get(card, 1) / (items[card].uses or 1)

        junk = sorted(gear.movable(state, seat), key=worth)[: state.stage is Stage.RESPITE]
        return [
            Deal(other, -max(1, items[card].price), (card,))
            for card in junk
            for other in state.seats()[1:]
        ]


class OverpricedHelp(Cheat):
    """Asks for nearly all that the miner has."""

    def schemes(self, state: State, seat: int) -> list[Deal]:
        return []

    def trick(self, state: State, moves: list[Move]) -> Move | None:
        if state.stack[-1].step is not Step.HELP:
            return None
        prices = [move for move in moves if decode(int(move)).verb is Verb.DOLLARS]
        return prices[:6][-1] if len(prices) > 2 else moves[0]


CHEATS: dict[str, type[Cheat]] = {
    "empty promises": EmptyPromises,
    "help on credit": HelpOnCredit,
    "one breach": OneBreach,
    "dumping junk": JunkDumping,
    "overpriced help": OverpricedHelp,
}
