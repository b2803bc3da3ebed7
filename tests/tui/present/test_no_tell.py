"""Two games that differ only in a rival's Events look the same to the others, at every instant."""

import json

import pytest

import core
from ai.parallel.workers import BotJob
from core.undermined.model.moves import PASS, Verb, decode
from core.undermined.model.terms import Moment
from tests.tui.present.presenting import Player, host_of, wait

RIVAL, TURNS = 2, 7


def dealt(reactions, seed):
    """All the Events that the rival holds or will draw fit moments out of turn, or none does."""
    game = core.new_game("undermined", 3, seed, first=1)
    game.bring_to_table()
    state, rival = game.state, game.state.players[RIVAL]
    pool = sorted(state.events + rival.hand)
    own_turn = [card for card in pool if state.components.events[card].moment is Moment.TURN]
    fitting = [card for card in pool if card not in own_turn][::3]
    his, unused = (fitting, own_turn) if reactions else (own_turn, fitting)
    his, unused = his[:6], unused[:6]
    rest = [card for card in pool if card not in his + unused]
    rival.hand, deck = tuple(his[:2]), []
    for card in his[2:]:  # the first player has drawn already
        deck += [rest.pop(), card, rest.pop()]
    state.events = tuple(deck + rest + unused)
    return game


def plain_move(game, seat):
    """It is never an Event."""
    moves = game.choices(seat)
    return PASS if PASS in moves else next(m for m in moves if decode(m).verb is not Verb.PLAY)


def can_react(game, seat):
    plays = any(decode(move).verb is Verb.PLAY for move in game.choices(seat))
    return plays and not game.waiting_openly()


class SlowJob(BotJob):
    def __init__(self, clock, seconds, answer):
        self._clock, self._ready, self._answer = clock, clock() + seconds, answer

    def done(self):
        return self._clock() >= self._ready

    def running(self):
        return not self.done()

    def result(self):
        return self._answer


def received(people, reactions, seed, thinking):
    """Each message to the others with its time, and how often the rival could have reacted."""
    host = host_of("undermined", 3, ["easy"] * (3 - people), pace=0.6, seed=seed)

    def think(bot, sample, seat, spread):
        game = core.load_game(sample)
        tempted = can_react(game, seat)
        return SlowJob(host.clock, thinking if tempted else 0, (plain_move(game, seat), bot))

    host.workers.think = think
    players = [Player(host, name) for name in ("Ada", "Bo", "Cy")[:people]]
    others = [*players[:RIVAL], Player(host, "Eve", watch=True)]
    with host.table.changing(dealt(reactions, seed)):
        pass
    for player in (*players, others[-1]):
        player.session.client.send(player.session.client.joined)
    messages, send, chances = [], host.transport.send, 0

    def record(route, frame):
        send(route, frame)
        if route != b"Cy" and json.loads(frame)["type"] != "pong":
            messages.append((host.clock.now, route, frame.replace(host.table.id.encode(), b"")))

    host.transport.send = record
    while (game := host.table.game).turn < TURNS:
        for seat, player in enumerate(players):
            if player.table and player.session.needed():
                player.session.client.play(plain_move(host.table.game, seat))
        chances += can_react(game, RIVAL)
        wait(players + others[-1:], 0.25)
    return messages, chances


@pytest.mark.parametrize(
    ("people", "thinking"), [(3, 0), (2, 0.5), (2, 4)], ids=["person", "bot", "slow bot"]
)
def test_others_get_the_same_updates_at_the_same_times(people, thinking):
    (one, chances), (other, none) = (received(people, each, 5, thinking) for each in (True, False))
    assert chances > 10 and none == 0
    assert len(one) > 50 and one == other
