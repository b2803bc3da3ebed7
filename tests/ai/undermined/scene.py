"""A first turn of Undermined that a test arranges, and then asks a bot about."""

import ai
import core
from core.undermined.model.moves import Verb, decode, encode


def bot(rival=None):
    return ai.make_bot("hard", seed=1, simulations=70, rival=rival)


class Scene:
    """Seat 0's first turn, with no Events in any hand, to be arranged by card name."""

    def __init__(self, dollars=6, hardness=12, players=3):
        self.game = core.new_game("undermined", players=players, seed=1, first=1)
        self.state = state = self.game.state
        for player in state.players:
            state.events, player.hand, player.dollars = state.events + player.hand, (), dollars
        self.put_on_top(lambda rock: rock.hardness == hardness)

    def put_on_top(self, wanted):
        state = self.state
        state.rocks = tuple(
            sorted(state.rocks, key=lambda card: not wanted(state.components.rocks[card]))
        )

    def take(self, name, deck):
        cards = getattr(self.state, deck)
        card = next(
            card for card in cards if card >= 0 and self.state.components.names[card] == name
        )
        setattr(self.state, deck, tuple(other for other in cards if other != card))
        return card

    def treasure(self, seat, *names):
        self.state.players[seat].treasures += tuple(self.take(name, "finds") for name in names)

    def event(self, seat, name):
        self.state.players[seat].hand += (self.take(name, "events"),)

    def shop(self, name):
        cards = self.state.stock + self.state.shop
        self.state.stock, self.state.shop = cards, ()
        self.state.shop = (self.take(name, "stock"),) if name else ()

    def do(self, seat, verb, a=0, b=0):
        self.game.apply(seat, encode(verb, a, b))

    def kit(self, seat, place):
        return self.state.components.kits[seat][place]

    def ask(self):
        self.do(0, Verb.PICK, self.kit(0, 0))
        self.do(0, Verb.ASK)

    def offer(self, *terms):
        self.do(0, Verb.PROPOSE, 1)
        moves = [encode(*term) for term in terms]
        while moves:  # a draft takes its terms in an order of its own
            move = next(move for move in self.game.choices(0) if move in moves)
            self.game.apply(0, move)
            moves.remove(move)
        self.do(0, Verb.SEND)

    def choice(self, seat, rival=None):
        return decode(bot(rival).choose(self.game, seat))
