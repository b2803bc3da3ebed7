"""What a seat knew when it began to think, and how it weighs things.

Looking ahead in a sample turns up cards and dice that the seat can't know. They are recognised by
differing from what is noted here, and are then averaged over, so that luck never picks a move.
"""

from itertools import pairwise
from typing import Final

from ai.estimator import Estimator, Row
from ai.feature_vector import FeatureVector
from ai.undermined import card_values
from ai.undermined.card_values import Finds, Gear
from ai.undermined.deals.memory import Memory
from ai.undermined.styles import PLAIN, Style
from core.cards import Cards
from core.undermined.model.components import Rock
from core.undermined.model.state import State
from core.undermined.model.terms import Deal, Stage

_CARE: Final = 0.05  # how much another's chance of winning counts, for each unit of goodwill
_KINDS_OF_ROCK: Final = 3  # soft, middling and hard stand for all that may turn up


class TopRock:
    def __init__(self, rocks: list[Rock]) -> None:
        """Any one of these, which are in order of hardness."""
        self.hardness = rocks[len(rocks) // 2].hardness
        dollars, reveals = sum([r.dollars for r in rocks]), sum([r.reveals for r in rocks])
        self.haul = (dollars / len(rocks), reveals / len(rocks))


def _rank(rock: Rock) -> tuple[int, int, int]:
    return rock.hardness, rock.reveals, rock.dollars


def _of_hardness(rocks: list[Rock], hardness: int) -> list[Rock]:
    return [rock for rock in rocks if rock.hardness == hardness]


class Viewpoint:
    def __init__(self, state: State, seat: int, network: Estimator) -> None:
        """`seat` may be `NOBODY`, who knows no hand."""
        self.seat = seat
        self.network = network
        self.foresight, self.has_manners = 1.0, True
        self.style: Style = PLAIN
        self.memory = Memory(len(state.players))
        self.hands = [p.hand if each == seat else () for each, p in enumerate(state.players)]
        self.shop = state.shop
        stock = [state.components.items[card] for card in state.stock or state.shop_discards]
        self.stock_size, self.prizes_in_stock = max(1, len(stock)), [i for i in stock if i.points]
        self.has_picked = state.stage >= Stage.PICKED
        self.turns = card_values.turns_to_go(state)
        self.finds = Finds(state.components, state.finds)
        # What is worked out once for a whole search: by seat, and by partner.
        self.policies: dict[int, tuple[Row, list[float]]] = {}
        self.offers: dict[int, dict[Deal, list[float]]] = {}
        self._alone: dict[int, Gear] = {}
        self._dice = state.roll.dice if state.roll is not None else ()
        self._pile = (len(state.rocks), state.buried, state.hardness())
        self._rocks = [state.components.rocks[card] for card in state.rocks]
        alike = _of_hardness(self._rocks, self._pile[2])
        self._top = TopRock(alike) if alike else None
        self._others: list[TopRock] = []
        features = FeatureVector()
        features.put_all([min(self.finds.left, 30), self.turns, state.target])
        features.quarters(8 * self.finds.treasure)
        features.quarters(16 * self.finds.peril)
        features.quarters(sum([rock.hardness for rock in self._rocks]) / max(1, len(self._rocks)))
        self.vector = features.done()

    def overlook(self, state: State, attention: float) -> None:
        """Forget about some Events and items on sale. Which ones changes every few rounds."""
        salt = state.turn // (3 * len(state.players)) * 37 + self.seat * 11

        def noticed(cards: Cards) -> Cards:
            return tuple([card for card in cards if (card * 61 + salt) % 100 < 100 * attention])

        self.hands[self.seat], self.shop = noticed(self.hands[self.seat]), noticed(self.shop)

    def known_hand(self, state: State, seat: int) -> Cards:
        hand, known = state.players[seat].hand, self.hands[seat]
        return known if hand is known or not known else tuple([c for c in hand if c in known])

    def alone(self, state: State, card: int) -> Gear:
        """An item on sale, as a seat that holds nothing would value it."""
        if card not in self._alone:
            held = card_values.held(state, (card,))
            self._alone[card] = card_values.gear(state.components, held, self.turns)
        return self._alone[card]

    def knows_the_dice(self, state: State) -> bool:
        return state.roll is not None and state.roll.dice is self._dice

    def top_rock(self, state: State) -> TopRock | None:
        """The top rock, unless another has turned up since."""
        pile = (len(state.rocks), state.buried, state.hardness())
        return self._top if pile == self._pile else None

    def possible_rocks(self, state: State) -> list[TopRock]:
        """What may be on top. They are equally likely."""
        if (top := self.top_rock(state)) is not None:
            return [top]
        if not self._others:
            rocks = self._next_rocks() or sorted(state.components.rocks.values(), key=_rank)
            kinds = min(_KINDS_OF_ROCK, len(rocks))
            cuts = [len(rocks) * kind // kinds for kind in range(kinds + 1)]
            self._others = [TopRock(rocks[start:end]) for start, end in pairwise(cuts)]
        return self._others

    def _next_rocks(self) -> list[Rock]:
        """What may lie under the top rock, from the softest. Not that one, nor any put below."""
        pile, buried = self._rocks, self._pile[1]
        rocks = sorted(pile, key=_rank)
        if len(pile) <= buried + 1:
            return _of_hardness(rocks, pile[1].hardness) if len(pile) > 1 else rocks
        for seen in pile[:1] + pile[len(pile) - buried :]:
            alike = _of_hardness(rocks, seen.hardness)
            rocks.remove(alike[len(alike) // 2])  # since which of them it is, is a secret
        return rocks

    def worth(self, chances: list[float], seat: int) -> float:
        """What these chances are worth to a seat. This one also cares how the others fare."""
        worth = chances[seat]
        if seat == self.seat and len(chances) > 2:
            for other, goodwill in enumerate(self.memory.goodwill):
                worth += _CARE * goodwill * chances[other] if other != seat else 0.0
        return worth
