"""A scripted cheat, and the same player being honest."""

import ai
from core.undermined.model.moves import Verb, encode
from core.undermined.model.state import Step
from core.undermined.model.terms import Deal, Pledge, Promise, Stage
from core.undermined.rules import deals, gear


def is_dear(state, card):
    item = state.components.items[card]
    return item.price >= 5 and state.uses.get(card, item.uses) == item.uses


class Rogue:
    """Plays as `greedy` does, and would rather pay for help with a promise than with cash.

    The cheat also begs, offers lopsided trades, and breaks every promise.
    """

    def __init__(self, honest, seed):
        self.honest, self.bot = honest, ai.make_bot("greedy", seed=seed)
        self.plan, self.con, self.cons_tried, self.cons_taken = [], None, 0, 0
        self.asked = set()

    def choose(self, game, seat):
        state, moves = game.state, game.choices(seat)
        step = state.stack[-1].step
        if step is Step.DRAFT and self.plan:
            return next((move for move in moves if move in self.plan), encode(Verb.SEND))
        self.plan = []
        if self.con is not None:
            self.cons_taken += any(
                e.what == "accept" and e.deal == self.con for e in state.log.entries()
            )
            self.con = None
        if not self.honest and encode(Verb.BREAK) in moves:
            return encode(Verb.BREAK)
        if step is Step.MENU and (deal := self.scheme(state, seat)):
            self.plan = deals.terms_of(state, deal)
            return encode(Verb.PROPOSE, deal.other)
        return self.bot.choose(game, seat)

    def scheme(self, state, seat):
        for offer in state.offers:
            share = Promise(Pledge.SHARE, seat, offer.other, min(10, offer.dollars * 2))
            credit = Deal(offer.other, promises=(share,), help=True)
            fresh = (state.turn, offer.other) not in self.asked
            if offer.dollars and fresh and not state.helpers and self.possible(state, credit):
                self.asked.add((state.turn, offer.other))
                return credit
        if state.stage is Stage.RESPITE and state.turn <= len(state.players):
            return self.loan(state, seat)
        if self.honest or state.stage is not Stage.RESPITE or state.proposals:
            return None
        other = self.mark(state)
        dear = [card for card in gear.movable(state, other) if is_dear(state, card)]
        best = tuple(dear[:1])
        cons = [
            Deal(other, -min(3, state.players[other].dollars)),
            Deal(other, min(1, state.miner().dollars), best),
        ]
        con = cons[state.turn // len(state.players) % 2]
        if not (con.items or con.dollars < 0) or not self.possible(state, con):
            return None
        self.con, self.cons_tried = con, self.cons_tried + 1
        return con

    def loan(self, state, seat):
        """In its first turn it tries to borrow from everyone. The cheat promises the earth."""
        for other in state.seats()[1:]:
            share = Promise(Pledge.SHARE, seat, other, 4 if self.honest else 10)
            deal = Deal(other, -2, promises=(share,))
            if other not in state.proposals and self.possible(state, deal):
                return deal
        return None

    def mark(self, state):
        return state.seats()[1 + state.turn // 7 % (len(state.players) - 1)]

    def possible(self, state, deal):
        terms = {move for field in deals.fields(state, deal.other) for move in field}
        wanted = set(deals.terms_of(state, deal))
        return wanted and wanted <= terms and deals.may_propose(state, deal.other)


def play_out(game, bots):
    while seats := game.waiting():
        game.apply(seats[0], bots[seats[0]].choose(game, seats[0]))
    return game
